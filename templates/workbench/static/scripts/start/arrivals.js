// Files that are dropped on the page or chosen.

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

async function sendAll(files) {
  for (const file of files) await send(file);
}

/** Sends one file, and shows what became of it. */
async function send(file) {
  const outcome = outcomeOf(file.name);
  const address = `/start/upload?${new URLSearchParams({ name: file.name, size: file.size })}`;
  try {
    await ask(address);
    const answer = await ask(address, file);
    outcome.innerHTML = answer.html;
    if (answer.job) await followAdding(answer.job);
    showFiles();
  } catch (error) {
    if (error instanceof Problem) outcome.innerHTML = error.html;
    else outcome.textContent = "It was not sent. Try again when the workbench is running.";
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
