// The list of equipment, which follows the search and the design.

import { parameters, setParameters } from "../shared/address.js";
import { fill } from "../shared/regions.js";
import { askingForTheLatest } from "../shared/server.js";

const list = document.getElementById("lab-catalogue");
const find = document.getElementById("find");
const everything = document.getElementById("everything");
const groups = [...document.querySelectorAll("[data-group]")];

export function workCatalogue(editor) {
  const ask = askingForTheLatest();
  let asked = "";

  const show = async () => {
    const { configuration, group = groups[0].dataset.group } = parameters();
    for (const button of groups) button.ariaPressed = String(!find.value && button.dataset.group === group);
    const view = { configuration, group, find: find.value, everything: everything.checked ? "yes" : "" };
    const request = { path: editor.path, text: editor.text, view };
    if (!list.checkVisibility() || asked === JSON.stringify(request)) return;
    asked = JSON.stringify(request);
    list.ariaBusy = "true";
    fill(list, (await ask("/lab/catalogue", request)).html);
    list.ariaBusy = "false";
  };

  const search = (changes) => {
    setParameters({ find: find.value, everything: everything.checked ? "yes" : "", ...changes });
    list.scrollTop = 0;
    return show();
  };

  find.value = parameters().find ?? "";
  everything.checked = Boolean(parameters().everything);
  find.addEventListener("input", () => search());
  everything.addEventListener("change", () => search());
  find.addEventListener("keydown", (event) => {
    if (event.key === "ArrowDown") list.querySelector("button")?.focus();
  });
  for (const button of groups) {
    button.addEventListener("click", () => {
      find.value = "";
      search({ group: button.dataset.group });
    });
  }
  editor.addEventListener("shown", show);
}
