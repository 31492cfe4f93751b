// Teaching a room: things to build it of, the room itself with a guide, and what has been learned.
import { useSignal } from "@preact/signals";
import { Eraser, FolderOpen, Play, Plus, Redo2, Sparkles, Trash2, Undo2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { capitalise } from "../activity";
import { Button, Dialog, dropTarget, FileButton, Pixels } from "../widgets";
import { act, brush, chosenBody, discard, lesson, makeGame, newRules, openLatest, openLesson, openLessonFile, step, storedLessons, things } from "./lesson";
import type { Learned, RoomThing, RoomView } from "./messages";
import { Keeping, Puzzles, Question, Rules } from "./rules";
import { focusCursor, Handheld, isByKeyboard, KEYS, press, putBody } from "./screen";

const SORTS = [["first", "To begin with"], ["piece", "Pieces"], ["terrain", "Ground"], ["tool", "Tools, for B"]] as const;
const FIRST = ["block", "plate", "floor"];
const groupOf = ({ name, sort }: RoomThing) => (FIRST.includes(name) ? "first" : sort);

function Palette({ tool }: { tool: string | null }) {
  const { things: all, files } = things.value!;
  const ordered = [...all].sort((left, right) => FIRST.indexOf(left.name) - FIRST.indexOf(right.name));
  function choose({ name, sort }: RoomThing, { detail }: MouseEvent) {
    chosenBody.value = undefined;
    if (sort === "tool") act({ action: "tool", thing: tool === name ? "" : name });
    else brush.value = brush.value === name ? undefined : name;
    isByKeyboard.value = detail === 0;
    if (isByKeyboard.value) focusCursor();
  }
  return (
    <aside class="palette" aria-label="Things to build with">
      {SORTS.map(([sort, title]) => (
        <section key={sort}>
          <h3>{title}</h3>
          <div>
            {ordered.filter((thing) => groupOf(thing) === sort).map((thing) => (
              <button key={thing.name} type="button" title={thing.about} aria-pressed={thing.name === (sort === "tool" ? tool : brush.value)} onClick={(event) => choose(thing, event)}>
                <span class="sprite"><Pixels picture={thing.picture} files={files} /></span>
                {thing.name}
              </button>
            ))}
          </div>
        </section>
      ))}
    </aside>
  );
}

/** The tutorial: what to do next, from how far the lesson has come. */
function nextStep(room: RoomView, { rules, question }: Learned): [number, string] {
  const isEmpty = room.bodies.length === 1 && room.terrain.every((name) => !name || name === "floor");
  if (!rules.length && isEmpty) return [1, brush.value ? `Tap the room, to put the ${brush.value} there.` : "Choose a piece, such as the block, and put it in the room."];
  if (!rules.length && (brush.value || !room.event)) return [2, room.tool ? "Face it, and press B. Nothing will happen yet." : "Walk into it, with the arrow keys or the pad. Nothing will happen yet."];
  if (!rules.length) return [3, "Show what should follow: drag a piece to where it should go, or tap it to change it."];
  if (question && !room.isShown) return [4, "Two rules fit what you showed. Answer the question, or play on."];
  if (!rules.some(({ text }) => text.startsWith("goal"))) {
    const hasBlock = room.bodies.some(({ name }) => name === "block");
    return [4, hasBlock ? "What opens the door? For example, lay a plate, push the block onto it, and tap the door." : "If something should open the door, bring it about and tap the door. Or press Make my game."];
  }
  return [5, "Teach it more, or press Make my game."];
}

function turnWords({ isEndless, isShown, isObeyed, restarts }: RoomView) {
  if (isEndless && !isShown) return "By your rules it would never stop. Show where it should.";
  if (isShown && !isObeyed) return "No rule gives that. Finish showing it, or show one step at a time. Pieces go only in straight lines, and cannot chase or count.";
  if (isShown) return newRules.value.length ? `Learned: ${newRules.value.join("; ")}.` : "Your rules agree.";
  return restarts ? "The room starts again." : "What should follow? Drag a piece, or tap it to change it.";
}

function Prompt({ room }: { room: RoomView }) {
  const index = chosenBody.value;
  const body = index === undefined ? undefined : room.bodies[index];
  const done = (change: () => unknown) => () => (change(), (chosenBody.value = undefined));
  if (brush.value) {
    const about = things.value?.things.find(({ name }) => name === brush.value)?.about;
    return (
      <div class="prompt building">
        <p><strong>Building, which teaches nothing.</strong> {brush.value === "floor" ? "Floor rubs things out" : `${capitalise(brush.value)}: ${about?.replace(/^./, (first) => first.toLowerCase())}`}.</p>
        <div class="chips">
          <Button label="Play (Esc)" icon={Play} onClick={() => (brush.value = undefined)} />
          <Button label="Empty the room" icon={Eraser} onClick={() => act({ action: "empty" })} />
        </div>
      </div>
    );
  }
  if (body && index !== undefined)
    return (
      <div class="prompt">
        <p><strong>{capitalise(body.name)}.</strong> Tap the cell where it should go, or use the arrow keys.</p>
        <div class="chips">
          {body.hasStates && room.event && <Button label={body.turns ? "Turn it round" : `Change it to ${body.isOn ? "off" : "on"}`} onClick={done(() => act({ action: "switch", body: index }))} />}
          {index > 0 && body.cell > 0 && <Button label="Remove it" onClick={done(() => putBody(room, index, 0))} />}
          <Button label="Leave it" onClick={done(() => {})} />
        </div>
      </div>
    );
  return (
    <div class={`prompt ${room.isShown ? (room.isObeyed ? "learned" : "puzzled") : ""}`}>
      <p role="status">{room.event ? <><strong>{room.event}</strong> {turnWords(room)}</> : "Walk with the arrow keys. Z is A, and X is B."}</p>
      {room.event && (
        <div class="chips">
          <Button label="Nothing should happen" onClick={() => act({ action: "nothing" })} />
          <Button label="It should start again" onClick={() => act({ action: "show-restart" })} />
        </div>
      )}
    </div>
  );
}

function Lessons({ onClose }: { onClose(): void }) {
  const open = async (opening: Promise<unknown>) => (await opening) && onClose();
  return (
    <Dialog title="Your lessons" onClose={onClose}>
      <div class="grid">
        <Button label="Begin a new one" icon={Plus} look="main" onClick={() => open(openLesson(""))} />
        <FileButton label="Open a file" icon={FolderOpen} accept=".json" onFiles={([file]) => open(openLessonFile(file))} />
      </div>
      <ul class="lesson-list">
        {storedLessons.value.map((stored) => (
          <li key={stored.id} class="row">
            <Button label={`${stored.name}: ${stored.rule}`} pressed={stored.id === lesson.value?.id} onClick={() => open(openLesson(stored.lesson, stored.id))} />
            <small>{new Date(stored.time).toLocaleDateString()}</small>
            <Button label={`Delete ${stored.name}`} icon={Trash2} look="bare" onClick={() => (discard(stored), onClose())} />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

function useKeys(isShown: boolean) {
  useEffect(() => {
    if (!isShown) return undefined;
    const listen = (event: KeyboardEvent) => {
      const name = event.key.length > 1 ? event.key : event.key.toLowerCase();
      if (!lesson.value || event.defaultPrevented || event.altKey || (event.target as Element).closest("input, textarea, select, dialog")) return;
      if (event.ctrlKey || event.metaKey) {
        if (name !== "z" && name !== "y") return;
        step(name === "y" || event.shiftKey ? 1 : -1);
      } else if (name === "Escape") brush.value = chosenBody.value = undefined;
      else if (KEYS[name]) press(KEYS[name]);
      else return;
      event.preventDefault();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [isShown]);
}

export function RoomTeacher({ isShown, chooser }: { isShown: boolean; chooser: ComponentChildren }) {
  const showsLessons = useSignal(false);
  useEffect(() => void (isShown && !lesson.value && openLatest()), [isShown]);
  useKeys(isShown);
  const open = lesson.value;
  const [number, advice] = open ? nextStep(open.shown.room, open.learned) : [];
  return (
    <div class="classroom" hidden={!isShown} {...dropTarget(({ files }) => openLessonFile(files[0]))}>
      <div class="toolbar">
        {chooser}
        <p class="heading hint">{open && !open.isStored ? "This browser will not keep your lesson. Use Save the lesson." : "Invent a kind of puzzle by playing it."}</p>
        <div class="actions">
          <Button label="Undo" icon={Undo2} look="bare" disabled={!open?.at} onClick={() => step(-1)} />
          <Button label="Redo" icon={Redo2} look="bare" disabled={!open?.versions[open.at + 1]} onClick={() => step(1)} />
          <Button label="Lessons" icon={FolderOpen} look="short" onClick={() => (showsLessons.value = true)} />
          <Button label="Make my game" icon={Sparkles} look="main" disabled={!open?.learned.rules.length} onClick={makeGame} />
        </div>
      </div>
      {open && (
        <>
          <Palette tool={open.shown.room.tool} />
          <div class="desk">
            <p class="guide" role="status"><b aria-label={`Step ${number} of 5`}>{number}</b>{advice}</p>
            <div class="handheld-space">
              <Handheld room={open.shown.room} files={open.shown.files} version={open.shown.lesson} />
            </div>
            <Prompt room={open.shown.room} />
          </div>
          <aside class="panel">
            <Question learned={open.learned} />
            <Rules learned={open.learned} />
            <Puzzles learned={open.learned} />
            <Keeping learned={open.learned} />
          </aside>
        </>
      )}
      {showsLessons.value && <Lessons onClose={() => (showsLessons.value = false)} />}
    </div>
  );
}
