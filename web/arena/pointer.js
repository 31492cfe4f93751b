// Fingers and the mouse: the driving pad, taps beside a driving thumb, and double clicks.
import { byId } from "./dom.js";

/** @param {Element | null} element */
const buttonsOf = (element) => Number(element?.getAttribute("data-holds"));

/**
 * A pointer that went down on the pad holds whichever key it is over, so it can slide between them.
 * @param {(buttons: number) => void} hold
 */
export function listenToPad(hold) {
  /** @type {Map<number, number>} */
  const pointers = new Map();
  const report = () => hold([...pointers.values()].reduce((all, buttons) => all | buttons, 0));
  const follow = (/** @type {PointerEvent} */ event) => {
    pointers.set(event.pointerId, buttonsOf(document.elementFromPoint(event.clientX, event.clientY)));
    report();
  };
  const release = (/** @type {PointerEvent} */ event) => pointers.delete(event.pointerId) && report();
  byId("pad").addEventListener("pointerdown", follow);
  byId("pad").addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("pointermove", (event) => pointers.has(event.pointerId) && follow(event));
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
}

/** @param {number} buttons */
export function showHeldKeys(buttons) {
  for (const cap of byId("pad").children) cap.classList.toggle("held", (buttons & buttonsOf(cap)) === buttonsOf(cap));
}

export function listenToTaps() {
  // A browser makes no click of a tap while another finger is down.
  let isShared = false;
  addEventListener("touchstart", (event) => (isShared = event.touches.length > 1));
  addEventListener("touchend", (event) => {
    for (const { target, clientX, clientY } of isShared ? event.changedTouches : []) {
      const button = /** @type {Element} */ (target).closest("button");
      if (!button?.contains(document.elementFromPoint(clientX, clientY))) continue;
      if (event.cancelable) event.preventDefault();
      button.click();
    }
  });

  // The first click of two may put another button under the second. Only commands and Undo are meant to repeat.
  const ignoreRepeat = (/** @type {MouseEvent} */ event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (event.detail < 2 || !button || button.matches("#matrix *, #undo")) return;
    event.preventDefault();
    event.stopPropagation();
    button.blur();
  };
  addEventListener("click", ignoreRepeat, { capture: true });
}
