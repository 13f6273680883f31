// The dialog of shared/adding.html, which adds a unit to one of the player's forces, or to a new one.

import { sendInPlace } from "./forms.js";
import { toast } from "./notices.js";
import { ask } from "./server.js";

const LAST_FORCE = `last force ${document.documentElement.dataset.folder}`;

/** Makes the dialog work, and gives the function that opens it for a unit's `input` and `name`. */
export function workAddingToForce() {
  const dialog = document.getElementById("add-to-force");
  const form = dialog.querySelector("form");
  const forceList = form.elements.force;
  const showNameField = () => {
    document.getElementById("name-field").hidden = Boolean(forceList.value);
  };

  forceList.addEventListener("change", showNameField);
  sendInPlace(form, ({ address, said }) => {
    dialog.close();
    sessionStorage.setItem(LAST_FORCE, new URL(address, location).searchParams.get("file"));
    toast(said, { label: "Open the force", run: () => location.assign(address) });
  });

  return async ({ input, name }) => {
    const { paths } = await ask("/library/forces");
    const options = paths.map((path) => new Option(path.replace(/\.ya?ml$/i, ""), path));
    forceList.replaceChildren(...options, new Option("A new force…", ""));
    forceList.selectedIndex = Math.max(0, paths.indexOf(sessionStorage.getItem(LAST_FORCE)));
    document.getElementById("force-field").hidden = !paths.length;
    form.elements.name.value = "";
    form.elements.input.value = input;
    form.querySelector("[data-problem]").hidden = true;
    dialog.querySelector("[data-unit-name]").textContent = name;
    showNameField();
    dialog.showModal();
    // Enter then adds the unit to the force that was used last.
    if (paths.length) form.querySelector("button.primary").focus();
  };
}
