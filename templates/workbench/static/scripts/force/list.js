// The list of forces: starting or pasting a new one, and filling in each one's totals.

import { workDialogs } from "../shared/forms.js";
import { fill } from "../shared/regions.js";
import { askPatiently, Problem } from "../shared/server.js";
import { openWhenSaved } from "./copying.js";

workDialogs();
openWhenSaved(document.querySelector("#new-force form"));
openWhenSaved(document.getElementById("paste-force"));

for (const summary of document.querySelectorAll("[data-summary]")) {
  try {
    const { html } = await askPatiently(
      `/force/summary?${new URLSearchParams({ input: summary.dataset.summary })}`,
    );
    fill(summary, html);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    fill(summary, error.html);
  }
}
