// Moving and removing units and formations.

import { workMoving } from "../editor/moving.js";
import { clearToast, toast } from "../shared/notices.js";

export function workArranging(editor) {
  workMoving((piece, place) => put(editor, piece, place), fits);
  document.addEventListener("click", (event) => whenClicked(editor, event), true);
}

/** A piece is a `unit`, a `formation`, or an `input` from the search. A place is either of the first two,
    or is `within` a formation. */
function fits(piece, place) {
  if (!piece.formation) return place.within ? place.takes_units : Boolean(place.unit && piece.unit);
  const other = place.formation ?? place.within;
  if (!other) return false;
  // Its own heading is where the arrow keys start.
  if (isWithin(other.at, piece.formation.at))
    return Boolean(place.formation) && other.at.length === piece.formation.at.length;
  return other.at.length > 0 || !place.takes_units;
}

function isWithin(at, outer) {
  return outer.every((number, depth) => at[depth] === number);
}

async function put(editor, piece, place) {
  if (piece.input) {
    editor.edit({ action: "add", value: piece.input, formation: place.within });
    return;
  }
  // A formation that is put on a lance takes its place, and does not go within it.
  const other = place.unit ?? place.formation ?? (piece.formation && place.takes_units ? place.within : null);
  const hadFocus = document.activeElement.matches("[data-pick-up]");
  await editor.edit({
    action: "move",
    ...piece,
    ...(other ? { in_place_of: other } : { within: place.within }),
  });
  if (!hadFocus) return;
  const near = other ?? place.within;
  const folded = document.querySelector(`[data-folds="${near.at.join(".")}"][aria-expanded=false]`);
  (folded && !other ? folded : gripOf(piece, near))?.focus();
}

/** The grip of a piece that has moved: the one of its name that is nearest to where it was put. */
function gripOf(piece, near) {
  const { name } = piece.unit ?? piece.formation;
  const grips = [...document.querySelectorAll("[data-pick-up]")].filter(
    (grip) => grip.ariaLabel === `Move ${name}`,
  );
  const inPlace = grips.filter((grip) => {
    const moved = JSON.parse(grip.closest("[data-piece]").dataset.piece);
    return isWithin((moved.unit ?? moved.formation).at, near.at);
  });
  return inPlace.at(-1) ?? grips[0];
}

async function whenClicked(editor, event) {
  const button = event.target.closest("[data-removes]");
  if (!button) return;
  event.stopPropagation();
  // By a double click's second half, the next unit's button may have taken this one's place.
  if (event.detail > 1) return;
  const { removes, edit } = button.dataset;
  await editor.settled();
  const before = editor.text;
  await editor.edit(JSON.parse(edit));
  if (editor.text === before) return;
  if (!button.isConnected)
    document.querySelector("#force-units > section > footer button")?.focus({ preventScroll: true });
  offerUndo(editor, `Removed ${removes}.`);
}

/** The offer lasts only until the next change, which is then the one that Undo would take back. */
function offerUndo(editor, news) {
  const after = editor.text;
  toast(news, { label: "Undo", run: () => editor.undo() });
  const withdraw = () => {
    if (editor.text === after) return;
    editor.removeEventListener("text", withdraw);
    clearToast();
  };
  editor.addEventListener("text", withdraw);
}
