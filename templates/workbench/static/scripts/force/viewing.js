// What works alike whether or not a force can be edited: its tabs, opening a unit, and finding its faults.

import { parameters, setParameters } from "../shared/address.js";
import { showChosenTabs, workTabs } from "../shared/tabs.js";

const FAULTS = ":is(#force-totals, #force-units) .finding:is(.error, .warning)";

/** `show` brings the page up to date with its address, and gives a promise. */
export function workViews(show) {
  workTabs((parameter) => parameter === "tab" && show());
  let faultsSeen = 0;

  document.addEventListener("change", ({ target }) => {
    if (!target.matches("[data-view]")) return;
    setParameters({ [target.dataset.view]: target.checked ? target.value : "" });
    show();
  });
  document.addEventListener("click", async ({ target }) => {
    const opener = target.closest("[data-opens-unit]");
    if (opener) {
      setParameters({ unit: opener.dataset.opensUnit });
      show();
    } else if (target.closest("[data-next-fault]")) {
      if (parameters().tab) {
        setParameters({ tab: "" });
        showChosenTabs();
        await show();
      }
      const faults = document.querySelectorAll(FAULTS);
      goTo(faults[faultsSeen++ % faults.length]);
    }
  });
}

function goTo(fault) {
  if (!fault) return;
  fault.tabIndex = -1;
  fault.focus({ preventScroll: true });
  fault.scrollIntoView({ block: "center" });
}
