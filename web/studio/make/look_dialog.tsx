// How a lead looks: one of the built-in sprites, a picture from a file, or a drawing made here.
import { ImageUp } from "lucide-preact";
import { capitalise, tellFailure } from "../activity";
import type { Lead } from "../messages";
import { Dialog, dropTarget, FileButton, Pixels } from "../widgets";
import { choices } from "./choices";
import { DrawingPad } from "./drawing_pad";
import { change } from "./work";

const LARGEST_PICTURE = 64 * 2 ** 20;

export async function givePicture(lead: Lead, picture: Blob) {
  if (picture.size > LARGEST_PICTURE) return tellFailure("That picture is too large.");
  return change({ action: "picture", lead }, { picture: new Uint8Array(await picture.arrayBuffer()) });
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
