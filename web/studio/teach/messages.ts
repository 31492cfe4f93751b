// The messages for teaching a room. A cell is 16 * row + column, and cell 0 is off the board.
import type { Picture } from "../messages";

export type Key = "up" | "down" | "left" | "right" | "A" | "B";
export type RoomThing = { name: string; sort: "piece" | "terrain" | "tool"; about: string; picture: Picture };
export type Body = { name: string; cell: number; hasStates: boolean; turns: boolean; isOn: boolean; picture: Picture };

export type RoomView = {
  ground: Picture;
  terrain: string[];
  bodies: Body[];
  shots: { cell: number; picture: Picture }[];
  door: Picture;
  doorCell: number;
  isOpen: boolean;
  tool: string | null;
  /** The last turn in words, while it can be corrected. The rest is about that turn too. */
  event: string | null;
  isShown: boolean;
  isObeyed: boolean;
  isEndless: boolean;
  restarts: boolean;
};

export type TurnView = { key: Key; before: Picture; after: { picture: Picture; words: string; restarts: boolean }[] };

export type Learned = {
  name: string;
  hint: string;
  rules: { text: string; example: TurnView | null }[];
  refuted: string[];
  demonstrations: number;
  /** The demonstrations that the rules do not give. */
  slips: { number: number; example: TurnView }[];
  things: string;
  question: TurnView | null;
};

export type Act =
  | { action: "place"; thing: string; cell: number }
  | { action: "tool"; thing: string }
  /** Without a cell, it takes the piece out. */
  | { action: "arrange"; body: number; cell?: number }
  | { action: "press"; key: Key }
  | { action: "move"; body: number; cell: number }
  | { action: "remove" | "switch"; body: number }
  | { action: "empty" | "restart" | "door" | "nothing" | "show-restart" | "set-up-question" }
  | { action: "answer"; choice: number }
  | { action: "refute"; line: number }
  | { action: "insist"; example: number }
  | { action: "write" | "declare" | "name" | "hint"; text: string };

export type RoomRequests = {
  "room-things": [object, { things: RoomThing[] }];
  /** `learned` is left out if the act cannot have changed it. */
  "teach-room": [{ lesson: string; act?: Act }, { lesson: string; room: RoomView; learned?: Learned }];
  "judge-room": [{ lesson: string }, { verdict: string; rooms: { picture: Picture; moves: number; uses: number; hasDeadEnds: boolean; solution: string }[] }];
  "room-pack": [{ lesson: string }, object];
  /** `rooms` are the ids of those with the mechanic, the easiest first. */
  "room-game": [{ lesson: string; seed: number }, { blueprint: string; rooms: string[] }];
};
