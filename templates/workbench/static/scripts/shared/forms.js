// Forms that are sent without leaving the page.

import { ask, Problem } from "./server.js";

/**
 * Sends a form's fields as JSON to its action, and calls `whenDone` with the answer.
 * A problem is shown in the form's `[data-problem]`, and what was typed stays.
 */
export function sendInPlace(form, whenDone) {
  let isSending = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    const problem = form.querySelector("[data-problem]");
    problem.hidden = true;
    try {
      await whenDone(await ask(form.getAttribute("action"), Object.fromEntries(new FormData(form))));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      problem.innerHTML = error.html;
      problem.hidden = false;
    } finally {
      isSending = false;
    }
  });
}

/** A button with `data-opens="id"` opens that dialog, and one with `data-closes` closes its own. */
export function workDialogs() {
  document.addEventListener("click", (event) => {
    const opener = event.target.closest("[data-opens]");
    if (opener) document.getElementById(opener.dataset.opens).showModal();
    event.target.closest("[data-closes]")?.closest("dialog").close();
  });
}
