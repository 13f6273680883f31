// The 'Mech lab. The server makes every change and works out every figure; this only passes on what is asked.

import { openEditor } from "../editor/controls.js";
import { setParameters } from "../shared/address.js";
import { workDialogs } from "../shared/forms.js";
import { workTabs } from "../shared/tabs.js";
import { workCatalogue } from "./catalogue.js";
import { workForm } from "./form.js";
import { workLinks } from "./links.js";
import { workNotes } from "./notes.js";
import { workSheet } from "./sheet.js";
import { workSlots } from "./slots.js";

const editor = openEditor("/lab/edit");
workForm(editor);
workSlots(editor);
workCatalogue(editor);
workNotes(editor);
workSheet(editor);
workLinks(editor);
workDialogs();
workTabs(() => editor.show());

// A dialog that asks for a configuration's name opens with a likely one, ready to be typed over.
document.addEventListener("click", (event) => {
  const { opens, name } = event.target.closest("[data-opens][data-name]")?.dataset ?? {};
  if (!opens) return;
  const field = document.getElementById(opens).querySelector("[name=value]");
  field.value = name;
  field.select();
});

document.addEventListener("click", async (event) => {
  const configuration = event.target.closest("[data-configuration]")?.dataset.configuration;
  if (configuration === undefined) return;
  await editor.settled();
  setParameters({ configuration, row: "" });
  editor.show();
});
