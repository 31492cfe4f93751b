// The packs that games use, as src/studio/packs.h describes. They are too large for local storage, so they go in IndexedDB.
import { get, set } from "idb-keyval";
import type { Files } from "./messages";

const PREFIX = "cartwright-studio-";
/** Those that the browser refused last only as long as the page. */
const unstored = new Map<string, Files>();

export const isPackStored = (name: string) => !unstored.has(name);

/** Each path begins with its pack's name. */
export async function keepPacks(files: Files) {
  for (const name of new Set(Object.keys(files).map((path) => path.split("/")[0]))) {
    const own = Object.fromEntries(Object.entries(files).filter(([path]) => path.startsWith(`${name}/`)));
    try {
      await set(PREFIX + name, { format: 1, files: own });
    } catch {
      unstored.set(name, own);
    }
  }
}

export async function packFiles(name: string): Promise<Files | undefined> {
  try {
    return unstored.get(name) ?? (await get(PREFIX + name))?.files;
  } catch {
    return undefined;
  }
}
