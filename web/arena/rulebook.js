// The current rules, with their evidence and the means to pin, delete, refute, undo and type them.
import { ACT } from "./core.js";
import { byId, flash, icon, make, ruleCode } from "./dom.js";

/** @import { Core, Finding } from "./core.js" */

/** @type {Record<string, string>} */
const LEARNER_HELP = {
  bayes: "bayes: weighs timing and base rates",
  paper: "paper: the commonest recent event",
  tree: "tree: C4.5, with two-event rules",
  falsify: "falsify: guesses boldly, you refute",
};

export class Rulebook {
  /** @param {Core} core */
  constructor(core) {
    this.core = core;
    /** @type {Map<string, HTMLElement>} */
    this.rows = new Map();
    this.learner = /** @type {HTMLSelectElement} */ (byId("learner"));
    this.learner.append(...core.constants.learners.map((name) => new Option(LEARNER_HELP[name] ?? name, name)));
    this.learner.addEventListener("change", () => {
      if (!core.call.act(ACT.learner, this.learner.selectedIndex)) this.show();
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

  /** @param {Finding} finding */
  makeRow({ text, words, status, confidence, evidence }) {
    const gauge = make("span", "gauge", status === "pinned" ? icon("sign-pin") : (100 * confidence).toFixed(0));
    gauge.style.setProperty("--share", String(confidence));
    const prefix = { suspected: "not in force; ", conjectured: "conjecture; " }[status] ?? "";
    const wording = make("div", "wording", ruleCode(text), make("small", "", prefix + evidence));
    wording.title = words;
    const pin = status === "pinned" ? "unpin" : "pin";
    return make(
      "li",
      status,
      gauge,
      wording,
      this.makeTool(pin, pin === "pin" ? "Pin: keep it in force" : "Unpin: leave it to the learner", text),
      this.makeTool("refute", "Refute: it stays out, and a rival may take over", text),
      this.makeTool("delete", "Delete: forget what taught it", text),
    );
  }

  show() {
    const { learner, canUndo, findings } = this.core.rules();
    const before = this.rows;
    this.rows = new Map(findings.map((finding) => [finding.text, this.makeRow(finding)]));
    byId("rules").replaceChildren(...this.rows.values());
    for (const [text, row] of this.rows) {
      const isNew = (before.get(text)?.className ?? "suspected") === "suspected";
      if (isNew && row.className !== "suspected") flash(row, "#ffd45e66");
    }
    const inForce = findings.filter((finding) => finding.status !== "suspected").length;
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
