// Keeps the player's game and the browser's storage in step.
//
// The stored save is the true one, because another tab may have changed it. So a tab writes only when its own game
// saves, and reads the storage again before it exports, replaces or starts from a save. Before a stored save is written
// over, it goes among the earlier saves, unless the same game made it since it was last switched on.
import { fromBase64, toBase64 } from "./machine.js";

/** @typedef {import("./machine.js").Machine} Machine */
/** @typedef {"stored" | "refused" | "erased" | "changed elsewhere" | "replaced another tab's"} SaveEvent */

/** @param {string} save */
export function bytesOfSave(save) {
  try {
    return fromBase64(save);
  } catch {
    return new Uint8Array();
  }
}

/** Notices when the game in a machine saves. */
export class BatteryWatch {
  /** @param {Machine} machine */
  constructor(machine) {
    this.machine = machine;
    this.last = machine.battery().slice();
  }

  /** The save that the game has made since the last call, if any. One that is only half written is waited for. */
  takeNewSave() {
    const battery = this.machine.battery();
    if (battery.every((byte, i) => byte === this.last[i])) return undefined;
    this.last.set(battery);
    const { kind, problem } = this.machine.examine(battery);
    if (kind === "blank") return "";
    return problem ? undefined : toBase64(battery);
  }
}

export class Saves {
  /** @type {(event: SaveEvent) => void} */
  onEvent = () => {};
  /** What this tab's game has stored since it was switched on. @type {string | undefined} */
  written;
  /** Whether another tab made the newest save, so that this tab's game does not have it. */
  isBehind = false;
  /** Whether the site's data was cleared since this tab last tried to store a save. */
  wasErased = false;

  /**
   * Puts the stored save, if there is one, into the machine.
   * @param {import("./save_store.js").SaveStore} store
   * @param {Machine} machine
   */
  constructor(store, machine) {
    this.store = store;
    /** What the storage held when this tab last looked. */
    this.stored = store.read();
    /** The same, unless the browser has refused or erased this tab's save. */
    this.newest = this.stored ?? "";
    this.watch = new BatteryWatch(machine);
    this.insertInto(machine);
  }

  /** @param {string} save */
  examine(save) {
    return this.watch.machine.examine(save ? bytesOfSave(save) : this.watch.machine.blankBattery);
  }

  /**
   * A damaged save counts, because somebody may yet mend it.
   * @param {string} save
   */
  isWorthKeeping(save) {
    return ["own", "unchecked", "damaged"].includes(this.examine(save).kind);
  }

  /** Whether closing the tab would lose a save. */
  get isAtRisk() {
    return this.newest !== this.stored && this.isWorthKeeping(this.newest);
  }

  /**
   * Makes this the machine of the player's game.
   * @param {Machine} machine
   * @param {boolean} isBehind
   */
  follow(machine, isBehind) {
    this.watch = new BatteryWatch(machine);
    this.written = undefined;
    this.isBehind = isBehind;
  }

  /**
   * The same, for a machine that is about to be switched on with the newest save.
   * @param {Machine} machine
   */
  insertInto(machine) {
    machine.setBattery(this.examine(this.newest).problem ? machine.blankBattery : bytesOfSave(this.newest));
    this.follow(machine, false);
  }

  /** Takes note of what others have done to the storage, and stores what the game has saved. Gives the newest save. */
  update() {
    this.readStorage();
    const made = this.watch.takeNewSave();
    if (made !== undefined) this.storeFromGame(made);
    return this.newest;
  }

  readStorage() {
    const stored = this.store.read();
    if (stored === this.stored) return;
    const wasAtRisk = this.isAtRisk;
    this.stored = stored;
    this.wasErased = stored === undefined;
    if (stored === undefined) {
      if (this.isAtRisk) this.onEvent("erased");
    } else if (stored !== this.newest) {
      if (wasAtRisk && !this.store.keepEarlier(this.newest, "Saved over by another tab")) return;
      this.newest = stored;
      this.isBehind = true;
      this.onEvent("changed elsewhere");
    }
  }

  /** @param {string} made */
  storeFromGame(made) {
    const { stored = "", isBehind } = this;
    const reason = isBehind ? "Saved over by another tab" : made ? "Saved over in the game" : "Cleared in the game";
    const needsCopy = stored !== made && (stored !== this.written || !made) && this.isWorthKeeping(stored);
    // A lack of room for a copy does not stop a game from saving over its own save.
    const mayWrite = !needsCopy || this.store.keepEarlier(stored, reason, { routine: true }) || !isBehind;
    this.newest = made;
    if (!mayWrite || !this.storeNewest()) return this.onEvent("refused");
    this.written = made;
    this.isBehind = false;
    this.onEvent(isBehind && needsCopy ? "replaced another tab's" : "stored");
  }

  /** False if the browser refused. */
  storeNewest() {
    this.wasErased = false;
    if (this.store.write(this.newest)) this.stored = this.newest;
    return this.stored === this.newest;
  }

  /**
   * Copies the present save to the earlier ones. False if the browser refused.
   * @param {string} reason
   */
  keepPresent(reason) {
    const newest = this.update();
    return [this.stored ?? "", newest].every((save) => !this.isWorthKeeping(save) || this.store.keepEarlier(save, reason));
  }

  /**
   * Makes another save the present one. Call keepPresent() first.
   * @param {string} save
   */
  replace(save) {
    this.newest = save;
    this.storeNewest();
  }

  /** The saves that other builds of this game have stored. Only a ROM whose saves name their game finds any. */
  ofOtherBuilds() {
    const { present, earlier } = this.store.ofOtherRoms();
    const own = (/** @type {string[]} */ saves) => saves.filter((save) => this.examine(save).kind === "own");
    return { present: [...new Set(own(present))], earlier: own(earlier) };
  }
}
