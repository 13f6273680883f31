// The buttons that take the design elsewhere: to a force, or to MegaMek.

import { saveFirst } from "../editor/saving.js";
import { workAddingToForce } from "../shared/adding.js";
import { downloadDesign } from "../shared/downloads.js";

export function workLinks(editor) {
  const askWhichForce = workAddingToForce();
  document.getElementById("lab-links").addEventListener("click", async ({ target }) => {
    const button = target.closest("button");
    await editor.settled();
    if (button?.id === "download") await downloadDesign(editor.path, editor.text);
    if (button?.id === "add-to-a-force" && (await saveFirst(editor))) await askWhichForce(button.dataset);
  });
}
