// The command buttons. Their hotkeys lie on the keyboard as the buttons do on the screen.
import { byId, flash, icon, make } from "./dom.js";

/** @import { Constants, Note } from "./core.js" */

const SCORE_KEYS = ["Digit1", "Digit2"];
const COLOUR_KEYS = [
  ["KeyT", "KeyY", "KeyU", "KeyI", "KeyO", "KeyP"],
  ["KeyG", "KeyH", "KeyJ", "KeyK", "KeyL", "Semicolon"],
  ["KeyB", "KeyN", "KeyM", "Comma", "Period", "Slash"],
];
/** @type {Record<string, string>} */
const KEY_SIGNS = { Semicolon: ";", Comma: ",", Period: ".", Slash: "/" };
/** @type {Record<string, string>} */
const VERB_HELP = {
  reward: "Score a point",
  punish: "Lose a point",
  kill: "Remove one",
  teleport: "Move one to a free place",
  reverse: "Turn one back, with a new target",
  split: "Copy one",
  attract: "All chase you for three seconds",
  repel: "All flee you for three seconds",
};

export class Matrix {
  /**
   * @param {Constants} constants
   * @param {(command: number) => void} issue
   */
  constructor({ kinds, verbs }, issue) {
    this.issue = issue;
    /** @type {Map<number, HTMLElement>} */
    this.buttons = new Map();
    const commandOf = (/** @type {string} */ verb) => verbs.indexOf(verb) * kinds.length;
    const scoring = verbs.slice(0, SCORE_KEYS.length);
    for (const [index, verb] of scoring.entries()) this.addButton(commandOf(verb), verb, "", SCORE_KEYS[index]);
    for (const [row, keys] of COLOUR_KEYS.entries()) {
      for (const [column, verb] of verbs.slice(scoring.length).entries()) {
        this.addButton(commandOf(verb) + row + 1, verb, kinds[row + 1], keys[column]);
      }
    }
  }

  /**
   * @param {number} command
   * @param {string} verb
   * @param {string} colour
   * @param {string} key
   */
  addButton(command, verb, colour, key) {
    const cap = make("kbd", "", KEY_SIGNS[key] ?? key.slice(-1));
    const sign = colour ? make("i", "", icon(colour), icon(`sign-${verb}`)) : make("b", "", command ? "−1" : "+1");
    const button = make("button", colour || `wide ${verb}`, sign, make("span", "", verb), cap);
    button.dataset.key = cap.dataset.shows = key;
    button.ariaLabel = `${verb}(${colour})`;
    button.title = VERB_HELP[verb];
    button.addEventListener("click", () => this.issue(command));
    byId("matrix").append(button);
    this.buttons.set(command, button);
  }

  /** @param {Note} note */
  light(note) {
    const button = this.buttons.get(note.code);
    if (button) flash(button, note.rule ? "#ffffff26" : "#ffd45e88");
  }
}
