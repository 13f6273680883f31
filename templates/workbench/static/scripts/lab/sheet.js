// The record sheet, which is drawn after each change, but only while it can be seen.

import { parameters } from "../shared/address.js";
import { askingForTheLatest } from "../shared/server.js";

export function workSheet(editor) {
  const small = document.getElementById("lab-sheet");
  const large = document.getElementById("lab-large-sheet");
  const ask = askingForTheLatest();
  editor.addEventListener("shown", async () => {
    if (parameters().side !== "sheet") return;
    const { html } = await ask("/lab/sheet", { path: editor.path, text: editor.text, view: parameters() });
    if (html) small.innerHTML = html;
  });
  small.addEventListener("click", () => {
    large.innerHTML = small.innerHTML;
  });
}
