// What has been learned: a question, the rules as pictures and words, and the puzzles that they make.
import { useSignal } from "@preact/signals";
import { ArrowRight, Package, Pencil, Puzzle, RotateCcw, Save, Trash2 } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { Files, Picture } from "../messages";
import { Button, Pixels, TextField } from "../widgets";
import { act, judge, judgement, saveLesson, savePack } from "./lesson";
import type { Learned, TurnView } from "./messages";
import { brush } from "./screen";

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
            {demonstrations ? `From ${demonstrations} ${demonstrations > 1 ? "examples" : "example"}.` : rules.length ? "As you wrote them." : "None yet. They appear here as you show them."}
            {slips > 0 && ` ${slips > 1 ? `${slips} do` : "One does"} not fit the others, and ${slips > 1 ? "are" : "is"} set aside.`}
          </small>
        </h2>
        <Button label={isEditing.value ? "Done" : "Edit"} icon={Pencil} pressed={isEditing.value} onClick={() => (isEditing.value = !isEditing.value)} />
      </div>
      {isEditing.value ? (
        <>
          <TextField label="Rules, one a line" value={text} rows={7} commit={write} />
          <p class="hint">For example: when hero bumps block unless block stands on ice then move block forward until blocked</p>
        </>
      ) : (
        <ul class="learned" aria-live="polite">
          {rules.map(({ text, example }, line) => (
            <li key={text}>
              {example && (
                <div class="turn" role="img" aria-label={`The hero ${keyWords(example)}. ${example.after[0].words}`}>
                  <Snap picture={example.before} files={files} />
                  <ArrowRight aria-hidden="true" />
                  <Snap picture={example.after[0].picture} files={files} restarts={example.after[0].restarts} />
                </div>
              )}
              <p>{text.split(/\b(when|then|unless|if|goal)\b/).map((words, index) => (index % 2 ? <b key={index}>{words}</b> : words))}</p>
              {/* The second half of a double click would land on the next rule. */}
              <span onClickCapture={(event) => event.detail > 1 && event.stopPropagation()}>
                <Button label={`Refute: ${text}`} icon={Trash2} look="bare" onClick={() => act({ action: "refute", line })} />
              </span>
            </li>
          ))}
        </ul>
      )}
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
      <p role="status" class={`verdict ${judged?.rooms.length ? "proved" : ""}`}>{judged?.verdict}</p>
      <ul class="puzzles">
        {judged?.rooms.map(({ picture, moves, solution }) => (
          <li key={picture.file}>
            <Pixels picture={picture} files={judged.files} />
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
