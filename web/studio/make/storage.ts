// Where work is kept: the browser's local storage, with a key for each game so that tabs never write the same list,
// and links that hold a whole blueprint.
import { signal } from "@preact/signals";
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import type { Version } from "../messages";

/** `isMapNew` says that the user has not changed the map since it was generated. */
export type Stored = Version & { id: string; title: string; time: number; isMapNew?: boolean };

export const PREFIX = "cartwright-studio-game-";
export const LARGEST_BLUEPRINT = 4 * 2 ** 20;

/** A browser may forbid storage, or have no room left. */
export function withStorage<Result>(use: (storage: Storage) => Result) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function readStored(id: string): Stored | undefined {
  const record = withStorage((storage) => JSON.parse(storage.getItem(PREFIX + id) ?? ""));
  if (typeof record?.blueprint !== "string") return undefined;
  return { id, blueprint: record.blueprint, pending: Array.isArray(record.pending) ? record.pending : [], title: String(record.title), time: Number(record.time), isMapNew: record.isMapNew === true };
}

function readAll() {
  const keys = withStorage((storage) => Object.keys(storage))?.filter((key) => key.startsWith(PREFIX)) ?? [];
  return keys.flatMap((key) => readStored(key.slice(PREFIX.length)) ?? []).sort((left, right) => right.time - left.time);
}

/** Newest first. */
export const storedGames = signal(readAll());
addEventListener("storage", () => (storedGames.value = readAll()));

/** False if the browser refused. */
export function store({ id, ...record }: Stored) {
  const isStored = withStorage((storage) => storage.setItem(PREFIX + id, JSON.stringify({ format: 1, ...record })) ?? true);
  storedGames.value = readAll();
  return Boolean(isStored);
}

export function forget(id: string) {
  withStorage((storage) => storage.removeItem(PREFIX + id));
  storedGames.value = readAll();
}

/** Deflate, in the base64 of URLs. */
export function toLink(blueprint: string) {
  const base64 = btoa(strFromU8(deflateSync(strToU8(blueprint), { level: 9 }), true));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromLink(text: string) {
  try {
    const packed = strToU8(atob(text.replaceAll("-", "+").replaceAll("_", "/")), true);
    return strFromU8(inflateSync(packed, { out: new Uint8Array(LARGEST_BLUEPRINT) }));
  } catch {
    throw new Error("This link is damaged, or was cut short. Ask for it again, or for the game's blueprint as a file.");
  }
}
