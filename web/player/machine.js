// One Game Boy: the C core, as src/run/player_wasm.c offers it.

export const WIDTH = 160;
export const HEIGHT = 144;
const CRASHED = 1;
/** In the order of src/run/battery.h. */
const BATTERY_KINDS = /** @type {const} */ (["own", "unchecked", "blank", "damaged", "foreign", "unrecognised", "wrong size"]);

/** @typedef {{frames: number, buttons: number, reset: boolean}} Step */

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

/** @param {Uint8Array} bytes */
export const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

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
    this.blankBattery = this.battery().slice();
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

  /** @param {Uint8Array} saved of the battery's size */
  setBattery(saved) {
    this.transfer.set(saved);
    this.core.cw_emu_set_battery(this.emu, this.transfer.byteOffset, saved.length);
  }

  /**
   * What these bytes are to this game. `problem` is empty if it can go on from them, and `scene` if that is unknown.
   * @param {Uint8Array} saved
   */
  examine(saved) {
    this.transfer.set(saved.subarray(0, this.transfer.length));
    const report = this.core.player_examine_battery(saved.length);
    const [kind, problem, scene, length] = [0, 4, 8, 12].map((offset) => this.wordAt(report + offset));
    return { kind: BATTERY_KINDS[kind], problem: problem ? this.stringAt(problem) : "", scene: this.textAt(scene, scene + length) };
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
    return `"${this.textAt(word, word + Math.min(length, 40))}" ${this.stringAt(problem)}`;
  }

  /** @param {Step} step */
  formatLine({ frames, buttons, reset }) {
    const start = this.transfer.byteOffset;
    return this.textAt(start, start + this.core.player_format_line(frames, buttons, Number(reset)));
  }

  /** @param {number} start of a C string */
  stringAt(start) {
    return this.textAt(start, this.bytes.indexOf(0, start));
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  textAt(start, end) {
    return new TextDecoder().decode(this.bytes.subarray(start, end));
  }
}
