// The list of units: choosing one by mouse or keyboard, sorting, and fetching more as the end comes near.

import { parameters } from "../shared/address.js";
import { announce } from "../shared/notices.js";
import { askPatiently } from "../shared/server.js";
import { details, form, go, main, results, sideBySide } from "./state.js";

const STEPS = { ArrowDown: 1, ArrowUp: -1, PageDown: 12, PageUp: -12, Home: -Infinity, End: Infinity };
const nearTheEnd = new IntersectionObserver(
  (seen) => seen.some((each) => each.isIntersecting) && showMore(),
  {
    rootMargin: "600px",
    scrollMargin: "600px",
  },
);

/** The input of the unit that was open last, to whose row the list comes back. */
let lastOpen = "";

export function workResults() {
  results.element.addEventListener("click", click);
  results.element.addEventListener("keydown", pressInList);
  form.elements.q.addEventListener("keydown", pressInSearch);
  details.element.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    if (sideBySide.matches) returnToList();
    else go({ unit: "", compare: "" });
  });
  main.addEventListener("address", followOpenUnit);
  results.addEventListener("shown", () => {
    markRows();
    watchTheEnd();
    announce(document.getElementById("result-count").textContent);
  });
  watchTheEnd();
  rowOf(openInput())?.scrollIntoView({ block: sideBySide.matches ? "center" : "nearest" });
  if (sideBySide.matches) form.elements.q.focus();
}

function rows() {
  return [...results.element.querySelectorAll("tbody tr")];
}

function rowOf(input) {
  return rows().find((row) => row.dataset.input === input);
}

/** The unit that the list chooses: the only one, or the second of a comparison. */
function openInput() {
  const { unit, compare } = parameters();
  return unit ? compare || unit : "";
}

function open(row, isAStep = true) {
  const { unit, compare } = parameters();
  return go({ [unit && compare ? "compare" : "unit"]: row.dataset.input }, isAStep);
}

async function openAndEnter(row) {
  const shown = open(row);
  details.element.focus();
  await shown;
}

function followOpenUnit() {
  markRows();
  const wasOpen = lastOpen;
  if (openInput() && !wasOpen && !sideBySide.matches) scrollTo(0, 0);
  if (wasOpen && !openInput()) returnToList();
  lastOpen = openInput();
}

function returnToList() {
  const row = rowOf(lastOpen);
  (row?.querySelector("a") ?? form.elements.q).focus({ preventScroll: true });
  row?.scrollIntoView({ block: sideBySide.matches ? "nearest" : "center" });
}

/** Marks the open units. The Tab key stops at one row, and the arrows go on from there. */
function markRows() {
  const { unit, compare } = parameters();
  const chosen = openInput();
  const stop = rowOf(chosen) ?? rows()[0];
  for (const row of rows()) {
    const link = row.querySelector("a");
    link.tabIndex = row === stop ? 0 : -1;
    link.ariaCurrent = row.dataset.input === chosen ? "true" : null;
    row.classList.toggle("is-open", row.dataset.input === unit);
    row.classList.toggle("is-compared", Boolean(unit) && row.dataset.input === compare);
  }
}

function click(event) {
  const row = event.target.closest("tbody tr");
  const sorter = event.target.closest("[data-sort-by]");
  if (sorter) go({ sort: sorter.dataset.sortBy });
  else if (event.target.closest("#more")) showMore();
  else if (event.target.closest("[data-compare-row]")) go({ compare: row.dataset.input });
  else if (row && !event.target.closest("button") && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    row.querySelector("a").focus({ preventScroll: true });
    if (sideBySide.matches) open(row);
    else openAndEnter(row);
  }
}

function moveTo(row) {
  row.querySelector("a").focus({ preventScroll: true });
  row.scrollIntoView({ block: "nearest" });
  if (sideBySide.matches) open(row, !openInput());
}

function pressInList(event) {
  const row = event.target.closest("tbody tr");
  if (!row || event.altKey || event.ctrlKey || event.metaKey) return;
  const all = rows();
  if (event.key === "Enter" && event.target.matches("a")) openAndEnter(row);
  else if (event.key === "+") row.querySelector("[data-add]").click();
  else if (event.key === "Escape" || (event.key === "ArrowUp" && row === all[0])) form.elements.q.focus();
  else if (event.key in STEPS) {
    moveTo(all[Math.max(0, Math.min(all.indexOf(row) + STEPS[event.key], all.length - 1))]);
  } else return;
  event.preventDefault();
}

async function pressInSearch(event) {
  if (!["ArrowDown", "Enter"].includes(event.key) || event.isComposing) return;
  event.preventDefault();
  await results.follow();
  if (rows().length) moveTo(rows()[0]);
}

function watchTheEnd() {
  nearTheEnd.disconnect();
  const button = document.getElementById("more");
  if (button) nearTheEnd.observe(button);
}

async function showMore() {
  const query = results.shownQuery;
  const start = rows().length;
  const answer = await askPatiently(`/library/rows?${query}&start=${start}`);
  if (query !== results.shownQuery || start !== rows().length) return;
  results.element.querySelector("tbody").insertAdjacentHTML("beforeend", answer.html);
  document.getElementById("more").hidden = answer.is_the_last;
  markRows();
  watchTheEnd();
}
