// Reading what was dropped or chosen: a folder, a zip or a ROM.
import type { Files } from "../messages";
import { FOLDER, isClutter, MOST_FILES, MOST_MEBIBYTES, ZIP } from "./unzip";

export type Chosen = [path: string, file: File][];

async function walk(entry: FileSystemEntry, found: Chosen) {
  if (isClutter(`${entry.fullPath}/`) || found.length > MOST_FILES) return;
  if (entry.isFile) {
    found.push([entry.fullPath.slice(1), await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))]);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let some = await next(); some.length; some = await next()) for (const child of some) await walk(child, found);
}

export const fromChooser = (files: File[]): Chosen => files.map((file) => [file.webkitRelativePath || file.name, file]);

export async function fromDrop(dropped: DataTransfer) {
  const entries = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return fromChooser([...dropped.files]);
  const found: Chosen = [];
  for (const entry of entries) await walk(entry, found);
  return found;
}

export async function read(all: Chosen) {
  const chosen = all.filter(([path]) => !isClutter(path));
  if (chosen.length > MOST_FILES) throw new Error(`That is more than the limit of ${MOST_FILES} files.`);
  if (chosen.reduce((sum, [, file]) => sum + file.size, 0) > MOST_MEBIBYTES * 2 ** 20) throw new Error(`That is more than the limit of ${MOST_MEBIBYTES} MiB.`);
  const isZip = chosen.length === 1 && /\.zip$/i.test(chosen[0][0]);
  const files: Files = {};
  for (const [path, file] of chosen) files[isZip ? ZIP : FOLDER + path] = new Uint8Array(await file.arrayBuffer());
  return files;
}
