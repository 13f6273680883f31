// The 'Mech lab. The server makes every change and works out every figure; this only passes on what is asked.

import { openEditor } from "../editor/controls.js";
import { setParameters } from "../shared/address.js";
import { workDialogs } from "../shared/forms.js";
import { workTabs } from "../shared/tabs.js";
import { workCatalogue } from "./catalogue.js";
import { workForm } from "./form.js";
import { workSheet } from "./sheet.js";
import { workSlots } from "./slots.js";

const editor = openEditor("/lab/edit");
workForm(editor);
workSlots(editor);
workCatalogue(editor);
workSheet(editor);
workDialogs();
workTabs(() => editor.show());

document.addEventListener("click", async (event) => {
  const configuration = event.target.closest("[data-configuration]")?.dataset.configuration;
  if (configuration === undefined) return;
  await editor.settled();
  setParameters({ configuration, row: "" });
  editor.show();
});
