// The fields of the chassis and the armor, and the way from a fault to its cause.

import { parameters, setParameters } from "../shared/address.js";
import { showChosenTabs } from "../shared/tabs.js";

export function workForm(editor) {
  document.addEventListener("click", (event) => {
    const { step, goTo, showTab } = event.target.closest("button")?.dataset ?? {};
    if (step) takeAStep(event.target.closest(".stepper").querySelector("input"), Number(step));
    if (goTo) goToCause(document.getElementById(goTo), editor);
    if (showTab) chooseTab(showTab);
  });

  // This hears a change before the editor does, and adds to what an armor field asks for.
  const markBothSides = ({ target }) => {
    if (target.id === "both-sides") setParameters({ sides: target.checked ? "" : "apart" });
    if (target.matches(".diagram input")) {
      target.dataset.edit = JSON.stringify({
        ...JSON.parse(target.dataset.edit),
        option: !parameters().sides,
      });
    }
  };
  document.addEventListener("change", markBothSides, true);
  editor.addEventListener("shown", () => {
    const bothSides = document.getElementById("both-sides");
    if (bothSides) bothSides.checked = !parameters().sides;
  });
}

function takeAStep(input, step) {
  input.stepUp(step);
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

function chooseTab(name) {
  setParameters({ tab: name });
  showChosenTabs();
}

function goToCause(cause, editor) {
  const panel = cause.closest("[data-tab-of=tab]");
  if (panel) chooseTab(panel.dataset.tab);
  if (!cause.matches("input, select")) cause.tabIndex = -1;
  cause.scrollIntoView({ block: "center" });
  cause.focus();
  // The catalogue is fetched only while its tab is shown.
  editor.dispatchEvent(new Event("shown"));
}
