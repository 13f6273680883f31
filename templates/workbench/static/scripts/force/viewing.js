// What works alike whether or not a force can be edited: its tabs, opening and folding, and finding its faults.

import { parameters, setParameters } from "../shared/address.js";
import { showChosenTabs, workTabs } from "../shared/tabs.js";

const FAULTS = ":is(#force-totals, #force-units) .finding:is(.error, .warning), [data-hides-faults]";

/**
 * `show` brings the page up to date with its address, and gives a promise.
 *
 * A box with `data-view` and a button with `data-shows` each set that parameter of the address.
 * A box that is not ticked sets it to its `data-otherwise`, if it has one.
 */
export function workViews(show) {
  workTabs((parameter) => parameter === "tab" && show());
  let faultsSeen = 0;

  document.addEventListener("change", ({ target }) => {
    if (!target.matches("[data-view]")) return;
    setParameters({ [target.dataset.view]: target.checked ? target.value : target.dataset.otherwise });
    if (target.dataset.view === "brief") setParameters({ turned: "" });
    show();
  });
  document.addEventListener("click", ({ target }) => {
    const opener = target.closest("[data-shows]");
    const folder = target.closest("[data-folds]");
    if (opener) setParameters({ [opener.dataset.shows]: opener.value });
    if (folder) turn(folder.dataset.folds);
    if (opener || folder) show();
    if (target.closest("[data-next-fault]")) goToFault(faultsSeen++, show);
  });
}

/** Folds a formation, or unfolds it. */
function turn(place) {
  const turned = new Set(parameters().turned?.split(","));
  if (!turned.delete(place)) turned.add(place);
  setParameters({ turned: [...turned].join() });
}

async function goToFault(number, show) {
  if (parameters().tab) {
    setParameters({ tab: "" });
    showChosenTabs();
    await show();
  }
  const faults = document.querySelectorAll(FAULTS);
  const index = number % faults.length;
  const fault = faults[index];
  if (fault?.dataset.hidesFaults) {
    turn(fault.dataset.hidesFaults);
    await show();
    return goToFault(index, show);
  }
  if (!fault) return;
  fault.tabIndex = -1;
  fault.focus({ preventScroll: true });
  fault.scrollIntoView({ block: "center" });
}
