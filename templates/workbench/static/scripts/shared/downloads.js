// Handing the browser a file that the server has made.

import { showUntilClosed } from "./notices.js";
import { ask } from "./server.js";

/** `data` is in base64. */
export function saveFile({ name, data }) {
  const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
}

/** Downloads a design for MegaMek, and says what its file cannot hold. `text` is an editor's. */
export async function downloadDesign(input, text) {
  const made = await ask("/download", { input, text });
  saveFile(made);
  showUntilClosed(made.html);
}
