// A form whose choices are the parameters of the page's address. The server draws the page from those.

import { parameters, setParameters } from "./address.js";
import { setChoice } from "./chooser.js";
import { fillRegions } from "./regions.js";
import { askPatiently, Problem } from "./server.js";

/**
 * Keeps each change in the address, and fills the page from `view`, which answers with its `regions` and the
 * `titles` of what its choosers hold. A refusal is shown in #refusal.
 * `alsoChanged` gives any other parameters that a control's change sets. `whenShown` is given each answer.
 * Gives a function that fills the page again.
 */
export function workAddressForm(form, view, { alsoChanged, whenShown }) {
  const main = document.querySelector("main");
  const refusal = document.getElementById("refusal");

  // One request is out at a time, and an answer to choices that have changed since is passed over.
  async function refresh() {
    if (main.ariaBusy === "true") return;
    main.ariaBusy = "true";
    try {
      let asked;
      let answer;
      do {
        asked = location.search;
        answer = await answerOrProblem(view + asked);
      } while (asked !== location.search);
      show(answer);
    } finally {
      main.ariaBusy = "false";
    }
  }

  function show(answer) {
    refusal.hidden = !(answer instanceof Problem);
    showChoosers(form, answer.titles ?? {});
    if (answer instanceof Problem) {
      refusal.innerHTML = `${answer.html}<a class="button" href="${location.pathname}">Begin again</a>`;
      return;
    }
    fillRegions(answer.regions);
    whenShown(answer);
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", ({ target }) => {
    if (!target.name || !target.reportValidity()) return;
    const value = target.type === "checkbox" ? String(target.checked) : target.value;
    // Back returns to what was chosen before, or to a result that this change puts away.
    const isAStep = target.type === "hidden" || "job" in parameters();
    setParameters({ [target.name]: value, job: "", ...alsoChanged(target) }, isAStep);
    refresh();
  });
  addEventListener("popstate", refresh);
  refresh();
  return refresh;
}

async function answerOrProblem(address) {
  try {
    return await askPatiently(address);
  } catch (error) {
    if (error instanceof Problem) return error;
    throw error;
  }
}

/** The choosers stand outside the regions, so that an answer never disturbs one that is being typed in. */
function showChoosers(form, titles) {
  for (const field of form.querySelectorAll(".chooser input[type=hidden]")) {
    const input = parameters()[field.name] ?? "";
    const isInUse = field.value === input && field.closest(".chooser").contains(document.activeElement);
    if (!isInUse) setChoice(field, input, (input && titles[field.name]) || input);
  }
}
