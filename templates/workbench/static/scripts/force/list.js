// The list of forces: starting a new one, and filling in each one's totals.

import { sendInPlace } from "../shared/forms.js";
import { fill } from "../shared/regions.js";
import { askPatiently, Problem } from "../shared/server.js";

sendInPlace(document.getElementById("new-force"), ({ address }) => location.assign(address));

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
