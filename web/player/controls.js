// The Game Boy's eight buttons, from the keyboard, gamepads and the touch pad.
import { isDialogOpen } from "./dom.js";

const [RIGHT, LEFT, UP, DOWN, A, B, SELECT, START, FAST] = Array.from({ length: 9 }, (_, bit) => 1 << bit);
const OPPOSITES = [RIGHT | LEFT, UP | DOWN];

/** By place on the keyboard, so that WASD is a cross in every layout. @type {Record<string, number>} */
const KEY_PLACES = {
  ...{ ArrowRight: RIGHT, ArrowLeft: LEFT, ArrowUp: UP, ArrowDown: DOWN },
  ...{ KeyD: RIGHT, KeyA: LEFT, KeyW: UP, KeyS: DOWN },
  ...{ KeyZ: A, KeyX: B, Enter: START, NumpadEnter: START, ShiftLeft: SELECT, ShiftRight: SELECT, Space: FAST },
};
/** For layouts that put these letters elsewhere. @type {Record<string, number>} */
const KEY_LETTERS = { z: A, x: B };
/** In the order of the standard gamepad's buttons. */
const PAD_BUTTONS = [A, B, B, A, 0, FAST, 0, FAST, SELECT, START, 0, 0, UP, DOWN, LEFT, RIGHT];
/** @type {Record<string, number>} */
const TOUCH_BUTTONS = { a: A, b: B, select: SELECT, start: START };
const STICK_THRESHOLD = 0.5;
const CROSS_DEAD_ZONE = 0.1;
// A game may look at the buttons only every other frame, so the briefest tap lasts this long.
const TAP_FRAMES = 2;

/**
 * @param {number} x
 * @param {number} y
 * @param {number} threshold
 */
function directions(x, y, threshold) {
  return (x > threshold ? RIGHT : x < -threshold ? LEFT : 0) | (y > threshold ? DOWN : y < -threshold ? UP : 0);
}

function gamepadButtons() {
  let held = 0;
  for (const pad of connectedGamepads()) {
    if (!pad) continue;
    pad.buttons.forEach((button, index) => (held |= button.pressed ? PAD_BUTTONS[index] : 0));
    held |= directions(pad.axes[0], pad.axes[1], STICK_THRESHOLD);
  }
  return held;
}

function connectedGamepads() {
  try {
    return navigator.getGamepads();
  } catch {
    return []; // A site that embeds the page may forbid them.
  }
}

/**
 * The button under a finger. On the cross, diagonals are narrow, because most games walk in four directions.
 * @param {PointerEvent} event
 */
function touchedButtons({ clientX, clientY }) {
  const key = document.elementFromPoint(clientX, clientY)?.closest("[data-touch]");
  if (!(key instanceof HTMLElement)) return undefined;
  if (key.dataset.touch !== "cross") return TOUCH_BUTTONS[key.dataset.touch ?? ""];
  const box = key.getBoundingClientRect();
  const x = (clientX - box.left) / box.width - 0.5;
  const y = (clientY - box.top) / box.height - 0.5;
  return directions(x, y, Math.max(CROSS_DEAD_ZONE, 0.7 * Math.max(Math.abs(x), Math.abs(y))));
}

/**
 * Whether the key is meant for the browser, or for one of the page's own controls.
 * @param {KeyboardEvent} event
 */
export function isForThePage(event) {
  // A dialog's button keeps the focus for a moment after the dialog has closed.
  const onButton = event.target instanceof HTMLButtonElement && !event.target.closest("dialog");
  const activates = onButton && (event.key === "Enter" || event.key === " ");
  return activates || event.ctrlKey || event.metaKey || event.altKey || isDialogOpen();
}

export class Controls {
  /** What each key and each finger holds. @type {Map<string | number, number>} */
  holders = new Map();
  /** Buttons that went down in each of the last few frames, newest first. */
  taps = Array(TAP_FRAMES).fill(0);

  /** @param {HTMLElement} touchPad */
  constructor(touchPad) {
    this.touchPad = touchPad;
    addEventListener("keydown", (event) => this.keyDown(event));
    addEventListener("keyup", (event) => this.hold(event.code, 0));
    addEventListener("blur", () => [...this.holders.keys()].forEach((holder) => this.hold(holder, 0)));
    touchPad.addEventListener("pointerdown", (event) => this.hold(event.pointerId, touchedButtons(event) ?? 0));
    touchPad.addEventListener("pointermove", (event) => {
      // A thumb that slips off a button keeps holding it.
      if (event.buttons) this.hold(event.pointerId, touchedButtons(event) ?? this.holders.get(event.pointerId) ?? 0);
    });
    addEventListener("pointerup", (event) => this.hold(event.pointerId, 0));
    addEventListener("pointercancel", (event) => this.hold(event.pointerId, 0));
    touchPad.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** @param {KeyboardEvent} event */
  keyDown(event) {
    const buttons = KEY_PLACES[event.code] ?? KEY_LETTERS[event.key.toLowerCase()];
    if (!buttons || isForThePage(event)) return;
    event.preventDefault();
    this.hold(event.code, buttons);
  }

  /**
   * @param {string | number} holder
   * @param {number} buttons
   */
  hold(holder, buttons) {
    this.taps[0] |= buttons & ~(this.holders.get(holder) ?? 0);
    if (buttons) this.holders.set(holder, buttons);
    else this.holders.delete(holder);
    const names = Object.entries({ ...TOUCH_BUTTONS, right: RIGHT, left: LEFT, up: UP, down: DOWN });
    this.touchPad.dataset.held = names.flatMap(([name, bit]) => (this.held & bit ? [name] : [])).join(" ");
  }

  get held() {
    return [...this.holders.values()].reduce((all, buttons) => all | buttons, 0);
  }

  get wantsFast() {
    return Boolean((this.held | gamepadButtons()) & FAST);
  }

  /** The buttons for the next frame. A real cross cannot press two opposite ways. */
  take() {
    const buttons = this.taps.reduce((all, tapped) => all | tapped, this.held | gamepadButtons()) & ~FAST;
    this.taps = [0, ...this.taps.slice(0, -1)];
    return OPPOSITES.reduce((kept, pair) => ((kept & pair) === pair ? kept & ~pair : kept), buttons);
  }
}
