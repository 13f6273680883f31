// The play-test screen: its choices, the test as it runs, and its report and replays.

import { parameters, setParameters } from "../shared/address.js";
import { workAddressForm } from "../shared/address_form.js";
import { follow } from "../shared/jobs.js";
import { announce, toast } from "../shared/notices.js";
import { fill, fillRegions } from "../shared/regions.js";
import { ask, askPatiently, Problem, regularly } from "../shared/server.js";
import { showChosenTabs, workTabs } from "../shared/tabs.js";
import { fitFrames } from "./frames.js";
import { showReplay } from "./replay.js";

/** The parameters that belong to one result. */
const NO_RESULT = { tab: "", of: "", number: "" };
const form = document.getElementById("choices");
const outcome = document.getElementById("outcome");
let isStarting = false;

/** Ends the following of a test that the page no longer shows. */
class NoLongerShown extends Error {}

const refresh = workAddressForm(form, "/playtest/view", { alsoChanged: () => NO_RESULT, whenShown });
workTabs(() => showChosenGame());
regularly(() => document.querySelector("#earlier [data-running]") && listEarlier());

async function listEarlier() {
  const asked = location.search;
  const regions = await ask(`/playtest/earlier${asked}`);
  if (asked === location.search) fillRegions(regions);
}

function whenShown({ mode, running }) {
  showMode(mode);
  showChosenTabs();
  fitFrames(outcome);
  showChosenGame();
  if (running) watch(running);
  // On a phone the choices would fill the screen.
  if (parameters().job && outcome.getBoundingClientRect().top > innerHeight / 2) outcome.scrollIntoView();
}

function showMode(mode) {
  form.elements.mode.value = mode;
  for (const part of form.querySelectorAll("[data-modes]")) part.hidden = part.dataset.modes !== mode;
  const hasOwnForce = Boolean(parameters().own);
  document.getElementById("own-forces").open ||= hasOwnForce;
  document.getElementById("other-force").hidden = !hasOwnForce;
}

async function start() {
  if (isStarting || !form.reportValidity()) return;
  isStarting = true;
  try {
    const { job } = await ask("/playtest/start", parameters());
    setParameters({ job, ...NO_RESULT }, true);
    await refresh();
  } finally {
    isStarting = false;
  }
  outcome.focus();
}

/** Follows a running test for as long as the page shows it. */
async function watch(job) {
  const place = document.createElement("div");
  const standings = document.getElementById("standings");
  document.getElementById("progress").replaceChildren(place);
  const drawChart = async () => {
    if (!place.isConnected) throw new NoLongerShown();
    const { html } = await askPatiently(`/playtest/standings?job=${job}`);
    if (place.isConnected) fill(standings, html);
  };
  try {
    await follow(job, place, drawChart);
  } catch (error) {
    // The view tells of a job that has failed, or has been forgotten.
    if (!(error instanceof Problem || error instanceof NoLongerShown)) throw error;
  }
  if (!place.isConnected) return;
  announce("The test has ended.");
  await refresh();
  if (document.activeElement === document.body) outcome.focus({ preventScroll: true });
}

/** If the Replay tab is chosen, shows the game that the address names. */
function showChosenGame(takesFocus = false) {
  const { job, tab, of, number = "1" } = parameters();
  const which = document.getElementById("which-game");
  if (!which || tab !== "replay") return;
  if (of) which.elements.of.value = of;
  which.elements.number.value = number;
  showGamesOf(which);
  const place = document.getElementById("replay");
  const wanted = { job, of: which.elements.of.value, number };
  const isShown = place.querySelector("iframe, progress") && place.dataset.shown === JSON.stringify(wanted);
  place.dataset.shown = JSON.stringify(wanted);
  if (takesFocus || !isShown) showReplay(place, "/playtest/replay", wanted, takesFocus);
}

/** Each game's play-test has its own number of games, and its own wins and draws to watch. */
function showGamesOf(which) {
  const { of, number } = which.elements;
  number.max = of.selectedOptions[0]?.dataset.games ?? "";
  for (const buttons of which.querySelectorAll("[data-of]")) buttons.hidden = buttons.dataset.of !== of.value;
}

function watchGame(which, takesFocus) {
  setParameters(Object.fromEntries(new FormData(which)));
  showChosenGame(takesFocus);
}

async function keepGame(button) {
  const { path } = await ask("/playtest/keep", { job: button.value });
  toast(`Saved as ${path}`);
  await listEarlier();
}

form.addEventListener("click", ({ target }) => target.closest("#start") && start());
outcome.addEventListener("change", ({ target }) => {
  if (target.name !== "of") return;
  target.form.elements.number.value = 1;
  watchGame(target.form, false);
});
outcome.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.id === "keep") keepGame(button);
  if (button?.dataset.number) {
    button.form.elements.number.value = button.dataset.number;
    watchGame(button.form, true);
  }
});
outcome.addEventListener("submit", (event) => {
  event.preventDefault();
  watchGame(event.target, true);
});
