import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Player } from "./arena_player.mjs";
import { cartwright, DESKTOP, launch, PHONE, root, scratch, withPage } from "./browser.mjs";
import { downloaded, fingersOn, middleOf } from "./devices.mjs";

const GAME = [
  { colour: "green", command: "split(red)", key: "i" },
  { colour: "green", command: "attract(blue)", key: "." },
  { colour: "green", command: "teleport(green)", key: "h" },
  { colour: "red", command: "kill(red)", key: "t" },
  { colour: "red", command: "reward()", key: "1" },
  { colour: "blue", command: "punish()" }, // By mouse.
].map((maxim) => ({ ...maxim, rule: `if collision(player, ${maxim.colour}) then ${maxim.command}` }));
const JUDGE = '#judge[aria-busy="false"]';
const VERDICT = `${JUDGE} #verdict`;
const RULES = GAME.map((maxim) => maxim.rule);

const file = path.join(scratch, "arena page.html");
fs.writeFileSync(path.join(scratch, "game.rules"), RULES.join("\r\n"));
cartwright("rules", "play", path.join(scratch, "game.rules"), "-o", file);

/** One page serves them all, in turn, since opening one is slow. */
const scenes = [];
const scene = (name, fragment, act) => scenes.push({ name, fragment, act });
const withRules = (...rules) => new URLSearchParams({ seed: 3, rules: rules.join("\n") }).toString();
const lines = (text) => text.trim().split("\n");

const save = (player, button) => downloaded(player.page, () => player.click(button));

