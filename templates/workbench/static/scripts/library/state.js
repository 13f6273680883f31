// Keeping the results and the details in step with the address.

import { parameters, setParameters } from "../shared/address.js";
import { fill } from "../shared/regions.js";
import { askPatiently } from "../shared/server.js";
import { showChosenTabs } from "../shared/tabs.js";

export const main = document.getElementById("main");
export const form = document.getElementById("search");
/** As in library.css: on a narrower screen the details take the place of the list. */
export const sideBySide = matchMedia("(min-width: 64rem)");
const SEARCH_NAMES = [...form.querySelectorAll("[name]")].map((field) => field.name);

/** A half of the screen, which the server draws from some of the address's parameters. It fires "shown". */
class Pane extends EventTarget {
  constructor(id, names) {
    super();
    this.element = document.getElementById(id);
    this.names = names;
    this.shownQuery = this.wantedQuery();
    this.asking = null;
  }

  wantedQuery() {
    const given = parameters();
    return String(
      new URLSearchParams(this.names.filter((name) => given[name]).map((name) => [name, given[name]])),
    );
  }

  /** Settles when the pane shows what the address asks for. */
  follow() {
    if (!this.asking && this.shownQuery !== this.wantedQuery()) this.asking = this.catchUp();
    return this.asking;
  }

  /** It asks one thing at a time, so that a key that is held down does not pile up work for the server. */
  async catchUp() {
    this.element.ariaBusy = "true";
    try {
      while (this.shownQuery !== this.wantedQuery()) await this.show(this.wantedQuery());
    } finally {
      this.asking = null;
      this.element.ariaBusy = "false";
    }
  }

  async show(query) {
    const { html } = await askPatiently(`/library/${this.element.id}?${query}`);
    fill(this.element, html);
    this.shownQuery = query;
    // A comparison stays where it was scrolled to, while its second unit is changed.
    this.element.querySelector(".scroller:not(.comparison)")?.scrollTo(0, 0);
    this.dispatchEvent(new Event("shown"));
  }
}

export const results = new Pane("results", [...SEARCH_NAMES, "sort", "columns"]);
export const details = new Pane("details", ["unit", "compare", "view", "only", "fielded_in"]);

/** Changes some parameters of the address, and shows the outcome. With `isAStep`, Back undoes the change. */
export function go(changes, isAStep = true) {
  setParameters(changes, isAStep);
  return followAddress();
}

/** It fires "address" on `main` at once, and settles when both panes have followed. */
export function followAddress() {
  const { unit, compare } = parameters();
  main.classList.toggle("has-unit", Boolean(unit));
  main.classList.toggle("is-comparing", Boolean(unit && compare));
  main.dispatchEvent(new Event("address"));
  return Promise.all([results.follow(), details.follow()]);
}

function showTitle() {
  const name = details.element.querySelector("[data-page-title]")?.dataset.pageTitle;
  document.title = [name, "Library", "MechForge"].filter(Boolean).join(" · ");
}

details.addEventListener("shown", showChosenTabs);
details.addEventListener("shown", showTitle);
showTitle();
