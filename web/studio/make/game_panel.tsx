// The settings of the whole game.
import { useSignal } from "@preact/signals";
import { Dices } from "lucide-preact";
import { capitalise } from "../activity";
import type { Choice, Game, Lead, Settings } from "../messages";
import { Button, dropTarget, Pixels, Segments, Select, TextField } from "../widgets";
import { choices } from "./choices";
import { useCover } from "./covers";
import { LookDialog, givePicture } from "./look_dialog";
import type { Shown } from "./map";
import { change, work } from "./work";

const LEADS: [Lead, string][] = [["hero", "Hero"], ["villain", "Villain"], ["mentor", "Mentor"], ["treasure", "Treasure"]];
const LONGEST_NAME = 40;

const setUp = (settings: Settings) => change({ action: "settings", settings });
const withNames = (text: string, game: Game) => text.replace(/#(\w+)#/g, (_, part: string) => game.cast[part as Lead]?.name ?? `the ${part}`);

function Several({ label, setting, offered, game }: { label: string; setting: "region" | "mechanic"; offered: Choice[]; game: Game }) {
  const chosen = game.settings[setting] ?? [];
  const toggle = (name: string) => {
    const now = work.value?.shown.game.settings[setting] ?? [];
    return setUp({ [setting]: now.includes(name) ? now.filter((other) => other !== name) : [...now, name] });
  };
  return (
    <details class="several">
      <summary>{label} <small>{chosen.length ? chosen.map(capitalise).join(", ") : "Surprise me"}</small></summary>
      <div class="chips" role="group" aria-label={label}>
        {offered.map(({ name, about }) => (
          <button key={name} type="button" class="button" title={about} aria-pressed={chosen.includes(name)} onClick={() => toggle(name)}>{capitalise(name)}</button>
        ))}
      </div>
      {offered.filter(({ name, about }) => about && chosen.includes(name)).map(({ name, about }) => <p key={name} class="hint"><strong>{capitalise(name)}:</strong> {about?.replaceAll("|", " ")}</p>)}
    </details>
  );
}

export function GamePanel({ shown: { game, files, blueprint } }: { shown: Shown }) {
  const [, cover] = useCover(blueprint);
  const dressing = useSignal<Lead | undefined>(undefined);
  const offered = choices.value;
  const plot = offered?.plots.find(({ name }) => name === game.plot);
  return (
    <>
      <section class="title-block">
        {cover}
        <div>
          <TextField label="Title" value={game.title} longest={60} commit={(text) => change({ action: "title", text })} />
          <p class="hint">{game.rooms.length} rooms. Select one on the map to change it.</p>
        </div>
      </section>
      <section>
        <h2>Who is in it</h2>
        <div class="leads">
          {LEADS.map(([lead, words]) => (
            <div key={lead} class="lead" {...dropTarget((dropped) => givePicture(lead, dropped.files[0]))}>
              <button type="button" class="sprite" aria-label={`Change or draw the ${lead}`} title="Change or draw" onClick={() => (dressing.value = lead)}>
                <Pixels picture={game.cast[lead].picture} files={files} />
              </button>
              <TextField label={words} value={game.cast[lead].name} longest={LONGEST_NAME} commit={(text) => change({ action: "lead-name", lead, text })} />
            </div>
          ))}
        </div>
      </section>
      <section>
        <Segments label="How hard the puzzles are" value={game.settings.difficulty ?? "normal"} options={[["easy", "Easy"], ["normal", "Normal"], ["hard", "Hard"]]} choose={(difficulty) => change({ action: "difficulty", difficulty })} />
      </section>
      <section>
        <h2>A different adventure</h2>
        <p class="hint">Each of these makes a new map for the same cast. A map that you have changed is kept as a copy.</p>
        <Segments label="Size" value={game.settings.size ?? "medium"} options={[["small", "Short"], ["medium", "Medium"], ["large", "Long"]]} choose={(size) => setUp({ size })} />
        <p class="hint">Short has about 20 rooms, Medium 55 and Long 170.</p>
        <Select label="Story" value={game.plot} options={(offered?.plots ?? [{ name: game.plot }]).map(({ name }) => [name, capitalise(name)])} choose={(name) => setUp({ plot: name })} />
        <p class="hint">{withNames(plot?.about ?? "", game)}</p>
        <Several label="Places" setting="region" offered={offered?.regions ?? []} game={game} />
        <Several label="Kinds of puzzle" setting="mechanic" offered={offered?.mechanics ?? []} game={game} />
      </section>
      <section>
        <h2>Roll the dice again</h2>
        <div class="grid">
          <Button label="New story" icon={Dices} onClick={() => change({ action: "reroll", id: "story" })} />
          <Button label="New map" icon={Dices} onClick={() => change({ action: "reroll", id: "map" })} />
          <Button label="New scenery" icon={Dices} onClick={() => change({ action: "shuffle" })} />
          <Button label="New music" icon={Dices} onClick={() => change({ action: "reroll", id: "music" })} />
        </div>
      </section>
      {dressing.value && <LookDialog lead={dressing.value} look={game.cast[dressing.value].look} onClose={() => (dressing.value = undefined)} />}
    </>
  );
}
