// Asking the server for things.

const PULSE_MILLISECONDS = 2000;
const folder = document.documentElement.dataset.folder;
const stoppedBanner = document.getElementById("server-stopped");

let isLeaving = false;
addEventListener("beforeunload", () => {
  isLeaving = true;
  setTimeout(() => {
    isLeaving = false;
  }, PULSE_MILLISECONDS);
});

/** The server refused a request. `html` says why, as a list of findings. */
export class Problem extends Error {
  constructor(html) {
    super("The workbench refused a request.");
    this.html = html;
  }
}

export class ServerStopped extends Error {}

export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * The server's answer. With a `body`, which is a file or anything that JSON can hold, the request is a POST.
 * If the libraries must be indexed first, it shows the progress and asks again.
 * Throws a Problem or ServerStopped.
 */
export async function ask(address, body) {
  const answer = await answerTo(address, body);
  if (answer.waiting) {
    const { waitForLibrary } = await import("./jobs.js");
    await waitForLibrary(answer.waiting);
    return ask(address, body);
  }
  if (answer.problem) throw new Problem(answer.problem);
  return answer;
}

/** As `ask`, but if the server has stopped, it waits for it to come back. */
export async function askPatiently(address, body) {
  while (true) {
    try {
      return await ask(address, body);
    } catch (error) {
      if (!(error instanceof ServerStopped)) throw error;
      await pause(PULSE_MILLISECONDS);
    }
  }
}

/** Makes a function like `ask` whose promise never settles if a later call overtakes it, as in a search. */
export function askingForTheLatest() {
  let calls = 0;
  return async (address, body) => {
    const call = ++calls;
    const answer = await askPatiently(address, body);
    return call === calls ? answer : new Promise(() => {});
  };
}

async function answerTo(address, body) {
  const request = { headers: { Accept: "application/json", "Workbench-Folder": folder } };
  if (body instanceof Blob) {
    Object.assign(request, { method: "POST", body });
  } else if (body !== undefined) {
    Object.assign(request, { method: "POST", body: JSON.stringify(body) });
    request.headers["Content-Type"] = "application/json";
  }
  let response;
  let text;
  try {
    response = await fetch(address, request);
    text = await response.text();
  } catch {
    response = null;
    // Firefox fails a page's requests as soon as a link is followed, while that page can still be seen.
    if (isLeaving) await pause(PULSE_MILLISECONDS);
  }
  // A workbench that serves another folder at this address is no use to this page.
  const hasStopped = !response || response.status === 409;
  stoppedBanner.hidden = !hasStopped;
  if (hasStopped) throw new ServerStopped();
  if (response.headers.get("Content-Type") === "application/json") return JSON.parse(text);
  const refusal = document.createElement("p");
  refusal.textContent = text;
  throw new Problem(refusal.outerHTML);
}

/** Calls a function every few seconds while the page can be seen, and whenever it is turned to. */
export function regularly(look) {
  const lookIfSeen = () => document.hidden || look();
  setInterval(lookIfSeen, PULSE_MILLISECONDS);
  document.addEventListener("visibilitychange", lookIfSeen);
}

export function watchServer() {
  regularly(() => ask("/pulse"));
}
