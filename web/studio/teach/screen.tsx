// The Game Boy's screen, on which pieces are laid and dragged, and its buttons.
import { signal, useSignal } from "@preact/signals";
import { ChevronDown, ChevronLeft, ChevronRight, ChevronUp } from "lucide-preact";
import { useRef } from "preact/hooks";
import type { Files } from "../messages";
import { Button, Pixels } from "../widgets";
import { act, brush, chosenBody } from "./lesson";
import type { Body, Key, RoomView } from "./messages";

const [COLUMNS, ROWS, STRIDE] = [10, 9, 16];
const DRAG_PIXELS = 6;
const STEPS: Record<string, number> = { up: -STRIDE, down: STRIDE, left: -1, right: 1 };
export const KEYS: Record<string, Key> = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right", z: "A", x: "B" };

/** The one cell that Tab stops at. The arrow keys move it. */
const cursor = signal(4 * STRIDE + 3);
export const isByKeyboard = signal(false);
export const focusCursor = () => requestAnimationFrame(() => document.querySelector<HTMLElement>('.cell[tabindex="0"]')?.focus());

const isInside = (cell: number) => cell > STRIDE && cell < (ROWS - 1) * STRIDE && cell % STRIDE > 0 && cell % STRIDE < COLUMNS - 1;
const placeOf = (cell: number) => `column ${cell % STRIDE}, row ${Math.floor(cell / STRIDE)}`;
const styleOf = (cell: number) => ({ "--column": cell % STRIDE, "--row": Math.floor(cell / STRIDE) });

export function press(key: Key) {
  brush.value = chosenBody.value = undefined;
  act({ action: "press", key });
}

/** Outside the room, it goes. Before anything has happened, moving a piece can only mean arranging it. */
export function putBody(room: RoomView, body: number, cell: number) {
  const isTeaching = !brush.value && room.event !== null;
  if (!isTeaching) return act({ action: "arrange", body, cell: isInside(cell) ? cell : undefined });
  return act(isInside(cell) ? { action: "move", body, cell } : { action: "remove", body });
}

function moveCursor(event: KeyboardEvent) {
  const cell = cursor.value + STEPS[KEYS[event.key]];
  // A pointer leaves the focus on a cell too, and then the arrow keys walk.
  if (Number.isNaN(cell) || !isByKeyboard.value) return;
  event.preventDefault();
  if (isInside(cell)) cursor.value = cell;
  focusCursor();
}

type PieceProps = { room: RoomView; files: Files; index: number; cellAt(event: PointerEvent): number };

function Piece({ room, files, index, cellAt }: PieceProps) {
  const body: Body = room.bodies[index];
  const grip = useRef<{ x: number; y: number; isDrag: boolean } | undefined>(undefined);
  const pull = useSignal<string | undefined>(undefined);

  function drag(event: PointerEvent) {
    if (!grip.current || !event.buttons) return;
    const [x, y] = [event.clientX - grip.current.x, event.clientY - grip.current.y];
    grip.current.isDrag ||= Math.hypot(x, y) > DRAG_PIXELS;
    if (grip.current.isDrag) pull.value = `${x}px ${y}px`;
  }

  async function drop(event: PointerEvent) {
    const cell = cellAt(event);
    if (grip.current?.isDrag && cell !== body.cell && (body.cell || isInside(cell))) await putBody(room, index, cell);
    pull.value = undefined;
  }

  function tap() {
    const wasDrag = grip.current?.isDrag;
    grip.current = undefined;
    if (wasDrag) return;
    if (brush.value && body.cell) act({ action: "place", thing: brush.value, cell: body.cell });
    else chosenBody.value = chosenBody.value === index ? undefined : index;
  }

  // The arrow keys move a chosen piece in place of the hero.
  function nudge(event: KeyboardEvent) {
    const cell = body.cell + STEPS[KEYS[event.key]];
    if (chosenBody.value !== index || Number.isNaN(cell)) return;
    event.preventDefault();
    if (isInside(cell)) putBody(room, index, cell);
  }

  return (
    <button
      type="button"
      class={`piece ${pull.value ? "held" : ""}`}
      style={{ ...styleOf(body.cell), translate: pull.value, zIndex: pull.value ? 20 : 10 - index }}
      aria-label={`${body.name}${body.isOn ? ", on" : ""}, ${body.cell ? placeOf(body.cell) : "beside the room"}`}
      aria-pressed={chosenBody.value === index}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        grip.current = { x: event.clientX, y: event.clientY, isDrag: false };
      }}
      onPointerMove={drag}
      onPointerUp={drop}
      onPointerCancel={() => (pull.value = grip.current = undefined)}
      onClick={tap}
      onKeyDown={nudge}
    >
      <Pixels picture={body.picture} files={files} />
    </button>
  );
}

