// What the player can do with saves, and what the page says about them. saves.js decides what is stored.
import { ask, chooseFile, closeMenu, download, element, notify, onClick, showBanner } from "./dom.js";
import { toBase64 } from "./machine.js";
import { showSaveList } from "./save_list.js";
import { BatteryWatch, bytesOfSave } from "./saves.js";
import { Recording, Session } from "./sessions.js";

const SAVE_CHECK_MILLISECONDS = 500;
const LARGEST_SAVE = 256 * 1024;
const WHERE_KEPT = "under Earlier saves in the menu";

/** @param {string} save */
const exportSave = (save) => download(".sav", bytesOfSave(save));

export class SaveMenu {
  /**
   * The machine of a recording or a replay, whose save goes among the earlier ones.
   * @type {{watch: BatteryWatch, reason: string, key: string, save: string, isKept: boolean} | undefined}
   */
  side;
  /** Whether a notice has said that the browser does not have the save. */
  hasWarned = false;

  /**
   * @param {import("./player.js").Player} player
   * @param {import("./saves.js").Saves} saves
   * @param {() => Promise<import("./machine.js").Machine>} newMachine
   */
  constructor(player, saves, newMachine) {
    this.player = player;
    this.saves = saves;
    this.newMachine = newMachine;
    this.ownGame = player.session;
    element("saves").hidden = !this.ownGame.machine.battery().length;
    if (element("saves").hidden) return;
    saves.onEvent = (event) => this.tell(event);
    onClick("export", () => exportSave(saves.update()));
    onClick("import", () => chooseFile((file) => this.importFile(file)));
    onClick("clear", () => this.clear());
    setInterval(() => this.update(), SAVE_CHECK_MILLISECONDS);
    addEventListener("pagehide", () => this.update());
    document.addEventListener("visibilitychange", () => this.update());
    this.greet();
  }

  get isRecording() {
    return this.player.session instanceof Recording;
  }

  update() {
    this.saves.update();
    const { side } = this;
    const made = side?.watch.takeNewSave();
    if (!side || !made) return;
    const isFirst = !side.save;
    side.save = made;
    side.isKept = this.saves.store.keepEarlier(made, side.reason, { key: side.key });
    if (!side.isKept) this.warn("This browser will not keep the save that you just made.", () => side.save);
    else if (isFirst) notify(`That save is ${WHERE_KEPT}. Your own is untouched.`);
  }

  /** Whether closing the tab would lose a save. */
  get isAtRisk() {
    this.update();
    return this.saves.isAtRisk || this.side?.isKept === false;
  }

  /**
   * @param {import("./machine.js").Machine} machine
   * @param {string} reason
   */
  watchSideGame(machine, reason) {
    this.side = { watch: new BatteryWatch(machine), reason, key: this.saves.store.newKey(), save: "", isKept: true };
  }

  /** @param {Session} session */
  switchTo(session) {
    this.update();
    const { side } = this;
    this.side = undefined;
    this.player.switchTo(session);
    if (side && !side.isKept) this.warn("This browser has not kept the save that you made there.", () => side.save);
    else if (this.saves.isAtRisk) this.tell(this.saves.wasErased ? "erased" : "refused");
    else if (side?.save && session === this.ownGame) {
      notify(`The save that you made there is ${WHERE_KEPT}.`, { label: "Use it", action: () => this.use(side.save) });
    }
  }

  /** Switches the player's own game off and on, with the newest save. */
  restartOwnGame() {
    this.saves.update();
    if (!element("saves").hidden) this.saves.insertInto(this.ownGame.machine);
    this.ownGame.reset();
    this.switchTo(this.ownGame);
  }

  // ---- Notices ----

  greet() {
    const { present } = this.saves.stored === undefined ? this.saves.ofOtherBuilds() : { present: [] };
    const { kind, problem } = this.saves.examine(this.saves.newest);
    const choose = () => {
      element("earlier").toggleAttribute("open", true);
      element("open-menu").click();
    };
    if (present.length) {
      const use = { label: "Use it", action: () => this.use(present[0]) };
      const button = present.length === 1 ? use : { label: "Choose", action: choose };
      showBanner("notice", "This browser has a save from another build of this game.", button);
    } else if (problem && kind !== "blank") {
      showBanner("notice", `What this browser has stored ${problem}, so the game starts without it.`);
    }
  }

  /**
   * @param {string} text
   * @param {() => string} save
   */
  warn(text, save) {
    showBanner("notice", text, { label: "Export", action: () => exportSave(save()) });
  }

