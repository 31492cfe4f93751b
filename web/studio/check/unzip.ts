// Opening a zip that nobody vouches for. src/studio/subject.c then refuses any path that leaves its folder.
import { unzipSync } from "fflate";
import type { Files } from "../messages";

/** A zip that is given under this name stands for the files in it. */
export const ZIP = "given.zip";
/** Where a project's files, or a ROM, go among those of a request. */
export const FOLDER = "subject/";
export const MOST_MEBIBYTES = 256;
export const MOST_FILES = 20000;

export class ZipError extends Error {}

/** What a project's folder may hold that is large, and is no part of the project. */
export const isClutter = (path: string) => /(^|\/)(\.git|node_modules|__MACOSX)\//.test(path);

export function unpack({ [ZIP]: zip, ...files }: Files): Files {
  if (!zip) return files;
  let [bytes, count] = [0, 0];
  // No entry is unpacked beyond the size that it declares, so those sizes can be trusted.
  const filter = ({ name, size, originalSize }: { name: string; size: number; originalSize: number }) => {
    if (/[/\\]$/.test(name) || isClutter(name)) return false;
    bytes += Math.max(size, originalSize);
    if (bytes > MOST_MEBIBYTES * 2 ** 20) throw new ZipError(`This zip unpacks to more than the limit of ${MOST_MEBIBYTES} MiB.`);
    if (++count > MOST_FILES) throw new ZipError(`This zip has more than the limit of ${MOST_FILES} files.`);
    return true;
  };
  try {
    const entries = Object.entries(unzipSync(zip, { filter }));
    return Object.fromEntries(entries.map(([name, contents]) => [FOLDER + name.replaceAll("\\", "/"), contents as Uint8Array<ArrayBuffer>]));
  } catch (error) {
    throw error instanceof ZipError ? error : new ZipError("This zip is damaged, or has a password.");
  }
}
