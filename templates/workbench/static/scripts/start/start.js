// The start screen.

import "../lab/starting.js";
import { openWhenSaved } from "../force/copying.js";
import { workDialogs } from "../shared/forms.js";
import { toast } from "../shared/notices.js";
import { fillRegions } from "../shared/regions.js";
import { ask, regularly } from "../shared/server.js";
import { takeArrivals } from "./arrivals.js";
import { showFiles, workFiles } from "./files.js";
import { showLibraries, workLibraries } from "./libraries.js";

async function showJobs() {
  fillRegions((await ask(`/start/jobs${location.search}`)).regions);
}

function showEverything() {
  showFiles();
  showLibraries();
  showJobs();
}

workDialogs();
workFiles();
workLibraries();
takeArrivals();
openWhenSaved(document.querySelector("#new-force form"));
openWhenSaved(document.getElementById("paste-force"));

document.getElementById("usual-edition").addEventListener("change", async ({ target }) => {
  await ask("/start/edition", { edition: target.value });
  toast("The edition is saved.");
});
document.addEventListener("click", async (event) => {
  const stop = event.target.closest("[data-stop-job]");
  if (stop) await ask(`/jobs/${stop.dataset.stopJob}/stop`, {});
});
regularly(showJobs);

// The player may have been in another tab or program, or have come back to this page.
addEventListener("focus", showFiles);
addEventListener("pageshow", showEverything);
