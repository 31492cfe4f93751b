// Driving keys, and hotkeys: a key presses the button whose data-key names it.

/** @type {Record<string, number>} The buttons of engine/arena/arena.h. */
const DRIVING_KEYS = { KeyD: 1, ArrowRight: 1, KeyA: 2, ArrowLeft: 2, KeyW: 4, ArrowUp: 4, KeyS: 8, ArrowDown: 8 };

/** @param {KeyboardEvent} event */
function isForThePage(event) {
  const target = /** @type {Element} */ (event.target);
  const activates = ["Enter", "Space"].includes(event.code) && target.matches("button, a, select");
  return !(event.ctrlKey || event.metaKey || event.altKey || activates || target.closest("input, dialog"));
}

/** Keys are chosen by place, so on another layout they have other names. Not every browser will tell. */
async function relabelKeys() {
  const { keyboard } = /** @type {{keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */ (navigator);
  const layout = await keyboard?.getLayoutMap().catch(() => undefined);
  for (const cap of document.querySelectorAll("[data-shows]")) {
    const code = cap.getAttribute("data-shows") ?? "";
    if (!code.startsWith("Digit")) cap.textContent = layout?.get(code)?.toUpperCase() ?? cap.textContent;
  }
}

/** @param {(buttons: number) => void} hold */
export function listenToKeys(hold) {
  /** @type {Set<string>} */
  const down = new Set();
  const set = (/** @type {string} */ code, /** @type {boolean} */ isDown) => {
    down[isDown ? "add" : "delete"](code);
    hold([...down].reduce((buttons, key) => buttons | DRIVING_KEYS[key], 0));
  };

  addEventListener("keydown", (event) => {
    if (!isForThePage(event)) return;
    const button = document.querySelector(`[data-key="${event.code.replace(/^Numpad(?=\d)/, "Digit")}"]:not([hidden])`);
    if (event.code in DRIVING_KEYS) set(event.code, true);
    else if (!(button instanceof HTMLElement)) return;
    else if (!event.repeat) button.click();
    event.preventDefault();
    // A menu that was closed with no choice still has the focus, and would take the key too.
    if (event.target instanceof HTMLSelectElement) event.target.blur();
  });
  addEventListener("keyup", (event) => set(event.code, false));
  addEventListener("blur", () => down.forEach((code) => set(code, false)));

  // What the mouse has used gives the keys back, so that the arrows and Enter go on playing.
  addEventListener("click", (event) => event.detail && /** @type {Element} */ (event.target).closest("button")?.blur());
  addEventListener("change", (event) => event.target instanceof HTMLSelectElement && event.target.blur());
  relabelKeys();
}
