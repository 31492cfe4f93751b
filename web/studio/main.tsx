// The page: its tabs, and what floats over them.
import { useSignal } from "@preact/signals";
import { GraduationCap, Info, ShieldCheck, Sparkles, X } from "lucide-preact";
import { render } from "preact";
import { useEffect } from "preact/hooks";
import { jobs, notice, playing, tab } from "./activity";
import { CheckTab } from "./check/tab";
import { embedded } from "./library";
import { MakeTab } from "./make/tab";
import { TeachTab } from "./teach/tab";
import { Button, Dialog } from "./widgets";

const TABS = [["Make", Sparkles, MakeTab], ["Check", ShieldCheck, CheckTab], ["Teach", GraduationCap, TeachTab]] as const;
const NOTICE_MILLISECONDS = 7000;

/** The game's own web page, exactly as it is downloaded. */
function Player() {
  if (!playing.value) return null;
  const { title, page, inputs } = playing.value;
  const start = ({ contentWindow }: HTMLIFrameElement) => {
    contentWindow?.focus();
    contentWindow?.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && !contentWindow.document.querySelector("dialog[open]")) document.querySelector<HTMLDialogElement>("dialog.player")?.close();
    });
    if (inputs) contentWindow?.dispatchEvent(new CustomEvent("cartwright-replay", { detail: inputs }));
  };
  return (
    <Dialog title={`Playing ${title}`} look="player" onClose={() => (playing.value = undefined)}>
      <iframe title={title} srcdoc={page} allow="fullscreen *; gamepad *; autoplay *" onLoad={(event) => start(event.currentTarget)} />
    </Dialog>
  );
}

function Messages() {
  const job = jobs.value[0];
  const told = notice.value;
  useEffect(() => {
    const timer = told && !told.urgent && !told.button ? setTimeout(() => (notice.value = undefined), NOTICE_MILLISECONDS) : 0;
    return () => clearTimeout(timer);
  }, [told]);
  const answer = () => {
    notice.value = undefined;
    told?.button?.action();
  };
  return (
    <div class="messages" role="status">
      {job && (
        <div class="message working">
          <progress aria-label={job.label} />
          <p>{job.label}…</p>
          <Button label="Cancel" onClick={job.cancel} />
        </div>
      )}
      {told && (
        <div class={`message notice ${told.urgent ? "urgent" : ""}`}>
          <p>{told.text}</p>
          {told.button && <Button label={told.button.label} onClick={answer} />}
          <Button label="Dismiss" icon={X} look="bare" onClick={() => (notice.value = undefined)} />
        </div>
      )}
    </div>
  );
}

function About({ onClose }: { onClose(): void }) {
  const licences = useSignal("");
  useEffect(() => void embedded("licences", "text/plain").then(async (text) => (licences.value = await text.text())), []);
  return (
    <Dialog title={`Cartwright Studio ${VERSION}`} onClose={onClose}>
      <ul class="help">
        <li><strong>Make</strong> gives you a whole game. Select a room on its map to change it, and press Play at any time. Undo takes back any change.</li>
        <li><strong>Check</strong> looks for mistakes in a GB Studio project or a ROM.</li>
        <li><strong>Teach</strong> works out the rules of a new game from what you show it.</li>
        <li>Your games are kept in this browser. To take one elsewhere, use <strong>Download</strong>: the web page is for playing, and the blueprint opens here again.</li>
        <li>On a map, drag to move and pinch or scroll to zoom. The arrow keys go from room to room, and Enter selects one.</li>
      </ul>
      <p>Everything happens on this device. The page works offline, and sends nothing anywhere. The games that you make are yours.</p>
      <details>
        <summary>Licences</summary>
        <pre tabIndex={0}>{licences}</pre>
      </details>
    </Dialog>
  );
}

function Page() {
  const showsAbout = useSignal(false);
  return (
    <>
      <header class="top">
        <p class="brand">
          <svg viewBox="0 0 16 16" aria-hidden="true"><path fill-rule="evenodd" d="M2 1h10v2h2v12H2zM4 5v6h8V5z" /></svg>
          <span>Cartwright <small>Studio</small></span>
        </p>
        <nav aria-label="Parts of the studio">
          {TABS.map(([name, icon]) => <Button key={name} label={name} icon={icon} pressed={tab.value === name} onClick={() => (tab.value = name)} />)}
        </nav>
        <Button label="About" icon={Info} look="bare" onClick={() => (showsAbout.value = true)} />
      </header>
      {TABS.map(([name, , Part]) => <main key={name} aria-label={name} hidden={tab.value !== name}><Part /></main>)}
      <Messages />
      <Player />
      {showsAbout.value && <About onClose={() => (showsAbout.value = false)} />}
    </>
  );
}

const root = document.getElementById("studio") as HTMLElement;
root.replaceChildren();
render(<Page />, root);
