// Paper and pens, with the sprite that the drawing would become.
import { useSignal } from "@preact/signals";
import { Check, Eraser, Trash2, Undo2 } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Answer } from "../library";
import type { Point } from "../messages";
import { Button, Pixels } from "../widgets";
import { maker } from "./work";

type Stroke = { pen: string; points: Point[] };

const SIDE = 384;
const PENS = { Black: "#20202c", Red: "#e03c3c", Orange: "#f59a2a", Yellow: "#f7d840", Green: "#46b450", Blue: "#3478e0", Purple: "#9a55d0", Pink: "#f8b0b8", Brown: "#8a5630" };
const ERASER = "#ffffff";

/** Colours go behind what is there, so that colouring in spares the outline. The paper is white and not clear, so that what
 * an outline encloses is part of the figure. */
function paint(canvas: HTMLCanvasElement | null, strokes: Stroke[]) {
  const context = canvas?.getContext("2d");
  if (!context) return;
  context.clearRect(0, 0, SIDE, SIDE);
  for (const { pen, points } of strokes) {
    const globalCompositeOperation = pen === ERASER ? "destination-out" : pen === PENS.Black ? "source-over" : "destination-over";
    Object.assign(context, { strokeStyle: pen, lineWidth: pen === PENS.Black ? 14 : 40, lineCap: "round", lineJoin: "round", globalCompositeOperation });
    context.stroke(new Path2D(`M${points[0]}h0.01L${points.join(" ")}`));
  }
  Object.assign(context, { fillStyle: "#ffffff", globalCompositeOperation: "destination-over" });
  context.fillRect(0, 0, SIDE, SIDE);
}

export function DrawingPad({ use }: { use(picture: Blob): void }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const current = useRef<Stroke | undefined>(undefined);
  const strokes = useSignal<Stroke[]>([]);
  const pen = useSignal(PENS.Black);
  const sprite = useSignal<Answer<"sprite"> | undefined>(undefined);
  const drawn = strokes.value;

  useLayoutEffect(() => {
    paint(canvas.current, drawn);
    canvas.current?.toBlob(async (png) => {
      // Too little to make a figure of is no failure yet.
      const made = png && drawn.length ? await maker.ask("sprite", {}, { files: { picture: new Uint8Array(await png.arrayBuffer()) } }).catch(() => undefined) : undefined;
      if (strokes.value === drawn) sprite.value = made;
    });
  }, [drawn]);

  function extend(event: PointerEvent) {
    const box = canvas.current?.getBoundingClientRect();
    if (!box || !event.isPrimary || !current.current) return;
    current.current.points.push([((event.clientX - box.left) * SIDE) / box.width, ((event.clientY - box.top) * SIDE) / box.height]);
    paint(canvas.current, [...strokes.value, current.current]);
  }

  function begin(event: PointerEvent) {
    if (!event.isPrimary) return;
    canvas.current?.setPointerCapture(event.pointerId);
    current.current = { pen: pen.value, points: [] };
    extend(event);
  }

  function end({ isPrimary }: PointerEvent) {
    if (!isPrimary || !current.current) return;
    strokes.value = [...strokes.value, current.current];
    current.current = undefined;
  }

  return (
    <div class="pad">
      <canvas ref={canvas} width={SIDE} height={SIDE} role="img" aria-label="Paper to draw on, with a mouse, a pen or a finger" onPointerDown={begin} onPointerMove={extend} onPointerUp={end} onPointerCancel={end} />
      <div>
        <div class="pens" role="group" aria-label="Pens">
          {Object.entries(PENS).map(([name, colour]) => (
            <button key={name} type="button" style={{ "--pen": colour }} title={name} aria-label={name} aria-pressed={pen.value === colour} onClick={() => (pen.value = colour)} />
          ))}
          <button type="button" title="Eraser" aria-label="Eraser" aria-pressed={pen.value === ERASER} onClick={() => (pen.value = ERASER)}><Eraser size={18} aria-hidden="true" /></button>
        </div>
        <div class="row">
          <span class="sprite" role="img" aria-label="How it will look in the game">{sprite.value && <Pixels picture={sprite.value.picture} files={sprite.value.files} />}</span>
          <Button label="Undo the last stroke" icon={Undo2} look="bare" disabled={!drawn.length} onClick={() => (strokes.value = drawn.slice(0, -1))} />
          <Button label="Start again" icon={Trash2} look="bare" disabled={!drawn.length} onClick={() => (strokes.value = [])} />
        </div>
        <p class="hint">That is how it will look. Outline it in black, and colour it in.</p>
        <Button label="Use my drawing" icon={Check} look="main" disabled={!drawn.length} onClick={() => canvas.current?.toBlob((picture) => picture && use(picture))} />
      </div>
    </div>
  );
}
