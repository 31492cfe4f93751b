// The three ways to drive a machine: playing, recording and replaying.

/** @typedef {import("./machine.js").Machine} Machine */
/** @typedef {import("./machine.js").Step} Step */

const LARGEST_INPUTS = 32 * 1024 * 1024;

export class Session {
  /** @param {Machine} machine */
  constructor(machine) {
    this.machine = machine;
  }

  /**
   * What the next frame presses.
   * @param {number} buttons that the player holds
   */
  press(buttons) {
    return buttons;
  }

  reset() {
    this.machine.reset();
  }
}

export class Recording extends Session {
  /** @type {Step[]} */
  steps = [];

  /** @param {number} buttons */
  press(buttons) {
    const last = this.steps.at(-1);
    if (last && !last.reset && last.buttons === buttons) last.frames++;
    else this.steps.push({ frames: 1, buttons, reset: false });
    return buttons;
  }

  reset() {
    this.steps.push({ frames: 0, buttons: 0, reset: true });
    super.reset();
  }

  text() {
    return this.steps.map((step) => this.machine.formatLine(step)).join("");
  }
}

export class Replay extends Session {
  /** The steps to come, last first. @type {Step[]} */
  steps = [];
  /** Called as the last frame starts. */
  onEnd = () => {};

  /**
   * Gives what is wrong with the file, or nothing.
   * @param {File} file
   */
  async load(file) {
    if (file.size > LARGEST_INPUTS) return `${file.name}: larger than the limit of 32 MiB`;
    const text = await file.text();
    if (text.includes("\0")) return `${file.name}: not a UTF-8 text file`;
    for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
      const step = this.machine.parseLine(line);
      if (typeof step === "string") return `${file.name}:${index + 1}: ${step}`;
      if (step.frames || step.reset) this.steps.push(step);
    }
    this.steps.reverse();
    return this.finished ? `${file.name}: has no steps` : undefined;
  }

  get finished() {
    return this.steps.length === 0;
  }

  /** @param {number} buttons */
  press(buttons) {
    if (this.finished) return buttons;
    for (; this.steps.at(-1)?.reset; this.steps.pop()) this.machine.reset();
    const step = this.steps.at(-1);
    if (step && --step.frames === 0) this.steps.pop();
    if (this.finished) this.onEnd();
    return step ? step.buttons : buttons;
  }

  reset() {
    if (!this.finished) this.onEnd();
    this.steps = [];
    super.reset();
  }
}
