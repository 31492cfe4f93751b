// The page's address: what its fragment asks for, and keeping it true to the lesson in hand.
import { randomSeed } from "./core.js";
import { notify } from "./dom.js";
import { unlessRefused } from "./lesson_store.js";

/** @import { Lessons } from "./lessons.js" */

const LAST_SEED = 65535;

const fragment = () => new URLSearchParams(location.hash.slice(1));

/**
 * The fragment's number of this name. One that is out of range is reported, and left out.
 * @param {string} name
 * @param {number} most
 */
function askedNumber(name, most) {
  const text = fragment().get(name)?.trim();
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  notify(`There is no ${name} ${text}. The last is ${most}.`);
  return undefined;
}

/**
 * Starts what the fragment asks for: `rules`, or a `level`, and a `seed`.
 * @param {Lessons} lessons
 * @param {string} builtIn The rules to start with otherwise.
 * @returns {boolean} False if it asks for nothing that can be given.
 */
function openFragment(lessons, builtIn) {
  const seed = askedNumber("seed", LAST_SEED);
  const level = askedNumber("level", lessons.core.constants.levels.length - 1);
  const rules = fragment().get("rules") ?? (builtIn || undefined);
  if (level && fragment().has("rules")) notify("The rules in this link were left out: in a level, rules have to be taught.");
  if (!level && rules !== undefined) {
    const fault = lessons.openRules(rules, seed ?? randomSeed());
    if (fault) notify(`The rules in this link could not be read. ${fault}`);
    return !fault;
  }
  if (seed !== undefined) lessons.start(level ?? 0, seed);
  else if (level !== undefined) lessons.visit(level);
  return (seed ?? level) !== undefined;
}

export class Address {
  /**
   * @param {Lessons} lessons
   * @param {string} builtIn The page's own rules.
   */
  constructor(lessons, builtIn) {
    this.lessons = lessons;
    // A reload finds its lesson in the history's state, which a link or a typed address does not have.
    const { lesson, hash } = history.state ?? {};
    const isResumed = hash === location.hash && lessons.resume(lesson);
    if (!isResumed && !openFragment(lessons, builtIn)) lessons.visit(0);
    addEventListener("hashchange", () => {
      if (!lessons.resume(history.state?.lesson)) openFragment(lessons, "");
      this.update();
    });
  }

  /** An address that holds rules goes on holding the latest. */
  update(withRules = fragment().has("rules"), level = this.lessons.core.lesson().level) {
    const { core, key } = this.lessons;
    const address = new URL(location.href);
    address.hash = level ? `level=${level}` : withRules ? new URLSearchParams({ rules: core.ruleText() }).toString() : "";
    if (address.href === location.href && history.state?.lesson === key) return;
    // A page in a frame may have no address of its own.
    unlessRefused(() => history.replaceState({ lesson: key, hash: address.hash }, "", address));
  }

  async share() {
    this.update(true, 0);
    try {
      await navigator.clipboard.writeText(location.href);
      notify("A link to these rules is copied, and is in the address bar.");
    } catch {
      notify("The address bar now holds a link to these rules.");
    }
  }
}
