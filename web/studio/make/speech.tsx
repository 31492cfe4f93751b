// The words of a room: what its people say, and its riddle.
import { Check, Trash2, UserPlus } from "lucide-preact";
import { useRef } from "preact/hooks";
import { capitalise } from "../activity";
import type { Line, Riddle, Room } from "../messages";
import { Button, TextField } from "../widgets";
import { change } from "./work";

const LETTERS_IN_A_ROW = 38;
const LONGEST_ANSWER = 6;

/** When a line is said, by its situation (docs/story.md). The first that matches serves. */
const OCCASIONS: [RegExp, string][] = [
  [/^line$/, ""],
  [/^(answer|choice_.*)$/, "an answer that the player can pick"],
  [/^chat_blighted$/, "while the land is cursed"],
  [/^chat_restored$/, "once the land is saved"],
  [/^chat$|_greets?$|_confront$|_challenge$/, "on meeting"],
  [/_later$/, "later in the game"],
  [/_again$/, "when spoken to again"],
  [/_after$|^hint_done$/, "afterwards"],
  [/^goal/, "the reminder on the Start menu"],
  [/hint|_tip$|_step$|_next$/, "a hint"],
  [/_ask$|_quest$|_offer$/, "asking"],
  [/_thanks$|_done$|_sold$/, "thanking"],
  [/_locked$|_shut$|_sealed$/, "while it is shut"],
  [/_open(ed)?$/, "when it opens"],
  [/_found$|_prize$|^key_/, "when it is found"],
  [/_defeated$|_beaten$|_won$/, "when the player wins"],
];

function labelOf({ id, speaker, own }: Line) {
  const situation = id.replace(/.*\/|-\d+$/g, "");
  const occasion = OCCASIONS.find(([pattern]) => pattern.test(situation))?.[1] ?? situation.replaceAll("_", " ");
  return capitalise([speaker, occasion].filter(Boolean).join(", ") || "the narrator") + (own ? " (yours)" : "");
}

/** Each text box of the game is a line here. */
function LineField({ line }: { line: Line }) {
  const text = line.text.replaceAll("|", "\n");
  const commit = (typed: string) => change({ action: "line", id: line.id, text: typed.trim().split(/\s*\n\s*/).join("|") });
  const rows = text.split("\n").reduce((sum, box) => sum + Math.ceil((box.length + 1) / LETTERS_IN_A_ROW), 0);
  return <TextField label={labelOf(line)} value={text} rows={Math.max(2, rows)} commit={commit} />;
}

export function Speech({ room }: { room: Room }) {
  return (
    <section>
      <h3>What is said here</h3>
      {room.speakers.map(({ id, name, lines, removable }) => (
        <details key={id} class="speaker">
          <summary><span dir="auto">{capitalise(name)}</span> <small>{lines[0].text.replaceAll("|", " ")}</small></summary>
          {lines.map((line) => <LineField key={line.id} line={line} />)}
          <p class="hint">A new line starts a new text box. Empty one to get the game's own words back.</p>
          {removable && <Button label={`Remove ${name}`} icon={Trash2} look="danger" onClick={() => change({ action: "remove-person", person: id })} />}
        </details>
      ))}
      <Button label="Add a person" icon={UserPlus} onClick={() => change({ action: "add-person", room: room.id })} />
    </section>
  );
}

/** The question and its answers change together, as they make sense only so. */
export function RiddleForm({ challenge, riddle }: { challenge: string; riddle: Riddle }) {
  const fields = useRef<HTMLDivElement>(null);
  const use = () => {
    const [question, ...answers] = [...(fields.current?.querySelectorAll("input") ?? [])].map(({ value }) => value);
    change({ action: "riddle", challenge, question: question.replace(/^\s*what is\s|\?\s*$/gi, ""), answers: answers.join("\n") });
  };
  return (
    <div ref={fields} key={JSON.stringify(riddle)} class="riddle">
      <div class="field"><label>What is…<input type="text" dir="auto" defaultValue={riddle.question} /></label></div>
      {riddle.answers.map((answer, index) => (
        <div key={index} class="field"><label>{index ? `Wrong answer ${index}` : "Right answer"}<input type="text" dir="auto" maxLength={LONGEST_ANSWER} defaultValue={answer} /></label></div>
      ))}
      <Button label="Use my question" icon={Check} onClick={use} />
    </div>
  );
}
