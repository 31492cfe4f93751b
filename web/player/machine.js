// One Game Boy: the C core, as src/emu/player_wasm.c offers it.

export const WIDTH = 160;
export const HEIGHT = 144;
const CRASHED = 1;

/** @typedef {{frames: number, buttons: number, reset: boolean}} Step */

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

export class Machine {
  /**
   * @param {WebAssembly.Module} core
   * @param {Uint8Array} rom
   */
  static async start(core, rom) {
    return new Machine(await WebAssembly.instantiate(core), rom);
  }

  /**
   * @param {WebAssembly.Instance} instance
   * @param {Uint8Array} rom
   */
  constructor(instance, rom) {
    this.core = /** @type {Record<string, (...values: number[]) => number>} */ (instance.exports);
    this.memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory).buffer;
    this.bytes = new Uint8Array(this.memory);
    this.view = new DataView(this.memory);
    this.transfer = new Uint8Array(this.memory, this.core.player_transfer(), this.core.player_transfer_size());
    this.bytes.set(rom, this.core.player_rom());
    this.emu = this.core.player_start(rom.length);
    this.crashed = false;
  }

  /** @param {number} address */
  wordAt(address) {
    return this.view.getUint32(address, true);
  }

  reset() {
    this.core.cw_emu_reset(this.emu);
  }

  /**
   * Runs one frame, and gives its samples (left, then right), which last until the next.
   * @param {number} buttons
   * @param {boolean} heard
   */
  step(buttons, heard) {
    this.core.cw_emu_set_sound(this.emu, Number(heard));
    this.crashed = this.core.cw_emu_step(this.emu, 1, buttons) === CRASHED;
    const samples = this.core.cw_emu_sound(this.emu, this.transfer.byteOffset);
    return new Int16Array(this.memory, samples, this.wordAt(this.transfer.byteOffset) * 2);
  }

  screen() {
    return new ImageData(new Uint8ClampedArray(this.memory, this.core.player_screen(), WIDTH * HEIGHT * 4), WIDTH);
  }

  /** The battery RAM itself; empty when the cartridge has none. */
  battery() {
    const start = this.core.cw_emu_battery(this.emu, this.transfer.byteOffset);
    return new Uint8Array(this.memory, start, this.wordAt(this.transfer.byteOffset));
  }

  /**
   * False when it does not fit this cartridge.
   * @param {Uint8Array} saved
   */
  setBattery(saved) {
    if (saved.length > this.transfer.length) return false;
    this.transfer.set(saved);
    return Boolean(this.core.cw_emu_set_battery(this.emu, this.transfer.byteOffset, saved.length));
  }

  /**
   * One line of an inputs file, or what is wrong with it.
   * @param {string} line
   * @returns {Step | string}
   */
  parseLine(line) {
    const { written } = new TextEncoder().encodeInto(line, this.transfer.subarray(0, -1));
    this.transfer[written] = 0;
    const step = this.core.player_parse_line();
    if (step) return { frames: this.wordAt(step), buttons: this.bytes[step + 4], reset: Boolean(this.bytes[step + 5]) };
    const [problem, word, length] = [0, 4, 8].map((offset) => this.wordAt(this.core.player_fault() + offset));
    return `"${this.textAt(word, word + Math.min(length, 40))}" ${this.textAt(problem, this.bytes.indexOf(0, problem))}`;
  }

  /** @param {Step} step */
  formatLine({ frames, buttons, reset }) {
    const start = this.transfer.byteOffset;
    return this.textAt(start, start + this.core.player_format_line(frames, buttons, Number(reset)));
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  textAt(start, end) {
    return new TextDecoder().decode(this.bytes.subarray(start, end));
  }
}
