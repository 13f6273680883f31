// The page of a force that is shown as it is.

import { parameters } from "../shared/address.js";
import { fillRegions } from "../shared/regions.js";
import { askingForTheLatest } from "../shared/server.js";
import { openWhenSaved } from "./copying.js";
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

openWhenSaved(copying);
workViews(show);
workExports();
show();
