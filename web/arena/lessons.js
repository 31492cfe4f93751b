// Which lesson is in hand. Every way to another lesson goes through here, and keeps the one that it leaves.
import { randomSeed } from "./core.js";
import { notify } from "./dom.js";
import { LessonStore, newLessonKey, uniqueName } from "./lesson_store.js";

/** @import { Core } from "./core.js" */
/** @import { KeptLesson } from "./lesson_store.js" */

const ALL_STEPS = 2 ** 31 - 1;

export class Lessons {
  /** @param {Core} core */
  constructor(core) {
    this.core = core;
    this.store = new LessonStore();
    this.key = newLessonKey();
    this.edition = "";
    this.isUntouched = false;
    /** The lesson's count of changes when it was last kept. */
    this.changes = 0;
    this.hasWarned = false;
    addEventListener("pagehide", () => this.keep());
    document.addEventListener("visibilitychange", () => document.hidden && this.keep());
    addEventListener("beforeunload", (event) => this.store.isAtRisk() && event.preventDefault());
  }

  keep() {
    const { level, changes, isBlank } = this.core.lesson();
    const hasChanged = changes !== this.changes;
    this.changes = changes;
    if (isBlank && !this.edition) return;
    if (this.edition && this.store.read(this.key)?.edition !== this.edition) {
      // Another tab has taught it or discarded it, so what is taught here becomes a lesson of its own.
      if (!hasChanged) return;
      this.key = newLessonKey();
    }
    if (hasChanged || !this.edition) this.edition = uniqueName();
    this.isUntouched &&= !hasChanged;
    const { key, edition, isUntouched } = this;
    this.store.write({ key, edition, isUntouched, level, time: Date.now(), rules: this.core.ruleText(), log: this.core.lessonText() });
    if (this.hasWarned || !this.store.isAtRisk()) return;
    this.hasWarned = true;
    notify("This browser will not store your lesson. Use Save lesson before you close the page.");
  }

  /** @param {Partial<KeptLesson>} kept What is known of the lesson that has just come into hand. */
  adopt({ key = newLessonKey(), edition = "", isUntouched = false }) {
    Object.assign(this, { key, edition, isUntouched, changes: this.core.lesson().changes });
    this.keep();
  }

  /** @param {number} level */
  start(level, seed = randomSeed()) {
    this.keep();
    this.core.call.open_level(seed, level);
    this.adopt({});
  }

  /**
   * @param {string} text
   * @returns {string} What is wrong with it, or "".
   */
  openRules(text, seed = randomSeed()) {
    this.keep();
    if (!this.core.openRules(text, seed)) return this.core.world().message;
    const rules = this.core.ruleText();
    this.adopt(this.store.all().find((one) => one.isUntouched && one.rules === rules) ?? { isUntouched: true });
    return "";
  }

  /**
   * Starts the replay of a log.
   * @param {string} text
   * @returns {string} What is wrong with it, or "".
   */
  openLog(text) {
    this.keep();
    const fault = this.core.openLesson(text);
    if (!fault) this.adopt({});
    return fault;
  }

  /**
   * Goes on with a kept lesson from where it was left. False if there is none, or it cannot be read.
   * @param {string | undefined} key
   */
  resume(key) {
    this.keep();
    const kept = key === undefined ? undefined : this.store.read(key);
    if (!kept) return false;
    const fault = this.core.openLesson(kept.log);
    if (fault) {
      notify(`That lesson could not be read, and stays under Lessons. ${fault}`);
      return false;
    }
    this.core.call.hurry(ALL_STEPS);
    this.adopt(kept);
    return true;
  }

  /**
   * Goes to a level's latest lesson, or starts its first.
   * @param {number} level
   */
  visit(level) {
    if (!this.resume(this.store.all().find((one) => one.level === level)?.key)) this.start(level);
  }

  /** @param {string} key */
  discard(key) {
    if (key === this.key) this.start(this.core.lesson().level);
    this.store.discard(key);
  }
}
