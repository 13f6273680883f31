// What is marked on a piece, and what its figures then are. A piece is a card or an element.
// Marks are {armor, structure, heat, hits}, where `hits` names the track of each hit, oldest first.

const force = JSON.parse(document.getElementById("force").textContent);
const NUMBERED_TRACKS = ["armor", "structure", "heat"];
const STATES_WORST_FIRST = ["destroyed", "shut down", "stunned", "immobile", "crippled"];

/** How many boxes of a track are marked. */
function countOn(marks, track) {
  if (NUMBERED_TRACKS.includes(track)) return marks[track];
  return marks.hits.filter((hit) => hit === track).length;
}

/** New marks, with this many on one track. The latest hits are the first to be taken off. */
function withCount(marks, track, count) {
  if (NUMBERED_TRACKS.includes(track)) return { ...marks, [track]: count };
  const hits = [...marks.hits];
  const before = countOn(marks, track);
  for (let more = before; more < count; more++) hits.push(track);
  for (let fewer = before; fewer > count; fewer--) hits.splice(hits.lastIndexOf(track), 1);
  return { ...marks, hits };
}

/** Whether a piece has these many marks on every track, whatever their order. */
function areAlike(piece, first, second) {
  return Object.keys(piece.boxes).every((track) => countOn(first, track) === countOn(second, track));
}

/** Whether something read from storage is marks that fit a piece's boxes. */
function fits(piece, marks) {
  if (!Array.isArray(marks?.hits)) return false;
  const tracks = [...NUMBERED_TRACKS, ...marks.hits];
  return tracks.every((track) => {
    const count = countOn(marks, track);
    return Number.isInteger(count) && count >= 0 && count <= piece.boxes[track];
  });
}

/** The part of a lookup's key that is called `name`. */
function keyPart(piece, marks, name) {
  if (name === "armor gone") return Number(marks.armor === piece.boxes.armor);
  if (name === "pace") return marks.hits.reduce((pace, hit) => piece.paces[pace][hit] ?? pace, 0);
  return countOn(marks, name);
}

/** A piece's figures with these marks. Its `states` are worst first, and `destroyed` stands alone. */
function figuresOf(piece, marks) {
  const figures = {};
  const states = piece.isWreck || marks.hits.includes("destroyed") ? ["destroyed"] : [];
  for (const lookup of piece.lookups) {
    const row = lookup.rows[lookup.by.map((name) => keyPart(piece, marks, name)).join()];
    Object.assign(figures, row);
    states.push(...(row.states ?? []));
  }
  figures.destroyed = states.includes("destroyed");
  figures.states = figures.destroyed ? ["destroyed"] : STATES_WORST_FIRST.filter((each) => states.includes(each));
  return figures;
}

/** The MP of a BattleForce 2 unit, given its elements' figures: that of the slowest one that is left. */
function unitMove(elements) {
  const left = elements.filter((figures) => !figures.destroyed);
  if (!left.length) return "Destroyed";
  const mp = Math.min(...left.map((figures) => figures.mp));
  return `Unit MP ${mp}${left.every((figures) => figures.jumps) ? "J" : ""}`;
}
