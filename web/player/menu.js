// What the menu does: saved games, recording and replaying. An inputs file starts from power-on with no saved game,
// so those two run on a second machine, and the player's own game waits as it was.
import { chooseFile, download, element, notify, onClick, showBanner } from "./dom.js";
import { Recording, Replay } from "./sessions.js";

export class Menu {
  dialog = /** @type {HTMLDialogElement} */ (element("menu"));

  /**
   * @param {import("./player.js").Player} player
   * @param {() => Promise<import("./machine.js").Machine>} newMachine
   */
  constructor(player, newMachine) {
    this.player = player;
    this.newMachine = newMachine;
    this.ownGame = player.session;
    element("saves").hidden = !this.ownGame.machine.battery().length;
    onClick("open-menu", () => this.open());
    onClick("export", () => download(".sav", this.ownGame.machine.battery().slice()));
    onClick("import", () => chooseFile((file) => this.importSave(file)));
    onClick("record", () => this.record());
    onClick("replay", () => chooseFile((file) => this.replay(file)));
    onClick("restart", () => this.restart());
    this.dialog.addEventListener("click", ({ target }) => {
      if (target === this.dialog || (target instanceof Element && target.closest("button"))) this.dialog.close();
    });
  }

  open() {
    // Each of these would leave the recording behind.
    const recording = this.player.session instanceof Recording;
    for (const id of ["import", "record", "replay"]) element(id).toggleAttribute("disabled", recording);
    this.dialog.showModal();
  }

  /** @param {import("./sessions.js").Session} session */
  switchTo(session) {
    this.player.session = session;
    this.player.pause(false);
    showBanner("status", "");
  }

  restart() {
    this.player.session.reset();
    this.player.pause(false);
    if (this.player.session instanceof Replay) this.switchTo(this.ownGame);
  }

  /** @param {Uint8Array} saved */
  startFrom(saved) {
    if (!this.ownGame.machine.setBattery(saved)) return false;
    this.ownGame.reset();
    this.switchTo(this.ownGame);
    return true;
  }

  /** @param {File} file */
  async importSave(file) {
    const before = this.ownGame.machine.battery().slice();
    if (file.size < 2 * before.length && this.startFrom(new Uint8Array(await file.arrayBuffer()))) {
      notify(`Imported ${file.name}.`, { label: "Undo", action: () => this.startFrom(before) });
    } else {
      notify(`${file.name} has ${file.size} bytes, but this game saves ${before.length}. Nothing was changed.`);
    }
  }

  async record() {
    const recording = new Recording(await this.newMachine());
    this.switchTo(recording);
    const action = () => {
      download(".inputs", recording.text());
      this.switchTo(this.ownGame);
    };
    showBanner("status", "Recording", { label: "Stop and download", action });
  }

  /** @param {File} file */
  async replay(file) {
    const replay = new Replay(await this.newMachine());
    const problem = await replay.load(file);
    if (problem) return notify(problem);
    this.switchTo(replay);
    const back = { label: "Back to my game", action: () => this.switchTo(this.ownGame) };
    showBanner("status", `Replaying ${file.name}`, back);
    this.player.onReplayEnd = () => {
      this.player.pause(true);
      showBanner("status", "End of the replay. Saves made from here are not kept.", back);
    };
  }
}
