// The play page in Chromium. Its clock is stepped by hand, and `cartwright run` says what the screen should be.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { cartwright, DESKTOP, launch, PHONE, root, scratch, screenshot, withPage } from "./browser.mjs";

const browser = await launch();
after(() => browser.close());

const project = path.join(root, "tests/fixtures/visit");
const inScratch = (name) => path.join(scratch, name);
const pageOf = (game, name, ...options) => cartwright("play", game, "-o", inScratch(name), ...options).trim();
const visit = pageOf(project, "visit.html");
const FIRST_VISIT = fs.readFileSync(path.join(project, "visit.inputs"), "utf8");
const SECOND_VISIT = `${FIRST_VISIT}reset\n120 -\n6 start\n120 -\n6 a\n90 -\n`;

function writeScratch(name, contents) {
  fs.writeFileSync(inScratch(name), contents);
  return inScratch(name);
}

/** A screen as a string, with each colour numbered in the order that it first appears. */
function pattern(rgba) {
  const colours = Array.from(new Uint32Array(Uint8Array.from(rgba).buffer));
  const order = [...new Set(colours)];
  return colours.map((colour) => order.indexOf(colour).toString(36)).join("");
}

function screenAfter(inputs, game = project, ...options) {
  const png = inScratch("expected.png");
  cartwright("run", game, "-i", writeScratch("expected.inputs", inputs), "--screenshot", png, ...options);
  return pattern(execFileSync("ffmpeg", ["-v", "error", "-i", png, "-f", "rawvideo", "-pix_fmt", "rgba", "-"]));
}

const [FIRST_SCREEN, SECOND_SCREEN] = [FIRST_VISIT, SECOND_VISIT].map((inputs) => screenAfter(inputs));

async function screenOf(page) {
  const read = (canvas) => Array.from(canvas.getContext("2d").getImageData(0, 0, 160, 144).data).join();
  return pattern((await page.$eval("#screen", read)).split(","));
}

const assertShows = async (page, expected) => assert.ok((await screenOf(page)) === expected, "the screen differs");

const started = (page) => page.waitForSelector("body.ready", { state: "attached" });
const reload = (page) => page.reload().then(() => started(page));

function takeOverTheClock() {
  let callbacks = [];
  let now = 0;
  window.requestAnimationFrame = (callback) => callbacks.push(callback);
  window.refresh = (count) => {
    for (let i = 0; i < count; i++) {
      const due = callbacks;
      callbacks = [];
      now += 1000 / 60;
      due.forEach((callback) => callback(now));
    }
  };
}

/** Opens a page whose refreshes come only from wait(). */
function play(file, device, use) {
  return withPage(browser, file, device, (page) => started(page).then(() => use(page)), takeOverTheClock);
}

const wait = (page, refreshes) => page.evaluate((count) => window.refresh(count), refreshes);

async function hold(page, key, refreshes) {
  await page.keyboard.down(key);
  await wait(page, refreshes);
  await page.keyboard.up(key);
}

/** `press` holds "start", "right" or "a" for some refreshes. */
async function visitTheCat(page, press) {
  await wait(page, 120);
  await press("start", 6);
  await wait(page, 120);
  await press("right", 90);
  await press("a", 6);
  await wait(page, 90);
}

const byKeys = (page, right) => (button, time) => hold(page, { start: "Enter", right, a: "z" }[button], time);

async function fromMenu(page, id) {
  await page.click("#open-menu");
  await page.click(id);
}

async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  await download.saveAs(inScratch(download.suggestedFilename()));
  return inScratch(download.suggestedFilename());
}

async function upload(page, id, file, answer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), fromMenu(page, id)]);
  await chooser.setFiles(file);
  await page.getByText(answer).waitFor();
}

