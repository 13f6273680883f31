// The lists of the player's files, and the trash.

import { allDrafts, discardDraft } from "../editor/drafts.js";
import { downloadDesign } from "../shared/downloads.js";
import { toast } from "../shared/notices.js";
import { fillRegions } from "../shared/regions.js";
import { ask, askingForTheLatest } from "../shared/server.js";

const askForFiles = askingForTheLatest();

/** Shows the folder as it is now. The server checks a few files at a time. */
export async function showFiles() {
  const main = document.getElementById("main");
  main.ariaBusy = "true";
  const { regions, unchecked } = await askForFiles("/start/files");
  fillRegions(regions);
  markDrafts();
  if (unchecked) return showFiles();
  await offerLostDrafts();
  main.ariaBusy = "false";
}

export function workFiles() {
  document.addEventListener("click", async (event) => {
    const asked = event.target.closest("button")?.dataset ?? {};
    if (asked.download) await downloadDesign(asked.download);
    if (asked.delete) await deleteFile(asked.delete);
    if (asked.restore) await restoreFile(asked.restore);
  });
}

async function deleteFile(path) {
  const { key } = await ask("/start/delete", { path });
  toast(`${path} is in the trash.`, { label: "Undo", run: () => restoreFile(key) });
  showFiles();
}

async function restoreFile(key) {
  const { path } = await ask("/start/restore", { key });
  toast(`${path} is back in the folder.`);
  showFiles();
}

function markDrafts() {
  const unsaved = new Set(allDrafts().map((draft) => draft.path));
  for (const line of document.querySelectorAll(".files [data-path]")) {
    line.querySelector("[data-unsaved]").hidden = !unsaved.has(line.dataset.path);
  }
}

/** No editor can open the unsaved work on a file that has gone, so it is offered here. */
async function offerLostDrafts() {
  const banners = [];
  for (const draft of allDrafts()) {
    const { version } = await ask(`/files/version?${new URLSearchParams({ path: draft.path })}`);
    if (!version) banners.push(bannerFor(draft));
  }
  const place = document.getElementById("lost-drafts");
  place.replaceChildren(...banners);
  place.hidden = banners.length === 0;
}

function bannerFor(draft) {
  const banner = document.getElementById("lost-draft").content.firstElementChild.cloneNode(true);
  banner.querySelector("[data-path]").textContent = draft.path;
  banner.querySelector("[value=save]").addEventListener("click", async () => {
    const { saved } = await ask("/files/save", { path: draft.path, text: draft.text });
    if (saved) discardDraft(draft);
    showFiles();
  });
  banner.querySelector("[value=discard]").addEventListener("click", () => {
    discardDraft(draft);
    showFiles();
  });
  return banner;
}
