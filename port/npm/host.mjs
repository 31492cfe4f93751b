// Answers the requests of port/base/system.c and port/cli/system.c.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { posix, resolve } from "node:path";
import { toHostPath } from "./paths.mjs";

/** @type {Record<string, string>} */
const OPENERS = { win32: "explorer", darwin: "open" };

/** @param {import("node:child_process").ChildProcess} child */
const hasStarted = (child) => once(child, "spawn").then(() => true, () => false);

export function createHost() {
  let interrupted = false;
  /** @type {import("node:stream").Writable} */
  let input;
  /** @type {Promise<boolean>} */
  let succeeded;
  return {
    catchInterruption() {
      for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => (interrupted = true));
      return true;
    },
    interrupted: () => interrupted,
    /** @param {Buffer} path */
    open(path) {
      const opener = OPENERS[process.platform] ?? "xdg-open";
      return hasStarted(spawn(opener, [resolve(toHostPath(String(path)))], { stdio: "ignore", detached: true }));
    },
    /** @param {Buffer} order */
    start(order) {
      const { words, folder, output, log } = JSON.parse(String(order));
      const files = [output, log].map((path) => openSync(toHostPath(path), "a"));
      // An argument may name a file in the output's temporary folder.
      const scratch = posix.dirname(output);
      const rest = words.slice(1).map((/** @type {string} */ word) => word.split(scratch).join(toHostPath(scratch)));
      const child = spawn(words[0], rest, { cwd: toHostPath(folder), stdio: ["pipe", ...files] });
      for (const file of files) closeSync(file);
      input = /** @type {import("node:stream").Writable} */ (child.stdin);
      input.on("error", () => {}); // The write that failed is told too.
      succeeded = new Promise((settle) => child.on("close", (status) => settle(status === 0)));
      return hasStarted(child);
    },
    /** @param {Buffer} bytes @returns {Promise<boolean>} */
    write: (bytes) => new Promise((settle) => input.write(bytes, (error) => settle(!error))),
    finish() {
      input.end();
      return succeeded;
    },
  };
}
