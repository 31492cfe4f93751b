// The Check tab.
import { useSignal } from "@preact/signals";
import { ArrowLeft, Bot, Download, Eye, FileArchive, FileText, FolderOpen, Palette, Play, Sparkles, Square, Upload } from "lucide-preact";
import { download, fileName, textOf } from "../activity";
import type { Answer } from "../library";
import { ARCHIVE, type Files, type Finding, type Scene } from "../messages";
import { boxOf, Viewport } from "../viewport";
import { Button, Dialog, dropTarget, FileButton, type Option, Pixels, Select } from "../widgets";
import { fromChooser, fromDrop } from "./gather";
import { check, close, generateFromArt, goal, open, playtest, playtestReport, playtestStage, report, runPlaytest, saveAs, subject, watch } from "./subject";

const VERDICTS = { proved: "Proved", refuted: "A player can get stuck", unknown: "Not proved" };
const MOST_LISTED = 200;
/** Marks that are this near each other are set side by side. */
const CROWDED = 24;
const GRID = { across: 6, pitch: 300 };

const watchFile = (files: Files, name: string) => watch(new File([files[name]], name.replace(/.*\//, "")));
const duration = (seconds: number) => (seconds < 7200 ? `${Math.round(seconds / 60)} minutes` : `${Math.round(seconds / 3600)} hours`);

function Welcome() {
  return (
    <div class="page">
      <div class="welcome">
        <h1>Find out whether <em>your game works</em></h1>
        <p>Cartwright looks for mistakes, proves that nobody can get stuck, and plays for hours in seconds. Your files stay on this device.</p>
      </div>
      <div class="drop">
        <Upload size={40} aria-hidden="true" />
        <h2>Drop a GB Studio project or a ROM here</h2>
        <p class="hint">A project can be a folder or a zip.</p>
        <div class="actions">
          <FileButton label="Choose a zip or a ROM" icon={FileArchive} look="main" accept=".zip,.gb,.gbc" onFiles={(files) => open(fromChooser(files))} />
          <FileButton label="Choose a folder" icon={FolderOpen} folder onFiles={(files) => open(fromChooser(files))} />
        </div>
      </div>
      <dl class="offers">
        <div><dt>GB Studio 1 projects</dt><dd>Are checked for mistakes, proved, played and playtested, and can be exported for version 4.</dd></div>
        <div><dt>GB Studio 2 to 4 projects</dt><dd>Are checked for mistakes. To play or playtest one, first use Export ROM in GB Studio.</dd></div>
        <div><dt>Any Game Boy ROM</dt><dd>Is played, and playtested for crashes and hangs.</dd></div>
      </dl>
    </div>
  );
}

const ReportPage = ({ files }: { files: Files }) => <iframe title="The playtest's report" sandbox="allow-scripts" srcdoc={textOf(files["report.html"])} />;

/** A project's scenes, or those of a ROM as the playtester finds them. Heat takes the place of a scene's picture. */
function SceneMap({ opened, findings, chosen, choose }: { opened: Answer<"open">; findings: Finding[]; chosen?: string; choose(id?: string): void }) {
  const heat = playtest.value;
  const inGrid = (scene: Scene, index: number) => ({ x: (index % GRID.across) * GRID.pitch, y: Math.floor(index / GRID.across) * GRID.pitch, ...scene });
  const scenes = (opened.scenes.length ? opened.scenes : (heat?.heat ?? [])).map(inGrid);
  if (!scenes.length && playtestReport.value) return <div class="map"><ReportPage files={playtestReport.value.files} /></div>;
  if (!scenes.length) return <div class="map empty"><p class="hint">A ROM has no map. If Cartwright or GB Studio 1 built it, a playtest draws the scenes that it finds. Otherwise the playtest's report will be shown here.</p></div>;
  return (
    <Viewport label="The scenes" places={scenes} identity={opened} wanted={scenes.filter(({ id }) => id === chosen)} attention={chosen}>
      {scenes.map((scene, index) => {
        const hot = heat?.heat.find(({ id }) => id === scene.id);
        const own = findings.filter((finding) => finding.scene === scene.id);
        return (
          <button key={scene.id} type="button" tabIndex={(chosen ? scene.id === chosen : index === 0) ? 0 : -1} title={scene.name} class={`place ${own.some(({ severity }) => severity === "error") ? "faulty" : ""} ${heat && !hot ? "unseen" : ""}`} style={boxOf(scene)} aria-label={`${scene.name}; ${own.length} findings`} aria-pressed={scene.id === chosen} onClick={() => choose(scene.id === chosen ? undefined : scene.id)}>
            <Pixels picture={(hot ?? scene).picture} files={hot && heat ? heat.files : opened.files} />
            <span class="place-name" dir="auto"><span>{scene.name}</span></span>
          </button>
        );
      })}
      <svg class="ways" aria-hidden="true">
        <g class="side">{opened.links.map(([from, to], index) => <path key={index} d={`M${from}L${to}`} />)}</g>
      </svg>
      <div class="marks" aria-hidden="true">
        {findings.slice(0, MOST_LISTED).map(({ scene: id, at, severity }, index) => {
          const scene = scenes.find((each) => each.id === id);
          const crowd = findings.slice(0, index).filter((other) => other.scene === id && Math.hypot((other.at?.[0] ?? 0) - (at?.[0] ?? 0), (other.at?.[1] ?? 0) - (at?.[1] ?? 0)) < CROWDED).length;
          return scene && <span key={index} class={`mark spot ${severity}`} style={{ "--crowd": crowd, left: `${scene.x + (at?.[0] ?? 0)}px`, top: `${scene.y + (at?.[1] ?? 0)}px` }}>{index + 1}</span>;
        })}
      </div>
    </Viewport>
  );
}

function Findings({ findings, files, only, first = 1, choose }: { findings: Finding[]; files: Files; only?: string; first?: number; choose(id: string): void }) {
  const shown = findings.map((finding, index) => ({ ...finding, number: first + index })).filter(({ scene }) => !only || scene === only);
  return (
    <ol class="findings">
      {shown.slice(0, MOST_LISTED).map(({ number, severity, where, message, scene, inputs }) => (
        <li key={number}>
          <span class={`mark ${severity}`}>{number}</span>
          <div>
            <p><strong dir="auto">{where}</strong> <small>{severity}</small></p>
            <p dir="auto">{message}</p>
            {scene && !only && <Button label="Show on the map" look="link" onClick={() => choose(scene)} />}
            {inputs && <Button label="Watch it happen" icon={Eye} onClick={() => watchFile(files, inputs)} />}
          </div>
        </li>
      ))}
      {shown.length > MOST_LISTED && <li>There are {shown.length - MOST_LISTED} more. Select a scene to see its own.</li>}
    </ol>
  );
}

function PlaytestSection({ opened: { title, playable }, choose }: { opened: Answer<"open">; choose(id: string): void }) {
  const [now, done, stage] = [playtest.value, playtestReport.value, playtestStage.value];
  const isReading = useSignal(false);
  return (
    <section>
      <h2>Playtest</h2>
      {now ? (
        <p class="tally">
          Played for {duration(now.seconds)}{now.total > 0 && `, and reached ${now.reached} of ${now.total} scenes`}. {now.hasGoal && (now.won ? "The goal was reached." : "The goal has not been reached.")} {now.faults ? `Crashes and hangs: ${now.faults}.` : "No crash or hang was found."}
        </p>
      ) : <p class="hint">A machine plays the game, and the map shows where it has stood: blue for seldom, red for often.</p>}
      {!playable && <p class="caution">Cartwright builds only GB Studio 1 projects. To play or playtest this one, use Export ROM in GB Studio, and then drop its folder again.</p>}
      {stage ? (
        <Button label={stage === "playing" ? "Stop and report" : "Writing the report…"} icon={Square} disabled={stage !== "playing"} onClick={() => (playtestStage.value = "reporting")} />
      ) : <Button label={now ? "Go on playtesting" : "Start a playtest"} icon={Bot} disabled={!playable} onClick={runPlaytest} />}
      {done && (
        <>
          <div class="grid">
            <Button label="Read the report" icon={FileText} onClick={() => (isReading.value = true)} />
            <Button label="Save the report" icon={Download} onClick={() => download(`${fileName(title)} playtest.zip`, done.files[ARCHIVE])} />
          </div>
          <Button label="Watch its best run" icon={Eye} onClick={() => watchFile(done.files, "best.inputs")} />
          <Findings findings={done.findings} files={done.files} first={(report.value?.findings.length ?? 0) + 1} choose={choose} />
          {isReading.value && <Dialog title="The playtest's report" look="player" onClose={() => (isReading.value = false)}><ReportPage files={done.files} /></Dialog>}
        </>
      )}
    </section>
  );
}

function Results({ opened }: { opened: Answer<"open"> }) {
  const chosen = useSignal<string | undefined>(undefined);
  const choose = (id?: string) => (chosen.value = id);
  const found = report.value;
  const goals: Option[] = [["", "None: only look for dead ends"], ...opened.scenes.map(({ id, name }): Option => [id, name])];
  return (
    <div class="workbench">
      <div class="toolbar">
        <Button label="Check another" icon={ArrowLeft} look="bare" onClick={close} />
        <div class="heading">
          <h1 dir="auto">{opened.title}</h1>
          <p class="hint">{opened.format ? `A project in format ${opened.format}, with ${opened.scenes.length} scenes` : "A ROM"}</p>
        </div>
        <div class="actions"><Button label="Play" icon={Play} look="main" disabled={!opened.playable} onClick={() => watch()} /></div>
      </div>
      <div class="stage"><SceneMap opened={opened} findings={[...(found?.findings ?? []), ...(playtestReport.value?.findings ?? [])]} chosen={chosen.value} choose={choose} /></div>
      <aside class="panel" aria-label="Results">
        {opened.format && (
          <section>
            <div role="status">
              <h2 class={`verdict ${found?.verdict}`}>{!found ? "Not checked yet" : opened.old ? VERDICTS[found.verdict] : "Checked, but not proved"}</h2>
              <p class="hint">{found?.summary}</p>
            </div>
            {opened.playable && <Select label="The scene that wins the game" value={goal.value} options={opened.goal ? goals.slice(1) : goals} choose={(scene) => void check(scene)} />}
            {found?.solution && <Button label="Watch it being won" icon={Eye} onClick={() => watchFile(found.files, found.solution ?? "")} />}
          </section>
        )}
        {found && (
          <section>
            <h2>Findings: {found.findings.length}</h2>
            {!found.findings.length && <p class="hint">None of the mistakes that Cartwright looks for is here.{found.verdict !== "proved" && " That does not show that the game can be won."}</p>}
            {chosen.value && <Button label="Show those of every scene" look="link" onClick={() => choose()} />}
            <div class="scrolling" tabIndex={found.findings.length ? 0 : undefined} role="group" aria-label="Findings"><Findings findings={found.findings} files={found.files} only={chosen.value} choose={choose} /></div>
          </section>
        )}
        <PlaytestSection opened={opened} choose={choose} />
        {opened.format && (
          <section>
            <h2>Take it further</h2>
            {opened.old ? <Button label="Export for GB Studio 4" icon={Download} onClick={() => saveAs("export", "for GB Studio 4")} /> : <p class="hint">GB Studio 4 opens this project as it is, so it needs no export.</p>}
            <Button label="Download its art as a pack" icon={Palette} onClick={() => saveAs("import", "pack")} />
            <Button label="Make a new game in this art" icon={Sparkles} onClick={generateFromArt} />
          </section>
        )}
      </aside>
    </div>
  );
}

export function CheckTab() {
  return <div class="fill" {...dropTarget((dropped) => open(fromDrop(dropped)))}>{subject.value ? <Results opened={subject.value} /> : <Welcome />}</div>;
}
