// What can be done with a unit: add it to a force, refit a copy, compare it, download it, and copy its text.

import { downloadDesign } from "../shared/downloads.js";
import { sendInPlace } from "../shared/forms.js";
import { toast } from "../shared/notices.js";
import { ask } from "../shared/server.js";
import { details, go, main, sideBySide } from "./state.js";

const LAST_FORCE = `last force ${document.documentElement.dataset.folder}`;
const adding = document.getElementById("add-to-force");
const refitting = document.getElementById("refit");
const comparing = document.getElementById("compare-with");
const forceList = document.getElementById("force-list");

/** By the attribute of the button that asks for each. */
const ACTIONS = {
  "data-add": askWhichForce,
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
  forceList.addEventListener("change", showNameField);
  sendInPlace(adding.querySelector("form"), ({ address, said }) => {
    adding.close();
    sessionStorage.setItem(LAST_FORCE, new URL(address, location).searchParams.get("file"));
    toast(said, { label: "Open the force", run: () => location.assign(address) });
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

async function askWhichForce(button) {
  const { paths } = await ask("/library/forces");
  const options = paths.map((path) => new Option(path.replace(/\.ya?ml$/i, ""), path));
  forceList.replaceChildren(...options, new Option("A new force…", ""));
  forceList.selectedIndex = Math.max(0, paths.indexOf(sessionStorage.getItem(LAST_FORCE)));
  document.getElementById("force-field").hidden = !paths.length;
  adding.querySelector("[name=name]").value = "";
  showNameField();
  showDialog(adding, button);
  // Enter then adds the unit to the force that was used last.
  if (paths.length) adding.querySelector("button.primary").focus();
}

function showNameField() {
  document.getElementById("name-field").hidden = Boolean(forceList.value);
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
