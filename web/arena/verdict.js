// The live verdict on the rules in force, reached on another thread, and the bots' demonstrations.
import { randomSeed } from "./core.js";
import { byId, make, ruleCode } from "./dom.js";

/** @import { Core } from "./core.js" */

/**
 * What `cartwright rules judge --json` prints.
 * @typedef {object} Advice
 * @property {string} verdict
 * @property {string} explanation
 * @property {{rule: string, without: string} | null} blame
 * @property {{changes: string[], rules: string[]} | null} suggestion
 */

export class Verdict {
  /**
   * @param {Core} core
   * @param {Uint8Array} bytes The wasm module.
   */
  constructor(core, bytes) {
    this.core = core;
    /** @type {string | undefined} */
    this.wanted = undefined;
    this.busy = false;
    // A page opened from a file may start a worker from a plain script, but not from a module.
    const source = (byId("judge-source").textContent ?? "").replace(/^export /gm, "");
    this.worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    this.worker.postMessage(bytes);
    this.worker.addEventListener("message", ({ data }) => {
      this.busy = false;
      if (data.text === this.wanted) this.show(data.advice, data.plot);
      else this.ask();
    });

    const bots = /** @type {HTMLSelectElement} */ (byId("bot"));
    bots.append(...core.constants.bots.map((name) => new Option(name)));
    bots.selectedIndex = bots.length - 1;
    byId("watch").addEventListener("click", () => core.call.demonstrate(bots.selectedIndex, randomSeed()));
  }

  /** Only the latest ruleset is judged, however fast they change. */
  update() {
    const text = this.core.ruleText();
    if (text === this.wanted) return;
    this.wanted = text;
    byId("judge").ariaBusy = "true";
    byId("advice").inert = true;
    if (!this.busy) this.ask();
  }

  ask() {
    this.busy = true;
    this.worker.postMessage(this.wanted);
  }

  /**
   * @param {Advice} advice
   * @param {string} plot SVG, from C.
   */
  show({ verdict, explanation, blame, suggestion }, plot) {
    byId("judge").ariaBusy = "false";
    byId("advice").inert = false;
    byId("verdict").textContent = byId("verdict").dataset.kind = verdict;
    const gist = explanation.indexOf(".") + 1;
    byId("explanation").replaceChildren(explanation.slice(0, gist), make("span", "", explanation.slice(gist)));
    byId("plot").innerHTML = plot;
    byId("advice").replaceChildren();
    if (blame) {
      const label = make("h3", "", verdict === "skill" ? "Rests most on" : "Most to blame");
      label.append(make("small", "", `without it: ${blame.without}`));
      byId("advice").append(label, ruleCode(blame.rule));
    }
    if (suggestion) {
      const apply = make("button", "link", "Apply");
      apply.addEventListener("click", () => this.core.amend(suggestion.rules.join("\n")));
      byId("advice").append(make("h3", "", "For a game of skill", apply), ...suggestion.changes.map(ruleCode));
    }
  }
}
