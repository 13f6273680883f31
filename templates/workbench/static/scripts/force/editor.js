// The page of a force that is being edited.

import { openEditor } from "../editor/controls.js";
import { fill } from "../shared/regions.js";
import { ask } from "../shared/server.js";
import { workArranging } from "./arranging.js";
import { workExports } from "./exporting.js";
import { workFilling } from "./filling.js";
import { workFinder } from "./finder.js";
import { workViews } from "./viewing.js";

const editor = openEditor("/force/edit");
workViews(() => editor.show());
workArranging(editor);
workFinder(editor);
workFilling(editor);
workExports(async () => {
  await editor.settled();
  return editor.text;
});

// The factions are fetched only when they are wanted, since their tables may have to be read.
document.addEventListener("focusin", async ({ target }) => {
  if (target.list && !target.list.children.length) fill(target.list, (await ask("/force/factions")).html);
});