/** Reading a file and judging take real time. */
async function until(player, selector, pattern) {
  for (let tries = 0; tries < 1200; tries++) {
    await player.wait(40);
    if (pattern.test(await player.page.textContent(selector, { timeout: 300_000 }))) return;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  assert.match(await player.page.textContent(selector), pattern);
}

async function open(player, source, message) {
  await player.page.setInputFiles("#picker", source);
  await until(player, "#toast", message);
  await until(player, "#stage", /Free play/);
  return player.wait();
}

async function teach(player, maxims) {
  let screen = await player.wait();
  for (let shown = 0; shown < 40; shown++) {
    const wrong = screen.rules.find((rule) => !maxims.some((maxim) => maxim.rule === rule));
    if (wrong) screen = await player.click(`[aria-label="refute ${wrong}"]`);
    const missing = maxims.filter((maxim) => !screen.rules.includes(maxim.rule));
    if (!missing.length && !wrong) return screen;
    if (!missing.length) continue;
    await player.touch(missing[0].colour);
    await player.wait(400);
    for (const { key, command } of missing.filter((maxim) => maxim.colour === missing[0].colour)) {
      screen = await (key ? player.press(key, 300) : player.click(`[aria-label="${command}"]`, 300));
    }
  }
  assert.fail(`learned only: ${screen.rules.join("; ")}`);
}

scene("the green, red and blue game is taught, played, judged, saved and replayed", "seed=1", async (player, page) => {
  const taught = await teach(player, GAME);
  assert.deepEqual(taught.rules.toSorted(), RULES.toSorted());
  assert.match(await page.textContent("#rules .learned small"), /\d+% sure; explains \d+ of \d+; (no )?rival/);
  assert.ok(taught.commands.some((text) => text.startsWith("you")));

  // From here on it only drives.
  for (const colour of ["green", "red", "blue", "red"]) {
    const { commands } = await player.touch(colour);
    for (const maxim of GAME.filter((one) => one.colour === colour)) assert.ok(commands.includes(`rule${maxim.command}`));
  }
  let screen = await player.wait();
  const goal = screen.score + 3;
  for (let touches = 0; touches < 40 && screen.score < goal; touches++) screen = await player.touch("red");
  assert.ok(screen.score >= goal);
  await until(player, VERDICT, /skill/);
  await player.touch("green");
  await player.photograph("arena-taught");

  const lesson = await save(player, "#save-lesson");
  assert.deepEqual(lines(cartwright("rules", "learn", lesson)), screen.rules);
  assert.deepEqual(lines(fs.readFileSync(await save(player, "#save-rules"), "utf8")), screen.rules);

  const record = lines(fs.readFileSync(lesson, "utf8")).slice(0, -1);
  await player.click("#lessons");
  assert.deepEqual((await player.click("#new-lesson")).rules, []);
  assert.deepEqual((await open(player, lesson, /Opened/)).rules, screen.rules);
  assert.equal((await player.click("#replay")).stage, "Replay");
  await player.press("Enter");
  await until(player, "#stage", /Free play/);
  const replayed = lines(fs.readFileSync(await save(player, "#save-lesson"), "utf8"));
  assert.deepEqual(replayed.slice(0, record.length), record);
});

scene("the first level is won within a minute, and commands are off while driving", "seed=2&level=1", async (player, page) => {
  await teach(player, [GAME[4]]);
  assert.match(await page.textContent("#status"), /has become a law/);
  await player.photograph("arena-level");
  assert.equal((await player.press("Enter")).stage, "Now drive");
  let screen = await player.press("1");
  assert.equal(screen.score, 0);
  assert.match(await page.textContent("#toast"), /only drive/);
  while (screen.stage === "Now drive") screen = await player.touch("red", ({ stage }) => stage !== "Now drive");
  assert.equal(screen.stage, "Won");
  assert.ok(player.elapsed < 60_000);
  await player.photograph("arena-won");
  await player.press("Enter");
  assert.equal(await page.textContent("#level-name"), "Rise and fall");
  assert.equal((await player.press("Enter")).stage, "First teach");
  assert.match(await page.textContent("#toast"), /no laws yet/);
  assert.equal((await player.click("#levels :nth-child(2)")).stage, "Won");
  screen = await player.click("#teach-again");
  assert.deepEqual([screen.stage, screen.rules], ["First teach", [GAME[4].rule]]);
});

scene("rules are typed, unpinned, deleted, undone, amended and shared", "seed=1", async (player, page) => {
  await player.click("#typed");
  await page.keyboard.type("if colision(red, agent) then reward()");
  assert.deepEqual((await player.press("Enter")).commands, [], "typing must not press hotkeys");
  assert.match(await page.textContent("#typing-fault"), /did you mean "collision"/);
  await player.press("Control+a");
  await page.keyboard.type("IF Collision( RED,agent ) then reward()");
  assert.deepEqual((await player.press("Enter")).rules, [RULES[4]]);
  for (const tool of [".unpin", ".delete"]) {
    assert.deepEqual((await player.click(`#rules ${tool}`)).rules, []);
    assert.deepEqual((await player.press("z")).rules, [RULES[4]]);
  }

  await until(player, JUDGE, /trivial.*For a game of skill/s);
  await player.photograph("arena-trivial");
  const { rules } = await player.click("#advice button");
  await until(player, VERDICT, /skill/);
  await player.click("#share");
  const link = new URL(page.url());
  assert.deepEqual((await player.press("z")).rules, [RULES[4]], "one undo takes back all of Apply");
  await player.follow("seed=2");
  assert.deepEqual((await player.wait()).rules, []);
  await player.follow(link.hash);
  assert.deepEqual((await player.wait()).rules, rules);
});

scene("a bad file is refused with its line, and costs nothing", withRules(...RULES), async (player) => {
  const bad = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  const log = bad("<b>.jsonl", '{"t":1,"command":"reward"}\r\n\r\n{"t":2,"command":"kil"}');
  assert.deepEqual((await open(player, log, /<b>.jsonl: Line 3: .*"kill"/)).rules, RULES);
  assert.deepEqual((await open(player, bad("a.rules", "\nif breach(red) then"), /a.rules: Line 2/)).rules, RULES);
  const sample = path.join(root, "tests/frozen/rules-1.rules");
  assert.notDeepEqual((await open(player, sample, /Opened/)).rules, RULES);
  await player.click("#lessons");
  assert.deepEqual((await player.click("#kept li:nth-child(2) .resume")).rules, RULES);
});

scene("a chain reaction stops at the cap and says so", withRules("if collision(red, blue) then split(red)", "if collision(red, blue) then split(blue)"), async (player) => {
  await until(player, VERDICT, /runaway/);
  await player.wait(4000);
  await until(player, "#cap", /cap of 40 things/);
  await player.photograph("arena-runaway");
  assert.equal((await player.press("1")).score, 1);
  assert.equal((await player.wait()).things.length, 40);
});

scene("a bot demonstrates while the lesson waits", withRules(...RULES), async (player) => {
  assert.equal((await player.click("#watch")).stage, "A bot plays");
  assert.ok((await player.wait(10_000)).score >= 3);
  const back = await player.press("w");
  assert.deepEqual([back.stage, back.score], ["Free play", 0]);
});

scene("the quadrants are equal and in place, and drawing is finer than steps", "seed=1", async (player, page) => {
  const boxes = await Promise.all(["#play", "#controls", "#happenings", "#law"].map((id) => page.locator(id).boundingBox()));
  for (const [index, { x, y, width, height }] of boxes.entries()) {
    assert.ok(Math.abs(width - boxes[0].width) < 1 && Math.abs(height - boxes[0].height) < 1);
    assert.deepEqual([x > 600, y > 400], [index % 2 === 1, index > 1]);
  }
  assert.equal(await page.locator("#matrix button:has(kbd)").count(), 20);
  await player.hold("ArrowUp");
  await player.wait(300);
  const rows = new Set();
  for (let frame = 0; frame < 8; frame++) rows.add((await player.wait(16)).me.y);
  assert.equal(rows.size, 8);
  assert.equal((await player.wait(10_000)).events.length, 12);
});

scene("falsify guesses after one demonstration, and one key refutes it", "seed=4", async (player, page) => {
  await player.touch("red");
  await player.wait(400);
  assert.deepEqual((await player.press("1")).rules, []);
  await page.selectOption("#learner", "falsify");
  const [guess] = (await player.wait()).rules;
  assert.match(guess, /then reward\(\)/);
  assert.ok(!(await player.press("c")).rules.includes(guess));
});

scene("a double click deletes one rule, and a refuted one can be allowed again", withRules(...RULES), async (player, page) => {
  await page.locator("#rules .delete").first().dblclick();
  assert.deepEqual((await player.wait()).rules, RULES.slice(1));
  await player.click("#rules .refute");
  assert.equal(await page.textContent("#rules .refuted code"), RULES[1]);
  await player.click("#rules .refuted button");
  assert.equal(await page.locator("#rules .refuted").count(), 0);
});

scene("a withdrawn law is named with the reason, and can be kept", "seed=1", async (player, page) => {
  const shown = ["red", "red", "red", "blue", "blue", "blue", "blue"].flatMap((who, index) => [
    { t: 5 * index, event: "breach", who: [who] },
    { t: 5 * index + 0.5, command: "reward" },
  ]);
  const buffer = Buffer.from(shown.map((line) => JSON.stringify(line)).join("\n"));
  const { rules } = await open(player, { name: "two.jsonl", mimeType: "text/plain", buffer }, /Opened two/);
  assert.equal(rules.length, 2);
  await page.selectOption("#learner", "paper");
  await player.wait();
  assert.match(await page.textContent("#rules .withdrawn"), /breach\(red\).*Withdrawn: The learner that you chose/);
  await player.photograph("arena-withdrawn");
  assert.deepEqual((await player.click("#rules .withdrawn button")).rules.toSorted(), rules.toSorted());
  await page.selectOption("#learner", "bayes");
});

scene("a lesson outlasts levels, a replay and a reload, until it is discarded @firefox", "seed=5", async (player, page) => {
  await player.wait(2000);
  await player.type(RULES[0]);
  assert.equal((await player.click("#replay")).stage, "Replay");
  assert.deepEqual(lines(fs.readFileSync(await save(player, "#save-rules"), "utf8")), [RULES[0]]);
  await player.click("#share");
  const linked = () => lines(new URLSearchParams(new URL(page.url()).hash.slice(1)).get("rules"));
  assert.deepEqual(linked(), [RULES[0]]);
  await player.wait(2500);
  const both = (await player.type(RULES[1])).rules;
  assert.deepEqual(linked(), RULES.slice(0, 2));
  assert.deepEqual((await player.reload()).rules, both);

  for (const level of [4, 5]) assert.deepEqual((await player.click(`#levels :nth-child(${level})`)).rules, []);
  for (let clicks = 0; clicks < 2; clicks++) assert.deepEqual((await player.click("#levels button")).rules, both);
  await player.follow("level=99");
  assert.match(await page.textContent("#toast"), /no level 99/);
  assert.deepEqual((await player.wait()).rules, both);

  await player.click("#lessons");
  await player.photograph("arena-lessons");
  const count = await page.locator("#kept li").count();
  for (const left of [count, count - 1]) {
    await player.click("#kept .discard");
    assert.equal(await page.locator("#kept li").count(), left, "it asks first");
  }
  assert.deepEqual((await player.press("Escape")).rules, []);
});

scene("teaching here does not overwrite what another tab stored", withRules(RULES[2]), async (player, page) => {
  const theirs = await page.evaluate(() => {
    const key = history.state.lesson;
    localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key]), edition: "another tab's" });
    return [key, localStorage[key]];
  });
  await player.type(RULES[3]);
  assert.equal(await page.evaluate(([key]) => localStorage[key], theirs), theirs[1]);
  assert.match(await page.evaluate(() => localStorage[history.state.lesson]), /kill\(red\)/);
});

