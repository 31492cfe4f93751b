// The arena as the rest of the page sees it. Every decision is made in C: see src/arena/page/app.h and view.h.
import { ArenaModule } from "./module.js";

/**
 * @typedef {object} Constants
 * @property {number} stepsPerSecond
 * @property {number} cap
 * @property {{name: string, goal: string}[]} levels
 * @property {number} mostRuleBytes
 * @property {number} mostLogBytes
 * @property {number} longestLogLine
 * @property {string[]} kinds
 * @property {string[]} verbs
 * @property {string[]} learners
 * @property {string[]} bots
 *
 * @typedef {{slot: number, kind: string, x: number, y: number, degrees: number, mood: string}} Body
 *
 * @typedef {object} Note An event, or a command that was carried out.
 * @property {number} number
 * @property {number} seconds
 * @property {number} x
 * @property {number} y
 * @property {number} code
 * @property {string} text
 * @property {boolean} refused
 * @property {string | null} rule The rule that issued it.
 *
 * @typedef {"teaching" | "driving" | "won" | "lost" | "replay" | "demonstration"} Phase
 *
 * @typedef {object} World
 * @property {number} scenery Changes when another world comes on show.
 * @property {number} revision Changes when the rules are recomputed.
 * @property {number} steps
 * @property {number} score
 * @property {number} buttons
 * @property {boolean} capped
 * @property {number} changes Grows with every act of the lesson but driving.
 * @property {string} message
 * @property {number} level
 * @property {Phase} phase
 * @property {string} hint
 * @property {string} standing
 * @property {number} progress
 * @property {number} secondsLeft
 * @property {Body[]} bodies
 * @property {Note[]} events
 * @property {Note[]} commands
 *
 * @typedef {{text: string, words: string, status: string, confidence: number, evidence: string}} Finding
 * @typedef {{learner: number, canUndo: boolean, inForce: number, findings: Finding[]}} Rules
 * @typedef {{level: number, changes: number, isBlank: boolean}} LessonSummary
 */

/** act_sort, in src/arena/learn/lesson.h. */
export const ACT = { command: 0, pin: 1, unpin: 2, delete: 3, refute: 4, undo: 5, learner: 6, trial: 8, teach: 9 };

export const randomSeed = () => Math.floor(Math.random() * 65536);

export class Core {
  /** @param {ArenaModule} module */
  constructor(module) {
    this.module = module;
    this.call = module.call;
    /** @type {Constants} */
    this.constants = JSON.parse(module.receive(this.call.constants()));
  }

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  static async load(bytes) {
    return new Core(await ArenaModule.load(bytes));
  }

  /** @returns {World} */
  world() {
    return JSON.parse(this.module.receive(this.call.world()));
  }

  /** @returns {Rules} */
  rules() {
    return JSON.parse(this.module.receive(this.call.rules()));
  }

  /** @returns {LessonSummary} */
  lesson() {
    return JSON.parse(this.module.receive(this.call.lesson()));
  }

  ruleText() {
    return this.module.receive(this.call.rule_text());
  }

  lessonText() {
    return this.module.receive(this.call.lesson_text());
  }

  /**
   * @param {number} sort One of ACT.
   * @param {string} text
   */
  ruleOn(sort, text) {
    return Boolean(this.call.rule_on(this.module.send(text), sort));
  }

  /** @param {string} text */
  dismiss(text) {
    return Boolean(this.call.dismiss(this.module.send(text)));
  }

  /** @param {string} text */
  amend(text) {
    return Boolean(this.call.amend(this.module.send(text)));
  }

  /**
   * @param {string} text
   * @param {number} seed
   */
  openRules(text, seed) {
    return Boolean(this.call.open_rules(this.module.send(text), seed));
  }

  /**
   * Starts the replay of a log.
   * @param {string} text
   * @returns {string} What is wrong with it, or "".
   */
  openLesson(text) {
    this.call.begin_log();
    for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
      const fault = line.trim() && this.readLogLine(line);
      if (fault) return `Line ${index + 1}: ${fault}`;
    }
    this.call.end_log();
    return "";
  }

  /** @param {string} line */
  readLogLine(line) {
    if (line.length > this.constants.longestLogLine) {
      return `a line is limited to ${this.constants.longestLogLine} bytes`;
    }
    let fields;
    try {
      fields = Object.entries(JSON.parse(line));
    } catch {
      return "a log has one JSON object a line";
    }
    for (const [key, values] of fields) {
      for (const value of [values].flat()) {
        this.module.send(`${key}\0${typeof value === "string" ? value : ""}`);
        if (typeof value === "string") this.call.log_text_field();
        if (typeof value === "number") this.call.log_number_field(value);
      }
    }
    return this.module.receive(this.call.end_log_line());
  }
}
