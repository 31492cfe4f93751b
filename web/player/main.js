// Starts the game, and wires up the toolbar.
import { isForThePage } from "./controls.js";
import { element, onClick, showBanner } from "./dom.js";
import { fromBase64, Machine } from "./machine.js";
import { Menu } from "./menu.js";
import { Player } from "./player.js";
import { SaveMenu } from "./save_menu.js";
import { SaveStore } from "./save_store.js";
import { Saves } from "./saves.js";
import { Session } from "./sessions.js";

/** @type {Record<string, string>} */
const SHORTCUTS = { p: "pause", m: "mute", f: "full-screen" };

/** @param {Player} player */
function wireToolbar(player) {
  onClick("pause", () => player.pause(!player.paused));
  onClick("fast", () => player.fastForward(!player.fast));
  onClick("dismiss", () => showBanner("notice", ""));
  const { speaker } = player;
  onClick("mute", () => element("mute").setAttribute("aria-pressed", String((speaker.muted = !speaker.muted))));
  element("full-screen").hidden = !document.fullscreenEnabled;
  onClick("full-screen", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
  });
  addEventListener("keydown", (event) => {
    const id = SHORTCUTS[event.key.toLowerCase()];
    if (id && !event.repeat && !event.defaultPrevented && !isForThePage(event)) element(id).click();
  });
  for (const gesture of ["keydown", "pointerup", "touchend"]) addEventListener(gesture, () => speaker.wake());
  document.addEventListener("visibilitychange", () => speaker.rest());
}

async function start() {
  const core = await WebAssembly.compile(fromBase64(element("core").textContent ?? ""));
  const rom = fromBase64(element("rom").textContent ?? "");
  const newMachine = () => Machine.start(core, rom);
  const machine = await newMachine();
  const saves = new Saves(new SaveStore(element("rom").dataset.identity ?? ""), machine);
  const player = new Player(new Session(machine));
  const menu = new Menu(player, new SaveMenu(player, saves, newMachine), newMachine);
  wireToolbar(player);
  document.body.classList.add("ready");
  return menu;
}

const started = start().catch((error) => showBanner("notice", `This browser cannot run the game. ${error}`));

// The studio shows this page in a frame, and has it replay a witness.
addEventListener("cartwright-replay", async (event) => (await started)?.replay(/** @type {CustomEvent<File>} */ (event).detail));
