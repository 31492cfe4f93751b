// Everything about the selected room.
import { ArrowLeft, Dices, Link2, Lock, LockOpen, Move, Play, Plus, Trash2 } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { capitalise } from "../activity";
import type { Edit, Game, Link, Room } from "../messages";
import { Button, type Option, Pixels, Select, TextField } from "../widgets";
import { choices } from "./choices";
import type { Shown } from "./map";
import { RiddleForm, Speech } from "./speech";
import { change, picking, playFrom, selected } from "./work";

const OUTDOOR_KINDS: Option[] = [["plain", "Ordinary"], ["landmark", "Landmark"], ["village", "Village"]];
const INDOOR_KINDS: Option[] = [["house", "House"], ["shop", "Shop"], ["inn", "Inn"], ["cellar", "Cellar"]];
const BARRING_KINDS: Option[] = [["battle", "A battle"], ["chimes", "A tune to play back"]];
const HOLDING_KINDS: Option[] = [["chest", "In a chest"], ["ground", "Lying on the ground"], ["gift", "A gift"], ["errand", "An errand"], ["riddle", "A riddle, or your own question"]];
const LEVELS = Array.from({ length: 10 }, (_, index): Option => [String(index + 1), `${index + 1}${{ 0: " (gentle)", 9: " (fiendish)" }[index] ?? ""}`]);
const NEW_KEY = " new";
const OTHER_LOCK = " other";

const including = (options: Option[], value: string): Option[] => (options.some(([name]) => name === value) ? options : [[value, capitalise(value)], ...options]);

function pick(prompt: string, edit: (room: string) => Edit) {
  picking.value = { prompt, use: (room) => change(edit(room)) };
  document.querySelector<HTMLElement>(".place[aria-pressed=true]")?.focus();
  document.querySelector(".stage")?.scrollIntoView({ block: "nearest" });
}

function ChallengeSection({ room }: { room: Room }) {
  const { challenge } = room;
  const mechanics = (choices.value?.mechanics ?? []).map(({ name }): Option => (room.missingTools.includes(name) ? [name, `Puzzle: ${name} (the player has no such tool here)`, true] : [name, `Puzzle: ${name}`]));
  const about = choices.value?.mechanics.find(({ name }) => name === challenge?.kind)?.about;
  const kinds: Option[] = [...(challenge?.holdsKey ? HOLDING_KINDS : [["", "None"] as Option]), ...BARRING_KINDS, ...mechanics];
  return (
    <section>
      <h3>{challenge?.holdsKey ? "What guards the key" : "Challenge"}</h3>
      {challenge?.fixed ? <p>A big battle, which has to stay.</p> : (
        <div class="grid">
          <Select label="Kind of challenge" value={challenge?.kind ?? ""} options={including(kinds, challenge?.kind ?? "")} choose={(kind) => change({ action: "challenge", room: room.id, kind })} />
          {challenge?.level ? <Select label="How hard" value={String(challenge.level)} options={LEVELS} choose={(level) => change({ action: "level", room: room.id, level: Number(level) })} /> : null}
        </div>
      )}
      {about && <p class="hint">{about.replaceAll("|", " ")}</p>}
      {challenge?.riddle && <RiddleForm challenge={challenge.id} riddle={challenge.riddle} />}
      {challenge && <Button label="Reroll the challenge" icon={Dices} onClick={() => change({ action: "reroll", id: challenge.id })} />}
      {challenge?.solution && <details><summary>How it is solved</summary><p class="hint">{challenge.solution}</p></details>}
    </section>
  );
}

