// Fingers, a gamepad, an ear and downloads, the same in both browsers.
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { isFirefox, scratch } from "./browser.mjs";

const DOWNLOAD_MILLISECONDS = 120000;

/** Playwright has no touch for BiDi, and misses a download that a script starts, so its own session is borrowed. */
const bidiSessionOf = (page) => page._connection.toImpl(page).delegate._session;

async function nextDownload(page) {
  if (!isFirefox) return page.waitForEvent("download").then(async (download) => [download.suggestedFilename(), await download.path()]);
  const next = (event) => once(bidiSessionOf(page), `browsingContext.${event}`, { signal: AbortSignal.timeout(DOWNLOAD_MILLISECONDS) });
  const [[begun], [ended]] = await Promise.all([next("downloadWillBegin"), next("downloadEnd")]);
  return [begun.suggestedFilename, ended.filepath];
}

/** Gives the path of the file that `action` saves. It is in the scratch folder, under the name that the page gave it. */
export async function downloaded(page, action) {
  const [[name, file]] = await Promise.all([nextDownload(page), action()]);
  fs.copyFileSync(file, path.join(scratch, name));
  fs.rmSync(file);
  return path.join(scratch, name);
}

export const middleOf = (locator) => locator.boundingBox().then(({ x, y, width, height }) => [x + width / 2, y + height / 2]);

/** Chromium is told where every finger is, or which ones are lifted. */
async function chromiumScreen(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 2 });
  const send = (type, fingers) => session.send("Input.dispatchTouchEvent", { type, touchPoints: [...fingers].map(([id, [x, y]]) => ({ id, x, y })) });
  return { down: (_, all) => send("touchStart", all), move: (_, all) => send("touchMove", all), up: (lifted) => send("touchEnd", lifted) };
}

function firefoxScreen(page) {
  const session = bidiSessionOf(page);
  const send = (fingers, steps) =>
    session.send("input.performActions", {
      context: session.sessionId,
      actions: [...fingers].map(([id, at]) => ({ type: "pointer", id: `finger ${id}`, parameters: { pointerType: "touch" }, actions: steps(at) })),
    });
  const to = ([x, y]) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) });
  return {
    down: (fingers) => send(fingers, (at) => [to(at), { type: "pointerDown", button: 0 }]),
    move: (fingers) => send(fingers, (at) => [to(at)]),
    up: (fingers) => send(fingers, () => [{ type: "pointerUp", button: 0 }]),
  };
}

/** The browser's own touches. `down` and `move` take points by finger, as {0: [x, y]}, and `up` takes fingers. */
export async function fingersOn(page) {
  const screen = await (isFirefox ? firefoxScreen : chromiumScreen)(page);
  const touching = new Map();
  const place = (action) => (points) => {
    const changed = Object.entries(points).map(([id, at]) => [Number(id), at]);
    for (const [id, at] of changed) touching.set(id, at);
    return screen[action](changed, touching);
  };
  const fingers = {
    down: place("down"),
    move: place("move"),
    up(...ids) {
      const lifted = ids.map((id) => [id, touching.get(id)]);
      for (const id of ids) touching.delete(id);
      return screen.up(lifted);
    },
    async tap(locator) {
      await locator.scrollIntoViewIfNeeded();
      await fingers.down({ 0: await middleOf(locator) });
      await fingers.up(0);
    },
  };
  return fingers;
}

/** Runs in the page. No browser can be given a gamepad, so this stands for one that holds "a", "start" or "right". */
export function holdOnGamepad(button) {
  const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === { a: 0, start: 9 }[button] }));
  navigator.getGamepads = () => [null, { buttons, axes: [button === "right" ? 0.9 : 0.1, 0] }];
}

/** Runs in the page. Then `isSounding()` says whether the browser is mixing sound for the speakers. */
export function listen() {
  const { connect } = AudioNode.prototype;
  const samples = new Float32Array(32768);
  let ear;
  AudioNode.prototype.connect = function (target) {
    if (target instanceof AudioDestinationNode) connect.call(this, (ear ??= new AnalyserNode(this.context, { fftSize: samples.length })));
    return connect.call(this, target);
  };
  window.isSounding = () => {
    ear?.getFloatTimeDomainData(samples);
    return samples.some((sample) => Math.abs(sample) > 0.05);
  };
}
