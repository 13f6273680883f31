// The YAML editor of shared/yaml.html.

import { setParameters } from "../shared/address.js";
import { showChosenTabs } from "../shared/tabs.js";

const PAUSE_MILLISECONDS = 250;
const STEP_MILLISECONDS = 1000;

export function workYaml(editor) {
  const area = document.getElementById("yaml");
  const numbers = document.getElementById("line-numbers");
  let lastTyped = 0;
  let timer;

  area.addEventListener("input", () => {
    editor.setText(area.value, Date.now() - lastTyped < STEP_MILLISECONDS);
    lastTyped = Date.now();
    clearTimeout(timer);
    timer = setTimeout(() => editor.show(), PAUSE_MILLISECONDS);
  });
  area.addEventListener("scroll", () => {
    numbers.scrollTop = area.scrollTop;
  });
  editor.addEventListener("text", () => {
    if (area.value !== editor.text) {
      const { selectionStart } = area;
      area.value = editor.text;
      area.setSelectionRange(selectionStart, selectionStart);
      lastTyped = 0;
    }
    numberLines(numbers, editor.text.split("\n").length);
  });
  editor.addEventListener("shown", () => markFaultyLines(numbers));
  document.addEventListener("click", (event) => {
    const line = event.target.closest("[data-line]")?.dataset.line;
    if (line) goToLine(area, Number(line));
  });
}

function numberLines(numbers, count) {
  while (numbers.childElementCount > count) numbers.lastChild.remove();
  for (let line = numbers.childElementCount + 1; line <= count; line++) {
    numbers.appendChild(document.createElement("span")).textContent = line;
  }
}

function markFaultyLines(numbers) {
  for (const marked of numbers.querySelectorAll("[class]")) marked.removeAttribute("class");
  for (const { dataset } of document.querySelectorAll("#yaml-findings [data-line]")) {
    numbers.children[dataset.line - 1]?.classList.add(dataset.severity);
  }
}

function goToLine(area, line) {
  const tab = area.closest("[data-tab]");
  if (tab) {
    setParameters({ [tab.dataset.tabOf]: tab.dataset.tab });
    showChosenTabs();
  }
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, each) => length + each.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  area.scrollTop = ((line - 1) / lines.length) * area.scrollHeight - area.clientHeight / 2;
}
