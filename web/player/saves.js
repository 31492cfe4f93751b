// Keeps a machine's battery RAM in the browser's storage.
import { fromBase64 } from "./machine.js";

export class Saves {
  /**
   * Puts the stored game, if there is one, into the machine.
   * @param {import("./machine.js").Machine} machine
   * @param {string} identity of the ROM
   */
  constructor(machine, identity) {
    this.machine = machine;
    this.key = `cartwright-save-${identity}`;
    try {
      machine.setBattery(fromBase64(localStorage.getItem(this.key) ?? ""));
    } catch {
      // Storage may be forbidden. keep() says so once there is something to lose.
    }
    this.kept = machine.battery().slice();
  }

  /** Stores the battery RAM if it has changed, so an idle tab never undoes another's save. False if that failed. */
  keep() {
    const battery = this.machine.battery();
    if (battery.every((byte, i) => byte === this.kept[i])) return true;
    this.kept.set(battery);
    try {
      localStorage.setItem(this.key, btoa(Array.from(battery, (byte) => String.fromCharCode(byte)).join("")));
      return true;
    } catch {
      return false;
    }
  }
}
