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
    list.dispatchEvent(new Event("filled"));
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
  workKeys(editor);
  for (const button of groups) {
    button.addEventListener("click", () => {
      find.value = "";
      search({ group: button.dataset.group });
    });
  }
  editor.addEventListener("shown", show);
}

/** Waits until the list shows the last search, on the design as it now is. */
async function upToDate(editor) {
  await editor.settled();
  if (list.ariaBusy !== "true") return;
  await new Promise((resolve) => list.addEventListener("filled", resolve, { once: true }));
}

function workKeys(editor) {
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("[type=text], [type=search], textarea, dialog *");
    if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    document.querySelector("[role=tab][value=equipment]")?.click();
    find.focus();
    find.select();
  });
  find.addEventListener("keydown", async (event) => {
    if (!["ArrowDown", "Enter"].includes(event.key)) return;
    event.preventDefault();
    await upToDate(editor);
    const first = list.querySelector(".offer");
    first?.focus();
    if (event.key === "Enter") first?.click();
  });
  list.addEventListener("keydown", (event) => {
    const line = event.target.closest("li");
    if (!line || event.ctrlKey || event.metaKey) return;
    if (event.key === "ArrowDown") line.nextElementSibling?.querySelector(".offer").focus();
    else if (event.key === "ArrowUp") (line.previousElementSibling?.querySelector(".offer") ?? find).focus();
    else if (event.key === "+") line.querySelector("[data-edit]").click();
    else return;
    event.preventDefault();
  });
}
