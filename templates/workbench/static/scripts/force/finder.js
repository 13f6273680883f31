// The search beside the force, from which units are added.

import { parameters, setParameters } from "../shared/address.js";
import { toast } from "../shared/notices.js";
import { fill } from "../shared/regions.js";
import { askingForTheLatest } from "../shared/server.js";
import { showChosenTabs } from "../shared/tabs.js";

const form = document.getElementById("finder");
const offered = document.getElementById("offered");
const addTo = document.getElementById("add-to");
const askForUnits = askingForTheLatest();
const KEPT_IN_ADDRESS = ["typed", "kind", "role", "sort"];
const STEPS = { ArrowDown: 1, ArrowUp: -1 };

/** The latest search: its `query`, and a promise that it has been `shown`. */
let latest = {};

export function workFinder(editor) {
  for (const name of KEPT_IN_ADDRESS) form.elements[name].value = parameters()[name] ?? "";
  editor.addEventListener("shown", search);
  form.addEventListener("input", search);
  addTo.addEventListener("change", () => setParameters({ to: addTo.value }));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    // A quick typist's Enter is meant for the list that is still on its way.
    await latest.shown;
    offered.querySelector("[data-add]")?.click();
    form.elements.typed.select();
  });
  document.addEventListener("click", ({ target }) => {
    const adder = target.closest("[data-add]");
    const lance = target.closest("[data-add-to]");
    if (adder) add(editor, adder.dataset);
    if (lance) turnTo(lance.dataset.addTo);
  });
  form.parentElement.addEventListener("keydown", stepThroughList);
}

function search() {
  const typed = Object.fromEntries(KEPT_IN_ADDRESS.map((name) => [name, form.elements[name].value]));
  setParameters(typed);
  const wanted = Object.entries({ ...typed, ...forcesOwnLimits() }).filter(([, value]) => value);
  const query = String(new URLSearchParams(wanted));
  if (query === latest.query) return;
  const shown = askForUnits(`/force/units?${query}`).then(({ html }) => {
    fill(offered, html);
    offered.scrollTop = 0;
  });
  latest = { query, shown };
}

/** The force's year and faction and what is left of its budgets, as far as the search is to keep to them. */
function forcesOwnLimits() {
  const totals = document.getElementById("totals");
  if (!totals) return {};
  const { year, faction } = totals.dataset;
  const [pv, bv] = ["pv", "bv"].map(
    (measure) => totals.querySelector(`[data-measure=${measure}]`).dataset.left,
  );
  const { fielded, affordable } = form.elements;
  document.getElementById("fielded-by").textContent = [faction, year].filter(Boolean).join(" in ");
  fielded.parentElement.hidden = !(year || faction);
  affordable.parentElement.hidden = !(pv || bv);
  form.querySelector("[value=rarity]").hidden = !(faction && fielded.checked);
  return { ...(fielded.checked && { year, faction }), ...(affordable.checked && { pv, bv }) };
}

async function add(editor, { add: input, name }) {
  await editor.settled();
  const target = addTo.selectedOptions[0]?.dataset ?? {};
  const hadRoom = !("full" in target);
  const before = editor.text;
  await editor.edit({
    action: "add",
    value: input,
    formation: target.formation && JSON.parse(target.formation),
  });
  // Once the chosen formation is full, the next unit goes wherever there is room.
  if (hadRoom && addTo.selectedOptions[0]?.hasAttribute("data-full")) chooseTarget("");
  // On a narrow screen the force is out of sight.
  const isBelow =
    form.getBoundingClientRect().left < document.getElementById("force-units").getBoundingClientRect().right;
  if (isBelow && editor.text !== before) toast(`Added ${name}.`);
}

function chooseTarget(at) {
  addTo.value = at;
  setParameters({ to: at });
}

function turnTo(at) {
  chooseTarget(at);
  setParameters({ side: "" });
  showChosenTabs();
  form.elements.typed.focus();
  form.elements.typed.select();
}

function stepThroughList(event) {
  const stops = [form.elements.typed, ...offered.querySelectorAll("[data-add]")];
  const at = stops.indexOf(event.target);
  if (at < 0 || !STEPS[event.key]) return;
  event.preventDefault();
  stops[at + STEPS[event.key]]?.focus();
}
