// The open file of shared/editor.html. The browser holds its text, and the server makes each change to it.

import { parameters, setParameters } from "../shared/address.js";
import { announce, showProblem } from "../shared/notices.js";
import { fillRegions } from "../shared/regions.js";
import { askPatiently, Problem } from "../shared/server.js";
import { showChosenTabs } from "../shared/tabs.js";
import { TabStore } from "./drafts.js";
import { History } from "./history.js";

/**
 * It sends `{ path, text, edit, view }` to its route, as `workbench/editing.py` describes.
 * It fires "text" whenever its text or its saving changes, and "shown" once the page has caught up.
 */
export class Editor extends EventTarget {
  #route;
  #store;
  #edits = [];
  #isStale = false;
  #working = null;

  constructor(route) {
    super();
    const onDisk = JSON.parse(document.getElementById("open-file").textContent);
    this.#route = route;
    this.path = onDisk.path;
    this.#store = new TabStore(onDisk.path);
    const kept = this.#store.recall();
    const hasWork = kept && kept.history.text !== kept.saved.text && kept.history.text !== onDisk.text;
    /** The file as it was when it was last opened or saved. */
    this.saved = hasWork ? kept.saved : onDisk;
    this.history = new History(kept?.history ?? onDisk);
    if (!hasWork) this.history.change(onDisk.text);
    /** Whether this browser has stored the unsaved work. */
    this.isKept = true;
  }

  get text() {
    return this.history.text;
  }

  get isUnsaved() {
    return this.text !== this.saved.text;
  }

  get otherDrafts() {
    return this.#store.others().filter((draft) => draft.text !== this.text);
  }

  /** Has the server make a change. Changes are made in order, and the promise waits for them all. */
  edit(change) {
    this.#edits.push(change);
    return this.show();
  }

  /** Takes a whole new text. `joinsLastStep` is as for a History. */
  setText(text, joinsLastStep = false) {
    this.history.change(text, joinsLastStep);
    this.#textChanged();
  }

  /** Notes what the file on disk now holds. */
  setSaved(file) {
    this.saved = file;
    this.#textChanged();
  }

  undo() {
    return this.#step(() => this.history.undo());
  }

  redo() {
    return this.#step(() => this.history.redo());
  }

  /** Brings the page up to date with the text and the address. */
  show() {
    this.#isStale = true;
    this.#working ??= this.#catchUp();
    return this.#working;
  }

  /** Waits for the changes that have been asked for. */
  async settled() {
    await this.#working;
  }

  async #step(move) {
    await this.settled();
    move();
    this.#textChanged();
    await this.show();
  }

  async #catchUp() {
    const page = document.getElementById("main");
    page.ariaBusy = "true";
    let regions = {};
    try {
      while (this.#isStale || this.#edits.length) {
        this.#isStale = false;
        regions = { ...regions, ...(await this.#askOnce(this.#edits.shift())) };
      }
    } finally {
      this.#working = null;
      page.ariaBusy = "false";
    }
    // Only the last answer is shown, since an earlier one would undo what has been set since.
    fillRegions(regions);
    showChosenTabs();
    this.dispatchEvent(new Event("shown"));
  }

  async #askOnce(edit) {
    const text = this.text;
    try {
      const answer = await askPatiently(this.#route, { path: this.path, text, edit, view: parameters() });
      if (this.text !== text) {
        // The player has typed meanwhile, so the change is made again on the new text.
        if (edit) this.#edits.unshift(edit);
        this.#isStale = true;
        return {};
      }
      setParameters(answer.view);
      this.setText(answer.text);
      if (answer.said) announce(answer.said);
      return answer.regions;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      showProblem(error);
      // The control that asked for the change must show its old value again.
      this.#isStale ||= Boolean(edit);
      return {};
    }
  }

  #textChanged() {
    this.isKept = this.#store.keep(this.saved, this.history);
    this.dispatchEvent(new Event("text"));
  }
}
