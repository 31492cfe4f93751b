// What the packs offer. It is asked for when a game is opened that has other packs than the last.
import { effect, signal } from "@preact/signals";
import { type Answer, Cancelled } from "../library";
import { tellFailure } from "../activity";
import { maker, work } from "./work";

export const choices = signal<Answer<"choices"> | undefined>(undefined);

let askedFor: string | undefined;
effect(() => {
  const packs = String(work.value?.shown.game.settings.pack);
  if (!work.value || askedFor === packs) return;
  askedFor = packs;
  maker.ask("choices", { blueprint: work.value.shown.blueprint }).then(
    (answer) => (choices.value = answer),
    (error) => {
      if (error instanceof Cancelled) askedFor = undefined;
      tellFailure(error);
    },
  );
});
