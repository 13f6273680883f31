// The page of a force that is shown as it is.

import { parameters } from "../shared/address.js";
import { sendInPlace } from "../shared/forms.js";
import { choose } from "../shared/notices.js";
import { fillRegions } from "../shared/regions.js";
import { askingForTheLatest } from "../shared/server.js";
import { workExports } from "./exporting.js";
import { workViews } from "./viewing.js";

const page = document.getElementById("main");
const copying = document.getElementById("copy-force");
const askForView = askingForTheLatest();

async function show() {
  page.ariaBusy = "true";
  try {
    const { regions } = await askForView("/force/view", {
      input: copying.elements.input.value,
      view: parameters(),
    });
    fillRegions(regions);
  } finally {
    page.ariaBusy = "false";
  }
}

sendInPlace(copying, async ({ address, findings }) => {
  if (findings) {
    fillRegions({ "not-copied": findings });
    await choose(document.getElementById("copied"));
  }
  location.assign(address);
});
workViews(show);
workExports();
show();
