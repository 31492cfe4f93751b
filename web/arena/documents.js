// Rulesets and lessons, in and out: files, and the address's fragment.
import { randomSeed } from "./core.js";
import { byId, notify } from "./dom.js";

/** @import { Core } from "./core.js" */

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
 * @param {Core} core
 * @param {File} file
 * @param {() => void} skipReplay
 */
async function openFile(core, file, skipReplay) {
  const { mostLogBytes, mostRuleBytes } = core.constants;
  const isLesson = (await file.slice(0, 4096).text()).trimStart().startsWith("{");
  const limit = isLesson ? mostLogBytes : mostRuleBytes;
  if (file.size > limit) {
    notify(`${file.name}: ${isLesson ? "a lesson log" : "rule text"} is limited to ${limit / 2 ** 20} MiB`);
    return;
  }
  const text = await file.text();
  const fault = isLesson ? core.openLesson(text) : !core.openRules(text, randomSeed()) && core.world().message;
  notify(fault ? `${file.name}: ${fault}` : `Opened ${file.name}.`);
  if (isLesson && !fault) skipReplay();
}

/** @param {Core} core */
async function share(core) {
  const address = new URL(location.href);
  address.hash = new URLSearchParams({ rules: core.ruleText() }).toString();
  history.replaceState(null, "", address);
  try {
    await navigator.clipboard.writeText(address.href);
    notify("A link to these rules is copied, and is in the address bar.");
  } catch {
    notify("The address bar now holds a link to these rules.");
  }
}

/**
 * Starts what the fragment asks for: `rules`, or a `level`, and a `seed`.
 * @param {Core} core
 * @param {string} builtIn The rules to start with otherwise.
 */
export function openFragment(core, builtIn) {
  const asked = new URLSearchParams(location.hash.slice(1));
  const seed = Number(asked.get("seed") ?? randomSeed()) & 0xffff;
  const level = Number(asked.get("level")) & 0xff;
  core.call.open_level(seed, level);
  if (!level && !core.openRules(asked.get("rules") ?? builtIn, seed)) {
    notify(`The rules in this link could not be read. ${core.world().message}`);
  }
}

/**
 * @param {Core} core
 * @param {() => void} skipReplay
 */
export function listenForDocuments(core, skipReplay) {
  const picker = /** @type {HTMLInputElement} */ (byId("picker"));
  picker.addEventListener("change", () => {
    if (picker.files?.length) openFile(core, picker.files[0], skipReplay);
    picker.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFile(core, event.dataTransfer.files[0], skipReplay);
  });
  addEventListener("hashchange", () => openFragment(core, ""));
  byId("open").addEventListener("click", () => picker.click());
  byId("save-rules").addEventListener("click", () => download("arena.rules", core.ruleText()));
  byId("save-lesson").addEventListener("click", () => download("lesson.jsonl", core.lessonText()));
  byId("replay").addEventListener("click", () => core.call.replay());
  byId("share").addEventListener("click", () => share(core));
  // The studio shows this page in a frame, where it has no address to share, and asks for its rules.
  if (location.protocol === "about:") byId("share").remove();
  addEventListener("cartwright-rules", (event) => (/** @type {CustomEvent} */ (event).detail.rules = core.ruleText()));
}