scene("the help stops the clock, and a closed menu gives the keys back", "seed=1", async (player, page) => {
  await player.wait(1000);
  const { things } = await player.click("#help");
  assert.deepEqual((await player.wait(1000)).things, things);
  assert.match(await page.textContent("#learner-guide"), /Bold \(falsify\)Makes a rule from one example/);
  await player.photograph("arena-help");
  await player.press("Escape");

  const learner = await page.inputValue("#learner");
  await page.focus("#learner");
  assert.deepEqual((await player.press("t")).commands, ["youkill(red)"]);
  await page.focus("#learner");
  const { me } = await player.wait();
  await player.hold("ArrowDown");
  assert.notDeepEqual((await player.wait(300)).me, me);
  assert.equal(await page.inputValue("#learner"), learner);
});

scene("phones and tablets show the field, commands, pad and rules at once", withRules(...RULES), async (player, page) => {
  const screens = { phone: [390, 760, 340], "small-phone": [360, 600, 230], "flat-phone": [844, 360, 360], tablet: [768, 1024, 540] };
  for (const [name, [width, height, leastField]] of Object.entries(screens)) {
    await page.setViewportSize({ width, height });
    await player.photograph(`arena-${name}`);
    const boxes = await page.evaluate(() => {
      scrollTo(0, 0);
      return [".field", "#matrix", "#pad", "#rules li"].map((part) => document.querySelector(part).getBoundingClientRect().toJSON());
    });
    assert.ok(boxes[0].width >= leastField, `${name}: the field is ${boxes[0].width} wide`);
    for (const box of boxes) assert.ok(box.height > 20 && box.right <= width && box.bottom <= height, `${name}: ${JSON.stringify(box)}`);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  }
});

