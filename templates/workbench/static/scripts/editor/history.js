// A text, with the texts that Undo and Redo lead to.

const MOST_STEPS = 100;

export class History {
  constructor({ text, past = [], future = [] }) {
    this.text = text;
    this.past = past;
    this.future = future;
  }

  /** With `joinsLastStep`, one Undo takes back this change and the one before, as for a run of typing. */
  change(text, joinsLastStep = false) {
    if (text === this.text) return;
    if (!joinsLastStep) this.past = [...this.past, this.text].slice(-MOST_STEPS);
    this.future = [];
    this.text = text;
  }

  undo() {
    if (!this.past.length) return;
    this.future.push(this.text);
    this.text = this.past.pop();
  }

  redo() {
    if (!this.future.length) return;
    this.past.push(this.text);
    this.text = this.future.pop();
  }
}
