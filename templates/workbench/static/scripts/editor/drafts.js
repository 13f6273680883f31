// Unsaved work, which this browser keeps until it is saved or discarded.
//
// A tab keeps its whole history for a reload or Back. Its latest text is also kept where every tab can find
// it, so that closing the tab loses nothing.

const FORMAT = 1;
const PREFIX = `mechforge ${document.documentElement.dataset.folder} `;

function read(storage, key) {
  const stored = JSON.parse(storage.getItem(key));
  return stored?.format === FORMAT ? stored : null;
}

/** Whether it was written. A browser gives each address only a few megabytes. */
function write(storage, key, value) {
  try {
    storage.setItem(key, JSON.stringify({ format: FORMAT, ...value }));
    return true;
  } catch {
    return false;
  }
}

/** Every draft in this folder, the latest first. Each has its `key`, `path`, `text`, `saved` and `time`. */
export function allDrafts() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const drafts = keys.map((key) => ({ key, ...read(localStorage, key) }));
  return drafts.filter((draft) => draft.path).sort((a, b) => b.time - a.time);
}

export function discardDraft(draft) {
  localStorage.removeItem(draft.key);
}

/** What this tab keeps of one file. */
export class TabStore {
  constructor(path) {
    this.path = path;
    this.tabKey = PREFIX + path;
    this.draftKey = `${PREFIX}${crypto.randomUUID()}`;
  }

  /** The `saved` file and the `history` that this tab had, or null. */
  recall() {
    const kept = read(sessionStorage, this.tabKey);
    // A duplicated tab starts with its original's memory, so every page takes a new key for its draft.
    if (kept) localStorage.removeItem(kept.draftKey);
    return kept;
  }

  /** Returns whether unsaved work, if there is any, is safe. */
  keep(saved, history) {
    const forTab = { saved, history, draftKey: this.draftKey };
    if (!write(sessionStorage, this.tabKey, forTab)) {
      sessionStorage.removeItem(this.tabKey);
      write(sessionStorage, this.tabKey, { ...forTab, history: { text: history.text } });
    }
    if (history.text === saved.text) {
      localStorage.removeItem(this.draftKey);
      return true;
    }
    return write(localStorage, this.draftKey, {
      path: this.path,
      text: history.text,
      saved,
      time: Date.now(),
    });
  }

  /** The drafts of this file from other tabs, open or closed. */
  others() {
    return allDrafts().filter((draft) => draft.path === this.path && draft.key !== this.draftKey);
  }
}
