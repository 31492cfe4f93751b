// The play page: its controls, recordings and layout. play_saves.test.mjs has its saves.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { cartwright, DESKTOP, PHONE, screenshot, withPage } from "./browser.mjs";
import { downloaded, fingersOn, holdOnGamepad, listen, middleOf } from "./devices.mjs";
import {
  agree, assertShows, browser, byKeys, FIRST_SCREEN, fromMenu, hold, inScratch, pageOf, play, project,
  reload, screenAfter, screenOf, SECOND_SCREEN, upload, visit, visitTheCat, wait, writeScratch,
} from "./play_page.mjs";

test("a recording plays in `run`, a replay ends on its last frame, and neither touches the player's game", () =>
  play(visit, DESKTOP, async (page) => {
    await wait(page, 120);
    const own = await screenOf(page);
    await fromMenu(page, "#record");
    await page.getByText("Stop and download").waitFor();
    await page.click("#open-menu");
    assert.ok((await page.isDisabled("#import")) && (await page.getByText("You are recording").isVisible()));
    await page.keyboard.press("Escape");
    await visitTheCat(page, byKeys(page, "d"));
    await agree(page, "#restart");
    await visitTheCat(page, byKeys(page, "d"));
    const shown = await screenOf(page);
    const recording = await downloaded(page, () => page.getByText("Stop and download").click());
    assert.ok(screenAfter(fs.readFileSync(recording, "utf8")) === shown && shown === SECOND_SCREEN);
    const study = inScratch("study");
    assert.match(cartwright("players", project, recording, "--goal", "Hall", "-o", study), /people +1 play, 1 won/);

    await upload(page, "#replay", writeScratch("bad.inputs", "4 a\r\n4 jump"), 'bad.inputs:2: "jump" is not a button');
    const midStep = "\ufeff120 -\r\n\r\n6 START # begin\r\n120 -\r\n13 Right";
    await upload(page, "#replay", writeScratch("walk.inputs", midStep), "Replaying");
    assert.ok(await page.isHidden("#notice"));
    await wait(page, 300);
    await page.getByText("End of the replay").waitFor();
    await assertShows(page, screenAfter(midStep));
    await page.click("#fast");
    await page.getByText("Back to my game").click();
    await wait(page, 2);
    await assertShows(page, own);
    assert.equal(await page.locator("[aria-pressed=true]").count(), 0);
    await reload(page);
    await visitTheCat(page, byKeys(page, "d"));
    await assertShows(page, FIRST_SCREEN);
  }));

test("Resume ends a pause, and however the menu is closed, Enter is Start again", () =>
  play(visit, DESKTOP, async (page) => {
    await page.keyboard.press("p");
    await fromMenu(page, "#resume");
    assert.equal(await page.getAttribute("#pause", "aria-pressed"), "false");
    const closers = [
      () => page.keyboard.press("Escape"),
      () => page.keyboard.press("Enter"),
      () => page.mouse.click(5, 5),
      () => page.click("#restart").then(() => page.keyboard.press("Enter")),
    ];
    for (const open of [() => page.click("#open-menu"), () => page.press("#open-menu", "Enter")]) {
      for (const close of closers) {
        await open();
        await close();
        await page.keyboard.down("Enter");
        assert.equal(await page.locator("dialog[open]").count(), 0);
        assert.equal(await page.getAttribute("#touch", "data-held"), "start");
        await page.keyboard.up("Enter");
      }
    }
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

test("a gamepad plays @firefox", () =>
  play(visit, DESKTOP, async (page) => {
    await visitTheCat(page, async (button, time) => {
      await page.evaluate(holdOnGamepad, button);
      await wait(page, time);
      await page.evaluate(holdOnGamepad, "none");
    });
    await assertShows(page, FIRST_SCREEN);
  }));

test("a phone plays by touch", () =>
  play(visit, PHONE, async (page) => {
    const fingers = await fingersOn(page);
    await visitTheCat(page, async (button, time) => {
      await fingers.down({ 0: await middleOf(page.locator(button === "right" ? "#touch .right" : `[data-touch=${button}] i`)) });
      await page.waitForSelector(`#touch[data-held=${button}]`);
      await wait(page, time);
      await fingers.up(0);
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
  [PHONE, { phone: [390, 760], "small-phone": [320, 500], "flat-phone": [844, 360], "small-flat-phone": [568, 320], tablet: [820, 1100] }],
];
for (const [device, sizes] of WINDOWS) {
  test(`pixels are whole, and nothing overlaps or is cut off: ${Object.keys(sizes).join(", ")}`, () =>
    play(path.join(generated, "game.html"), device, async (page) => {
      await upload(page, "#replay", writeScratch(`${"a long name ".repeat(9)}.inputs`, "900 -"), "Replaying");
      await upload(page, "#import", writeScratch("blank.sav", Buffer.alloc(8192)), "holds no saved game");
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
  const boxes = await page.$$eval("#screen, h1, nav, [data-touch], #banners p", measure);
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

test("with the real clock, a key starts the music @firefox", () =>
  withPage(browser, path.join(generated, "game.html"), DESKTOP, async (page) => {
    await page.waitForSelector("body.ready");
    await page.evaluate(listen);
    await page.keyboard.press("x");
    await page.waitForFunction(() => window.isSounding());
  }));
