// The room lesson that is open: its versions, what has been learned from it, and where it is kept.
import { batch, signal } from "@preact/signals";
import { download, notice, randomSeed, tab, tellFailure, withProgress } from "../activity";
import { type Answer, Library } from "../library";
import { withStorage } from "../make/storage";
import { open as openGame, selected } from "../make/work";
import { ARCHIVE, type Files } from "../messages";
import type { Act, Learned } from "./messages";

type Lesson = { id: string; versions: string[]; at: number; shown: Answer<"teach-room">; learned: Learned & { files: Files }; isStored: boolean };
type Stored = { id: string; lesson: string; name: string; rule: string; time: number };

const PREFIX = "cartwright-studio-room-";
const LARGEST_LESSON = 2 ** 20;

const teacher = new Library();
export const lesson = signal<Lesson | undefined>(undefined);
export const things = signal<Answer<"room-things"> | undefined>(undefined);
/** The thing that is being laid. Without one, the room is being played, and what is done to it teaches. */
export const brush = signal<string | undefined>(undefined);
export const chosenBody = signal<number | undefined>(undefined);
/** The rules that the last demonstration has added or changed. */
export const newRules = signal<string[]>([]);
export const judgement = signal<Answer<"judge-room"> | undefined>(undefined);

function readStored(id: string): Stored | undefined {
  const record = withStorage((storage) => JSON.parse(storage.getItem(PREFIX + id) ?? ""));
  return typeof record?.lesson === "string" ? { id, lesson: record.lesson, name: String(record.name), rule: String(record.rule ?? "No rules yet"), time: Number(record.time) } : undefined;
}

function readAll() {
  const keys = withStorage((storage) => Object.keys(storage))?.filter((key) => key.startsWith(PREFIX)) ?? [];
  return keys.flatMap((key) => readStored(key.slice(PREFIX.length)) ?? []).sort((left, right) => right.time - left.time);
}

/** Newest first. */
export const storedLessons = signal(readAll());

let queue: Promise<unknown> = Promise.resolve();

/** Keys are pressed faster than they are answered, and each starts from the result of the one before. */
function inTurn<Result>(label: string, step: () => Promise<Result>) {
  const done = queue.then(() => withProgress(label, teacher, step));
  queue = done;
  return done;
}

function show(id: string, versions: string[], at: number, shown: Answer<"teach-room">) {
  const learned = shown.learned ? { ...shown.learned, files: shown.files } : lesson.value!.learned;
  const record = JSON.stringify({ format: 1, lesson: shown.lesson, name: learned.name, rule: learned.rules[0]?.text, time: Date.now() });
  // A lesson in which nothing has been done is not worth a place in the list.
  const needsStoring = readStored(id)?.lesson !== shown.lesson && (versions.length > 1 || learned.rules.length > 0);
  const isStored = !needsStoring || Boolean(withStorage((storage) => storage.setItem(PREFIX + id, record) ?? true));
  batch(() => {
    const rulesOf = (from?: Learned) => from?.rules.map(({ text }) => text).join();
    const before = lesson.value?.learned;
    if (rulesOf(learned) !== rulesOf(before) || learned.things !== before?.things) judgement.value = undefined;
    if (id !== lesson.value?.id) brush.value = chosenBody.value = undefined;
    const isNew = (text: string) => !before?.rules.some((rule) => rule.text === text) || newRules.value.includes(text);
    newRules.value = shown.room.isShown ? learned.rules.map(({ text }) => text).filter(isNew) : [];
    if (notice.value?.urgent) notice.value = undefined;
    lesson.value = { id, versions, at, shown, learned, isStored };
    storedLessons.value = readAll();
  });
}

/** An empty text begins a new lesson. */
export function openLesson(text: string, id = crypto.getRandomValues(new Uint32Array(2)).join("-")) {
  return inTurn("Opening the lesson", async () => {
    things.value ??= await teacher.ask("room-things", {});
    const shown = await teacher.ask("teach-room", { lesson: text });
    show(id, [shown.lesson], 0, shown);
    return true;
  });
}

export async function openLatest() {
  const [latest] = storedLessons.value;
  if (!latest || !(await openLesson(latest.lesson, latest.id))) await openLesson("");
}

export async function openLessonFile(file: File) {
  if (file.size > LARGEST_LESSON) return tellFailure(`${file.name} is too large to be a room lesson.`);
  return openLesson(await file.text());
}

export function discard(stored: Stored) {
  withStorage((storage) => storage.removeItem(PREFIX + stored.id));
  storedLessons.value = readAll();
  if (lesson.value?.id === stored.id) openLesson("");
  notice.value = { text: `${stored.name} is deleted.`, button: { label: "Bring it back", action: () => openLesson(stored.lesson, stored.id) } };
}

/** Gives whether it was done. A walk is one version, so that Undo comes sooner to what was taught. */
export function act(order: Act) {
  return inTurn("Learning", async () => {
    const { id, versions, at, shown: before } = lesson.value!;
    const shown = await teacher.ask("teach-room", { lesson: before.lesson, act: order });
    const isWalk = order.action === "press" && before.room.event !== null && !before.room.isShown && at > 0;
    const kept = versions.slice(0, isWalk ? at : at + 1);
    show(id, [...kept, shown.lesson], kept.length, shown);
    return true;
  });
}

/** Undoes with -1, and redoes with 1. */
export function step(direction: -1 | 1) {
  return inTurn(direction < 0 ? "Undoing" : "Redoing", async () => {
    const { id, versions, at } = lesson.value!;
    const text = versions[at + direction];
    if (text) show(id, versions, at + direction, await teacher.ask("teach-room", { lesson: text }));
  });
}

const currentText = () => lesson.value!.shown.lesson;
const askJudge = async () => (judgement.value = await teacher.ask("judge-room", { lesson: currentText() }));

export const judge = () => inTurn("Making and solving rooms", askJudge);
export const saveLesson = () => inTurn("Saving", async () => download(`${lesson.value!.learned.name}.lesson.json`, currentText()));

export function savePack() {
  return inTurn("Making the pack", async () => {
    const { name } = lesson.value!.learned;
    download(`${name}.zip`, (await teacher.ask("room-pack", { lesson: currentText() }, { zip: name })).files[ARCHIVE]);
  });
}

/** Rules that make no puzzles leave the judge's reason on show. */
export async function makeGame() {
  const made = await inTurn("Making puzzles of your rules", async () =>
    (await askJudge()).rooms.length ? teacher.ask("room-game", { lesson: currentText(), seed: randomSeed() }) : undefined,
  );
  if (!made || !(await openGame(made.blueprint))) return;
  tab.value = "Make";
  selected.value = made.rooms[0];
  notice.value = { text: `${made.rooms.length} rooms of this game follow your rules, and the easiest is selected. Play from here, or press Download for the cartridge.` };
}

// A change in another tab becomes the next version here, so that Undo still has this tab's own.
addEventListener("storage", ({ key }) => {
  storedLessons.value = readAll();
  if (key !== PREFIX + lesson.value?.id) return;
  inTurn("Following another tab", async () => {
    const { id, versions, at } = lesson.value!;
    const text = readStored(id)?.lesson;
    if (!text || text === versions[at]) return;
    const shown = await teacher.ask("teach-room", { lesson: text });
    if (readStored(id)?.lesson === text) show(id, [...versions.slice(0, at + 1), text], at + 1, shown);
  });
});
