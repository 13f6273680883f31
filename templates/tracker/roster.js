// The force as a YAML roster. `force.roster` has its lines, with a blank for the marks of each piece.

/** The roster's text. With `coolDown`, no heat is kept. */
function rosterText(allMarks, coolDown) {
  const lines = force.roster.map((line) =>
    typeof line === "string" ? line : filledIn(line, allMarks[line.piece], coolDown),
  );
  return lines.filter((line) => line !== undefined).join("\n");
}

/** The line for a piece's marks. One that came through unchanged keeps the line that it had, or has none. */
function filledIn(blank, marks, coolDown) {
  const piece = force.pieces[blank.piece];
  const kept = {
    ...marks,
    heat: piece.heatIsSaved && !coolDown ? marks.heat : 0,
    hits: marks.hits.filter((hit) => piece.savedUnder[hit]),
  };
  const destroyed = figuresOf(piece, marks).destroyed;
  const wasDestroyed = figuresOf(piece, piece.start).destroyed;
  const isUnchanged = areAlike(piece, kept, piece.start) && destroyed === wasDestroyed;
  if (piece.isWreck || (piece.startIsSaved && isUnchanged)) return blank.original;

  const parts = NUMBERED_TRACKS.filter((track) => kept[track]).map((track) => `${track}: ${kept[track]}`);
  for (const list of ["criticals", "motive"]) {
    const hits = kept.hits.filter((hit) => piece.savedUnder[hit] === list);
    if (hits.length) parts.push(`${list}: [${hits.join(", ")}]`);
  }
  if (destroyed) parts.push("destroyed: true");
  if (blank.seed) parts.push(`seed: ${blank.seed}`);
  return `${blank.start}{${parts.join(", ")}}`;
}