  /** @param {import("./saves.js").SaveEvent} event */
  tell(event) {
    if (event === "refused") {
      this.warn("This browser will not keep your saved game.", () => this.saves.newest);
    } else if (event === "erased") {
      showBanner("notice", "This site's data was cleared, so only this tab has your save.", {
        label: "Keep it",
        action: () => this.tell(this.saves.storeNewest() ? "stored" : "refused"),
      });
    } else if (event === "changed elsewhere") {
      const button = { label: "Restart…", action: () => element("restart").click() };
      const isOwnGame = this.player.session === this.ownGame;
      showBanner("notice", "Another tab has changed this game's save.", isOwnGame ? button : undefined);
    } else if (event === "replaced another tab's") {
      showBanner("notice", `You saved over another tab's save, which is now ${WHERE_KEPT}.`);
    } else if (this.hasWarned) {
      notify("This browser has your save.");
    }
    this.hasWarned = ["refused", "erased", "changed elsewhere"].includes(event);
    if (element("menu").hasAttribute("open")) this.show();
  }

  // ---- The menu ----

  show() {
    if (element("saves").hidden) return;
    this.update();
    const { saves, isRecording } = this;
    const [state, advice] = this.describe();
    element("save-state").textContent = state;
    element("save-advice").textContent = advice;
    element("export").toggleAttribute("disabled", !saves.isWorthKeeping(saves.newest));
    element("clear").toggleAttribute("disabled", !saves.isWorthKeeping(saves.newest) || isRecording);
    element("import").toggleAttribute("disabled", isRecording);
    showSaveList(saves, {
      use: isRecording ? undefined : ({ save }) => this.use(save),
      export: ({ save }) => exportSave(save),
      delete: ({ key }) => this.deleteEarlier(key ?? ""),
    });
  }

  describe() {
    const { kind, problem, scene } = this.saves.examine(this.saves.newest);
    if (kind === "damaged") return ["Your save is damaged.", "The game cannot go on from it."];
    if (problem) return ["There is no save yet.", "Save in the game, and this browser keeps it."];
    const state = scene ? `Your save is at ${scene}.` : "You have a save.";
    if (this.saves.isAtRisk) return [state, "This browser is not keeping it, so export it before you leave."];
    if (this.saves.isBehind) return [state, "Another tab made it. Switch off and on to go on from it here."];
    return [state, "Export it to keep a copy, or to play in another browser or emulator."];
  }

  /** @param {File} file */
  async importFile(file) {
    const contents = await file.slice(0, LARGEST_SAVE).arrayBuffer().catch(() => undefined);
    const refuse = (/** @type {string} */ why) => showBanner("notice", `${file.name} ${why}. Nothing was changed.`);
    if (!contents) return refuse("cannot be read");
    const bytes = new Uint8Array(contents);
    const { length } = this.ownGame.machine.battery();
    const { kind, problem } = this.ownGame.machine.examine(bytes);
    if (kind === "wrong size") return refuse(`has ${file.size} bytes, but this game saves ${length}`);
    if (problem) return refuse(problem);
    const doubt = kind === "unchecked" ? " This page cannot tell whether it is this game's." : "";
    await this.replace(toBase64(bytes.subarray(0, length)), `Replaced by ${file.name}`, `Imported ${file.name}.${doubt}`);
  }

  /** @param {string} save */
  use(save) {
    closeMenu();
    return this.replace(save, "Replaced by an earlier save", "The game has restarted with that save.");
  }

  async clear() {
    if (await ask(`Clear your save and restart the game? A copy stays ${WHERE_KEPT}.`, "Clear")) {
      await this.replace("", "Cleared", "Your save is cleared.");
    }
  }

  /** @param {string} key */
  async deleteEarlier(key) {
    if (!(await ask("Delete this earlier save for good?", "Delete"))) return;
    this.saves.store.deleteEarlier(key);
    this.show();
  }

  /** @param {string} reason */
  async mayReplace(reason) {
    const question = "This browser will not keep a copy of your present save. Unless you have exported it, it will be lost.";
    return this.saves.keepPresent(reason) || ask(question, "Go on");
  }

  /**
   * Restarts with another save, on a new machine, so that Undo can go back to the very moment in the old one.
   * @param {string} save
   * @param {string} reason for the list, where the present save goes
   * @param {string} news
   */
  async replace(save, reason, news) {
    const machine = await this.newMachine();
    if (!(await this.mayReplace(reason))) return;
    const before = { save: this.saves.newest, game: this.ownGame, isBehind: this.saves.isBehind };
    this.saves.replace(save);
    this.saves.insertInto(machine);
    this.switchTo((this.ownGame = new Session(machine)));
    this.hasWarned = false;
    const undo = { label: "Undo", action: () => this.undo(before) };
    const isListed = before.save !== save && this.saves.store.earlier().some((entry) => entry.save === before.save);
    if (this.saves.isAtRisk) showBanner("notice", `${news} This browser will not keep it.`, undo);
    else notify(isListed ? `${news} The save that you had is ${WHERE_KEPT}.` : news, undo);
  }

  /** @param {{save: string, game: Session, isBehind: boolean}} before */
  async undo({ save, game, isBehind }) {
    this.saves.update();
    // Then the notice about the other tab has taken the place of this button.
    if (this.saves.isBehind || !(await this.mayReplace("Undone"))) return;
    this.saves.replace(save);
    this.saves.follow(game.machine, isBehind);
    this.switchTo((this.ownGame = game));
  }
}