function Way({ game, room, link }: { game: Game; room: Room; link: Link }) {
  const other = game.rooms.find(({ id }) => id !== room.id && link.rooms.includes(id));
  const isOneWay = link.note === "one way";
  const keys = game.keys.filter(({ id, kind }) => id === kind).map(({ id, name }): Option => [id, `Gate: needs the ${name}`]);
  // A broken map's new key has no name yet.
  if (link.gate && !keys.some(([id]) => id === link.gate?.key)) keys.push([link.gate.key, "Gate: needs the new key"]);
  const otherLock: Option[] = link.note && !isOneWay ? [[OTHER_LOCK, capitalise(link.note)]] : [];
  const lock = (key: string) => change({ action: "gate", link: link.id, ...(key === NEW_KEY ? { new_key: true } : { key }) });
  return (
    <li>
      <Select label={`To the ${other?.name}${isOneWay ? " (one way)" : ""}`} value={link.gate?.key ?? otherLock[0]?.[0] ?? ""} options={[...otherLock, ["", "Open"], ...keys, [NEW_KEY, "Gate: needs a new key"]]} choose={lock} />
      <Button label={`Remove the way to the ${other?.name}`} icon={Trash2} look="bare" onClick={() => change({ action: "remove-link", link: link.id })} />
    </li>
  );
}

export function RoomPanel({ shown: { game, files, fault }, room }: { shown: Shown; room: Room }) {
  const heading = useRef<HTMLHeadingElement>(null);
  const keys = game.keys.filter((key) => key.room === room.id);
  const back = () => {
    document.querySelector<HTMLElement>(".place[aria-pressed=true]")?.focus({ preventScroll: true });
    selected.value = undefined;
  };
  useLayoutEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <>
      <section>
        <div class="row">
          <Button label="Back to the whole game" icon={ArrowLeft} look="bare" onClick={back} />
          <h2 ref={heading} tabIndex={-1} dir="auto">{capitalise(room.name)} <small>{room.area}</small></h2>
        </div>
        <div class="preview">
          <Pixels picture={room.picture} files={files} />
          <div>
            <Button label="Play from here" icon={Play} look="main" disabled={Boolean(fault)} onClick={() => playFrom(room.id)} />
            <Button label="Reroll" icon={Dices} disabled={room.locked} onClick={() => change({ action: "reroll", id: room.id })} />
            <Button label={room.locked ? "Unlock" : "Lock"} icon={room.locked ? LockOpen : Lock} onClick={() => change({ action: "lock", room: room.id, locked: !room.locked })} />
          </div>
        </div>
        {room.locked && <p class="hint">Nothing will change this room's picture or puzzle until you unlock it.</p>}
        <div class="grid">
          <TextField label="Name" value={room.name} longest={40} commit={(text) => change({ action: "room-name", room: room.id, text })} />
          <Select label="Kind of room" value={room.kind} options={including(room.indoors ? INDOOR_KINDS : OUTDOOR_KINDS, room.kind)} choose={(kind) => change({ action: "room-kind", room: room.id, kind })} />
        </div>
      </section>
      {keys.map((key) => (
        <section key={key.id} class="row">
          <span class="sprite"><Pixels picture={key.picture} files={files} /></span>
          <p>The {key.name} is here.</p>
          <Button label="Move it" icon={Move} onClick={() => pick(`Choose the room for the ${key.name}.`, (to) => ({ action: "move-key", key: key.id, room: to }))} />
        </section>
      ))}
      <Speech room={room} />
      <ChallengeSection room={room} />
      <section>
        <h3>Ways out</h3>
        <ul class="way-list">{game.links.filter((link) => link.rooms.includes(room.id)).map((link) => <Way key={link.id} game={game} room={room} link={link} />)}</ul>
        <div class="grid">
          <Button label="Add a room" icon={Plus} onClick={() => change({ action: "add-room", room: room.id })} />
          <Button label="Add a way" icon={Link2} onClick={() => pick(`Choose the room to join to the ${room.name}.`, (to) => ({ action: "add-link", room: room.id, to }))} />
        </div>
      </section>
      <section>
        <Button label="Remove this room" icon={Trash2} look="danger" onClick={() => change({ action: "remove-room", room: room.id })} />
      </section>
    </>
  );
}
