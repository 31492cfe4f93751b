// Joins the page's parts, and keeps time: steps at the arena's rate, and drawing at the monitor's.
import { Address } from "./address.js";
import { ACT, Core } from "./core.js";
import { listenForDocuments } from "./documents.js";
import { byId, notify } from "./dom.js";
import { commandRow, eventRow, Feed } from "./feed.js";
import { Field } from "./field.js";
import { listenToKeys } from "./keyboard.js";
import { LessonList } from "./lesson_list.js";
import { Lessons } from "./lessons.js";
import { Matrix } from "./matrix.js";
import { listenToPad, listenToTaps, showHeldKeys } from "./pointer.js";
import { Rulebook } from "./rulebook.js";
import { Task } from "./task.js";
import { Verdict } from "./verdict.js";

/** After a longer gap, as when the tab was hidden, the world does not try to catch up. */
const MOST_STEPS_A_FRAME = 4;
const HURRY_MS_A_FRAME = 12;
const HURRY_STEPS = 30;

class ArenaPage {
  /**
   * @param {Core} core
   * @param {Uint8Array} bytes The wasm module, for the judge's thread.
   */
  constructor(core, bytes) {
    this.core = core;
    this.lessons = new Lessons(core);
    this.lessonList = new LessonList(this.lessons);
    this.address = new Address(this.lessons, document.body.dataset.rules ?? "");
    this.field = new Field();
    this.events = new Feed(byId("events"), eventRow);
    this.commands = new Feed(byId("commands"), commandRow);
    this.matrix = new Matrix(core.constants, (command) => core.call.act(ACT.command, command));
    this.rulebook = new Rulebook(core);
    this.verdict = new Verdict(core, bytes);
    this.hurrying = false;
    const skipReplay = () => {
      this.hurrying = true;
    };
    this.task = new Task(this.lessons, skipReplay);
    this.shown = { scenery: -1, revision: -1 };
    /** @type {number | undefined} */
    this.lastFrame = undefined;
    this.stepsDue = 0;
    const held = { keys: 0, pad: 0 };
    listenToKeys((buttons) => core.call.hold((held.keys = buttons) | held.pad));
    listenToPad((buttons) => core.call.hold((held.pad = buttons) | held.keys));
    listenToTaps();
    listenForDocuments(this.lessons, this.address, skipReplay);
    byId("help").addEventListener("click", () => /** @type {HTMLDialogElement} */ (byId("guide")).showModal());
  }

  show() {
    const world = this.core.world();
    const sameScenery = world.scenery === this.shown.scenery;
    if (!sameScenery) for (const part of [this.field, this.events, this.commands]) part.clear();
    const isTaught = world.changes !== this.lessons.changes;
    if (isTaught) this.lessons.keep();
    if (isTaught || !sameScenery) this.address.update();
    if (!sameScenery || world.revision !== this.shown.revision) {
      this.rulebook.show();
      this.verdict.update();
    }
    this.shown = world;
    const events = this.events.show(world.events);
    const commands = this.commands.show(world.commands);
    for (const note of sameScenery ? events : []) this.field.markEvent(note);
    for (const note of sameScenery ? commands : []) {
      this.field.markCommand(note);
      this.matrix.light(note);
      if (note.rule) this.rulebook.light(note.rule);
    }
    this.field.step(world.bodies);
    this.task.show(world);
    showHeldKeys(world.buttons);
    if (world.message) notify(world.message);
  }

  /** @param {number} now */
  frame(now) {
    const isPaused = document.querySelector("dialog[open]");
    const passed = isPaused ? 0 : ((now - (this.lastFrame ?? now)) / 1000) * this.core.constants.stepsPerSecond;
    this.lastFrame = now;
    for (const until = performance.now() + HURRY_MS_A_FRAME; this.hurrying && performance.now() < until; ) {
      this.hurrying = Boolean(this.core.call.hurry(HURRY_STEPS));
    }
    for (this.stepsDue = Math.min(this.stepsDue + passed, MOST_STEPS_A_FRAME); this.stepsDue >= 1; this.stepsDue--) {
      this.core.call.step();
      this.show();
    }
    this.field.draw(this.stepsDue);
    requestAnimationFrame((later) => this.frame(later));
  }
}

const wasmBytes = Uint8Array.from(atob(byId("wasm").textContent ?? ""), (letter) => letter.charCodeAt(0));
const page = new ArenaPage(await Core.load(wasmBytes), wasmBytes);
page.show();
requestAnimationFrame((now) => page.frame(now));
