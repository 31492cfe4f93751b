// The lists of the latest events and commands, newest first.
import { make, ruleCode } from "./dom.js";

/** @import { Note } from "./core.js" */

const FEED_LENGTH = 12;

export class Feed {
  /**
   * @param {HTMLElement} list
   * @param {(note: Note) => HTMLElement} makeRow
   */
  constructor(list, makeRow) {
    this.list = list;
    this.makeRow = makeRow;
    this.next = 0;
  }

  clear() {
    this.list.replaceChildren();
    this.next = 0;
  }

  /**
   * @param {Note[]} notes
   * @returns {Note[]} Those that are new.
   */
  show(notes) {
    const fresh = notes.filter((note) => note.number >= this.next);
    for (const note of fresh) {
      this.list.prepend(this.makeRow(note));
      this.next = note.number + 1;
    }
    while (this.list.childElementCount > FEED_LENGTH) this.list.lastElementChild?.remove();
    return fresh;
  }
}

/** @param {Note} note */
export function eventRow(note) {
  const row = make("li", note.text.includes("player") ? "own" : "", make("time", "", note.seconds.toFixed(1)));
  row.append(ruleCode(note.text));
  row.title = `at ${note.x}, ${note.y}`;
  return row;
}

/** @param {Note} note */
export function commandRow(note) {
  const author = note.rule ? "rule" : "you";
  const row = make("li", note.refused ? "refused" : "", make("span", `author ${author}`, author), ruleCode(note.text));
  row.title = `${note.seconds.toFixed(1)} s: ${note.refused ? "refused at the cap" : (note.rule ?? "your command")}`;
  return row;
}
