// Choosing, moving and removing what is in the critical slots.

import { workMoving } from "../editor/moving.js";
import { parameters, setParameters } from "../shared/address.js";

export function workSlots(editor) {
  // A piece from the catalogue has a name. One from the slots can be dropped on the catalogue, to remove it.
  const fits = (piece, place) => !(piece.name && place.catalogue);
  workMoving((piece, place) => {
    if (piece.name) editor.edit({ do: "add", value: piece.name, location: place.location });
    else if (place.catalogue) editor.edit({ do: "remove", ...piece });
    else editor.edit({ do: "move", value: place.location, ...piece });
  }, fits);

  const choose = async (row, movesFocus) => {
    await editor.settled();
    const before = parameters().row;
    setParameters({ row });
    await editor.show();
    if (movesFocus) (row ? document.getElementById("chosen") : rowAt(before))?.focus();
  };

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-row]");
    // A click that comes from the keyboard has no count of presses.
    if (button) choose(button.ariaPressed === "true" ? "" : button.dataset.row, event.detail === 0);
  });

  document.addEventListener("keydown", async (event) => {
    if (event.key === "Escape" && event.target.closest("#chosen")) choose("", true);
    if (["Delete", "Backspace"].includes(event.key) && event.target.matches("[data-row][data-piece]")) {
      editor.edit({ do: "remove", ...JSON.parse(event.target.dataset.piece) });
    }
  });

  keepTheFocus(editor);
}

function rowAt(address) {
  return document.querySelector(`[data-row="${address}"]`);
}

/** When the button that has the focus goes with its item, the focus goes to the item's location. */
function keepTheFocus(editor) {
  let place = null;
  document.addEventListener("focusin", ({ target }) => {
    const isInSlots = target.closest(".slots-and-chosen");
    const chosen = rowAt(parameters().row ?? "none");
    place = isInSlots ? (target.closest(".location") ?? chosen?.closest(".location")) : null;
  });
  editor.addEventListener("shown", () => {
    if (!place?.isConnected || document.activeElement !== document.body) return;
    place.tabIndex = -1;
    (document.getElementById("chosen") ?? place).focus({ preventScroll: true });
  });
}
