// What can be done with a unit: add it to a force, refit a copy, compare it, download it, and copy its text.

import { workAddingToForce } from "../shared/adding.js";
import { downloadDesign } from "../shared/downloads.js";
import { sendInPlace } from "../shared/forms.js";
import { toast } from "../shared/notices.js";
import { details, go, main, sideBySide } from "./state.js";

const refitting = document.getElementById("refit");
const comparing = document.getElementById("compare-with");
const askWhichForce = workAddingToForce();

/** By the attribute of the button that asks for each. */
const ACTIONS = {
  "data-add": (button) => askWhichForce(button.closest("[data-input]").dataset),
  "data-refit": askForAName,
  "data-compare": (button) => showDialog(comparing, button),
  "data-download": (button) => downloadDesign(button.dataset.download),
  "data-go": (button) => go(JSON.parse(button.dataset.go)),
  "data-models": listModels,
  "data-copy": copyText,
  "data-zoom": (button) => {
    button.ariaPressed = String(details.element.querySelector(".sheets").classList.toggle("zoomed"));
  },
};

export function workActions() {
  main.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    for (const name of button?.getAttributeNames() ?? []) ACTIONS[name]?.(button);
  });
  details.element.addEventListener("change", ({ target }) => {
    if (target.id === "only-differences") go({ only: target.checked ? "differences" : "" }, false);
    if (target.id === "fielded-in") go({ fielded_in: target.value }, false);
  });
  comparing.addEventListener("change", ({ target }) => {
    comparing.close();
    go({ compare: target.value });
    details.element.focus();
  });
  sendInPlace(refitting.querySelector("form"), ({ address }) => {
    refitting.close();
    location.assign(address);
  });
}

/** Opens a dialog about the unit to which a button belongs. */
function showDialog(dialog, button) {
  const { input, name } = button.closest("[data-input]").dataset;
  dialog.querySelector("[data-unit-name]").textContent = name;
  const form = dialog.querySelector("form");
  if (form) {
    form.elements.input.value = input;
    form.querySelector("[data-problem]").hidden = true;
  }
  dialog.showModal();
}

function askForAName(button) {
  const field = refitting.querySelector("[name=name]");
  field.value = `${button.closest("[data-input]").dataset.name} Refit`;
  showDialog(refitting, button);
}

/** On a narrow screen the unit must close, or the list would not be seen. */
function listModels(button) {
  go({ q: button.dataset.models, ...(sideBySide.matches ? {} : { unit: "" }) });
}

async function copyText() {
  const text = document.getElementById("forum-text");
  try {
    await navigator.clipboard.writeText(text.textContent);
    toast("The text is copied.");
  } catch {
    getSelection().selectAllChildren(text);
    toast("The browser would not copy the text. It is selected, so you can copy it yourself.");
  }
}
