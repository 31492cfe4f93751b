// The worker that runs the program on the machine's own files.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { isatty } from "node:tty";
import { fileURLToPath } from "node:url";
import { parentPort, workerData } from "node:worker_threads";
import { toHostPath, toProgramPath, toProgramWord } from "./paths.mjs";

const WAITING = -1;
const EAGAIN = 6; // As Emscripten numbers it.
const PATH_FUNCTIONS = ["chmod", "lookupPath", "lstat", "mkdir", "open", "readdir", "readlink", "rmdir", "stat", "unlink"];
/** @type {{words: string[], answer: Int32Array}} */
const { words, answer } = workerData;

/** @param {string} name @param {Uint8Array} bytes */
function request(name, bytes) {
  Atomics.store(answer, 0, WAITING);
  parentPort?.postMessage({ name, bytes });
  Atomics.wait(answer, 0, WAITING);
  return Atomics.load(answer, 0);
}

/** Mends Emscripten's file system where it differs from the system's. @param {Record<string, any>} FS */
function adaptFiles(FS) {
  const raw = { ...FS };
  for (const name of PATH_FUNCTIONS) {
    FS[name] = (/** @type {string} */ path, /** @type {unknown[]} */ ...rest) => raw[name](toHostPath(path), ...rest);
  }
  FS.rename = (/** @type {string} */ from, /** @type {string} */ to) => raw.rename(toHostPath(from), toHostPath(to));
  FS.readlink = (/** @type {string} */ path) => toProgramPath(raw.readlink(toHostPath(path)));
  FS.cwd = () => toProgramPath(process.cwd());
  FS.open = (/** @type {string} */ path, /** @type {unknown[]} */ ...rest) => {
    const stream = raw.open(toHostPath(path), ...rest);
    const status = FS.stat(path);
    return Object.assign(stream, { seekable: status.isFile() || status.isDirectory() });
  };
  FS.write = (/** @type {unknown[]} */ ...parameters) => {
    for (;;) {
      try {
        return raw.write(...parameters);
      } catch (error) {
        if (/** @type {{errno: number}} */ (error).errno !== EAGAIN) throw error;
        Atomics.wait(answer, 0, answer[0], 1);
      }
    }
  };
  for (const descriptor of [0, 1, 2]) FS.streams[descriptor].tty = isatty(descriptor);
}

const downloads = join(homedir(), "Downloads");
const program = await createRequire(import.meta.url)("./program.js")({
  wasmBinary: readFileSync(new URL("program.wasm", import.meta.url)),
  thisProgram: "cartwright",
  request,
  quit: (/** @type {number} */ status) => process.exit(status),
  preRun: (/** @type {{ENV: Record<string, string>}} */ { ENV }) =>
    Object.assign(ENV, process.env, {
      TMPDIR: toProgramPath(tmpdir()),
      CARTWRIGHT_DOWNLOADS: toProgramPath(existsSync(downloads) ? downloads : tmpdir()),
      CARTWRIGHT_STUDIO: toProgramPath(fileURLToPath(new URL("studio.html", import.meta.url))),
    }),
});
adaptFiles(program.FS);
program.callMain(words.map((word) => toProgramWord(word)));
