// The arena's own page in a frame, and two ways out for what it has learned.
import { useSignal } from "@preact/signals";
import { Gamepad2, Swords } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { download, play, textOf, withProgress } from "../activity";
import { addTrial, maker } from "../make/work";
import { Button } from "../widgets";

export function Arena({ isShown, chooser }: { isShown: boolean; chooser: ComponentChildren }) {
  const page = useSignal("");
  const frame = useRef<HTMLIFrameElement>(null);
  useEffect(() => {
    if (isShown && !page.value) withProgress("Opening the arena", maker, async () => (page.value = textOf((await maker.ask("arena", {})).files["arena.html"])));
  }, [isShown]);

  function taughtRules() {
    const detail = { rules: "" };
    frame.current?.contentWindow?.dispatchEvent(new CustomEvent("cartwright-rules", { detail }));
    return detail.rules;
  }

  const makeCartridge = () =>
    withProgress("Making the cartridge", maker, async () => {
      const { files } = await maker.ask("cartridge", { rules: taughtRules() });
      download("Arena.gb", files["game.gb"]);
      play("Arena", files);
    });

  return (
    <div class="teach" hidden={!isShown}>
      <div class="toolbar">
        {chooser}
        <p class="heading hint">Drive about, and press a command just after something happens. Do it twice, and it becomes a rule. New here? Choose level 1.</p>
        <div class="actions">
          <Button label="Put it on a cartridge" icon={Gamepad2} onClick={makeCartridge} />
          <Button label="Put it in my adventure" icon={Swords} look="main" onClick={() => addTrial(taughtRules())} />
        </div>
      </div>
      {page.value && <iframe ref={frame} title="The arena" srcdoc={page.value} onLoad={(event) => event.currentTarget.contentWindow?.focus()} />}
    </div>
  );
}
