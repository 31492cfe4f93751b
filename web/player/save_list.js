// The menu's list of earlier saves.
import { element } from "./dom.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A save of another build has no `key`, as it is not this page's to delete. */
/** @typedef {{save: string, detail: string, key?: string}} ListedSave */

/**
 * Every save that the player can go back to, newest first.
 * @param {import("./saves.js").Saves} saves
 * @returns {ListedSave[]}
 */
export function listSaves(saves) {
  const own = saves.store.earlier().map(({ save, reason, time, key }) => {
    return { save, key, detail: Number.isFinite(time) ? `${reason}, ${WHEN.format(time)}` : reason };
  });
  const { present, earlier } = saves.ofOtherBuilds();
  const others = [
    ...present.map((save) => ({ save, detail: "The save of another build of this game" })),
    ...earlier.map((save) => ({ save, detail: "An earlier save of another build of this game" })),
  ];
  const shown = new Set([saves.newest]);
  return [...own, ...others].filter(({ save }) => !shown.has(save) && shown.add(save));
}

/**
 * @param {import("./saves.js").Saves} saves
 * @param {Record<"use" | "export" | "delete", ((entry: ListedSave) => unknown) | undefined>} actions
 */
export function showSaveList(saves, actions) {
  const template = /** @type {HTMLTemplateElement} */ (element("earlier-row"));
  const rows = listSaves(saves).map((entry) => {
    const row = /** @type {DocumentFragment} */ (template.content.cloneNode(true));
    const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (row.querySelector(selector));
    const { problem, scene } = saves.examine(entry.save);
    part("strong").textContent = problem ? "A damaged save" : scene || "A save";
    part("small").textContent = entry.detail;
    for (const [name, action] of Object.entries(actions)) {
      const button = part(`[data-action=${name}]`);
      button.toggleAttribute("disabled", !action || (name === "use" && Boolean(problem)));
      button.hidden = name === "delete" && !entry.key;
      button.onclick = () => action?.(entry);
    }
    return row;
  });
  element("earlier").hidden = !rows.length;
  element("earlier-title").textContent = `Earlier saves (${rows.length})`;
  element("earlier-list").replaceChildren(...rows);
}
