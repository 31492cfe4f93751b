// The library in a worker. Cancelling ends the worker, and the next request starts another.
import type { Files, FromWorker, Remark, Requests, ToWorker } from "./messages";
import { packFiles } from "./packs";

export class Cancelled extends Error {}

export class Refusal extends Error {
  constructor(
    message: string,
    readonly fault?: Remark,
  ) {
    super(message);
  }
}

export type Answer<Name extends keyof Requests> = Requests[Name][1] & { files: Files };

/** The text of an element that holds gzip in base64, unpacked. */
export async function embedded(id: string, type: string) {
  const packed = await fetch(`data:;base64,${document.getElementById(id)?.textContent}`);
  return new Response(packed.body?.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": type } });
}

const compiled = WebAssembly.compileStreaming(embedded("library", "application/wasm"));
const source = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

export class Library {
  private worker?: Promise<Worker>;
  private waiting: { resolve(reply: FromWorker): void; reject(error: unknown): void }[] = [];

  /** False when the next request starts a worker, which remembers nothing. */
  get isRunning() {
    return Boolean(this.worker);
  }

  private start() {
    const started = compiled.then((module) => {
      const worker = new Worker(source);
      worker.postMessage(module);
      worker.onerror = (event) => this.end(new Refusal(`This browser cannot run Cartwright. ${event.message ?? ""}`));
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (this.worker !== started) return;
        if (data.crashed) this.end(new Refusal(data.message.error ?? ""));
        else this.waiting.shift()?.resolve(data);
      };
      return worker;
    });
    return started;
  }

  private end(reason: Error) {
    this.worker?.then((worker) => worker.terminate(), () => {});
    this.worker = undefined;
    for (const request of this.waiting.splice(0)) request.reject(reason);
  }

  cancel() {
    if (this.waiting.length) this.end(new Cancelled());
  }

  async ask<Name extends keyof Requests>(name: Name, given: Requests[Name][0], more: Partial<ToWorker> = {}): Promise<Answer<Name>> {
    const { message, files } = await new Promise<FromWorker>((resolve, reject) => {
      this.waiting.push({ resolve, reject });
      this.worker ??= this.start();
      this.worker.then(
        (worker) => worker.postMessage({ files: {}, ...more, message: { ask: name, ...given } }),
        (error) => this.end(new Refusal(`This browser cannot run Cartwright. ${error}`)),
      );
    });
    const pack = message.missingPack && (await packFiles(message.missingPack));
    if (pack) return this.ask("add-pack", {}, { files: pack }).then(() => this.ask(name, given, more));
    if (message.error) throw new Refusal(message.error, message.fault);
    return { ...(message as Requests[Name][1]), files };
  }
}
