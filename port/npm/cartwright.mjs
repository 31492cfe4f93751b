#!/usr/bin/env node
// The cartwright command. The program runs in a worker, so that this thread is free to hear Ctrl-C and to feed
// ffmpeg. The worker posts a request and sleeps until `answer` is set.
import { Worker } from "node:worker_threads";
import { createHost } from "./host.mjs";

const CRASHED = 70;
const host = createHost();
const answer = new Int32Array(new SharedArrayBuffer(4));
const worker = new Worker(new URL("run.mjs", import.meta.url), {
  workerData: { words: process.argv.slice(2), answer },
  resourceLimits: { stackSizeMb: 16 },
  // Node would make the standard streams non-blocking in order to pass on the worker's.
  stdout: true,
  stderr: true,
  trackUnmanagedFds: false,
});

worker.on("message", async (/** @type {{name: keyof typeof host, bytes: Uint8Array}} */ { name, bytes }) => {
  Atomics.store(answer, 0, Number(await host[name](Buffer.from(bytes))));
  Atomics.notify(answer, 0);
});
worker.on("error", (error) => {
  console.error(`cartwright: ${error.stack ?? error}`);
  process.exit(CRASHED);
});
worker.on("exit", (status) => process.exit(status));