test("start, walk, talk, save, reload and continue; another game has its own save", () =>
  play(visit, DESKTOP, async (page) => {
    await visitTheCat(page, byKeys(page, "ArrowRight"));
    await assertShows(page, FIRST_SCREEN);
    await reload(page);
    await visitTheCat(page, byKeys(page, "d"));
    await assertShows(page, SECOND_SCREEN);
    assert.notEqual(SECOND_SCREEN, FIRST_SCREEN);

    const sequel = inScratch("sequel");
    fs.cpSync(project, sequel, { recursive: true });
    const text = fs.readFileSync(path.join(sequel, "visit.gbsproj"), "utf8");
    writeScratch("sequel/visit.gbsproj", text.replace("Visit $00$", "Again $00$"));
    await page.goto(page.url().replace("visit.html", path.basename(pageOf(sequel, "sequel.html"))));
    await started(page);
    await visitTheCat(page, byKeys(page, "d"));
    await assertShows(page, screenAfter(FIRST_VISIT, sequel));
    await reload(page);
    assert.equal(await page.evaluate(() => localStorage.length), 2);
  }));

test("a save can be exported, used by `run`, imported, and the import undone", async () => {
  let saved;
  await play(visit, DESKTOP, async (page) => {
    await visitTheCat(page, byKeys(page, "d"));
    saved = await downloaded(page, () => fromMenu(page, "#export"));
  });
  assert.equal(path.basename(saved), "A Visit.sav");
  const second = screenAfter(FIRST_VISIT, project, "--battery", saved);
  assert.ok(second === SECOND_SCREEN);
  await play(visit, DESKTOP, async (page) => {
    await upload(page, "#import", writeScratch("<b>.sav", "short"), "<b>.sav has 5 bytes");
    await upload(page, "#import", saved, "Imported");
    await visitTheCat(page, byKeys(page, "d"));
    await assertShows(page, second);
    await page.getByText("Undo").click();
    await visitTheCat(page, byKeys(page, "d"));
    await assertShows(page, FIRST_SCREEN);
  });
});

test("a recording plays in `run`, a replay ends on its last frame, and neither touches the player's game", () =>
  play(visit, DESKTOP, async (page) => {
    await wait(page, 120);
    const own = await screenOf(page);
    await fromMenu(page, "#record");
    await page.getByText("Stop and download").waitFor();
    await visitTheCat(page, byKeys(page, "d"));
    await fromMenu(page, "#restart");
    await visitTheCat(page, byKeys(page, "d"));
    const shown = await screenOf(page);
    const recording = await downloaded(page, () => page.getByText("Stop and download").click());
    assert.ok(screenAfter(fs.readFileSync(recording, "utf8")) === shown && shown === SECOND_SCREEN);

    await upload(page, "#replay", writeScratch("bad.inputs", "4 a\r\n4 jump"), 'bad.inputs:2: "jump" is not a button');
    const midStep = "\ufeff120 -\r\n\r\n6 START # begin\r\n120 -\r\n13 Right";
    await upload(page, "#replay", writeScratch("walk.inputs", midStep), "Replaying");
    await wait(page, 300);
    await page.getByText("End of the replay").waitFor();
    await assertShows(page, screenAfter(midStep));
    await page.getByText("Back to my game").click();
    await wait(page, 2);
    await assertShows(page, own);
    await reload(page);
    assert.equal(await page.evaluate(() => localStorage.length), 0);
  }));

test("pause stops time, fast forward multiplies it, and full screen fills the screen", () =>
  play(visit, DESKTOP, async (page) => {
    await fromMenu(page, "#record");
    await page.getByText("Stop and download").waitFor();
    await wait(page, 100);
    await page.keyboard.press("p");
    await wait(page, 500);
    await page.click("#pause");
    await hold(page, "Space", 50);
    await page.click("#fast");
    await wait(page, 50);
    const recording = await downloaded(page, () => page.getByText("Stop and download").click());
    const frames = Number(fs.readFileSync(recording, "utf8").match(/^(\d+) -\n$/)[1]);
    assert.ok(frames > 680 && frames <= 700, `${frames} frames`);
    await page.click("#full-screen");
    await page.waitForSelector(":fullscreen");
  }));

test("a gamepad plays", () =>
  play(visit, DESKTOP, async (page) => {
    const plug = (button) => {
      const buttons = Array.from({ length: 17 }, (_, i) => ({ pressed: i === { a: 0, start: 9 }[button] }));
      navigator.getGamepads = () => [null, { buttons, axes: [button === "right" ? 0.9 : 0.1, 0] }];
    };
    await visitTheCat(page, async (button, time) => {
      await page.evaluate(plug, button);
      await wait(page, time);
      await page.evaluate(plug, "none");
    });
    await assertShows(page, FIRST_SCREEN);
  }));

