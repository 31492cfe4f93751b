// The first screen: new games to choose from, and the user's own.
import { signal, useSignal } from "@preact/signals";
import { Dices, FolderOpen, Pencil, Play, Trash2 } from "lucide-preact";
import { notice, randomSeed } from "../activity";
import { Button, FileButton } from "../widgets";
import { useCover } from "./covers";
import { forget, store, type Stored, storedGames } from "./storage";
import { open, openFile, playFrom } from "./work";

const OFFERED = 4;
const newSeeds = () => Array.from({ length: OFFERED }, randomSeed);
const seeds = signal(newSeeds());
const smallGame = (seed: number, hero = "") => JSON.stringify({ seed, settings: { size: "small" }, cast: hero ? { hero: { name: hero } } : {} });

function remove(game: Stored) {
  forget(game.id);
  notice.value = { text: `${game.title} was deleted.`, button: { label: "Bring it back", action: () => store(game) } };
}

type CardProps = { blueprint: string; hero?: string; stored?: Stored; begin(): Promise<boolean | undefined> };

function Card({ blueprint, hero, stored, begin }: CardProps) {
  const [cover, picture] = useCover(blueprint);
  const title = stored?.title ?? cover?.title ?? "A new game";
  return (
    <li class="card">
      <div role="group" aria-label={title}>
        <div class="card-cover" onClick={begin}>{picture}</div>
        <h3 dir="auto">{title}</h3>
        <p>{cover ? `${hero || cover.hero} against ${cover.villain}` : "…"}</p>
        <div class="actions">
          <Button label="Play" icon={Play} look="main" onClick={async () => (await begin()) && playFrom()} />
          <Button label={stored ? "Edit" : "Make it mine"} icon={stored && Pencil} onClick={begin} />
          {stored && <Button label="Delete" icon={Trash2} look="bare" onClick={() => remove(stored)} />}
        </div>
      </div>
    </li>
  );
}

export function Shelf() {
  const typed = useSignal("");
  const hero = typed.value.trim();
  return (
    <div class="page">
      <div class="welcome">
        <h1>Make a Game Boy adventure <em>of your own</em></h1>
        <p>Pick a game and play it now. Then change anything: the names, the rooms, the puzzles and every word.</p>
        <label class="hero-name">
          <span>Who is the hero?</span>
          <input type="text" dir="auto" maxLength={20} autocomplete="off" placeholder="Type your name" value={typed.value} onInput={(event) => (typed.value = event.currentTarget.value)} />
        </label>
      </div>
      <div class="row">
        <h2>New games</h2>
        <Button label="Show me others" icon={Dices} onClick={() => (seeds.value = newSeeds())} />
        <FileButton label="Open a file" icon={FolderOpen} look="short" accept=".json,.zip" onFiles={([file]) => openFile(file)} />
      </div>
      <ul class="cards" aria-label="New games">
        {seeds.value.map((seed) => <Card key={seed} blueprint={smallGame(seed)} hero={hero} begin={() => open(smallGame(seed, hero))} />)}
      </ul>
      {storedGames.value.length > 0 && (
        <>
          <div class="row"><h2>Your games</h2></div>
          <ul class="cards" aria-label="Your games">
            {storedGames.value.map((game) => <Card key={game.id} blueprint={game.blueprint} stored={game} begin={() => open(game.blueprint, game.id, game.pending)} />)}
          </ul>
        </>
      )}
    </div>
  );
}
