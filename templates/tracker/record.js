// The record of the game: each piece's marks and the changes that can be undone, kept in the browser.

const STORAGE_KEY = `mechforge-tracker-${force.key}`;
const STORAGE_FORMAT = 1;
const MOST_UNDOS = 500;

const record = {
  marks: force.pieces.map((piece) => piece.start),
  /** Oldest first. Each has its `words`, and as `before` a [number, marks] for each piece that it changed. */
  changes: [],
  /** The name of the game that is on show. */
  game: "",
  isStored: true,

  /** Give some pieces new marks, as one change. `after` has a [number, marks] for each. */
  change(words, after) {
    this.changes.push({ words, before: after.map(([number]) => [number, this.marks[number]]) });
    this.changes = this.changes.slice(-MOST_UNDOS);
    for (const [number, marks] of after) this.marks[number] = marks;
    this.store();
  },

  /** Take back the last change, and return it. */
  undo() {
    const last = this.changes.pop();
    for (const [number, marks] of last.before) this.marks[number] = marks;
    this.store();
    return last;
  },

  store() {
    const { marks, changes, game } = this;
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify({ format: STORAGE_FORMAT, marks, changes, game }));
      this.isStored = true;
    } catch {
      this.isStored = false; // The browser has no storage, refuses it, or has run out.
    }
  },

  /** Take up what was stored, if there is any and it fits this force. */
  load() {
    try {
      const { format, marks, changes, game } = JSON.parse(localStorage.getItem(STORAGE_KEY));
      const everyMarks = [...marks.entries(), ...changes.flatMap((change) => change.before)];
      const allFit = everyMarks.every(([number, each]) => fits(force.pieces[number], each));
      if (format === STORAGE_FORMAT && marks.length === force.pieces.length && allFit) {
        Object.assign(this, { marks, changes, game });
      }
    } catch {
      // Nothing usable was stored, so the force stays as it is.
    }
  },
};
