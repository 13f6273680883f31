// Filling the rest of the force to a budget. One Undo takes a fill back, and it may be rolled again.

import { setParameters } from "../shared/address.js";
import { follow } from "../shared/jobs.js";
import { fill } from "../shared/regions.js";
import { ask, Problem } from "../shared/server.js";
import { showChosenTabs } from "../shared/tabs.js";

const form = document.getElementById("fill");
const outcome = document.getElementById("fill-outcome");
const [start, again, undo] = form.querySelectorAll(".buttons button");
const USUAL_BUDGETS = JSON.parse(form.dataset.usualBudgets);

/** The text `before` and `after` the last fill, for as long as nothing else has changed. */
let last = null;
let isFilling = false;
let limitsShown = null;

export function workFilling(editor) {
  editor.addEventListener("shown", followLimits);
  editor.addEventListener("text", () => {
    if (last && editor.text !== last.after) showLast(null);
  });
  form.elements.measure.addEventListener("change", showBudget);
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-turns-to-fill]")) return;
    setParameters({ side: "fill" });
    showChosenTabs();
    form.elements.budget.focus();
  });
  undo.addEventListener("click", () => {
    editor.setText(last.before);
    editor.show();
    start.focus();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isFilling) return;
    isFilling = true;
    try {
      await fillTheRest(editor, event.submitter === again);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      fill(outcome, error.html);
    } finally {
      isFilling = false;
    }
  });
}

async function fillTheRest(editor, isAgain) {
  await editor.settled();
  const replaced = editor.text;
  const before = isAgain && last ? last.before : replaced;
  const fields = [...new FormData(form)].filter(([, value]) => value);
  outcome.replaceChildren();
  const { job } = await ask("/force/fill", {
    path: editor.path,
    text: before,
    ...Object.fromEntries(fields),
  });
  if ((await follow(job, outcome)) !== "done") return;
  const { text, html } = await ask(`/force/filled?job=${job}`);
  await editor.settled();
  if (editor.text !== replaced) {
    outcome.textContent = "You changed the force meanwhile, so nothing was added. Fill it again.";
    return;
  }
  editor.setText(text);
  showLast({ before, after: text });
  await editor.show();
  fill(outcome, html);
}

function showLast(filled) {
  last = filled;
  again.hidden = undo.hidden = !filled;
  if (!filled) outcome.replaceChildren();
}

function limitOf(measure) {
  return document.querySelector(`#totals [data-measure=${measure}]`)?.dataset.limit ?? "";
}

/** The budget is the force's own limit, until the player types another. */
function followLimits() {
  const { measure } = form.elements;
  const limits = ["pv", "bv"].map(limitOf).join();
  if (limits === limitsShown) return;
  limitsShown = limits;
  if (!limitOf(measure.value)) measure.value = ["pv", "bv"].find(limitOf) ?? measure.value;
  showBudget();
}

function showBudget() {
  const { budget, measure } = form.elements;
  budget.value = limitOf(measure.value) || USUAL_BUDGETS[measure.value];
}
