// Rulesets and lessons, in and out of the page.
import { byId, notify } from "./dom.js";

/** @import { Address } from "./address.js" */
/** @import { Lessons } from "./lessons.js" */

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/**
 * @param {Lessons} lessons
 * @param {File} file
 * @param {() => void} skipReplay
 */
async function openFile(lessons, file, skipReplay) {
  const { mostLogBytes, mostRuleBytes } = lessons.core.constants;
  const isLesson = (await file.slice(0, 4096).text()).trimStart().startsWith("{");
  const limit = isLesson ? mostLogBytes : mostRuleBytes;
  if (file.size > limit) {
    notify(`${file.name}: ${isLesson ? "a lesson log" : "rule text"} is limited to ${limit / 2 ** 20} MiB`);
    return;
  }
  const text = await file.text();
  const fault = isLesson ? lessons.openLog(text) : lessons.openRules(text);
  notify(fault ? `${file.name}: ${fault}` : `Opened ${file.name}.`);
  if (isLesson && !fault) skipReplay();
}

/**
 * @param {Lessons} lessons
 * @param {Address} address
 * @param {() => void} skipReplay
 */
export function listenForDocuments(lessons, address, skipReplay) {
  const { core } = lessons;
  const ifAnyRules = (/** @type {() => void} */ use) => () => (core.ruleText() ? use() : notify("There are no rules in force yet."));
  const picker = /** @type {HTMLInputElement} */ (byId("picker"));
  picker.addEventListener("change", () => {
    if (picker.files?.length) openFile(lessons, picker.files[0], skipReplay);
    picker.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFile(lessons, event.dataTransfer.files[0], skipReplay);
  });
  byId("open").addEventListener("click", () => picker.click());
  byId("save-rules").addEventListener("click", ifAnyRules(() => download("arena.rules", core.ruleText())));
  byId("save-lesson").addEventListener("click", () => download("lesson.jsonl", core.lessonText()));
  byId("replay").addEventListener("click", () => core.call.replay());
  byId("share").addEventListener("click", ifAnyRules(() => address.share()));
  // The studio shows this page in a frame, where it has no address to share, and asks for its rules.
  if (location.protocol === "about:") byId("share").remove();
  addEventListener("cartwright-rules", (event) => (/** @type {CustomEvent} */ (event).detail.rules = core.ruleText()));
}
