// Files that are dropped on the page or chosen, and lists that are pasted.

import { ask, Problem } from "../shared/server.js";
import { showFiles } from "./files.js";
import { followAdding } from "./libraries.js";

const arrivals = document.getElementById("arrivals");

export function takeArrivals() {
  const picker = document.getElementById("chosen-files");
  document.getElementById("choose-files").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    const files = [...picker.files];
    picker.value = "";
    arrivals.replaceChildren();
    sendAll(files);
  });
  takeDrops();
  takePastedLists();
}

function takeDrops() {
  const holdsFiles = (event) => event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    arrivals.replaceChildren();
    const files = [];
    for (const item of [...event.dataTransfer.items].filter((each) => each.kind === "file")) {
      const entry = item.webkitGetAsEntry();
      if (entry?.isDirectory) {
        outcomeOf(entry.name).textContent = "This is a folder. Drop its files, or add its path as a library.";
      } else {
        files.push(item.getAsFile());
      }
    }
    sendAll(files);
  });
}

function takePastedLists() {
  const dialog = document.getElementById("paste-list");
  const form = dialog.querySelector("form");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { title, list } = Object.fromEntries(new FormData(form));
    dialog.close();
    arrivals.replaceChildren();
    // The dialog keeps a list that made no force, so that it can be mended.
    if (await send(new File([list], `${title.trim() || "Pasted list"}.txt`))) form.reset();
  });
}

async function sendAll(files) {
  for (const file of files) await send(file);
}

/** Sends one file, shows what became of it, and gives whether anything was saved. */
async function send(file) {
  const outcome = outcomeOf(file.name);
  const address = `/start/upload?${new URLSearchParams({ name: file.name, size: file.size })}`;
  try {
    await ask(address);
    const answer = await ask(address, file);
    outcome.innerHTML = answer.html;
    if (answer.job) await followAdding(answer.job);
    showFiles();
    return answer.is_saved;
  } catch (error) {
    if (error instanceof Problem) outcome.innerHTML = error.html;
    else outcome.textContent = "It was not sent. Try again when the workbench is running.";
    return false;
  }
}

/** Adds a line for a file, and gives the place for what becomes of it. */
function outcomeOf(name) {
  const line = document.getElementById("arrival").content.firstElementChild.cloneNode(true);
  line.querySelector("[data-name]").textContent = name;
  arrivals.append(line);
  line.scrollIntoView({ block: "nearest" });
  return line.querySelector("[data-outcome]");
}
