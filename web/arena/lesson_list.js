// The list of kept lessons, from which they are opened and discarded.
import { byId, make, ruleCode } from "./dom.js";

/** @import { KeptLesson } from "./lesson_store.js" */
/** @import { Lessons } from "./lessons.js" */

const RULES_PREVIEWED = 3;

export class LessonList {
  /** @param {Lessons} lessons */
  constructor(lessons) {
    this.lessons = lessons;
    this.dialog = /** @type {HTMLDialogElement} */ (byId("kept"));
    byId("lessons").addEventListener("click", () => {
      lessons.keep();
      this.show();
      this.dialog.showModal();
    });
    byId("new-lesson").addEventListener("click", () => lessons.start(lessons.core.lesson().level));
  }

  /** @param {KeptLesson} lesson */
  makeRow({ key, level, rules, time }) {
    const { lessons } = this;
    const lines = rules.split("\n").filter(Boolean);
    const name = `${level ? `Level ${level}` : "Sandbox"}, ${lines.length} ${lines.length === 1 ? "rule" : "rules"}`;
    const when = key === lessons.key ? "open now" : new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const open = make("button", "resume", "Open");
    open.addEventListener("click", () => {
      lessons.resume(key);
      this.dialog.close();
    });
    const discard = make("button", "discard", "Discard");
    discard.addEventListener("click", () => {
      discard.textContent = "Discard for good?";
      if (discard.classList.toggle("armed")) return;
      lessons.discard(key);
      this.show();
    });
    const title = make("p", "", name, " ", make("small", "", when));
    return make("li", "", make("div", "wording", title, ...lines.slice(0, RULES_PREVIEWED).map(ruleCode)), open, discard);
  }

  show() {
    const { store, key } = this.lessons;
    const openFirst = store.all().sort((left, right) => Number(right.key === key) - Number(left.key === key));
    byId("kept-list").replaceChildren(...openFirst.map((lesson) => this.makeRow(lesson)));
    byId("kept-note").textContent = store.isAtRisk()
      ? "This browser has refused to store some of these. They last until the page closes, so use Save lesson."
      : "This browser keeps each lesson until you discard it.";
  }
}
