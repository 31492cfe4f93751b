// What the page asks of the library, and what comes back. src/studio answers.
import type { RoomRequests } from "./teach/messages";

export type Files = Record<string, Uint8Array<ArrayBuffer>>;
export type Point = [x: number, y: number];
/** Raw RGBA, among the answer's files. */
export type Picture = { file: string; width: number; height: number };

export type Lead = "hero" | "mentor" | "villain" | "treasure";
export type Thing = { name: string; look: string; picture: Picture };
export type Line = { id: string; speaker: string | null; text: string; own: boolean };
/** The right answer comes first. */
export type Riddle = { question: string; answers: string[] };
export type Challenge = { id: string; kind: string; level: number; holdsKey: boolean; fixed: boolean; solution: string | null; riddle: Riddle | null };

export type Room = {
  id: string;
  name: string;
  area: string;
  kind: string;
  x: number;
  y: number;
  picture: Picture;
  indoors: boolean;
  locked: boolean;
  challenge: Challenge | null;
  speakers: { id: string; name: string; lines: Line[]; removable: boolean }[];
  /** The mechanics whose tools a player may not have here. */
  missingTools: string[];
};

export type Link = {
  id: string;
  rooms: [string, string];
  points: [Point, Point];
  gate: { key: string; at: Point } | null;
  note: string | null;
  onRoute: boolean;
};

/** `kind` is the id of the first key that opens the same gates. */
export type Key = Thing & { id: string; kind: string; room: string };
export type Settings = { size?: string; difficulty?: string; region?: string[]; mechanic?: string[]; plot?: string; pack?: string[] };

export type Game = {
  title: string;
  plot: string;
  settings: Settings;
  cast: Record<Lead, Thing>;
  start: string;
  goal: string;
  /** In the order in which a player first sees them. */
  rooms: Room[];
  links: Link[];
  keys: Key[];
  /** The ids of the keys that winning takes, in order. */
  quest: string[];
};

export type Choice = { name: string; about?: string };
export type Choices = Record<"plots" | "regions" | "mechanics", Choice[]> & { looks: Record<Lead, { name: string; picture: Picture }[]> };

/** Words about some rooms and links. */
export type Remark = { message: string; rooms: string[]; links: string[] };
/** Why no game can be made of a map: with the rooms that nobody can reach, and where ways have been removed. */
export type Breakage = Remark & { cutOff: string[]; gaps: [Point, Point][] };
export type Verdict = "proved" | "refuted" | "unknown";
export type Proof = Remark & { verdict: Verdict; seconds: number };

export type Edit =
  | { action: "reroll"; id: string }
  | { action: "title"; text: string }
  | { action: "lead-name"; lead: Lead; text: string }
  | { action: "look"; lead: Lead; look: string }
  | { action: "picture"; lead: Lead }
  | { action: "line"; id: string; text: string }
  | { action: "settings"; settings: Settings }
  | { action: "lock"; room: string; locked: boolean }
  | { action: "shuffle" }
  | { action: "room-name"; room: string; text: string }
  | { action: "room-kind" | "challenge"; room: string; kind: string }
  | { action: "level"; room: string; level: number }
  | { action: "add-room" | "remove-room" | "add-person"; room: string }
  | { action: "remove-person"; person: string }
  | { action: "riddle"; challenge: string; question: string; answers: string }
  | { action: "difficulty"; difficulty: string }
  | { action: "add-link"; room: string; to: string }
  | { action: "remove-link"; link: string }
  | { action: "gate"; link: string; key?: string; new_key?: boolean }
  | { action: "move-key"; key: string; room: string }
  | { action: "trial"; rules: string; room?: string };

/** The last blueprint that made a game, and the changes since then, which have left its map broken. */
export type Version = { blueprint: string; pending: Edit[] };

export type Download = "page" | "rom" | "project-1" | "project-4";

export type Scene = { id: string; name: string; picture: Picture; x?: number; y?: number };
export type Subject = { title: string; format: string | null; scenes: Scene[]; links: [Point, Point][]; goal: string | null; old: boolean; playable: boolean };
export type Finding = { severity: string; where: string; message: string; scene: string | null; at: Point | null; inputs: string | null };
export type Playtest = { seconds: number; reached: number; total: number; hasGoal: boolean; won: boolean; faults: number; heat: Scene[] };

/** For each request, what is given and what is answered. */
export type Requests = {
  choices: [{ blueprint: string }, Choices];
  cover: [{ blueprint: string }, { title: string; hero: string; villain: string; look: string }];
  make: [Version & { edit?: Edit }, Version & { game: Game; warnings: Remark[]; added?: string; fault?: Breakage }];
  prove: [{ blueprint: string }, Proof];
  play: [{ blueprint: string; room?: string }, object];
  download: [{ blueprint: string; kind: Download }, object];
  sprite: [object, { picture: Picture }];
  "try-trial": [{ rules: string }, object];
  "add-pack": [object, object];
  "open-zip": [{ seed: number }, { blueprint: string }];
  open: [object, Subject];
  check: [{ goal: string; prove: boolean }, { verdict: Verdict; summary: string; findings: Finding[]; solution: string | null }];
  "play-subject": [object, object];
  playtest: [{ goal: string; anew: boolean }, Playtest];
  "playtest-report": [object, { findings: Finding[] }];
  export: [object, object];
  import: [object, object];
  "game-from-art": [{ seed: number }, { blueprint: string }];
  arena: [object, object];
  cartridge: [{ rules: string }, object];
} & RoomRequests;

/** With `zip`, the worker adds the answer's files as ARCHIVE, inside a folder of that name. */
export type ToWorker = { message: object; files: Files; zip?: string };
export type FromWorker = { message: { error?: string; fault?: Remark; missingPack?: string }; files: Files; crashed?: boolean };
export const ARCHIVE = "archive.zip";
