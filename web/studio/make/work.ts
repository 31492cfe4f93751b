// The game that is being made: its versions, its proof, and what is selected in it.
import { batch, signal } from "@preact/signals";
import { strToU8, zipSync } from "fflate";
import { download, fileName, forgetFailure, notice, play, randomSeed, tab, tellFailure, withProgress } from "../activity";
import { fromChooser, read } from "../check/gather";
import { type Answer, Cancelled, Library, Refusal } from "../library";
import { ARCHIVE, type Download, type Edit, type Files, type Proof, type Remark, type Version } from "../messages";
import { isPackStored, keepPacks, packFiles } from "../packs";
import { fromLink, LARGEST_BLUEPRINT, PREFIX, readStored, store, type Stored, toLink } from "./storage";

export type Work = { id: string; versions: Version[]; at: number; shown: Answer<"make">; isStored: boolean; isMapNew: boolean };

/** The proof has a worker of its own, so that it never delays a change. */
export const maker = new Library();
const prover = new Library();

export const work = signal<Work | undefined>(undefined);
export const proof = signal<Proof | "running" | "stopped">("running");
/** Why the last change was not made. */
export const refusal = signal<Remark | undefined>(undefined);
/** What the last change did besides what was asked. */
export const notes = signal<Remark[]>([]);
/** The rules of a trial, while it waits for a game to be chosen. */
export const waitingTrial = signal<string | undefined>(undefined);
export const selected = signal<string | undefined>(undefined);
/** While this is set, choosing a room on the map completes a change. */
export const picking = signal<{ prompt: string; use(room: string): unknown } | undefined>(undefined);
/** Counts the times that the map has been made anew. */
export const mapNumber = signal(0);

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
const replacesMap = (edit: Edit) => edit.action === "settings" || (edit.action === "reroll" && edit.id === "map");
/** A new map keeps what these have done. */
const outlastsMap = (edit: Edit) => ["title", "lead-name", "look", "picture", "difficulty"].includes(edit.action);
const versionOf = ({ blueprint, pending }: Version): Version => ({ blueprint, pending });
const isSame = (one: Version | undefined, other: Version) => one?.blueprint === other.blueprint && JSON.stringify(one.pending) === JSON.stringify(other.pending);

let queue: Promise<unknown> = Promise.resolve();

/** Each step starts from the result of the one before, such as a name that is committed by a click on Play. */
function inTurn<Result>(label: string, step: () => Promise<Result>, library = maker) {
  const done = queue.then(() => withProgress(label, library, step));
  queue = done;
  return done;
}

export async function prove() {
  const shown = work.value?.shown;
  prover.cancel();
  proof.value = "running";
  if (!shown || shown.fault) return;
  try {
    const result = await prover.ask("prove", { blueprint: shown.blueprint });
    if (work.value?.shown === shown) proof.value = result;
  } catch (error) {
    if (!(error instanceof Cancelled)) proof.value = "stopped";
    tellFailure(error);
  }
}

export function stopProof() {
  prover.cancel();
  proof.value = "stopped";
}

function setAddress(fragment: string) {
  // A page in a frame may have no address of its own.
  if (location.protocol !== "about:") history.replaceState(null, "", `#${fragment}`);
}

function show(id: string, versions: Version[], at: number, shown: Answer<"make">, isMapNew = false) {
  const { blueprint, game } = shown;
  // Writing what is there already would wake the other tabs for nothing.
  const isStored = isSame(readStored(id), shown) || store({ id, ...versionOf(shown), title: game.title, time: Date.now(), isMapNew });
  setAddress(isStored ? `game=${id}` : `blueprint=${toLink(blueprint)}`);
  document.title = `${game.title} – Cartwright Studio`;
  const has = (room: { id: string }) => game.rooms.some(({ id }) => id === room.id);
  const kept = work.value?.id === id ? work.value.shown.game.rooms.filter(has).length : -Infinity;
  batch(() => {
    if (Math.abs(game.rooms.length - kept) > 2 || Math.abs((work.value?.shown.game.rooms.length ?? 0) - kept) > 2) mapNumber.value++;
    work.value = { id, versions, at, shown, isMapNew, isStored: isStored && (game.settings.pack ?? []).every(isPackStored) };
    refusal.value = picking.value = undefined;
    notes.value = [];
    if (shown.added || kept < 0 || !has({ id: selected.value ?? "" })) selected.value = shown.added;
  });
  prove();
}

