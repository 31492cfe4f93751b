// The game's real scenes, with the quest's order over them.
import { Flag, Lock, LockKeyhole, Puzzle } from "lucide-preact";
import { capitalise } from "../activity";
import type { Answer } from "../library";
import type { Game, Link, Point, Room } from "../messages";
import { boxOf, Viewport } from "../viewport";
import { Pixels } from "../widgets";
import { mapNumber, picking, proof, refusal, selected } from "./work";

export type Shown = Answer<"make">;

const FAR_APART = 150;

/** A gate has the number of the first key that opens it. Optional keys have none. */
const numberOf = (game: Game, key: string) => game.quest.indexOf(key) + 1 || "";
const gateNumber = (game: Game, kind: string) => numberOf(game, game.quest.find((id) => game.keys.some((key) => key.id === id && key.kind === kind)) ?? "");

function choose(room: string) {
  if (picking.value) picking.value.use(room);
  else selected.value = selected.value === room ? undefined : room;
}

function describe(game: Game, room: Room, isFaulty: boolean, isCutOff: boolean) {
  const facts = [
    `${capitalise(room.name)}, in ${room.area}`,
    room.id === game.start && "the start",
    room.id === game.goal && "the goal",
    ...game.keys.filter((key) => key.room === room.id).map((key) => `has the ${key.name}`),
    room.challenge && "has a challenge",
    room.locked && "locked",
    isFaulty && "part of the fault",
    isCutOff && "out of reach",
  ];
  return facts.filter(Boolean).join("; ");
}

/** A way between distant rooms is bowed, so that it does not hide the ways along its line. */
function pathOf([[x1, y1], [x2, y2]]: Link["points"]) {
  const bow = Math.hypot(x2 - x1, y2 - y1) > FAR_APART ? 0.16 : 0;
  return `M${x1} ${y1}Q${(x1 + x2) / 2 + (y2 - y1) * bow} ${(y1 + y2) / 2 - (x2 - x1) * bow} ${x2} ${y2}`;
}

/** A gate between rooms that are side by side is marked in the gap, where it hides neither. */
function gatePoint({ points: [[x1, y1], [x2, y2]] }: Link, at: Point): Point {
  const isBeside = Math.abs(x2 - x1) > Math.abs(y2 - y1) && Math.hypot(x2 - x1, y2 - y1) <= FAR_APART;
  return isBeside ? [(x1 + x2) / 2, (y1 + y2) / 2] : at;
}

const LEGEND = (
  <details class="legend">
    <summary>What the marks mean</summary>
    <ul>
      <li><i class="route" />The way that wins</li>
      <li><i class="side" />A side road</li>
      <li><i class="shortcut" />A shortcut, opened from one side</li>
      <li><span class="mark">1</span>A key, in the order of the quest</li>
      <li><span class="mark gate"><LockKeyhole size={13} />1</span>A gate that it opens</li>
      <li><Puzzle size={16} />A challenge</li>
    </ul>
  </details>
);

export function GameMap({ shown: { game, files, fault: breakage } }: { shown: Shown }) {
  const fault = refusal.value ?? breakage ?? (typeof proof.value === "object" && proof.value.verdict === "refuted" ? proof.value : undefined);
  const wanted = game.rooms.filter(({ id }) => (fault ? fault.rooms.includes(id) : id === selected.value));
  const linkLook = (link: Link) =>
    [link.onRoute ? "route" : "side", link.note === "shortcut" && "shortcut", link.rooms.includes(selected.value ?? "") && "chosen", fault?.links.includes(link.id) && "faulty"].filter(Boolean).join(" ");
  return (
    <Viewport label="The map" places={game.rooms} identity={mapNumber.value} wanted={wanted} attention={fault ?? selected.value} legend={LEGEND}>
      {game.rooms.map((room) => {
        const isFaulty = Boolean(fault?.rooms.includes(room.id));
        const isCutOff = Boolean(breakage?.cutOff.includes(room.id));
        return (
          <button key={room.id} type="button" tabIndex={room.id === (selected.value ?? game.start) ? 0 : -1} title={`${capitalise(room.name)}, in ${room.area}`} data-room={room.id} class={`place ${isFaulty ? "faulty" : ""} ${isCutOff ? "cut-off" : ""}`} style={boxOf(room)} aria-label={describe(game, room, isFaulty, isCutOff)} aria-pressed={room.id === selected.value} onClick={() => choose(room.id)}>
            <Pixels picture={room.picture} files={files} />
            <span class="place-name" dir="auto">
              {room.challenge && <Puzzle size={12} />}
              <span>{capitalise(room.name)}</span>
            </span>
          </button>
        );
      })}
      <svg class="ways" aria-hidden="true">
        {game.links.map((link) => (
          <g key={link.id} class={linkLook(link)}>
            <path class="edge" d={pathOf(link.points)} />
            <path d={pathOf(link.points)} />
            {link.points.map(([x, y], end) => <circle key={end} cx={x} cy={y} r={3.5} />)}
          </g>
        ))}
        <g class="faulty gap">{breakage?.gaps.map((points, index) => <path key={index} d={pathOf(points)} />)}</g>
      </svg>
      <div class="marks" aria-hidden="true">
        {game.links.map((link) => {
          if (!link.gate) return null;
          const [x, y] = gatePoint(link, link.gate.at);
          return <span key={link.id} class="mark gate" style={{ left: `${x}px`, top: `${y}px` }}><LockKeyhole size={13} />{gateNumber(game, link.gate.key)}</span>;
        })}
        {game.rooms.map((room) => (
          <span key={room.id} class="mark-row" style={{ left: `${room.x}px`, top: `${room.y}px` }}>
            {room.locked && <span class="mark locked"><Lock size={13} /></span>}
            {room.id === game.start && <span class="mark start">Start</span>}
            {room.id === game.goal && <span class="mark goal"><Flag size={13} />Goal</span>}
            {game.keys.filter((key) => key.room === room.id).map((key) => (
              <span key={key.id} class="mark key">{numberOf(game, key.id)}<Pixels picture={key.picture} files={files} /></span>
            ))}
          </span>
        ))}
      </div>
    </Viewport>
  );
}

export function Quest({ shown: { game, files } }: { shown: Shown }) {
  const keys = game.quest.flatMap((id) => game.keys.filter((key) => key.id === id));
  const steps = [
    { room: game.start, thing: game.cast.hero, words: "Set out", look: "start" },
    ...keys.map((key, index) => ({ room: key.room, thing: key, words: `${index + 1}. ${capitalise(key.name)}`, look: "key" })),
    { room: game.goal, thing: game.cast.villain, words: game.cast.villain.name, look: "goal" },
  ];
  return (
    <ol class="quest" aria-label="The quest, in order">
      {steps.map(({ room, thing, words, look }, index) => (
        <li key={index} class={look}>
          <button type="button" class="button" onClick={() => choose(room)}>
            <span class="sprite"><Pixels picture={thing.picture} files={files} /></span>
            <span dir="auto">{words}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}
