// What the whole page shares: the tab, the work in progress, a notice, and the game that is being played.
import { effect, signal } from "@preact/signals";
import { Cancelled, type Library } from "./library";
import type { Files } from "./messages";

export type Tab = "Make" | "Check" | "Teach";
export type Notice = { text: string; urgent?: boolean; button?: { label: string; action(): void } };
type Job = { label: string; cancel(): void };

export const tab = signal<Tab>("Make");
export const jobs = signal<Job[]>([]);
export const notice = signal<Notice | undefined>(undefined);
export const playing = signal<{ title: string; page: string; inputs?: File } | undefined>(undefined);

/** A failure is about what the user was doing, so it goes when they do something else. */
export function forgetFailure() {
  if (notice.peek()?.urgent) notice.value = undefined;
}
effect(() => void (tab.value && forgetFailure()));

export const textOf = (bytes: Uint8Array) => new TextDecoder().decode(bytes);
export const capitalise = (text: string) => text.charAt(0).toUpperCase() + text.slice(1).replaceAll("_", " ");
export const randomSeed = () => 1 + Math.floor(Math.random() * 999999);

export function tellFailure(error: unknown) {
  if (error instanceof Cancelled) return;
  const text = error instanceof Error ? error.message : String(error);
  notice.value = { text: text.charAt(0).toUpperCase() + text.slice(1), urgent: true };
}

/** Shows progress, with a way to cancel. Gives undefined if the work was cancelled, or failed, which is then told. */
export async function withProgress<Result>(label: string, library: Library, work: () => Promise<Result>) {
  const job = { label, cancel: () => library.cancel() };
  forgetFailure();
  jobs.value = [...jobs.value, job];
  try {
    return await work();
  } catch (error) {
    tellFailure(error);
    return undefined;
  } finally {
    jobs.value = jobs.value.filter((other) => other !== job);
  }
}

export function play(title: string, files: Files, inputs?: File) {
  playing.value = { title, page: textOf(files["game.html"]), inputs };
}

export const fileName = (title: string) => title.replace(/[^\p{L}\p{N}]+/gu, " ").trim().slice(0, 60) || "Game";

export function download(name: string, contents: BlobPart) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
