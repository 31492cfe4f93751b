// What has been learned: a question, the rules as pictures and words, and the puzzles that they make.
import { useSignal } from "@preact/signals";
import { ArrowRight, Package, Pencil, Puzzle, RotateCcw, Save, Trash2 } from "lucide-preact";
import { Fragment } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Files, Picture } from "../messages";
import { Button, Pixels, TextField } from "../widgets";
import { act, brush, judge, judgement, saveLesson, savePack } from "./lesson";
import type { Learned, TurnView } from "./messages";

const WORDS = [
  ["when", "hero bumps X · hero presses X · TOOL hits X · TOOL is used · X enters Y · X leaves Y · X is blocked · X is blocked by Y · a turn passes"],
  ["if, unless", "X stands on Y · X is on · X is off"],
  ["then", "move X forward (the way that the hero was going), backward, or ahead (its own way), perhaps until blocked · switch X on, off or over · remove X · pull hero · swap hero with X · restart"],
  ["goal", "every Y holds X · every X is on · every X is gone"],
  ["X", "hero, a piece that the event names, or: every block"],
];

type Props = { learned: Learned & { files: Files } };

function Snap({ picture, files, restarts }: { picture: Picture; files: Files; restarts?: boolean }) {
  return (
    <span class="snap" style={{ "--pixels": picture.width }}>
      <Pixels picture={picture} files={files} />
      {restarts && <RotateCcw aria-hidden="true" />}
    </span>
  );
}

const keyWords = ({ key }: TurnView) => (key.length > 1 ? `walks ${key}` : `presses ${key}`);

function Turn({ example, files }: { example: TurnView; files: Files }) {
  const [after] = example.after;
  return (
    <div class="turn" role="img" aria-label={`The hero ${keyWords(example)}. ${after.words}`}>
      <Snap picture={example.before} files={files} />
      <ArrowRight aria-hidden="true" />
      <Snap picture={after.picture} files={files} restarts={after.restarts} />
    </div>
  );
}

export function Question({ learned: { question, files } }: Props) {
  if (!question) return null;
  function setUp() {
    brush.value = undefined;
    act({ action: "set-up-question" });
  }
  return (
    <section class="question" aria-label="A question">
      <h2>Which do you mean?</h2>
      <div class="row">
        <Snap picture={question.before} files={files} />
        <p>Say that the hero {keyWords(question)} here.</p>
      </div>
      <div class="answers">
        {question.after.map(({ picture, words, restarts }, choice) => (
          <button key={choice} type="button" class="button" onClick={(event) => event.detail > 1 || act({ action: "answer", choice })}>
            <Snap picture={picture} files={files} restarts={restarts} />
            <span>{words}</span>
          </button>
        ))}
      </div>
      <Button label="Neither: set it up, and I will show you" look="link" onClick={setUp} />
    </section>
  );
}

export function Rules({ learned }: Props) {
  const { rules, refuted, files, demonstrations, slips } = learned;
  const isEditing = useSignal(false);
  const text = rules.map((rule) => rule.text).join("\n");
  const write = async (lines: string) => (isEditing.value = !(await act({ action: "write", text: lines })));
  return (
    <section aria-label="Rules">
      <div class="row">
        <h2>
          Your rules
          <small>
            {demonstrations ? `From ${demonstrations} ${demonstrations > 1 ? "examples" : "example"}.` : rules.length ? "As you left them." : "None yet. They appear here as you show them."}
          </small>
        </h2>
        <Button label={isEditing.value ? "Done" : "Edit"} icon={Pencil} pressed={isEditing.value} onClick={() => (isEditing.value = !isEditing.value)} />
      </div>
      {isEditing.value ? (
        <>
          <TextField label="Rules, one a line" value={text} rows={7} commit={write} />
          <details class="words">
            <summary>The words that rules can use</summary>
            <dl>{WORDS.map(([start, rest]) => <Fragment key={start}><dt>{start}</dt><dd>{rest}</dd></Fragment>)}</dl>
          </details>
          <TextField label="What the things are. Add “floats”, say, or change “gap” to “floor”" value={learned.things.trim()} rows={4} commit={(lines) => act({ action: "declare", text: lines })} />
        </>
      ) : (
        <ul class="learned" aria-live="polite">
          {rules.map(({ text, example }, line) => (
            <li key={text}>
              {example && <Turn example={example} files={files} />}
              <p>{text.split(/\b(when|then|unless|if|goal)\b/).map((words, index) => (index % 2 ? <b key={index}>{words}</b> : words))}</p>
              {/* The second half of a double click would land on the next rule. */}
              <span onClickCapture={(event) => event.detail > 1 && event.stopPropagation()}>
                <Button label={`Refute: ${text}`} icon={Trash2} look="bare" onClick={() => act({ action: "refute", line })} />
              </span>
            </li>
          ))}
        </ul>
      )}
      {slips.map(({ number, example }) => (
        <div key={number} class="caution">
          <p>No rule gives this example, so it is set aside. {example.after[0].words}</p>
          <Turn example={example} files={files} />
          {number < demonstrations - 1 && <Button label="No, this one is right" onClick={() => act({ action: "insist", example: number })} />}
        </div>
      ))}
      {refuted.map((line) => (
        <div key={line} class="row refuted">
          <p><s>{line}</s></p>
          <Button label="Bring it back" look="link" onClick={() => act({ action: "write", text: `${text}\n${line}` })} />
        </div>
      ))}
    </section>
  );
}

export function Puzzles({ learned }: Props) {
  const judged = judgement.value;
  const section = useRef<HTMLElement>(null);
  useEffect(() => void (judged && section.current?.scrollIntoView({ block: "nearest" })), [judged]);
  return (
    <section ref={section} aria-label="Puzzles">
      <div class="row">
        <h2>Do they make puzzles?</h2>
        <Button label="Find out" icon={Puzzle} disabled={!learned.rules.length} onClick={judge} />
      </div>
      <p role="status" class={`verdict ${judged?.verdict.startsWith("These rules make puzzles") ? "proved" : ""}`}>{judged?.verdict}</p>
      <ul class="puzzles">
        {judged?.rooms.map(({ picture, moves, uses, hasDeadEnds, solution }) => (
          <li key={picture.file}>
            <Pixels picture={picture} files={judged.files} />
            <small>Uses your rules {uses === 1 ? "once" : `${uses} times`}. {hasDeadEnds ? "You can get stuck." : "You cannot get stuck."}</small>
            <details>
              <summary>{moves} moves</summary>
              <small>{solution}</small>
            </details>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Keeping({ learned }: Props) {
  return (
    <section aria-label="Name and files">
      <TextField label="Name of your mechanic" value={learned.name} longest={20} commit={(text) => act({ action: "name", text })} />
      <TextField label="Hint for a player who is stuck (or leave it to us)" value={learned.hint} longest={200} commit={(text) => act({ action: "hint", text })} />
      <div class="grid">
        <Button label="Save the lesson" icon={Save} onClick={saveLesson} />
        <Button label="Save as a pack" icon={Package} disabled={!learned.rules.length} onClick={savePack} />
      </div>
    </section>
  );
}
