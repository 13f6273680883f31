// Saving the open file, and what happens when it has been changed elsewhere.

import { setParameters } from "../shared/address.js";
import { announce, choose, toast } from "../shared/notices.js";
import { ask, Problem, regularly } from "../shared/server.js";
import { discardDraft } from "./drafts.js";

const changedBanner = document.getElementById("changed-on-disk");
const draftBanner = document.getElementById("other-draft");
const conflictDialog = document.getElementById("conflict");

let isSaving = false;

/** Saves the file, asking the player if that would replace another's work. Gives whether it is now saved. */
export async function save(editor) {
  if (isSaving) return false;
  isSaving = true;
  try {
    await editor.settled();
    return await saveOver(editor, editor.saved.version, false);
  } finally {
    isSaving = false;
  }
}

/** Offers to save any unsaved work, for something that reads the file. Gives whether it is now saved. */
export async function saveFirst(editor) {
  await editor.settled();
  if (!editor.isUnsaved) return true;
  return Boolean(await choose(document.getElementById("save-first"))) && save(editor);
}

async function saveOver(editor, version, keepReplaced) {
  const { path, text } = editor;
  const answer = await ask("/files/save", { path, text, version, keep_replaced: keepReplaced });
  if (answer.conflict) return settleConflict(editor, answer);
  editor.setSaved(answer.saved);
  changedBanner.hidden = true;
  announce("Saved.");
  return true;
}

async function settleConflict(editor, { conflict, on_disk: onDisk }) {
  if (onDisk.version && onDisk.text === editor.text) {
    takeFromDisk(editor, onDisk);
    return true;
  }
  conflictDialog.innerHTML = conflict;
  const choice = await choose(conflictDialog);
  if (choice === "mine") return saveOver(editor, onDisk.version, true);
  if (choice === "theirs") takeFromDisk(editor, onDisk);
  if (choice === "copy") {
    const { saved } = await ask("/files/save-copy", { path: editor.path, text: editor.text });
    takeFromDisk(editor, onDisk);
    setParameters({ file: saved.path }, true);
    location.reload();
  }
  return false;
}

function takeFromDisk(editor, onDisk) {
  editor.setText(onDisk.text);
  editor.setSaved(onDisk);
  changedBanner.hidden = true;
  editor.show();
}

function compare(editor) {
  return ask("/files/compare", { path: editor.path, text: editor.text });
}

/** With no unsaved work, a change on disk is simply shown. With some, the player is offered the choice. */
export function watchDisk(editor) {
  const look = async () => {
    const known = editor.saved.version;
    const { version } = await ask(`/files/version?${new URLSearchParams({ path: editor.path })}`);
    if (isSaving || known !== editor.saved.version) return;
    if (version === known || !version || editor.isUnsaved) {
      changedBanner.hidden = version === known;
      return;
    }
    const { on_disk: onDisk } = await compare(editor);
    await editor.settled();
    if (editor.isUnsaved || known !== editor.saved.version) return;
    takeFromDisk(editor, onDisk);
    toast("The file was changed in another tab or program. This is the new version.");
  };
  regularly(() =>
    look().catch((error) => {
      // A file that can no longer be read is explained when the player compares or saves.
      if (!(error instanceof Problem)) throw error;
      changedBanner.hidden = false;
    }),
  );
  changedBanner.querySelector("button").addEventListener("click", async () => {
    await settleConflict(editor, await compare(editor));
  });
}

/** Offers the unsaved work of other tabs on this file, the latest first. */
export function offerOtherDrafts(editor) {
  const offer = () => {
    draftBanner.hidden = !editor.otherDrafts.length;
  };
  draftBanner.addEventListener("click", (event) => {
    const [draft] = editor.otherDrafts;
    const choice = event.target.closest("button")?.value;
    if (!draft || !choice) return offer();
    const take = () => {
      editor.setText(draft.text);
      editor.setSaved(draft.saved);
      editor.show();
    };
    if (choice === "take") take();
    else toast("That work is discarded.", { label: "Open it after all", run: take });
    discardDraft(draft);
    offer();
  });
  addEventListener("storage", () => draftBanner.hidden || offer());
  offer();
}
