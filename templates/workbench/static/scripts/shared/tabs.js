// The tabs of shared/parts.html. The arrow keys move between them, and the address keeps the chosen one.

import { parameters, setParameters } from "./address.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/** Makes every set of tabs work. `whenChosen` is called with the parameter and the tab's name. */
export function workTabs(whenChosen = () => {}) {
  const choose = (tab) => {
    const parameter = tab.parentElement.dataset.tabs;
    setParameters({ [parameter]: tab.value });
    showChosenTabs();
    whenChosen(parameter, tab.value);
  };
  document.addEventListener("click", (event) => {
    const tab = event.target.closest("[data-tabs] > [role=tab]");
    if (tab) choose(tab);
  });
  document.addEventListener("keydown", (event) => {
    if (!event.target.matches("[data-tabs] > [role=tab]") || !STEPS[event.key]) return;
    const tabs = [...event.target.parentElement.children].filter((tab) => tab.checkVisibility());
    const next = tabs.at((tabs.indexOf(event.target) + STEPS[event.key]) % tabs.length);
    next.focus();
    choose(next);
  });
  addEventListener("popstate", showChosenTabs);
  showChosenTabs();
}

/** Shows the tabs that the address names, or else the first of each set. Call it after filling a region. */
export function showChosenTabs() {
  for (const list of document.querySelectorAll("[data-tabs]")) {
    const parameter = list.dataset.tabs;
    const tabs = [...list.children];
    const chosen = tabs.find((tab) => tab.value === parameters()[parameter]) ?? tabs[0];
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
    }
    for (const panel of document.querySelectorAll(`[data-tab-of="${parameter}"]`)) {
      panel.hidden = panel.dataset.tab !== chosen.value;
    }
  }
}
