// The wasm module, whose entry points are in src/arena/wasm/arena_wasm.c, and the passing of text to and from it.

export class ArenaModule {
  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    this.call = /** @type {Record<string, (...values: number[]) => number>} */ (instance.exports);
    this.encoder = new TextEncoder();
    this.decoder = new TextDecoder();
  }

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  static async load(bytes) {
    return new ArenaModule((await WebAssembly.instantiate(bytes)).instance);
  }

  /**
   * Leaves text for the next call, followed by a zero byte.
   * @param {string} text
   * @returns {number} Its size in bytes.
   */
  send(text) {
    const bytes = this.encoder.encode(`${text}\0`);
    const address = this.call.exchange(bytes.length);
    new Uint8Array(this.memory.buffer, address).set(bytes);
    return bytes.length - 1;
  }

  /**
   * The text that the last call left.
   * @param {number} size
   */
  receive(size) {
    const address = this.call.exchange(0);
    return this.decoder.decode(new Uint8Array(this.memory.buffer, address, size));
  }
}
