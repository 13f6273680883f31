// Forms that save a new force, and then open it.

import { sendInPlace } from "../shared/forms.js";
import { choose } from "../shared/notices.js";
import { fillRegions } from "../shared/regions.js";

/** If the server names anything that the new force lacks, that is shown first. */
export function openWhenSaved(form) {
  sendInPlace(form, async ({ address, findings }) => {
    form.closest("dialog")?.close();
    if (findings) {
      fillRegions({ "not-copied": findings });
      await choose(document.getElementById("copied"));
    }
    location.assign(address);
  });
}
