// Having the server make a replay, and showing it.

import { follow } from "../shared/jobs.js";
import { ask, Problem } from "../shared/server.js";
import { fitFrames } from "./frames.js";

/** Posts `wanted` to an address that starts the job. A later call takes the place of this one. */
export async function showReplay(within, address, wanted) {
  const place = document.createElement("div");
  place.className = "replay";
  within.replaceChildren(place);
  try {
    const { job } = await ask(address, wanted);
    await follow(job, place);
    place.innerHTML = (await ask(`/playtest/replay?job=${job}`)).html;
    fitFrames(place);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    place.innerHTML = error.html;
  }
}
