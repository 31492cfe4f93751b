// Lessons in the browser's local storage, one key each. What the browser refuses is kept until the page closes.

const LESSON_PREFIX = "cartwright-lesson-";

/**
 * @typedef {object} KeptLesson
 * @property {string} key
 * @property {number} level
 * @property {string} rules
 * @property {string} log
 * @property {number} time When it was last in hand.
 * @property {string} edition Changes with the teaching, so that a tab can tell when another has taught it too.
 * @property {boolean} isUntouched Whether it holds only the rules that it was opened with.
 */

export const uniqueName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
export const newLessonKey = () => LESSON_PREFIX + uniqueName();

/**
 * @template T
 * @param {() => T} use Something that a browser may forbid, or have no room for.
 * @returns {T | undefined}
 */
export function unlessRefused(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export class LessonStore {
  constructor() {
    /** @type {Map<string, KeptLesson>} */
    this.refused = new Map();
  }

  /**
   * @param {string} key
   * @returns {KeptLesson | undefined}
   */
  read(key) {
    const lesson = this.refused.get(key) ?? this.readStored(key);
    return typeof lesson?.log === "string" && typeof lesson.rules === "string" ? { ...lesson, key } : undefined;
  }

  /** @param {string} key */
  readStored(key) {
    return unlessRefused(() => JSON.parse(localStorage.getItem(key) ?? ""));
  }

  /** Newest first. */
  all() {
    const stored = unlessRefused(() => Object.keys(localStorage))?.filter((key) => key.startsWith(LESSON_PREFIX));
    const keys = new Set([...this.refused.keys(), ...(stored ?? [])]);
    return [...keys].flatMap((key) => this.read(key) ?? []).sort((left, right) => right.time - left.time);
  }

  /** @param {KeptLesson} lesson */
  write(lesson) {
    this.refused.set(lesson.key, lesson);
    unlessRefused(() => {
      localStorage.setItem(lesson.key, JSON.stringify(lesson));
      this.refused.delete(lesson.key);
    });
  }

  /** @param {string} key */
  discard(key) {
    this.refused.delete(key);
    unlessRefused(() => localStorage.removeItem(key));
  }

  /** Whether closing the page would lose some teaching. */
  isAtRisk() {
    return [...this.refused.values()].some((one) => !one.isUntouched && this.readStored(one.key)?.edition !== one.edition);
  }
}
