// Following slow work that the server does in another process.

import { ask, askPatiently, Problem, pause } from "./server.js";

const POLL_MILLISECONDS = 250;

/**
 * Shows a job's progress in an element, with a button that stops it, until the job has ended.
 * `whileRunning` is called, and awaited, after each look at it.
 * Gives "done" or "stopped". Throws a Problem if the job failed.
 */
export async function follow(job, element, whileRunning = () => {}) {
  const bar = document.getElementById("progress-template").content.firstElementChild.cloneNode(true);
  const stop = bar.querySelector("[data-stop]");
  stop.addEventListener("click", () => {
    stop.disabled = true;
    ask(`/jobs/${job}/stop`, {});
  });
  try {
    while (true) {
      const news = await askPatiently(`/jobs/${job}`);
      if (news.state === "failed") throw new Problem(news.findings);
      if (news.state !== "running") return news.state;
      showStage(bar, news, stop.disabled);
      if (!bar.isConnected) element.replaceChildren(bar);
      await whileRunning();
      await pause(POLL_MILLISECONDS);
    }
  } finally {
    bar.remove();
  }
}

function showStage(bar, { label, done, total }, isStopping) {
  const progress = bar.querySelector("progress");
  const isCounted = total > 1;
  bar.querySelector("[data-label]").textContent = isStopping ? "Stopping" : label;
  bar.querySelector("[data-count]").textContent = isCounted
    ? `${done.toLocaleString("en")} of ${total.toLocaleString("en")}`
    : "";
  if (isCounted) {
    progress.max = total;
    progress.value = done;
  } else {
    progress.removeAttribute("value");
  }
}

/** Follows the indexing of the libraries in a banner. Throws a Problem if it does not finish. */
export async function waitForLibrary(job) {
  const banner = document.getElementById("library-wait");
  banner.hidden = false;
  try {
    if ((await follow(job, banner.firstElementChild)) === "stopped") {
      throw new Problem("<p>The libraries have not been read. Reload the page to read them.</p>");
    }
  } finally {
    banner.hidden = true;
  }
}