test("a phone plays by touch", () =>
  play(visit, PHONE, async (page) => {
    const device = await page.context().newCDPSession(page);
    await visitTheCat(page, async (button, time) => {
      const box = await page.locator(button === "right" ? "#touch .right" : `[data-touch=${button}] i`).boundingBox();
      const touchPoints = [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }];
      await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
      await page.waitForSelector(`#touch[data-held=${button}]`);
      await wait(page, time);
      await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await page.waitForSelector('#touch[data-held=""]');
    });
    await assertShows(page, FIRST_SCREEN);
  }));

test("a title stays text", () => {
  const title = `</title></script><img src=x onerror="throw 1">&amp; {{rom}} $' Éł`;
  return play(pageOf(project, "title.html", "--title", title), DESKTOP, async (page) => {
    assert.equal(await page.title(), title);
    assert.equal(await page.textContent("h1"), title);
  });
});

test("a browser that refuses storage still plays, and offers the save", () =>
  play(visit, DESKTOP, async (page) => {
    await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => atob("!") }));
    await reload(page);
    await visitTheCat(page, byKeys(page, "d"));
    await page.getByText("will not keep your saved game").waitFor();
    await downloaded(page, () => page.click("#notice-button"));
  }));

const generated = inScratch("generated");
cartwright("generate", "--seed", "1", "--size", "small", "--no-proof", "--no-pictures", "-o", generated);

test("a generated game's page shows what `run` shows, in colour", () =>
  play(path.join(generated, "game.html"), DESKTOP, async (page) => {
    const inputs = `200 -\n4 start\n${"40 -\n4 a\n".repeat(30)}20 down\n`;
    await upload(page, "#replay", writeScratch("opening.inputs", inputs), "Replaying");
    await hold(page, "Space", 300);
    await assertShows(page, screenAfter(inputs, generated));
  }));

const WINDOWS = [
  [{ ...DESKTOP, deviceScaleFactor: 1.25 }, { desktop: [1280, 800], laptop: [1093, 514], embed: [640, 576] }],
  [PHONE, { phone: [390, 760], "small-phone": [320, 500], "flat-phone": [844, 360], tablet: [820, 1100] }],
];
for (const [device, sizes] of WINDOWS) {
  test(`pixels are whole, and nothing overlaps or is cut off: ${Object.keys(sizes).join(", ")}`, () =>
    play(path.join(generated, "game.html"), device, async (page) => {
      await fromMenu(page, "#record");
      await page.getByText("Stop and download").waitFor();
      await wait(page, 200);
      for (const [name, [width, height]] of Object.entries(sizes)) {
        await page.setViewportSize({ width, height });
        await screenshot(page, `play-${name}`);
        await assertWellLaidOut(page, device.deviceScaleFactor);
      }
    }));
}

async function assertWellLaidOut(page, density) {
  // The page's own observer is older, so it has fitted the screen when this one is called.
  await page.$eval("#stage", (stage) => new Promise((done) => new ResizeObserver(() => done()).observe(stage)));
  const measure = (all) => all.map((one) => one.getBoundingClientRect().toJSON()).filter((box) => box.width);
  const boxes = await page.$$eval("#screen, h1, nav, [data-touch]", measure);
  await page.click("#pause", { trial: true });
  const scale = ((await page.locator("#screen").boundingBox()).width * density) / 160;
  assert.ok(scale >= 2 && Math.abs(scale - Math.round(scale)) < 0.001, `a scale of ${scale}`);
  const { width, height } = page.viewportSize();
  for (const [i, a] of boxes.entries()) {
    assert.ok(a.left >= 0 && a.top >= 0 && a.right <= width + 1 && a.bottom <= height + 1);
    const apart = (b) => Math.max(b.left - a.right, a.left - b.right, b.top - a.bottom, a.top - b.bottom) > -1;
    assert.ok(boxes.slice(i + 1).every(apart), JSON.stringify(a));
  }
}

test("with the real clock, a key starts the music", () =>
  withPage(browser, path.join(generated, "game.html"), DESKTOP, async (page) => {
    await page.waitForSelector("body.ready");
    await page.evaluate(() => {
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (time) {
        window.heard ||= this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.05);
        start.call(this, time);
      };
    });
    await page.keyboard.press("x");
    await page.waitForFunction(() => window.heard);
  }));
