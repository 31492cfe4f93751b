// The Make tab: the shelf of games, or the one that is open.
import { ArrowLeft, Check, CircleAlert, CircleHelp, Download, LoaderCircle, Play, Redo2, Share2, ShieldCheck, Undo2, X } from "lucide-preact";
import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { tab } from "../activity";
import { Button, dropTarget } from "../widgets";
import { DownloadDialog, ShareDialog } from "./dialogs";
import { GamePanel } from "./game_panel";
import { GameMap, Quest } from "./map";
import { RoomPanel } from "./room_panel";
import { Shelf } from "./shelf";
import { close, followAddress, notes, openFile, picking, playFrom, proof, prove, refusal, save, selected, step, stopProof, type Work, work } from "./work";

function ProofStatus({ isBroken }: { isBroken: boolean }) {
  const now = proof.value;
  const verdict = isBroken ? "broken" : typeof now === "string" ? now : now.verdict;
  const minutes = typeof now === "string" ? 0 : Math.max(1, Math.round(now.seconds / 60));
  const [Icon, words] = ({
    running: [LoaderCircle, "Proving that it can be won…"],
    stopped: [CircleHelp, "Not proved"],
    proved: [ShieldCheck, `Proved winnable, in about ${minutes} min of play`],
    refuted: [CircleAlert, "A player can get stuck"],
    broken: [CircleAlert, "The map is broken"],
    unknown: [CircleHelp, "Too tangled to prove"],
  } as const)[verdict];
  return (
    <div class={`proof ${verdict}`}>
      <Icon size={16} aria-hidden="true" />
      <p role="status">{words}</p>
      {verdict === "running" && <Button label="Stop" look="link" onClick={stopProof} />}
      {verdict === "stopped" && <Button label="Prove it" look="link" onClick={prove} />}
    </div>
  );
}

function Notes() {
  return (
    <div class="notes" role="status">
      {notes.value.length > 0 && (
        <div class="caution">
          <div class="row">
            <h2>Good to know</h2>
            <Button label="Dismiss these notes" icon={X} look="bare" onClick={() => (notes.value = [])} />
          </div>
          <ul>
            {[...new Map(notes.value.map((note) => [note.message, note])).values()].map(({ message, rooms: [room] }, index) => (
              <li key={index}>{message}. {room && room !== selected.value && <Button label="Show me" look="link" onClick={() => (selected.value = room)} />}</li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}

/** What stands above the map: a question or a fault. */
function Banner({ work }: { work: Work }) {
  const read = useSignal<unknown>(undefined);
  const { fault } = work.shown;
  const failed = typeof proof.value === "object" && proof.value.verdict !== "proved" && proof.value !== read.value ? proof.value : undefined;
  if (picking.value)
    return (
      <div class="banner" role="alert">
        <p>{picking.value.prompt}</p>
        <Button label="Cancel" onClick={() => (picking.value = undefined)} />
      </div>
    );
  if (refusal.value)
    return (
      <div class="banner fault" role="alert">
        <p><strong>That would not work, so the game is as it was.</strong> {refusal.value.message}.</p>
        <Button label="OK" onClick={() => (refusal.value = undefined)} />
      </div>
    );
  if (fault)
    return (
      <div class="banner fault" role="alert">
        <p><strong>That change broke the game.</strong> {fault.message}. Undo it, or mend it by changing ways, gates and keys.</p>
        <Button label="Undo the change" icon={Undo2} look="main" onClick={() => step(-1)} />
      </div>
    );
  if (failed)
    return (
      <div class="banner fault" role="alert">
        <p><strong>{failed.verdict === "refuted" ? "This game is broken." : "The proof gave up."}</strong> {failed.message}</p>
        {work.at > 0 && <Button label="Undo the change" icon={Undo2} onClick={() => step(-1)} />}
        <Button label="Keep it" onClick={() => (read.value = failed)} />
      </div>
    );
  return null;
}

function useShortcuts() {
  useEffect(() => {
    const press = (event: KeyboardEvent) => {
      if (tab.value !== "Make" || document.querySelector("dialog[open]") || (event.target as Element).matches("input[type=text], textarea")) return;
      const key = event.key.toLowerCase();
      if (key === "escape") (picking.value ? picking : refusal.value ? refusal : selected).value = undefined;
      if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      step(key === "y" || event.shiftKey ? 1 : -1);
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}

function Editor({ work }: { work: Work }) {
  const dialog = useSignal<"download" | "share" | undefined>(undefined);
  const heading = useRef<HTMLHeadingElement>(null);
  const { game } = work.shown;
  const isBroken = Boolean(work.shown.fault);
  const room = game.rooms.find(({ id }) => id === selected.value);
  const closeDialog = () => (dialog.value = undefined);
  useShortcuts();
  useLayoutEffect(() => heading.current?.focus(), [work.id]);
  return (
    <div class={`workbench ${room ? "has-selection" : ""}`}>
      <div class="toolbar">
        <Button label="All games" icon={ArrowLeft} look="bare" onClick={close} />
        <div class="heading">
          <h1 ref={heading} tabIndex={-1} dir="auto">{game.title}</h1>
          <ProofStatus isBroken={isBroken} />
        </div>
        <div class="actions">
          {work.isStored && <p class="saved hint"><Check size={15} aria-hidden="true" />Saved on this device</p>}
          <Button label="Undo" icon={Undo2} look="bare" disabled={work.at === 0} onClick={() => step(-1)} />
          <Button label="Redo" icon={Redo2} look="bare" disabled={work.at === work.versions.length - 1} onClick={() => step(1)} />
          <Button label="Share" icon={Share2} look="plain" disabled={isBroken} onClick={() => (dialog.value = "share")} />
          <Button label="Download" icon={Download} look="plain" disabled={isBroken} onClick={() => (dialog.value = "download")} />
          <Button label="Play" icon={Play} look="main" disabled={isBroken} onClick={() => playFrom()} />
        </div>
      </div>
      <div class="stage">
        <Banner work={work} />
        <GameMap shown={work.shown} />
        <Quest shown={work.shown} />
      </div>
      <aside key={room?.id} class="panel" aria-label={room ? "The selected room" : "The whole game"}>
        <Notes />
        {!work.isStored && (
          <div class="caution">
            <p>This browser will not keep your game, so save it before you leave.{!game.settings.pack && " It is in this page's address, so a reload is safe."}</p>
            <Button label="Save to a file" onClick={() => save("blueprint")} />
          </div>
        )}
        {room ? <RoomPanel shown={work.shown} room={room} /> : <GamePanel shown={work.shown} />}
      </aside>
      {dialog.value === "download" && <DownloadDialog onClose={closeDialog} />}
      {dialog.value === "share" && <ShareDialog shown={work.shown} onClose={closeDialog} />}
    </div>
  );
}

followAddress();

export function MakeTab() {
  return <div class="fill" {...dropTarget(({ files }) => openFile(files[0]))}>{work.value ? <Editor work={work.value} /> : <Shelf />}</div>;
}
