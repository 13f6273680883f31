// The long texts, which are sent at each pause in typing, so that a reload or a closed tab loses little.

import { sendValue } from "../editor/controls.js";

const PAUSE_MILLISECONDS = 700;

export function workNotes(editor) {
  const notes = document.getElementById("lab-notes");
  let timer;
  notes.addEventListener("input", ({ target }) => {
    clearTimeout(timer);
    if (target.matches("textarea")) timer = setTimeout(() => sendValue(editor, target), PAUSE_MILLISECONDS);
  });
  // A field that is left is sent as any other is.
  notes.addEventListener("change", () => clearTimeout(timer));
}
