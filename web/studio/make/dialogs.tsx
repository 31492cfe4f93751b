// Taking a game out of the studio.
import { useSignal } from "@preact/signals";
import { Copy, FileJson, FolderArchive, Gamepad2, Globe } from "lucide-preact";
import { useRef } from "preact/hooks";
import { Button, Dialog } from "../widgets";
import type { Shown } from "./map";
import { toLink } from "./storage";
import { save } from "./work";

const DOWNLOADS = [
  ["page", Globe, "Web page", "One file that plays in any browser, or on itch.io"],
  ["rom", Gamepad2, "Game Boy ROM", "For an emulator or a flash cartridge"],
  ["project-4", FolderArchive, "GB Studio 4 project", "A zip, to go on with in GB Studio"],
  ["project-1", FolderArchive, "GB Studio 1.2 project", "A zip, for the older editor"],
  ["blueprint", FileJson, "Blueprint", "Your work as a file, to open here again"],
] as const;

export function DownloadDialog({ onClose }: { onClose(): void }) {
  const choose = (kind: (typeof DOWNLOADS)[number][0]) => {
    document.querySelector<HTMLDialogElement>("dialog[open]")?.close();
    save(kind);
  };
  return (
    <Dialog title="Download" onClose={onClose}>
      <ul class="downloads">
        {DOWNLOADS.map(([kind, Icon, name, about]) => (
          <li key={kind}>
            <button type="button" class="button" onClick={() => choose(kind)}>
              <Icon size={24} aria-hidden="true" />
              <span>{name} <small>{about}</small></span>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

export function ShareDialog({ shown: { blueprint, game }, onClose }: { shown: Shown; onClose(): void }) {
  const field = useRef<HTMLInputElement>(null);
  const outcome = useSignal("");
  const link = `${location.href.replace(/#.*/, "")}#blueprint=${toLink(blueprint)}&play`;
  async function copy() {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      outcome.value = "The link is copied.";
    } catch {
      outcome.value = "The link is selected. Copy it with Ctrl+C, or by holding your finger on it.";
    }
  }
  const sendPage = <Button label="Save it as a web page, to send" icon={Globe} onClick={() => save("page")} />;
  if (game.settings.pack)
    return (
      <Dialog title="Share" onClose={onClose}>
        <p>This game has art of its own, which does not fit in a link. Send it as a zip: <strong>Open a file</strong> makes a copy of that to play and change.</p>
        <Button label="Save the zip" icon={FolderArchive} look="main" onClick={() => save("blueprint")} /> {sendPage}
      </Dialog>
    );
  return (
    <Dialog title="Share" onClose={onClose}>
      <p>The whole game is in this link. Whoever opens it starts playing, and gets a copy of their own to change.</p>
      {location.protocol === "file:" && <p class="caution">This studio is a file on your device, so the link works only here. Send the game as a web page instead.</p>}
      <div class="row">
        <input ref={field} type="text" readOnly aria-label="Link to this game" value={link} />
        <Button label="Copy" icon={Copy} look="main" onClick={copy} />
      </div>
      <p class="hint" role="status">{outcome}</p>
      {sendPage}
    </Dialog>
  );
}
