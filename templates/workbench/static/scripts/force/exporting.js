// Downloading a force in another format.

import { saveFile } from "../shared/downloads.js";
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
      const made = await ask("/force/export", request);
      saveFile(made);
      fill(outcome, made.html);
    } catch (error) {
      fill(outcome, error instanceof Problem ? error.html : "");
      if (!(error instanceof Problem)) throw error;
    } finally {
      button.ariaBusy = "false";
    }
  });
}
