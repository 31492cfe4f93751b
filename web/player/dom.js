// Small things that the page does to its document.

const NOTICE_MILLISECONDS = 8000;

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  element(id).onclick = (event) => {
    // After a mouse click, Enter and Space must go back to the game.
    if (event.detail) element(id).blur();
    action();
  };
}

/**
 * A line over the screen, with at most one button.
 * @param {"status" | "notice"} id
 * @param {string} text empty to hide it
 * @param {{label: string, action: () => unknown}} [button]
 */
export function showBanner(id, text, button) {
  element(id).hidden = !text;
  element(`${id}-text`).textContent = text;
  element(`${id}-button`).hidden = !button;
  element(`${id}-button`).textContent = button?.label ?? "";
  onClick(`${id}-button`, () => {
    element(id).hidden = true;
    button?.action();
  });
}

let noticeTimer = 0;

/**
 * A banner that goes by itself.
 * @param {string} text
 * @param {{label: string, action: () => unknown}} [button]
 */
export function notify(text, button) {
  showBanner("notice", text, button);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => showBanner("notice", ""), NOTICE_MILLISECONDS * (button ? 2 : 1));
}

/**
 * Offers a file named after the game.
 * @param {string} ending
 * @param {BlobPart} contents
 */
export function download(ending, contents) {
  const link = document.createElement("a");
  link.download = (document.title.replace(/[^\p{L}\p{N}]+/gu, " ").trim().slice(0, 60) || "game") + ending;
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.click();
}

/** @param {(file: File) => unknown} use is not called when the player cancels */
export function chooseFile(use) {
  const input = /** @type {HTMLInputElement} */ (element("chooser"));
  input.value = "";
  input.onchange = () => input.files?.length && use(input.files[0]);
  input.click();
}
