// The browser's local storage, as saves use it. A save is the battery RAM in base64, and the empty string is none.
//
// A ROM has one key for its present save, and one more for each earlier save, so that two tabs never write the same
// list. Nothing here throws, although a browser may forbid storage or have no room left.

const PRESENT_PREFIX = "cartwright-save-";
const EARLIER_PREFIX = "cartwright-earlier-";
// Routine copies are made without the player's asking, so they must not fill the storage. No others are ever dropped.
const MOST_ROUTINE_COPIES = 10;

/** @typedef {{save: string, reason: string, time: number, routine: boolean}} EarlierRecord */
/** @typedef {EarlierRecord & {key: string}} EarlierSave */

/**
 * @template T
 * @param {(storage: Storage) => T} use
 * @returns {T | undefined} undefined if that failed
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** @param {string} prefix */
const storedKeys = (prefix) => withStorage((storage) => Object.keys(storage))?.filter((key) => key.startsWith(prefix)) ?? [];

/** @param {string} key */
const readStored = (key) => withStorage((storage) => storage.getItem(key)) ?? undefined;

/**
 * @param {string} key
 * @param {string} value
 */
const writeStored = (key, value) => withStorage((storage) => storage.setItem(key, value) ?? true) ?? false;

/**
 * Newest first.
 * @param {string[]} keys
 * @returns {EarlierSave[]}
 */
function readEarlier(keys) {
  const records = keys.map((key) => ({ ...withStorage((storage) => JSON.parse(storage.getItem(key) ?? "")), key }));
  return records.filter(({ save }) => typeof save === "string").sort((left, right) => right.time - left.time);
}

export class SaveStore {
  /** @param {string} identity of the ROM */
  constructor(identity) {
    this.key = PRESENT_PREFIX + identity;
    this.prefix = `${EARLIER_PREFIX}${identity}-`;
  }

  /** The present save, or undefined if nothing was ever stored or the site's data was cleared. */
  read() {
    return readStored(this.key);
  }

  /**
   * False if the browser refused.
   * @param {string} save
   */
  write(save) {
    return writeStored(this.key, save);
  }

  earlier() {
    return readEarlier(storedKeys(this.prefix));
  }

  /** The saves of every other ROM, of which some may be builds of this game. Present saves come first. */
  ofOtherRoms() {
    const present = storedKeys(PRESENT_PREFIX).flatMap((key) => (key === this.key ? [] : [readStored(key) ?? ""]));
    const earlier = readEarlier(storedKeys(EARLIER_PREFIX).filter((key) => !key.startsWith(this.prefix)));
    return { present, earlier: earlier.map(({ save }) => save) };
  }

  /** A key for an earlier save that no other has. */
  newKey() {
    return this.prefix + crypto.getRandomValues(new Uint32Array(2)).join("-");
  }

  /**
   * Adds a save to the earlier ones, or brings it to their top. False if the browser refused.
   * @param {string} save
   * @param {string} reason
   * @param {{routine?: boolean, key?: string}} options a `key` from newKey() replaces what was kept under it
   */
  keepEarlier(save, reason, { routine = false, key } = {}) {
    const same = key ? undefined : this.earlier().find((entry) => entry.save === save);
    const record = { save, reason, time: Date.now(), routine: routine && (same?.routine ?? true) };
    if (!writeStored(key ?? same?.key ?? this.newKey(), JSON.stringify(record))) return Boolean(same);
    const copies = this.earlier().filter((entry) => entry.routine);
    for (const entry of copies.slice(MOST_ROUTINE_COPIES)) this.deleteEarlier(entry.key);
    return true;
  }

  /** @param {string} key */
  deleteEarlier(key) {
    withStorage((storage) => storage.removeItem(key));
  }
}
