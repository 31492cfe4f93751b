// Driving the play page. Its clock is stepped by hand, and `cartwright run` says what the screen should be.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after } from "node:test";
import { cartwright, launch, root, scratch, withPage } from "./browser.mjs";

export const browser = await launch();
after(() => browser.close());

export const project = path.join(root, "tests/fixtures/visit");
export const inScratch = (name) => path.join(scratch, name);
export const pageOf = (game, name, ...options) => cartwright("play", game, "-o", inScratch(name), ...options).trim();
export const visit = pageOf(project, "visit.html");
export const FIRST_VISIT = fs.readFileSync(path.join(project, "visit.inputs"), "utf8");
export const SECOND_VISIT = `${FIRST_VISIT}reset\n120 -\n6 start\n120 -\n6 a\n90 -\n`;

export function writeScratch(name, contents) {
  fs.writeFileSync(inScratch(name), contents);
  return inScratch(name);
}

/** A screen as a string, with each colour numbered in the order that it first appears. */
function pattern(rgba) {
  const colours = Array.from(new Uint32Array(Uint8Array.from(rgba).buffer));
  const order = [...new Set(colours)];
  return colours.map((colour) => order.indexOf(colour).toString(36)).join("");
}

export function screenAfter(inputs, game = project, ...options) {
  const png = inScratch("expected.png");
  cartwright("run", game, "-i", writeScratch("expected.inputs", inputs), "--screenshot", png, ...options);
  return pattern(execFileSync("ffmpeg", ["-v", "error", "-i", png, "-f", "rawvideo", "-pix_fmt", "rgba", "-"]));
}

export const [FIRST_SCREEN, SECOND_SCREEN] = [FIRST_VISIT, SECOND_VISIT].map((inputs) => screenAfter(inputs));

export async function screenOf(page) {
  const read = (canvas) => Array.from(canvas.getContext("2d").getImageData(0, 0, 160, 144).data).join();
  return pattern((await page.$eval("#screen", read)).split(","));
}

export const assertShows = async (page, expected) => assert.ok((await screenOf(page)) === expected, "the screen differs");

export const started = (page) => page.waitForSelector("body.ready", { state: "attached" });
export const reload = (page) => page.reload().then(() => started(page));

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
export function play(file, device, use) {
  return withPage(browser, file, device, (page) => started(page).then(() => use(page)), takeOverTheClock);
}

export const wait = (page, refreshes) => page.evaluate((count) => window.refresh(count), refreshes);

export async function hold(page, key, refreshes) {
  await page.keyboard.down(key);
  await wait(page, refreshes);
  await page.keyboard.up(key);
}

/** `press` holds "start", "right" or "a" for some refreshes. */
export async function visitTheCat(page, press) {
  await wait(page, 120);
  await press("start", 6);
  await wait(page, 120);
  await press("right", 90);
  await press("a", 6);
  await wait(page, 90);
}

export const byKeys = (page, right) => (button, time) => hold(page, { start: "Enter", right, a: "z" }[button], time);

/** `id` is a button of the menu. */
export async function fromMenu(page, id) {
  await page.click("#open-menu");
  await page.click(id);
}

export async function agree(page, id) {
  await fromMenu(page, id);
  await page.$eval("#question", (dialog) => {
    window.answered = new Promise((done) => dialog.addEventListener("close", done));
  });
  await page.click("#question-yes");
  await page.evaluate(() => window.answered.then(() => {}));
}

export async function upload(page, id, file, answer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), fromMenu(page, id)]);
  await chooser.setFiles(file);
  await page.getByText(answer).waitFor();
}