function showNext({ id, versions, at }: Work, shown: Answer<"make">, isMapNew = false) {
  const next = isSame(versions[at], shown) ? versions : [...versions.slice(0, at + 1), versionOf(shown)];
  show(id, next, next === versions ? at : at + 1, shown, isMapNew);
}

/** Lets the user choose the room of the trial that is waiting. */
function placeTrial() {
  const rules = waitingTrial.value;
  if (!rules || !work.value) return;
  waitingTrial.value = undefined;
  picking.value = { prompt: "Choose a room with a key. Your trial will take the place of what guards it.", use: (room) => change({ action: "trial", rules, room }) };
}

/** Rules that make no trial are refused at once. Then the user chooses the game, if none is open, and the room. */
export async function addTrial(rules: string) {
  if (!(await inTurn("Trying the rules", () => maker.ask("try-trial", { rules })))) return;
  waitingTrial.value = rules;
  tab.value = "Make";
  placeTrial();
}

/** Gives whether it opened. Changes that have broken a stored game's map can still be undone. */
export function open(blueprint: string, { id, pending = [], isMapNew }: Partial<Stored> = {}) {
  return inTurn("Making the game", async () => {
    const shown = await maker.ask("make", { blueprint, pending });
    const earlier = shown.pending.map((_, count) => ({ blueprint: shown.blueprint, pending: shown.pending.slice(0, count) }));
    show(id ?? newId(), [...earlier, versionOf(shown)], earlier.length, shown, isMapNew);
    if (!id) notes.value = shown.warnings;
    placeTrial();
    return true;
  });
}

export async function openWithPacks({ blueprint, files }: { blueprint: string; files: Files }) {
  await keepPacks(files);
  return open(blueprint);
}

