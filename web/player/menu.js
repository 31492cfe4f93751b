// What the menu does, but for saves. An inputs file starts from power-on with no saved game, so recording and
// replaying run on a second machine, and the player's own game waits as it was.
import { ask, chooseFile, closeMenu, download, element, notify, onClick, openDialog, showBanner } from "./dom.js";
import { Recording, Replay } from "./sessions.js";

export class Menu {
  dialog = /** @type {HTMLDialogElement} */ (element("menu"));

  /**
   * @param {import("./player.js").Player} player
   * @param {import("./save_menu.js").SaveMenu} saveMenu
   * @param {() => Promise<import("./machine.js").Machine>} newMachine
   */
  constructor(player, saveMenu, newMachine) {
    this.player = player;
    this.saveMenu = saveMenu;
    this.newMachine = newMachine;
    onClick("open-menu", () => this.open());
    onClick("resume", () => player.pause(false));
    onClick("record", () => this.record());
    onClick("replay", () => chooseFile((file) => this.replay(file)));
    onClick("restart", () => this.askToRestart());
    player.onCrash = () => showBanner("notice", "The game has crashed.", { label: "Restart", action: () => this.restart() });
    // The menu closes before its button acts, so that a question comes alone. The list's buttons leave it open.
    const closes = (/** @type {unknown} */ target) =>
      target === this.dialog || (target instanceof HTMLButtonElement && !target.closest("li"));
    this.dialog.addEventListener("click", ({ target }) => closes(target) && closeMenu(), { capture: true });
    addEventListener("beforeunload", (event) => {
      if (saveMenu.isAtRisk || saveMenu.isRecording) event.preventDefault();
    });
  }

  open() {
    // Each of these would leave the recording behind.
    for (const id of ["record", "replay"]) element(id).toggleAttribute("disabled", this.saveMenu.isRecording);
    element("recording-note").hidden = !this.saveMenu.isRecording;
    this.saveMenu.show();
    openDialog(this.dialog);
  }

  async askToRestart() {
    if (await ask("Switch off and on? Whatever you have not saved in the game will be lost.", "Switch off")) this.restart();
  }

  restart() {
    const { player, saveMenu } = this;
    if (player.session === saveMenu.ownGame) return saveMenu.restartOwnGame();
    player.session.reset();
    player.pause(false);
    showBanner("notice", "");
  }

  async record() {
    const recording = new Recording(await this.newMachine());
    this.saveMenu.switchTo(recording);
    this.saveMenu.watchSideGame(recording.machine, "Made while recording");
    const action = () => {
      download(".inputs", recording.text());
      this.saveMenu.switchTo(this.saveMenu.ownGame);
    };
    showBanner("status", "Recording", { label: "Stop and download", action });
  }

  /** @param {File} file */
  async replay(file) {
    const replay = new Replay(await this.newMachine());
    const problem = await replay.load(file).catch(() => `${file.name} cannot be read`);
    if (problem) return notify(problem);
    this.saveMenu.switchTo(replay);
    const back = { label: "Back to my game", action: () => this.saveMenu.switchTo(this.saveMenu.ownGame) };
    showBanner("status", `Replaying ${file.name}`, back);
    replay.onEnd = () => {
      this.player.pause(true);
      this.player.fastForward(false);
      this.saveMenu.watchSideGame(replay.machine, "Made after a replay");
      showBanner("status", "End of the replay. You can play on from here.", back);
    };
  }
}
