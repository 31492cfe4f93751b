// How a lead looks: one of the built-in sprites, a picture from a file, or a drawing made here.
import { useSignal } from "@preact/signals";
import { Check, Eraser, ImageUp } from "lucide-preact";
import { useRef } from "preact/hooks";
import { capitalise, tellFailure } from "../activity";
import type { Lead } from "../messages";
import { Button, Dialog, dropTarget, FileButton, Pixels } from "../widgets";
import { choices } from "./choices";
import { change } from "./work";

const PAD_SIDE = 384;
const LARGEST_PICTURE = 64 * 2 ** 20;
const PENS = { Black: "#20202c", Red: "#e03c3c", Orange: "#f59a2a", Yellow: "#f7d840", Green: "#46b450", Blue: "#3478e0", Purple: "#9a55d0", Pink: "#f8b0b8", Brown: "#8a5630" };

export async function givePicture(lead: Lead, picture: Blob) {
  if (picture.size > LARGEST_PICTURE) return tellFailure("That picture is too large.");
  return change({ action: "picture", lead }, { picture: new Uint8Array(await picture.arrayBuffer()) });
}

function DrawingPad({ use }: { use(picture: Blob): void }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const last = useRef<[number, number] | undefined>(undefined);
  const pen = useSignal(PENS.Black);
  const isBlank = useSignal(true);

  function drawTo(event: PointerEvent) {
    const context = canvas.current?.getContext("2d");
    if (!context || !event.isPrimary || !event.buttons) return;
    const box = context.canvas.getBoundingClientRect();
    const here: [number, number] = [((event.clientX - box.left) * PAD_SIDE) / box.width, ((event.clientY - box.top) * PAD_SIDE) / box.height];
    // Colours go behind what is there, so that colouring in spares the outline.
    const isOutline = pen.value === PENS.Black;
    Object.assign(context, { strokeStyle: pen.value, lineWidth: isOutline ? 14 : 40, lineCap: "round", globalCompositeOperation: isOutline ? "source-over" : "destination-over" });
    context.beginPath();
    context.moveTo(...(event.type === "pointerdown" ? here : (last.current ?? here)));
    context.lineTo(here[0] + 0.01, here[1]);
    context.stroke();
    last.current = here;
    isBlank.value = false;
  }

  function clear() {
    canvas.current?.getContext("2d")?.clearRect(0, 0, PAD_SIDE, PAD_SIDE);
    isBlank.value = true;
  }

  return (
    <div class="pad">
      <canvas ref={canvas} width={PAD_SIDE} height={PAD_SIDE} role="img" aria-label="Paper to draw on, with a mouse, a pen or a finger" onPointerDown={drawTo} onPointerMove={drawTo} onPointerLeave={() => (last.current = undefined)} />
      <div>
        <div class="pens" role="group" aria-label="Pens">
          {Object.entries(PENS).map(([name, colour]) => (
            <button key={name} type="button" style={{ background: colour }} aria-label={name} aria-pressed={pen.value === colour} onClick={() => (pen.value = colour)} />
          ))}
        </div>
        <Button label="Start again" icon={Eraser} onClick={clear} />
        <Button label="Use my drawing" icon={Check} look="main" disabled={isBlank.value} onClick={() => canvas.current?.toBlob((picture) => picture && use(picture))} />
      </div>
    </div>
  );
}

export function LookDialog({ lead, look, onClose }: { lead: Lead; look: string; onClose(): void }) {
  const offered = choices.value;
  const use = (picture: Blob) => givePicture(lead, picture).then(onClose);
  return (
    <Dialog title={`The ${lead}'s look`} onClose={onClose}>
      <div {...dropTarget(({ files }) => use(files[0]))}>
        <h3>Pick one</h3>
        <div class="looks">
          {offered?.looks[lead].map(({ name, picture }) => (
            <button key={name} type="button" class="sprite" title={capitalise(name)} aria-label={capitalise(name)} aria-pressed={name === look} onClick={() => change({ action: "look", lead, look: name }).then(onClose)}>
              <Pixels picture={picture} files={offered.files} />
            </button>
          ))}
        </div>
        <h3>Or draw your own</h3>
        <DrawingPad use={use} />
        <h3>Or drop a picture here</h3>
        <p class="hint">A photo of a drawing on paper will do. It can be a PNG or a JPEG.</p>
        <FileButton label="Choose a picture" icon={ImageUp} accept="image/png,image/jpeg" onFiles={([file]) => use(file)} />
      </div>
    </Dialog>
  );
}