scene("one thumb slides over the pad while the other taps a command @firefox", "seed=1&level=1", async (player, page) => {
  await page.setViewportSize(PHONE.viewport);
  const fingers = await fingersOn(page);
  await fingers.down({ 0: await middleOf(page.locator('#pad [data-shows="KeyW"]')) });
  const { me } = await player.wait();
  await fingers.move({ 0: await middleOf(page.locator('#pad [data-shows="KeyD"]')) });
  await fingers.down({ 1: await middleOf(page.locator('[aria-label="punish()"]')) });
  await fingers.up(1);
  const screen = await player.wait();
  assert.deepEqual(screen.commands, ["youpunish()"]);
  assert.notEqual(screen.me.degrees, me.degrees);
  assert.deepEqual(await page.locator("#pad .held").allTextContents(), ["D"]);
  await player.photograph("arena-phone-level");
  await fingers.up(0);
  await page.setViewportSize(DESKTOP.viewport);
});

scene("with storage refused, lessons last while the page does, and it says so @firefox", "seed=1", async (player, page) => {
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => { throw new Error("refused"); } }));
  await player.reload();
  await player.follow("seed=2");
  await player.type(RULES[0]);
  assert.match(await page.textContent("#toast"), /will not store your lesson/);
  await player.click("#levels :nth-child(3)");
  assert.deepEqual((await player.click("#levels button")).rules, [RULES[0]]);
});

const browser = await launch();
const blank = path.join(scratch, "blank.html");
fs.writeFileSync(blank, "");
await withPage(browser, blank, DESKTOP, async (page) => {
  const player = await Player.arrive(page, pathToFileURL(file).href);
  await test("the page opens with its rules, and judges them exactly as the command does @firefox", async () => {
    assert.deepEqual((await player.wait()).rules, RULES);
    const { explanation } = JSON.parse(cartwright("rules", "judge", path.join(scratch, "game.rules"), "--json"));
    assert.equal(await page.textContent(`${JUDGE} #explanation`, { timeout: 300_000 }), explanation);
  });
  for (const { name, fragment, act } of scenes) {
    await test(name, async () => {
      await player.follow(fragment);
      await act(player, page);
    });
  }
}).finally(() => browser.close());
