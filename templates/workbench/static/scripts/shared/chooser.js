// The chooser of shared/chooser.html. It listens on the document, so one that is put in later works too.

import { announce } from "./notices.js";
import { askPatiently } from "./server.js";

const BOX = ".chooser [role=combobox]";
const STEPS = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 };
const NARROWEST_LIST = 440;
const TALLEST_LIST = 420;
const MARGIN = 8;

/** The latest search, as its `box` and a promise that it has been `shown`. It is null while no list is open. */
let search = null;

/** Sets a chooser, given as its hidden field, without firing `change`. */
export function setChoice(field, input, title = input, sort = "") {
  const chooser = field.closest(".chooser");
  field.value = input;
  Object.assign(field.dataset, { title, sort });
  showChosen(chooser.querySelector(BOX));
}

function fieldOf(box) {
  return box.closest(".chooser").querySelector("input[type=hidden]");
}

function listOf(box) {
  return box.closest(".chooser").querySelector("[role=listbox]");
}

function showChosen(box) {
  box.value = box.closest("[data-clears]") ? "" : fieldOf(box).dataset.title;
}

function lookFor(box, typed) {
  const address = `${box.closest(".chooser").dataset.chooser}&${new URLSearchParams({ typed })}`;
  const mine = { box };
  search = mine;
  mine.shown = askPatiently(address).then(({ html }) => {
    if (search === mine && box.isConnected) showList(box, html, typed);
  });
}

function showList(box, html, typed) {
  const list = listOf(box);
  list.innerHTML = html;
  const options = [...list.querySelectorAll("[role=option]")];
  for (const [number, option] of options.entries()) option.id = `${list.id}-${number}`;
  list.togglePopover(true);
  box.ariaExpanded = "true";
  placeList(box);
  list.scrollTop = 0;
  const chosen = options.find((option) => option.dataset.input === fieldOf(box).value);
  point(box, typed ? options[0] : chosen);
  if (!options.length) announce(list.textContent);
}

/** Puts the list under its box, or over it if there is far more room there. */
function placeList(box) {
  const { left, top, bottom, width } = box.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const listWidth = Math.min(Math.max(width, NARROWEST_LIST), clientWidth - 2 * MARGIN);
  const below = clientHeight - bottom;
  const isAbove = below < TALLEST_LIST / 2 && top > below;
  Object.assign(listOf(box).style, {
    width: `${listWidth}px`,
    left: `${Math.max(MARGIN, Math.min(left, clientWidth - listWidth - MARGIN))}px`,
    top: isAbove ? "auto" : `${bottom + 2}px`,
    bottom: isAbove ? `${clientHeight - top + 2}px` : "auto",
    maxHeight: `${Math.min(TALLEST_LIST, (isAbove ? top : below) - MARGIN)}px`,
  });
}

function pointedAt(box) {
  return listOf(box).querySelector("[aria-selected=true]");
}

/** Marks the option that Enter would take, if there is one. */
function point(box, option) {
  pointedAt(box)?.removeAttribute("aria-selected");
  box.removeAttribute("aria-activedescendant");
  if (!option) return;
  option.ariaSelected = "true";
  box.setAttribute("aria-activedescendant", option.id);
  option.scrollIntoView({ block: "nearest" });
}

function step(box, by) {
  const options = [...listOf(box).querySelectorAll("[role=option]")];
  const next = options.indexOf(pointedAt(box)) + by;
  point(box, options[Math.max(0, Math.min(next, options.length - 1))]);
}

function closeList(box) {
  search = null;
  point(box, null);
  listOf(box).togglePopover(false);
  listOf(box).replaceChildren();
  box.ariaExpanded = "false";
}

function take(box, { input, title, sort }) {
  const field = fieldOf(box);
  closeList(box);
  setChoice(field, input, title, sort);
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/** A box that was emptied means "nothing". Any other text that was not chosen gives way to the choice. */
function leave(box) {
  if (!box.value && fieldOf(box).value && !box.closest("[data-clears]")) {
    take(box, { input: "", title: "", sort: "" });
  } else {
    closeList(box);
    showChosen(box);
  }
}

async function pressKey(event) {
  const box = event.target;
  if (event.isComposing) return;
  if (!search) {
    if (event.key !== "ArrowDown") return;
    event.preventDefault();
    lookFor(box, "");
  } else if (event.key === "Escape") {
    event.preventDefault();
    closeList(box);
    showChosen(box);
  } else if (event.key === "Enter" || event.key in STEPS) {
    event.preventDefault();
    // A quick typist's key is meant for the list that is still on its way.
    const mine = search;
    await mine.shown;
    if (search !== mine) return;
    if (event.key in STEPS) step(box, STEPS[event.key]);
    else if (pointedAt(box)) take(box, pointedAt(box).dataset);
    else if (!box.value) leave(box);
  }
}

function onBox(type, act) {
  document.addEventListener(type, (event) => event.target.matches?.(BOX) && act(event), true);
}

onBox("keydown", pressKey);
onBox("change", (event) => event.stopPropagation());
onBox("input", (event) => {
  event.stopPropagation();
  lookFor(event.target, event.target.value.trim());
});
onBox("focusout", (event) => leave(event.target));
onBox("click", (event) => {
  if (search) return;
  event.target.select();
  lookFor(event.target, "");
});

// The box keeps the focus while its list is used.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest(".chooser [role=listbox]")) event.preventDefault();
});
document.addEventListener("click", (event) => {
  const option = event.target.closest(".chooser [role=option]");
  if (option) take(option.closest(".chooser").querySelector(BOX), option.dataset);
});
for (const type of ["scroll", "resize"]) {
  addEventListener(type, () => search?.box.isConnected && placeList(search.box), true);
}
