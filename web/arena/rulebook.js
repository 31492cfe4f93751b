// The current rules, with their evidence and the means to pin, delete, refute, undo and type them.
import { ACT } from "./core.js";
import { byId, flash, icon, make, notify, ruleCode } from "./dom.js";

/** @import { Core, Finding } from "./core.js" */

/** @type {Record<string, {label: string, help: string}>} */
const LEARNER_HELP = {
  bayes: { label: "Careful", help: "Waits until you have answered an event twice, and sees through coincidences. Start with this one." },
  paper: { label: "Simple", help: "Picks whatever happened most often just before a command. It is easily fooled." },
  tree: { label: "Two events", help: "Can learn a rule that needs two things to happen together. It needs more examples." },
  falsify: { label: "Bold", help: "Makes a rule from one example, and relies on you to refute its wrong guesses." },
};
/** @type {Record<string, string>} */
const STATUS_PREFIXES = { suspected: "not in force; ", conjectured: "conjecture; ", withdrawn: "Withdrawn: ", refuted: "Refuted. " };
/** @type {Record<string, string>} */
const STATUS_SIGNS = { pinned: "sign-pin", refuted: "sign-refute", withdrawn: "sign-reverse" };

/** @param {HTMLElement | undefined} row */
const isInForce = (row) => Boolean(row?.matches(".pinned, .learned, .conjectured"));

export class Rulebook {
  /** @param {Core} core */
  constructor(core) {
    this.core = core;
    /** @type {Map<string, HTMLElement>} */
    this.rows = new Map();
    this.learner = /** @type {HTMLSelectElement} */ (byId("learner"));
    const learners = core.constants.learners.map((name) => {
      const known = LEARNER_HELP[name];
      return { label: known ? `${known.label} (${name})` : name, help: known?.help ?? "", name };
    });
    this.learner.append(...learners.map(({ label, name }) => new Option(label, name)));
    byId("learner-guide").append(...learners.flatMap(({ label, help }) => [make("dt", "", label), make("dd", "", help)]));
    this.learner.addEventListener("change", () => {
      if (core.call.act(ACT.learner, this.learner.selectedIndex)) notify(learners[this.learner.selectedIndex].help);
      else this.show();
    });
    byId("undo").addEventListener("click", () => core.call.act(ACT.undo, 0));
    byId("refute-effect").addEventListener("click", () => core.call.refute(0));
    byId("refute-conjecture").addEventListener("click", () => core.call.refute(1));

    const typed = /** @type {HTMLInputElement} */ (byId("typed"));
    typed.addEventListener("input", () => byId("typing-fault").replaceChildren());
    typed.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !core.ruleOn(ACT.pin, typed.value)) {
        byId("typing-fault").textContent = core.world().message;
      } else if (event.key === "Enter" || event.key === "Escape") {
        typed.value = byId("typing-fault").textContent = "";
        typed.blur();
      }
    });
  }

  /**
   * @param {"pin" | "unpin" | "delete" | "refute"} act
   * @param {string} help
   * @param {string} text
   */
  makeTool(act, help, text) {
    const button = make("button", `tool ${act}`, icon(`sign-${act.replace("un", "")}`));
    button.title = help;
    button.ariaLabel = `${act} ${text}`;
    button.addEventListener("click", () => this.core.ruleOn(ACT[act], text));
    return button;
  }

  /**
   * @param {string} label
   * @param {string} text
   * @param {() => unknown} choose
   */
  makeChoice(label, text, choose) {
    const button = make("button", "choice", label);
    button.ariaLabel = `${label}: ${text}`;
    button.addEventListener("click", choose);
    return button;
  }

  /** @param {Finding} finding */
  makeTools({ text, status }) {
    const { core } = this;
    if (status === "refuted") return [this.makeChoice("Allow", text, () => core.ruleOn(ACT.unpin, text))];
    if (status === "withdrawn") {
      return [this.makeChoice("Keep", text, () => core.ruleOn(ACT.pin, text)), this.makeChoice("Let go", text, () => core.dismiss(text))];
    }
    return [
      status === "pinned" ? this.makeTool("unpin", "Unpin: leave it to the learner", text) : this.makeTool("pin", "Pin: keep it in force", text),
      this.makeTool("refute", "Refute: it stays out, and a rival may take over", text),
      this.makeTool("delete", "Delete: forget what taught it", text),
    ];
  }

  /** @param {Finding} finding */
  makeRow(finding) {
    const { text, words, status, confidence, evidence } = finding;
    const gauge = make("span", "gauge", status in STATUS_SIGNS ? icon(STATUS_SIGNS[status]) : (100 * confidence).toFixed(0));
    gauge.style.setProperty("--share", String(confidence));
    const wording = make("div", "wording", ruleCode(text), make("small", "", (STATUS_PREFIXES[status] ?? "") + evidence));
    wording.title = words;
    return make("li", status, gauge, wording, ...this.makeTools(finding));
  }

  show() {
    const { learner, canUndo, inForce, findings } = this.core.rules();
    const before = this.rows;
    this.rows = new Map(findings.map((finding) => [finding.text, this.makeRow(finding)]));
    byId("rules").replaceChildren(...this.rows.values());
    for (const [text, row] of this.rows) {
      if (isInForce(row) && !isInForce(before.get(text))) flash(row, "#ffd45e66");
      if (row.className === "withdrawn" && isInForce(before.get(text))) byId("rules").scrollTop = 0;
    }
    byId("rule-count").textContent = inForce ? String(inForce) : "";
    this.learner.selectedIndex = learner;
    byId("undo").toggleAttribute("disabled", !canUndo);
  }

  /** @param {string} text A rule that has just fired. */
  light(text) {
    const row = this.rows.get(text);
    if (row) flash(row, "#ffffff1c");
  }
}
