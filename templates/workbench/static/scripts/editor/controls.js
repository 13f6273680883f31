// Opening a page's file in an Editor, and joining the page's buttons, fields and keys to it.

import { Editor } from "./editor.js";
import { offerOtherDrafts, save, saveFirst, watchDisk } from "./saving.js";
import { workYaml } from "./yaml.js";

/**
 * The page's Editor, at work. Besides the parts of shared/editor.html, it works these:
 *
 * - A button with `data-edit` asks for that change, which is given as JSON.
 * - A field with `data-edit` asks for it with a `value` added, and a form with its fields added.
 * - A link with `data-needs-saving` offers to save unsaved work before it is followed.
 */
export function openEditor(route) {
  const editor = new Editor(route);
  workToolbar(editor);
  workKeys(editor);
  workEdits(editor);
  workLinks(editor);
  workYaml(editor);
  watchDisk(editor);
  offerOtherDrafts(editor);
  editor.setText(editor.text);
  editor.show();
  return editor;
}

function workToolbar(editor) {
  const [undo, redo, state] = ["undo", "redo", "save-state"].map((id) => document.getElementById(id));
  undo.addEventListener("click", () => editor.undo());
  redo.addEventListener("click", () => editor.redo());
  document.getElementById("save").addEventListener("click", () => save(editor));
  document.getElementById("download-work").addEventListener("click", () => download(editor));
  editor.addEventListener("text", () => {
    undo.disabled = !editor.history.past.length;
    redo.disabled = !editor.history.future.length;
    state.textContent = editor.isUnsaved ? "Not saved" : "Saved";
    state.classList.toggle("warning", editor.isUnsaved);
  });
  addEventListener("beforeunload", (event) => {
    if (!editor.isKept) event.preventDefault();
  });
}

function workKeys(editor) {
  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || document.querySelector("dialog[open]")) return;
    const key = event.key.toLowerCase();
    // A field of text has its own Undo.
    const isInText = event.target.matches(
      "input:is([type=text], [type=search], :not([type])), textarea[data-edit]",
    );
    if (key === "s") {
      if (event.target.matches(":is(input, textarea)[data-edit]")) sendValue(editor, event.target);
      save(editor);
    } else if (!isInText && (key === "y" || (key === "z" && event.shiftKey))) editor.redo();
    else if (!isInText && key === "z") editor.undo();
    else return;
    event.preventDefault();
  });
}

function workEdits(editor) {
  document.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-edit]");
    if (button) editor.edit(JSON.parse(button.dataset.edit));
  });
  document.addEventListener("change", (event) => {
    if (event.target.matches("[data-edit]")) sendValue(editor, event.target);
  });
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!form.matches("[data-edit]")) return;
    event.preventDefault();
    form.closest("dialog")?.close();
    editor.edit({ ...JSON.parse(form.dataset.edit), ...Object.fromEntries(new FormData(form)) });
  });
}

/** Asks for a field's change, with its value. */
export function sendValue(editor, field) {
  // Firefox lets letters into a field for a number, and then gives its value as blank.
  if (field.validity.badInput) return field.reportValidity();
  const value = field.type === "checkbox" ? String(field.checked) : field.value;
  editor.edit({ ...JSON.parse(field.dataset.edit), value });
}

function workLinks(editor) {
  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[data-needs-saving]");
    if (!link) return;
    event.preventDefault();
    if (await saveFirst(editor)) location.href = link.href;
  });
}

function download(editor) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([editor.text], { type: "application/yaml" }));
  link.download = editor.path.split("/").at(-1);
  link.click();
}
