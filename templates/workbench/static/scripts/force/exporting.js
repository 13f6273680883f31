// Downloading a force in another format.

import { fill } from "../shared/regions.js";
import { ask, Problem } from "../shared/server.js";

/** `unsavedText` gives a promise of the force's text, if it is being edited. */
export function workExports(unsavedText = () => null) {
  const list = document.querySelector(".exports");
  list.addEventListener("click", async ({ target }) => {
    const button = target.closest("[data-export]");
    if (!button || button.ariaBusy === "true") return;
    const outcome = button.parentElement.querySelector(".outcome");
    button.ariaBusy = "true";
    outcome.textContent = "Writing the file…";
    try {
      const request = { input: list.dataset.input, text: await unsavedText(), format: button.dataset.export };
      const { name, data, html } = await ask("/force/export", request);
      download(name, data);
      fill(outcome, html);
    } catch (error) {
      fill(outcome, error instanceof Problem ? error.html : "");
      if (!(error instanceof Problem)) throw error;
    } finally {
      button.ariaBusy = "false";
    }
  });
}

function download(name, base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
}
