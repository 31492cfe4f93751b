// Small things that the page does to its document.

const NOTICE_MILLISECONDS = 8000;
// For this long a question takes no yes, so that the second half of a double tap cannot answer it.
const DOUBLE_TAP_MILLISECONDS = 400;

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

/** @typedef {{label: string, action: () => unknown}} BannerButton */

let noticeTimer = 0;

/**
 * A line beside the screen, with at most one button. The status says what is running, and a notice what has happened.
 * @param {"status" | "notice"} id
 * @param {string} text empty to hide it
 * @param {BannerButton} [button]
 */
export function showBanner(id, text, button) {
  if (id === "notice") clearTimeout(noticeTimer);
  element(id).hidden = !text;
  element(`${id}-text`).textContent = text;
  element(`${id}-button`).hidden = !button;
  element(`${id}-button`).textContent = button?.label ?? "";
  onClick(`${id}-button`, () => button?.action());
}

/**
 * A notice that goes by itself.
 * @param {string} text
 * @param {BannerButton} [button]
 */
export function notify(text, button) {
  showBanner("notice", text, button);
  noticeTimer = setTimeout(() => showBanner("notice", ""), NOTICE_MILLISECONDS * (button ? 2 : 1));
}

export const isDialogOpen = () => Boolean(document.querySelector("dialog[open]"));

/**
 * Closing a dialog gives the focus back to what had it. That must not be a button, or Enter would press it again.
 * @param {HTMLDialogElement} dialog
 */
export function openDialog(dialog) {
  if (document.activeElement instanceof HTMLElement && !isDialogOpen()) document.activeElement.blur();
  dialog.showModal();
}

export const closeMenu = () => /** @type {HTMLDialogElement} */ (element("menu")).close();

/**
 * Whether the player agrees.
 * @param {string} question
 * @param {string} consent the label of the button that says yes
 * @returns {Promise<boolean>}
 */
export function ask(question, consent) {
  const dialog = /** @type {HTMLDialogElement} */ (element("question"));
  const button = element("question-yes");
  element("question-text").textContent = question;
  button.textContent = consent;
  button.toggleAttribute("disabled", true);
  const timer = setTimeout(() => button.toggleAttribute("disabled", false), DOUBLE_TAP_MILLISECONDS);
  button.onclick = () => dialog.close("yes");
  element("question-no").onclick = () => dialog.close();
  dialog.returnValue = "";
  openDialog(dialog);
  return new Promise((resolve) => {
    dialog.onclose = () => {
      clearTimeout(timer);
      resolve(dialog.returnValue === "yes");
    };
  });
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
