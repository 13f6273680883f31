// Having the server make a replay, and showing it.

import { follow } from "../shared/jobs.js";
import { ask, Problem } from "../shared/server.js";
import { fitFrames } from "./frames.js";

/**
 * Posts `wanted` to an address that starts the job. A later call takes the place of this one.
 * With `takesFocus`, the replay's keys work as soon as it is shown.
 */
export async function showReplay(within, address, wanted, takesFocus) {
  const focused = document.activeElement;
  const place = document.createElement("div");
  place.className = "replay";
  within.replaceChildren(place);
  try {
    const { job } = await ask(address, wanted);
    await follow(job, place);
    place.innerHTML = (await ask(`/playtest/replay?job=${job}`)).html;
    await fitFrames(place);
    if (takesFocus && document.activeElement === focused)
      place.querySelector("iframe").contentWindow?.focus();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    place.innerHTML = error.html;
  }
}
