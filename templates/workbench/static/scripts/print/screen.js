// The print screen: its choices, its preview, and the job that makes the file.

import { parameters, setParameters } from "../shared/address.js";
import { workAddressForm } from "../shared/address_form.js";
import { follow } from "../shared/jobs.js";
import { ask, askPatiently, Problem } from "../shared/server.js";

const YEAR_SECONDS = 365 * 24 * 60 * 60;
const form = document.getElementById("choices");
const made = document.getElementById("made");
/** The job that is shown under the button. */
let shownJob;

const refresh = workAddressForm(form, "/print/view", { alsoChanged, whenShown });

function alsoChanged(control) {
  if (control.name === "paper") rememberPaper(control.value);
  if (control.name === "input") return { blank: "", pages: "", allow_illegal: "" };
  if (control.name === "blank") return { input: "", pages: "", allow_illegal: "" };
  return control.name === "sheet" ? { pages: "" } : {};
}

function rememberPaper(paper) {
  // biome-ignore lint/suspicious/noDocumentCookie: not every browser has the Cookie Store.
  document.cookie = `mechforge-paper=${paper}; path=/print; max-age=${YEAR_SECONDS}; samesite=strict`;
}

function whenShown({ is_blank }) {
  form.elements.blank.checked = is_blank;
  if (parameters().job !== shownJob) showJob(parameters().job);
}

/** Shows a job's progress, and then its files. Gives whether it was still the one to be shown by then. */
async function showJob(job) {
  shownJob = job;
  const place = document.createElement("div");
  place.className = "stack";
  made.replaceChildren(...(job ? [place] : []));
  if (!job) return false;
  const address = `/print/made?${new URLSearchParams({ job })}`;
  let answer = await askPatiently(address);
  if (answer.is_running) {
    // The server tells of a job that failed, too.
    await follow(job, place).catch((error) => error instanceof Problem || Promise.reject(error));
    answer = await askPatiently(address);
  }
  place.innerHTML = answer.html;
  return place.isConnected;
}

let isStarting = false;

async function makeAndDownload() {
  if (isStarting || made.querySelector("progress") || !form.reportValidity()) return;
  isStarting = true;
  const { job } = await ask("/print/start", parameters()).finally(() => {
    isStarting = false;
  });
  setParameters({ job });
  if (!(await showJob(job))) return;
  for (const link of made.querySelectorAll("a[download]")) link.click();
}

async function showMorePages(pages) {
  const list = form.querySelector(".pages");
  const shownBefore = list.children.length;
  setParameters({ pages });
  await refresh();
  list.children[shownBefore]?.focus();
}

form.addEventListener("click", ({ target }) => {
  if (target.closest("#make")) makeAndDownload();
  if (target.closest("#more-pages")) showMorePages(target.value);
});
// The file may have been changed in another tab meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || refresh());
