// The page that stands in for another until the libraries have been indexed.

import { follow } from "./jobs.js";

async function waitAndReload() {
  const place = document.getElementById("waiting");
  try {
    if ((await follow(place.dataset.job, place)) === "done") location.reload();
  } finally {
    document.getElementById("try-again").hidden = false;
  }
}

waitAndReload();