function Pad({ tool }: { tool: string | null }) {
  const arrows = [["up", ChevronUp], ["left", ChevronLeft], ["right", ChevronRight], ["down", ChevronDown]] as const;
  return (
    <div class="handheld-keys">
      <div class="cross">{arrows.map(([key, icon]) => <Button key={key} label={`Walk ${key}`} icon={icon} look={`bare ${key}`} onClick={() => press(key)} />)}</div>
      <Button label="Start again" look="select" onClick={() => act({ action: "restart" })} />
      <div class="round">
        <Button label="B" disabled={!tool} onClick={() => press("B")} />
        <Button label="A" onClick={() => press("A")} />
      </div>
    </div>
  );
}

export function Handheld({ room, files, version }: { room: RoomView; files: Files; version: string }) {
  const screen = useRef<HTMLDivElement>(null);
  const chosen = chosenBody.value;

  function cellAt({ clientX, clientY }: PointerEvent) {
    const { left, top, width, height } = screen.current!.getBoundingClientRect();
    const [column, row] = [Math.floor(((clientX - left) / width) * COLUMNS), Math.floor(((clientY - top) / height) * ROWS)];
    return column < 0 || column >= COLUMNS || row < 0 || row >= ROWS ? 0 : row * STRIDE + column;
  }

  function useCell(cell: number) {
    cursor.value = cell;
    if (brush.value) act({ action: "place", thing: brush.value, cell });
    else if (chosen !== undefined) putBody(room, chosen, cell);
    chosenBody.value = undefined;
  }

  const pieces = (areOnBoard: boolean) =>
    room.bodies.map((body, index) => Boolean(body.cell) === areOnBoard && <Piece key={`${index} ${body.name}`} room={room} files={files} index={index} cellAt={cellAt} />);
  const takesCells = Boolean(brush.value) || chosen !== undefined;

  return (
    <div class="handheld">
      <div class="bezel">
        <div ref={screen} class={`screen ${takesCells ? "takes-cells" : ""}`} role="group" aria-label="The room">
          <Pixels picture={room.ground} files={files} />
          {room.terrain.map((name, cell) => name && takesCells && <button key={cell} type="button" class="cell" tabIndex={cell === cursor.value ? 0 : -1} onKeyDown={moveCursor} style={styleOf(cell)} aria-label={`${name}, ${placeOf(cell)}`} onClick={() => useCell(cell)} />)}
          <button type="button" class={`door ${room.isOpen ? "open" : ""}`} style={styleOf(room.doorCell)} aria-label={room.isOpen ? "Shut the door" : "Open the door"} onClick={() => act({ action: "door" })}>
            <Pixels picture={room.door} files={files} />
          </button>
          {pieces(true)}
          <div key={version} aria-hidden="true">
            {!room.isShown && room.shots.map((shot, index) => <span key={index} class="shot" style={{ ...styleOf(shot.cell), "--order": index }}><Pixels picture={shot.picture} files={files} /></span>)}
          </div>
        </div>
        {room.bodies.some(({ cell }) => !cell) && <div class="tray"><small>Beside the room</small>{pieces(false)}</div>}
      </div>
      <Pad tool={room.tool} />
    </div>
  );
}
