// The project or ROM that is being checked, and all that has been found out about it.
import { batch, signal } from "@preact/signals";
import { download, fileName, forgetFailure, play, randomSeed, tab, withProgress } from "../activity";
import { type Answer, Library } from "../library";
import { openWithPacks } from "../make/work";
import { ARCHIVE, type Files, type Requests, type ToWorker } from "../messages";
import { type Chosen, read } from "./gather";

/** A long proof or playtest has a worker of its own, so that the game can be played or exported meanwhile. */
class SubjectLibrary extends Library {
  private opened?: Files;

  async open(files: Files) {
    this.opened = undefined;
    const answer = await this.ask("open", {}, { files });
    this.opened = files;
    return answer;
  }

  async about<Name extends keyof Requests>(name: Name, message: Requests[Name][0], more?: Partial<ToWorker>) {
    if (!this.isRunning || this.opened !== given) await this.open(given);
    return this.ask(name, message, more);
  }
}

const [reader, judge] = [new SubjectLibrary(), new SubjectLibrary()];
let given: Files = {};

export const subject = signal<Answer<"open"> | undefined>(undefined);
export const goal = signal("");
export const report = signal<Answer<"check"> | undefined>(undefined);
export const playtest = signal<Answer<"playtest"> | undefined>(undefined);
export const playtestReport = signal<Answer<"playtest-report"> | undefined>(undefined);
export const playtestStage = signal<"playing" | "reporting" | undefined>(undefined);

const nameOfSubject = () => fileName(subject.value?.title ?? "");

function forgetResults() {
  judge.cancel();
  playtestStage.value = undefined;
  report.value = playtest.value = playtestReport.value = undefined;
}

export function close() {
  forgetFailure();
  forgetResults();
  subject.value = undefined;
}

/** The lint is quick, so its findings are shown while the proof runs. */
export function check(scene: string) {
  forgetResults();
  goal.value = scene;
  return withProgress("Checking the project", judge, async () => {
    if (subject.value?.old) report.value = { ...(await judge.about("check", { goal: scene, prove: false })), summary: "The proof has not finished." };
    report.value = await judge.about("check", { goal: scene, prove: true });
  });
}

export async function open(chosen: Chosen | Promise<Chosen>) {
  const opened = await withProgress("Opening", reader, async () => {
    const files = await read(await chosen);
    const answer = await reader.open(files);
    given = files;
    return answer;
  });
  if (!opened) return;
  batch(() => {
    close();
    subject.value = opened;
    goal.value = "";
  });
  if (opened.format) check(opened.goal ?? "");
}

/** With `inputs`, the player replays them. */
export function watch(inputs?: File) {
  return withProgress("Building the game", reader, async () => play(subject.value?.title ?? "", (await reader.about("play-subject", {})).files, inputs));
}

export async function runPlaytest() {
  playtestStage.value = "playing";
  playtestReport.value = undefined;
  await withProgress("Playtesting", judge, async () => {
    for (let anew = !playtest.value; playtestStage.value === "playing"; anew = false) playtest.value = await judge.about("playtest", { goal: goal.value, anew });
  });
  if (playtestStage.peek() === "reporting")
    playtestReport.value = await withProgress("Looking for dead ends, and writing the report", judge, () => judge.about("playtest-report", {}, { zip: `${nameOfSubject()} playtest` }));
  playtestStage.value = undefined;
}

export function saveAs(request: "export" | "import", what: string) {
  const name = `${nameOfSubject()} ${what}`;
  return withProgress("Making the zip", reader, async () => download(`${name}.zip`, (await reader.about(request, {}, { zip: name })).files[ARCHIVE]));
}

export async function generateFromArt() {
  const found = await withProgress("Making a pack of this art", reader, () => reader.about("game-from-art", { seed: randomSeed() }));
  if (found && (await openWithPacks(found))) tab.value = "Make";
}
