// Listing, adding and removing libraries.

import { parameters, setParameters } from "../shared/address.js";
import { sendInPlace } from "../shared/forms.js";
import { follow } from "../shared/jobs.js";
import { toast } from "../shared/notices.js";
import { fillRegions } from "../shared/regions.js";
import { ask, askPatiently, Problem } from "../shared/server.js";
import { showFiles } from "./files.js";

export async function showLibraries() {
  const answer = await askPatiently("/start/libraries");
  fillRegions(answer.regions);
  document.getElementById("no-library").hidden = answer.has_any;
}

/** Shows the progress of a job that adds a library, and then what came of it. Gives whether it was added. */
export async function followAdding(job) {
  const place = document.getElementById("adding");
  setParameters({ job });
  try {
    await follow(job, place);
    place.innerHTML = (await ask(`/start/libraries/added?job=${job}`)).html;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    place.innerHTML = error.html;
    return false;
  } finally {
    setParameters({ job: "" });
  }
  showFiles();
  await showLibraries();
  return place.hasChildNodes();
}

export function workLibraries() {
  const form = document.getElementById("add-library");
  sendInPlace(form, async ({ job }) => {
    if (await followAdding(job)) form.reset();
  });
  document.addEventListener("click", async (event) => {
    const asked = event.target.closest("button")?.dataset ?? {};
    if (asked.addLibrary) await addLibrary(asked.addLibrary);
    if (asked.removeLibrary) await removeLibrary(asked.removeLibrary);
  });
  if (parameters().job) followAdding(encodeURIComponent(parameters().job));
}

async function addLibrary(path) {
  await followAdding((await ask("/start/libraries/add", { path })).job);
}

async function removeLibrary(path) {
  await ask("/start/libraries/remove", { path });
  document.getElementById("adding").replaceChildren();
  toast("The library is removed, and its files are untouched.", {
    label: "Undo",
    run: () => addLibrary(path),
  });
  showFiles();
  await showLibraries();
}
