// The first screen: new games to choose from, and the user's own.
import { signal, useSignal } from "@preact/signals";
import { Dices, FolderOpen, Pencil, Play, Trash2 } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { notice, randomSeed } from "../activity";
import { Button, FileButton } from "../widgets";
import { coverOf, useCover } from "./covers";
import { forget, store, type Stored, storedGames } from "./storage";
import { open, openFile, playFrom, waitingTrial } from "./work";

const OFFERED = 4;
const MOST_DRAWS = 6;
const TYPING_PAUSE_MILLISECONDS = 500;
const seeds = signal<number[]>([]);
const smallGame = (seed: number, hero = "") => JSON.stringify({ seed, settings: { size: "small" }, cast: hero ? { hero: { name: hero } } : {} });

/** Each has another villain, since that is most of a cover. */
async function offerGames() {
  const looks: unknown[] = [];
  let offered = (seeds.value = [] as number[]);
  for (let draws = 1; offered.length < OFFERED; draws++) {
    const seed = randomSeed();
    const look = (await coverOf(smallGame(seed)).catch(() => undefined))?.look ?? seed;
    if (seeds.value !== offered) return;
    if (looks.includes(look) && draws < OFFERED * MOST_DRAWS) continue;
    looks.push(look);
    offered = seeds.value = [...offered, seed];
  }
}

function remove(game: Stored) {
  forget(game.id);
  notice.value = { text: `${game.title} was deleted.`, button: { label: "Bring it back", action: () => store(game) } };
}

type CardProps = { blueprint: string; stored?: Stored; begin(): Promise<boolean | undefined> };

function Card({ blueprint, stored, begin }: CardProps) {
  const [cover, picture] = useCover(blueprint);
  const title = stored?.title ?? cover?.title ?? "A new game";
  return (
    <li class="card">
      <div role="group" aria-label={title}>
        <div class="card-cover" onClick={begin}>{picture}</div>
        <h3 dir="auto">{title}</h3>
        <p>{cover ? `${cover.hero} against ${cover.villain}` : "…"}{stored && <small>{new Date(stored.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}</small>}</p>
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
  const [typed, printed] = [useSignal(""), useSignal("")];
  const hero = typed.value.trim();
  const own = storedGames.value;
  useEffect(() => void (seeds.value.length || offerGames()), []);
  useEffect(() => {
    const timer = setTimeout(() => (printed.value = hero), TYPING_PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [hero]);
  const heroName = (
    <label class="hero-name">
      <span>Who is the hero?</span>
      <input type="text" dir="auto" maxLength={20} autocomplete="off" placeholder="Type your name" value={typed.value} onInput={(event) => (typed.value = event.currentTarget.value)} />
    </label>
  );
  const opener = <FileButton label="Open a file" icon={FolderOpen} accept=".json,.zip" onFiles={([file]) => openFile(file)} />;
  return (
    <div class="page">
      <div class="welcome">
        <h1>Make a Game Boy adventure <em>of your own</em></h1>
        {!own.length && <p>Pick a game and play it now. Then change anything: the names, the rooms, the puzzles and every word.</p>}
        {!own.length && heroName}
        {waitingTrial.value && (
          <div class="caution row" role="alert">
            <p>Which game is your trial for? Open one.</p>
            <Button label="Cancel" onClick={() => (waitingTrial.value = undefined)} />
          </div>
        )}
      </div>
      {own.length > 0 && (
        <>
          <div class="row"><h2>Your games</h2>{opener}</div>
          <ul class="cards" aria-label="Your games">
            {own.map((game) => <Card key={game.id} blueprint={game.blueprint} stored={game} begin={() => open(game.blueprint, game)} />)}
          </ul>
        </>
      )}
      <div class="row">
        <h2>New games</h2>
        {own.length > 0 && heroName}
        <Button label="Show me others" icon={Dices} onClick={offerGames} />
        {!own.length && opener}
      </div>
      <ul class="cards" aria-label="New games">
        {Array.from({ length: OFFERED }, (_, index) => seeds.value[index]).map((seed, index) =>
          seed ? <Card key={seed} blueprint={smallGame(seed, printed.value)} begin={() => open(smallGame(seed, hero), { isMapNew: true })} /> : <li key={`empty ${index}`} aria-hidden="true"><span class="cover" /></li>,
        )}
      </ul>
    </div>
  );
}
