// Showing the record on the page. Text is only ever set as text.

const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const numberOf = (card) => Number(card.id.replace("piece-", ""));
const figuresNow = (card) => figuresOf(force.pieces[numberOf(card)], record.marks[numberOf(card)]);

/** Show these pieces as they now are, and all that sums them up. */
function show(numbers = force.pieces.keys()) {
  for (const number of numbers) showPiece(number);
  for (const line of all(".unit-move")) {
    line.textContent = unitMove(all(".piece", line.closest(".group")).map(figuresNow));
  }
  for (const game of all(".game")) {
    const cards = all(".piece", game);
    const left = cards.filter((card) => !figuresNow(card).destroyed);
    game.querySelector(".standing").textContent = `${left.length} of ${cards.length} left`;
  }
  byId("undo").disabled = !record.changes.length;
  byId("no-storage").hidden = record.isStored;
}

function showPiece(number) {
  const piece = force.pieces[number];
  const marks = record.marks[number];
  const card = byId(`piece-${number}`);
  const figures = figuresOf(piece, marks);
  const whole = figuresOf(piece, { armor: 0, structure: 0, heat: 0, hits: [] });

  for (const place of all("[data-figure]", card)) {
    const name = place.dataset.figure;
    place.textContent = figures[name] ?? "";
    place.classList.toggle("changed", figures[name] !== whole[name]);
  }
  for (const place of all("[data-left]", card)) {
    place.textContent = piece.boxes[place.dataset.left] - marks[place.dataset.left];
  }
  for (const row of all("[data-track]", card)) showBoxes(row, countOn(marks, row.dataset.track));
  card.querySelector(".hit-list").textContent = hitsInWords(piece, marks);
  card.querySelector(".state").textContent = piece.isWreck ? "destroyed in an earlier game" : figures.states.join(" · ");
  card.dataset.state = figures.states[0] ?? "";

  const link = document.querySelector(`.overview [href="#piece-${number}"]`);
  const boxes = piece.boxes.armor + piece.boxes.structure;
  const left = figures.destroyed ? 0 : boxes - marks.armor - marks.structure;
  link.dataset.state = card.dataset.state;
  link.querySelector("small").textContent = card.dataset.state || `${left} of ${boxes}`;
  link.querySelector("i").style.width = `${(100 * left) / boxes}%`;
}

/** Mark the first `count` boxes of a row. Tab stops at only one of them: the next to be marked. */
function showBoxes(row, count) {
  const boxes = [...row.children];
  const tabStop = boxes.includes(document.activeElement) ? document.activeElement : (boxes[count] ?? boxes[count - 1]);
  boxes.forEach((box, index) => {
    box.setAttribute("aria-pressed", index < count);
    box.tabIndex = box === tabStop ? 0 : -1;
  });
}

function hitsInWords(piece, marks) {
  const counts = Object.entries(piece.labels).map(([track, label]) => [label, countOn(marks, track)]);
  return counts
    .filter(([, count]) => count)
    .map(([label, count]) => (count > 1 ? `${label} ×${count}` : label))
    .join(", ");
}

/** Show one game's pieces, or the first game's if there is none of this name. */
function showGame(name) {
  const games = all(".game");
  const shown = games.find((game) => game.id === name) ?? games[0];
  for (const game of games) game.hidden = game !== shown;
  for (const button of all("[data-game]")) button.setAttribute("aria-pressed", button.dataset.game === shown.id);
}

function say(words) {
  byId("last-change").textContent = words;
}
