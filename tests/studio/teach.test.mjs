// Teaching a room, as the tutorial in docs/teach.md does it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { cartwright, DESKTOP, PHONE, root, scratch, screenshot } from "../browser/browser.mjs";
import { button, choose, downloaded, player, proved, settled, withStudio } from "./page.mjs";

const PUSH = "when hero bumps block then move block forward";
const GOAL = "goal every plate holds block";

const at = (page, name, column, row) => button(page, `${name}, column ${column}, row ${row}`);
const guided = (page, number) => page.getByLabel(`Step ${number} of 5`).waitFor();
const rule = (page, text) => button(page, `Refute: ${text}`);
const ruleCount = async (page) => (await settled(page), page.locator("ul.learned li").count());

async function lay(page, thing, column, row) {
  if ((await button(page, thing).getAttribute("aria-pressed")) === "false") await button(page, thing).click();
  await at(page, "floor", column, row).click();
  await settled(page);
}

async function drag(page, piece, columns, rows) {
  await piece.hover();
  const { x, y, width } = await piece.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width * (columns + 0.5), y + width * (rows + 0.5), { steps: 4 });
  await page.mouse.up();
}

async function walk(page, ...ways) {
  for (const way of ways) await page.keyboard.press(`Arrow${way}`);
  await settled(page);
}

async function teachPushing(page) {
  await button(page, "Teach").click();
  await guided(page, 1);
  await lay(page, "block", 3, 4);
  await guided(page, 2);
  await walk(page, "Right");
  await page.getByText("The hero bumps the block.").waitFor();
  await guided(page, 3);
  await drag(page, at(page, "block", 3, 4), 1, 0);
  await rule(page, PUSH).waitFor();
}

test("the tutorial goes from an empty room to a cartridge @firefox", () =>
  withStudio(DESKTOP, async (page) => {
    await teachPushing(page);
    await screenshot(page, "teach-first-rule");
    await guided(page, 4);
    await lay(page, "plate", 4, 6);
    await walk(page, "Up", "Right", "Right", "Down");
    await at(page, "block", 4, 5).waitFor();
    await walk(page, "Down", "Down");
    await page.getByText("The block enters the plate.").waitFor();
    await button(page, "Open the door").click();
    await rule(page, GOAL).waitFor();
    await guided(page, 5);
    await button(page, "Find out").click();
    await page.getByText("These rules make puzzles.").waitFor();
    assert.equal(await page.locator(".puzzles li").count(), 3);
    await screenshot(page, "teach-room");

    const saved = await downloaded(page, button(page, "Save the lesson"));
    fs.writeFileSync(path.join(scratch, saved.name), saved.bytes);
    assert.equal(cartwright("rules", "learn", path.join(scratch, saved.name)), `${PUSH}\n${GOAL}\n`);

    await button(page, "Make my game").click();
    await proved(page);
    await screenshot(page, "teach-game");
    await button(page, "Play from here").click();
    await player(page);
    await page.keyboard.press("Escape");
    await button(page, "Download").click();
    const rom = await downloaded(page, page.getByRole("button", { name: /ROM/ }));
    assert.match(rom.name, /\.gb$/);
    assert.equal(rom.bytes.length % 16384, 0);
  }));

test("a counter-example gives a condition, and a question settles two readings", () =>
  withStudio(DESKTOP, async (page) => {
    await teachPushing(page);
    await lay(page, "ice", 5, 4);
    await walk(page, "Right", "Right", "Right", "Right");
    await at(page, "block", 6, 4).waitFor();
    await button(page, "Nothing should happen").click();
    await rule(page, "when hero bumps block unless block stands on ice then move block forward").waitFor();

    await lay(page, "orb", 4, 3);
    await walk(page, "Up");
    await page.keyboard.press("z");
    await page.getByText("The hero presses the orb.").waitFor();
    await at(page, "orb", 4, 3).click();
    await button(page, "Change it to on").click();
    await page.getByRole("region", { name: "A question" }).waitFor();
    await screenshot(page, "teach-question");
    await button(page, "The orb turns off.").click();
    await rule(page, "when hero presses orb then switch orb over").waitFor();
  }));

test("rules are edited, refuted and undone, and the lesson outlives a reload", () =>
  withStudio(DESKTOP, async (page) => {
    await teachPushing(page);
    await button(page, "Edit").click();
    const field = page.getByLabel("Rules, one a line");
    await field.fill("when hero bumps blok then restart");
    await field.blur();
    await page.getByText('did you mean "block"?').waitFor();
    await field.fill(`${PUSH} until blocked\nwhen hero presses block then remove block`);
    await field.blur();
    await rule(page, `${PUSH} until blocked`).dblclick();
    await button(page, "Bring it back").waitFor();
    assert.equal(await ruleCount(page), 1);
    await button(page, "Undo").click();
    await rule(page, `${PUSH} until blocked`).waitFor();

    await page.reload();
    await button(page, "Teach").click();
    await rule(page, `${PUSH} until blocked`).waitFor();
    await walk(page, "Right", "Right");
    await at(page, "block", 8, 4).waitFor();
    await button(page, "Lessons").click();
    await button(page, "Begin a new one").click();
    await guided(page, 1);
    await button(page, "Lessons").click();
    await choose(page, "Open a file", { name: "bad.json", mimeType: "application/json", buffer: Buffer.from("{}") });
    await page.getByText("not a room lesson").waitFor();
    await page.getByRole("button", { name: /^my_block: / }).click();
    await rule(page, `${PUSH} until blocked`).waitFor();
  }));

test("a phone teaches by taps alone", () =>
  withStudio(PHONE, async (page) => {
    await button(page, "Teach").tap();
    await button(page, "block").tap();
    await at(page, "floor", 3, 4).tap();
    await button(page, "Walk right").tap();
    await guided(page, 3);
    await at(page, "block", 3, 4).tap();
    await at(page, "floor", 8, 4).tap();
    await rule(page, `${PUSH} until blocked`).waitFor();
    await screenshot(page, "teach-phone");
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  }));

test("the keyboard alone builds and teaches", () =>
  withStudio(DESKTOP, async (page) => {
    await button(page, "Teach").click();
    await button(page, "block").press("Enter");
    await page.locator(".cell:focus").waitFor();
    await page.keyboard.press("ArrowRight");
    await at(page, "floor", 4, 4).and(page.locator(":focus")).waitFor();
    await page.keyboard.press("Enter");
    await page.keyboard.press("Escape");
    await walk(page, "Right", "Right");
    await page.getByText("The hero bumps the block.").waitFor();
    await at(page, "block", 4, 4).press("Enter");
    await page.keyboard.press("ArrowRight");
    await rule(page, PUSH).waitFor();
  }));

test("lessons that a browser has kept still open", () =>
  withStudio(DESKTOP, async (page) => {
    const kept = JSON.parse(fs.readFileSync(path.join(root, "tests/frozen/kept-lessons-1.json"), "utf8"));
    await page.evaluate((records) => Object.entries(records).forEach(([key, record]) => localStorage.setItem(key, JSON.stringify(record))), kept);
    await page.reload();
    await button(page, "Teach").click();
    await rule(page, GOAL).waitFor();
    await button(page, "An arcade game").click();
    await page.frameLocator(".teach iframe").getByText("collision(player, red)").first().waitFor();
    await screenshot(page, "teach-arena");
  }));