/** A blueprint, or a zip of one with its packs, or of a pack alone. */
export async function openFile(file: File) {
  if (/\.zip$/i.test(file.name)) {
    const found = await inTurn("Opening", async () => maker.ask("open-zip", { seed: randomSeed() }, { files: await read(fromChooser([file])) }));
    return found && openWithPacks(found);
  }
  if (file.size > LARGEST_BLUEPRINT) return tellFailure(`${file.name} is too large to be a blueprint.`);
  const text = await file.text();
  if (/\.(gbc?|gbsproj)$/i.test(file.name)) return tellFailure(`${file.name} is a ROM or a project, which opens in the Check tab. To change a game here, open its blueprint.`);
  if (/^\s*</.test(text)) return tellFailure(`${file.name} is a web page, which plays by itself but cannot be changed. Open the game's blueprint: Download makes that.`);
  if (!/^\s*[{/]/.test(text)) return tellFailure(`${file.name} is not a blueprint. Download makes one of any game.`);
  return open(text);
}

export function close() {
  prover.cancel();
  forgetFailure();
  work.value = undefined;
  document.title = "Cartwright Studio";
  setAddress("");
}

/** Undo does not outlast the page, so a map that the user has worked on becomes a game of its own. */
function keepCopy({ shown }: Work) {
  if (store({ id: newId(), ...versionOf(shown), title: `${shown.game.title} (earlier map)`, time: Date.now() }))
    notice.value = { text: "This is a new map. The one that you changed is kept under Your games.", button: { label: "Undo", action: () => step(-1) } };
}

/** Gives whether the change was made. */
export function change(edit: Edit, files: Files = {}) {
  return inTurn("Changing the game", async () => {
    const before = work.value;
    if (!before) return false;
    try {
      const shown = await maker.ask("make", { ...versionOf(before.shown), edit }, { files });
      if (work.value !== before) return false;
      batch(() => {
        if (replacesMap(edit) && !before.isMapNew) keepCopy(before);
        showNext(before, shown, replacesMap(edit) || (before.isMapNew && outlastsMap(edit)));
        notes.value = shown.warnings;
        if (replacesMap(edit)) mapNumber.value++;
      });
      return true;
    } catch (error) {
      if (!(error instanceof Refusal && error.fault)) throw error;
      if (edit.action === "trial" && edit.room) throw error; // The user is still choosing.
      picking.value = undefined;
      refusal.value = error.fault;
      return false;
    }
  });
}

/** Undoes with -1, and redoes with 1. */
export function step(direction: -1 | 1) {
  return inTurn(direction < 0 ? "Undoing" : "Redoing", async () => {
    const before = work.value;
    const version = before?.versions[before.at + direction];
    const shown = version && (await maker.ask("make", version));
    if (shown && work.value === before) show(before.id, before.versions, before.at + direction, shown);
  });
}

/** Playing from a room follows the proof's solution there. */
export function playFrom(room?: string) {
  const library = room ? prover : maker;
  const start = async () => {
    if (!work.value || work.value.shown.fault) return;
    const { blueprint, game } = work.value.shown;
    try {
      play(game.title, (await library.ask("play", { blueprint, room })).files);
    } catch (error) {
      if (room && proof.value === "running") proof.value = "stopped";
      throw error;
    }
  };
  return inTurn("Getting the game ready", start, library);
}

/** A blueprint that has packs goes in a zip with them. */
async function saveBlueprint(name: string, blueprint: string, packs: string[] = []) {
  if (!packs.length) return download(`${name}.json`, blueprint);
  const files = Object.assign({ "blueprint.json": strToU8(blueprint) }, ...(await Promise.all(packs.map(packFiles))));
  download(`${name}.zip`, zipSync({ [name]: files }, { level: 1 }) as Uint8Array<ArrayBuffer>);
}

export function save(kind: Download | "blueprint") {
  return inTurn("Making the file", async () => {
    if (!work.value) return;
    const { blueprint, game } = work.value.shown;
    const name = fileName(game.title);
    if (kind === "blueprint") return saveBlueprint(name, blueprint, game.settings.pack);
    const { files } = await maker.ask("download", { blueprint, kind }, kind.startsWith("project") ? { zip: name } : {});
    if (kind === "page") download(`${name}.html`, files["game.html"]);
    else if (kind === "rom") download(`${name}.gb`, files["game.gb"]);
    else download(`${name} for GB Studio ${kind === "project-4" ? "4" : "1.2"}.zip`, files[ARCHIVE]);
  });
}

/** Opens what the address names: a stored `game`, a `blueprint`, perhaps to `play`, or a `seed`. */
export function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const [id, link, seed] = ["game", "blueprint", "seed"].map((name) => asked.get(name));
  const stored = id ? readStored(id) : undefined;
  try {
    if (stored) open(stored.blueprint, stored);
    else if (link) open(fromLink(link), { id: newId() }).then((isOpen) => void (isOpen && asked.has("play") && playFrom()));
    else if (seed) open(JSON.stringify({ seed, settings: { size: asked.get("size") ?? "medium" } }), { isMapNew: true });
    else if (id) tellFailure("That game is not kept in this browser. To pass a game on, use its Share button.");
  } catch (error) {
    tellFailure(error);
  }
}

addEventListener("hashchange", followAddress);

// A change in another tab becomes the next version here, so that Undo still has this tab's own.
addEventListener("storage", ({ key }) =>
  inTurn("Following another tab", async () => {
    const before = work.value;
    const stored = before && key === PREFIX + before.id && readStored(before.id);
    if (!stored || isSame(stored, before.shown)) return;
    const shown = await maker.ask("make", versionOf(stored));
    // If it has changed again meanwhile, showing this version would store it over the newer one.
    if (work.value !== before || !isSame(readStored(before.id), stored)) return;
    showNext(before, shown);
    notice.value = { text: "This game was changed in another tab, and now shows that change." };
  }),
);
