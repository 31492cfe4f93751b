// The levels, and the column beside the field that says what to do and how it is going.
import { ACT } from "./core.js";
import { byId, make, setText } from "./dom.js";

/** @import { World } from "./core.js" */
/** @import { Lessons } from "./lessons.js" */

/** @typedef {{stage: string, status: string, button: string, press: () => unknown}} Prompt */

export class Task {
  /**
   * @param {Lessons} lessons
   * @param {() => void} skipReplay
   */
  constructor(lessons, skipReplay) {
    const { core } = lessons;
    this.lessons = lessons;
    this.core = core;
    this.skipReplay = skipReplay;
    this.press = () => /** @type {unknown} */ (undefined);
    this.levels = core.constants.levels.map(({ name, goal }, number) => {
      const button = make("button", "", number ? String(number) : name);
      button.title = `${name}: ${goal}`;
      button.ariaLabel = number ? `Level ${number}: ${name}` : name;
      button.addEventListener("click", () => this.open(number));
      return button;
    });
    byId("levels").append(...this.levels);
    byId("proceed").addEventListener("click", () => this.press());
    byId("teach-again").addEventListener("click", () => core.call.act(ACT.teach, 0));
  }

  /** @param {number} level */
  open(level) {
    if (level !== this.core.lesson().level) this.lessons.visit(level);
  }

  /**
   * @param {World} world
   * @returns {Prompt}
   */
  promptFor({ phase, level, hint, standing }) {
    const { call } = this.core;
    const drive = () => call.act(ACT.trial, 0);
    const next = (level + 1) % this.levels.length;
    switch (phase) {
      case "demonstration":
        return { stage: "A bot plays", status: "Your lesson is waiting.", button: "Stop", press: call.stop_demonstration };
      case "replay":
        return { stage: "Replay", status: "The lesson, exactly as it was.", button: "Skip to end", press: this.skipReplay };
      case "driving":
        return { stage: "Now drive", status: standing, button: "", press: () => {} };
      case "lost":
        return { stage: "Lost", status: standing, button: "Drive again", press: drive };
      case "won":
        return { stage: "Won", status: standing, button: next ? "Next level" : "To the sandbox", press: () => this.open(next) };
      default:
        if (level) return { stage: "First teach", status: hint, button: "Start driving", press: drive };
        return { stage: "Free play", status: hint, button: "", press: () => {} };
    }
  }

  /** @param {World} world */
  show(world) {
    const { levels, cap } = this.core.constants;
    const { stage, status, button, press } = this.promptFor(world);
    this.press = press;
    if (document.body.dataset.phase !== world.phase) document.body.dataset.phase = world.phase;
    document.body.classList.toggle("sandbox", world.level === 0);
    setText(byId("score"), String(world.score).replace("-", "−"));
    setText(byId("clock"), world.phase === "teaching" ? "" : `${world.secondsLeft} s`);
    setText(byId("stage"), stage);
    setText(byId("level-name"), levels[world.level].name);
    setText(byId("goal"), levels[world.level].goal);
    setText(byId("status"), status);
    setText(byId("proceed-label"), button);
    setText(byId("cap"), world.capped ? `The cap of ${cap} things is reached: splits are refused.` : "");
    setText(byId("outcome"), { won: "Goal reached", lost: world.standing }[/** @type {string} */ (world.phase)] ?? "");
    byId("proceed").toggleAttribute("hidden", !button);
    byId("teach-again").toggleAttribute("hidden", !["driving", "lost", "won"].includes(world.phase));
    byId("progress").setAttribute("value", String(world.progress));
    for (const [number, pill] of this.levels.entries()) pill.classList.toggle("current", number === world.level);
    if (world.phase === "won") this.levels[world.level].classList.add("won");
  }
}
