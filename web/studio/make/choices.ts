// What the built-in packs offer. It is asked for once a game is open.
import { effect, signal } from "@preact/signals";
import { type Answer, Cancelled } from "../library";
import { tellFailure } from "../activity";
import { maker, work } from "./work";

export const choices = signal<Answer<"choices"> | undefined>(undefined);

let isAsked = false;
effect(() => {
  if (!work.value || isAsked) return;
  isAsked = true;
  maker.ask("choices", { blueprint: work.value.shown.blueprint }).then(
    (answer) => (choices.value = answer),
    (error) => {
      isAsked = !(error instanceof Cancelled);
      tellFailure(error);
    },
  );
});
