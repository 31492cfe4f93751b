// How soon the studio shows its first game, an edit, and the proof after it. `make bench-studio` runs it.
// Usage: node bench/studio.mjs [RUNS]
// Each run has a new profile in Chromium, and each figure is the best of the runs. "Clock" is the page's own, up to the
// frame after the change. "CPU" is that of all the page's threads together, which other work on the machine hardly changes.
import path from "node:path";
import { pathToFileURL } from "node:url";
import { DESKTOP, launch, program } from "../tests/browser/browser.mjs";

const RUNS = Number(process.argv[2] ?? 5);
const SEED = 7;
const PATIENCE_MILLISECONDS = 300000;
const address = pathToFileURL(path.join(path.dirname(program), "studio.html")).href;

/** Runs in the page, before its own scripts. */
function installStopwatch() {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
  window.when = (isTrue) =>
    new Promise((done) => {
      const look = () => {
        if (!isTrue()) return;
        watcher.disconnect();
        done(painted());
      };
      const watcher = new MutationObserver(look);
      watcher.observe(document, { subtree: true, childList: true, attributes: true });
      look();
    });
  const count = (selector) => document.querySelectorAll(selector).length;
  window.firsts = {
    cover: window.when(() => count(".cover img") >= 1),
    covers: window.when(() => count(".cover img") >= 4),
    map: window.when(() => count("[data-room]")),
    proof: window.when(() => count(".proof.proved")),
  };
  window.press = (label) => [...document.querySelectorAll("button")].find((button) => button.textContent === label).click();
}

/** Runs in the page. A change is shown together with the start of its proof. */
async function timeEdit(label) {
  const start = performance.now();
  window.press(label);
  const shown = window.when(() => document.querySelector(".proof.running"));
  window.proved = shown.then(() => window.when(() => document.querySelector(".proof.proved"))).then((end) => end - start);
  return (await shown) - start;
}

/** Runs in the page. */
async function timePlay() {
  const start = performance.now();
  window.press("Play");
  while (!document.querySelector("dialog.player iframe")?.contentDocument?.querySelector("body.ready")) await new Promise(requestAnimationFrame);
  return performance.now() - start;
}

const browser = await launch();
const system = await browser.newBrowserCDPSession();
const best = new Map();

const renderers = async () => (await system.send("SystemInfo.getProcessInfo")).processInfo.filter(({ type }) => type === "renderer");

/** Gives a function that notes a time by the clock, with the CPU time from now until it is called. */
async function startTiming() {
  const before = new Map((await renderers()).map(({ id, cpuTime }) => [id, cpuTime]));
  return async (name, milliseconds) => {
    const cpu = Math.max(...(await renderers()).map(({ id, cpuTime }) => cpuTime - (before.get(id) ?? 0)));
    const old = best.get(name) ?? [Infinity, Infinity];
    best.set(name, [Math.min(old[0], milliseconds / 1000), Math.min(old[1], cpu)]);
  };
}

async function visit(fragment, use) {
  const context = await browser.newContext(DESKTOP);
  context.setDefaultTimeout(PATIENCE_MILLISECONDS);
  await context.addInitScript(installStopwatch);
  const page = await context.newPage();
  const note = await startTiming();
  await page.goto(address + fragment);
  await use(page, async (name, moment) => note(name, await page.evaluate((key) => window.firsts[key], moment)));
  await context.close();
}

for (let run = 0; run < RUNS; run++) {
  await visit("", async (page, noteFirst) => {
    await noteFirst("from loading to the first cover", "cover");
    await noteFirst("from loading to all four covers", "covers");
    const note = await startTiming();
    await note("from Play to the running game", await page.evaluate(timePlay));
  });
  for (const size of ["small", "medium"])
    await visit(`#seed=${SEED}&size=${size}`, async (page, noteFirst) => {
      await noteFirst(`${size}: from loading a link to its map`, "map");
      await noteFirst(`${size}: from loading a link to its proof`, "proof");
      await page.locator("[data-room]").nth(2).dispatchEvent("click");
      for (const label of ["Reroll", "Add a room", "Undo"]) {
        const note = await startTiming();
        await note(`${size}: ${label}, until shown`, await page.evaluate(timeEdit, label));
        await note(`${size}: ${label}, until proved`, await page.evaluate(() => window.proved));
      }
    });
}
await browser.close();
console.log(" Clock    CPU  in seconds");
for (const [name, times] of best) console.log(`${times.map((seconds) => seconds.toFixed(2).padStart(6)).join(" ")}  ${name}`);
