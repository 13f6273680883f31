// What taps and keys do, and starting the page.

const ARROW_STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/** Mark a box and all before it, or clear a marked one and all after it. */
function tapBox(box) {
  const row = box.parentElement;
  const track = row.dataset.track;
  const number = numberOf(row.closest(".piece"));
  const index = [...row.children].indexOf(box);
  const before = countOn(record.marks[number], track);
  const count = index < before ? index : index + 1;

  const change = count > before ? `${count - before} marked` : `${before - count} cleared`;
  const words = `${force.pieces[number].name}: ${row.getAttribute("aria-label")}, ${change}`;
  record.change(words, [[number, withCount(record.marks[number], track, count)]]);
  show([number]);
  say(record.isStored ? words : `Not stored. ${words}`);
}

function moveAlongBoxes(event) {
  const boxes = [...event.currentTarget.children];
  const next = boxes[boxes.indexOf(event.target) + ARROW_STEPS[event.key]];
  if (!next) return;
  event.preventDefault();
  for (const box of boxes) box.tabIndex = box === next ? 0 : -1;
  next.focus();
}

function undo() {
  if (!record.changes.length) return;
  const { words, before } = record.undo();
  show(before.map(([number]) => number));
  say(`Undone. ${words}`);
}

function reset() {
  const words = "All marks cleared";
  record.change(words, [...force.pieces.map((piece) => piece.start).entries()]);
  show();
  say(words);
}

function chooseGame(name) {
  record.game = name;
  record.store();
  showGame(name);
}

for (const row of all("[data-track]")) {
  row.addEventListener("click", (event) => event.target !== row && tapBox(event.target));
  row.addEventListener("keydown", moveAlongBoxes);
}
for (const button of all("[data-game]")) button.addEventListener("click", () => chooseGame(button.dataset.game));
byId("undo").addEventListener("click", undo);
byId("reset").addEventListener("click", () => byId("reset-dialog").showModal());
byId("confirm-reset").addEventListener("click", reset);
byId("to-top").addEventListener("click", () => {
  document.querySelector(".game:not([hidden]) .overview a").focus();
  scrollTo(0, 0);
});
document.addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
  if (isUndo && !document.querySelector("dialog[open]")) undo();
});
// The same page may be open in another tab, whose marks must not be written over.
addEventListener("storage", (event) => {
  if (event.key !== STORAGE_KEY) return;
  record.load();
  show();
});

byId("no-script").hidden = true;
record.load();
record.store();
showGame(record.game);
show();
say(record.changes.at(-1)?.words ?? "Tap a box to mark it.");
