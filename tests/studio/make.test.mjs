// The Make tab, as a user meets it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { cartwright, DESKTOP, PHONE, program, root, scratch, screenshot } from "../browser/browser.mjs";
import { fingersOn, holdOnGamepad, listen, middleOf } from "../browser/devices.mjs";
import { button, choose, downloaded, heading, lostCat, player, proved, settled, studio, withStudio } from "./page.mjs";

const room = (page, id) => page.locator(`[data-room="${id}"]`);
const roomCount = (page, count) => page.waitForFunction((wanted) => document.querySelectorAll("[data-room]").length === wanted, count);

async function openLostCat(page) {
  await choose(page, "Open a file", lostCat);
  await heading(page, "The Lost Cat");
}

async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Tab");
  await settled(page);
}

async function save(page, kind) {
  await button(page, "Download").click();
  return downloaded(page, page.getByRole("button", { name: kind }));
}

test("a newcomer types a name, picks a cover, and plays with sound and a gamepad @firefox", () =>
  withStudio(DESKTOP, async (page) => {
    await page.waitForFunction(() => document.querySelectorAll(".cover img").length === 4);
    await page.getByLabel("Who is the hero?").fill("Aylin");
    await page.getByText("Aylin against").nth(3).waitFor();
    await screenshot(page, "studio-shelf");
    await button(page, "Play").first().click();
    const frame = await player(page);
    await frame.evaluate(listen);
    await frame.evaluate(holdOnGamepad, "start");
    await button(frame, "Menu").click();
    await button(frame, "Record").click();
    await page.keyboard.press("x");
    await frame.waitForFunction(() => window.isSounding());
    await screenshot(page, "studio-player");
    assert.match(String((await downloaded(page, button(frame, "Stop and download"))).bytes), /start/);
    await page.keyboard.press("Escape");
    assert.equal(await page.getByLabel("Hero", { exact: true }).inputValue(), "Aylin");
    await proved(page);
  }));

test("the map is edited, a fault is shown in its place, and every download is the command line's @firefox", () =>
  withStudio(DESKTOP, async (page) => {
    await openLostCat(page);
    const rooms = await page.locator("[data-room]").count();
    await room(page, "shed").click();
    await button(page, "Move it").click();
    await room(page, "lair").click();
    await page.getByRole("alert").filter({ hasText: "The lamp lies behind its own gate" }).waitFor();
    assert.match(await room(page, "lair").getAttribute("aria-label"), /part of the fault/);
    await screenshot(page, "studio-fault");
    assert.ok(await button(page, "Play").isDisabled());
    await page.reload();
    await button(page, "Undo the change").click();
    await proved(page);

    await room(page, "shed").click();
    await page.getByRole("button", { name: /^Remove the way/ }).first().click();
    await page.getByRole("button", { name: /out of reach/ }).first().waitFor();
    await screenshot(page, "studio-cut-off");
    await button(page, "Add a way").click();
    await room(page, "home").click();
    await proved(page);

    await button(page, "Add a room").click();
    await roomCount(page, rooms + 1);
    await page.keyboard.press("Control+z");
    await roomCount(page, rooms);
    await button(page, "Redo").click();
    await roomCount(page, rooms + 1);

    await room(page, "lair").focus();
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Enter");
    await page.locator(".speaker summary").first().click();
    await page.locator(".speaker textarea").first().fill("<b>Hello</b>\nGoodbye");
    await page.keyboard.press("Tab");
    await page.getByText("(yours)").waitFor();
    await screenshot(page, "studio-room");
    await button(page, "Play from here").click();
    await player(page);
    await button(page, "Close").click();
    await button(page, "Back to the whole game").click();
    await type(page, "Title", "<img src=x> & Co");
    await heading(page, "<img src=x> & Co");
    await proved(page);

    const blueprint = await save(page, /^Blueprint/);
    assert.equal(blueprint.name, "img src x Co.json");
    assert.deepEqual(Object.values(JSON.parse(blueprint.bytes).lines), ["<b>Hello</b>|Goodbye"]);
    const [plan, game, modern] = ["plan.json", "game", "modern"].map((name) => path.join(scratch, name));
    fs.writeFileSync(plan, blueprint.bytes);
    cartwright("generate", "--blueprint", plan, "--no-proof", "-o", game);
    cartwright("export", game, "-o", modern);
    assert.ok((await save(page, /^Game Boy ROM/)).bytes.equals(fs.readFileSync(path.join(game, "game.gb"))));
    assert.ok((await save(page, /^Web page/)).bytes.equals(fs.readFileSync(path.join(game, "game.html"))));
    for (const [kind, folder] of [[/^GB Studio 1/, game], [/^GB Studio 4/, modern]]) {
      const files = Object.entries(unzipSync((await save(page, kind)).bytes)).filter(([name]) => !name.endsWith("/"));
      assert.ok(files.length > 20);
      for (const [name, bytes] of files) assert.ok(fs.readFileSync(path.join(folder, name.replace("img src x Co/", ""))).equals(bytes), name);
    }
  }));

test("work survives a reload, follows a second tab, and travels in a link @firefox", () =>
  withStudio(DESKTOP, async (page) => {
    await openLostCat(page);
    await page.getByLabel("Title").fill("First");
    await heading(page, "First");
    await page.reload();
    await heading(page, "First");
    const second = await page.context().newPage();
    await second.goto(page.url());
    await type(second, "Title", "Second");
    await heading(page, "Second");
    await button(page, "Undo").click();
    await heading(second, "First");

    await button(second, "Share").click();
    const link = await second.getByLabel("Link to this game").inputValue();
    await second.close();
    await page.evaluate(() => localStorage.clear());
    await button(page, "All games").click();
    await page.goto(link.slice(0, -200));
    await page.getByText("This link is damaged").waitFor();
    await page.goto(link);
    await player(page);
    await button(page, "Close").click();
    await heading(page, "First");

    await button(page, "All games").click();
    await button(page, "Delete").click();
    await button(page, "Bring it back").click();
    await page.getByRole("list", { name: "Your games" }).getByText("First").waitFor();
  }));

test("a new map leaves a copy of the one that the user changed, and a refused choice is taken back", () =>
  withStudio(DESKTOP, async (page) => {
    await page.goto(`${page.url()}#seed=7&size=small`);
    await proved(page);
    await screenshot(page, "studio-editor");
    await page.locator("[data-room]").nth(1).click();
    await button(page, "Lock").click();
    const kind = await page.getByLabel("Kind of room").inputValue();
    await page.getByLabel("Kind of room").selectOption(kind === "plain" ? "landmark" : "plain");
    await button(page, "OK").click();
    assert.equal(await page.getByLabel("Kind of room").inputValue(), kind);
    await button(page, "Unlock").click();
    await page.getByLabel(/^To the /).first().selectOption({ label: "Gate: needs a new key" });
    await page.getByText("The new key is the").waitFor();
    await screenshot(page, "studio-notes");
    await page.setViewportSize({ width: 820, height: 1100 });
    await screenshot(page, "studio-tablet");
    await button(page, "Back to the whole game").click();
    for (let count = 0; count < 2; count++) await button(page, "New map").click();
    await settled(page);
    await button(page, "All games").click();
    await page.getByRole("heading", { name: /\(earlier map\)$/ }).waitFor();
    assert.equal(await page.getByRole("list", { name: "Your games" }).getByRole("listitem").count(), 2);
    await screenshot(page, "studio-tablet-shelf");
  }));

test("a link and a stored game of the first format open", () =>
  withStudio(DESKTOP, async (page) => {
    const { fragment, storage } = JSON.parse(fs.readFileSync(path.join(root, "tests/frozen/studio-1.json")));
    await page.evaluate((items) => Object.assign(localStorage, items), storage);
    await page.goto(`${page.url()}#game=1-2`);
    await heading(page, "The Kept Cat");
    await page.goto(page.url().replace(/#.*/, `#${fragment}`));
    await heading(page, "The Lost Cat");
  }));

test("a stored pack and a broken map of the first format open", () =>
  withStudio(DESKTOP, async (page) => {
    await page.evaluate(async ({ storage, packs }) => {
      Object.assign(localStorage, storage);
      const opening = Object.assign(indexedDB.open("keyval-store"), { onupgradeneeded: () => opening.result.createObjectStore("keyval") });
      await new Promise((done) => (opening.onsuccess = done));
      const writing = opening.result.transaction("keyval", "readwrite");
      for (const [key, { format, files }] of Object.entries(packs))
        writing.objectStore("keyval").put({ format, files: Object.fromEntries(Object.entries(files).map(([name, text]) => [name, new TextEncoder().encode(text)])) }, key);
      await new Promise((done) => (writing.oncomplete = done));
    }, JSON.parse(fs.readFileSync(path.join(root, "tests/frozen/studio-pack-1.json"))));
    await page.goto(`${page.url()}#game=3-4`);
    await page.getByText("No way leads to the shed").waitFor();
    await button(page, "Undo the change").click();
    await proved(page);
  }));

test("a hero is drawn, and a villain is a photo", () =>
  withStudio(DESKTOP, async (page) => {
    await openLostCat(page);
    await button(page, "Change or draw the hero").click();
    const { x, y } = await page.locator(".pad > canvas").boundingBox();
    for (const [pen, ...points] of [["Black", [100, 40], [190, 40], [190, 250], [100, 250], [100, 40]], ["Red", [125, 60], [125, 235], [165, 235], [165, 60]]]) {
      await button(page, pen).click();
      for (const [index, [across, down]] of points.entries()) {
        await page.mouse.move(x + across, y + down);
        if (index === 0) await page.mouse.down();
      }
      await page.mouse.up();
    }
    await page.locator(".pad .sprite canvas").waitFor();
    await screenshot(page, "studio-drawing");
    const photo = await page.locator(".pad > canvas").screenshot({ type: "jpeg" });
    await button(page, "Use my drawing").click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await button(page, "Change or draw the villain").click();
    await choose(page, "Choose a picture", { name: "photo.jpg", mimeType: "image/jpeg", buffer: photo });
    await page.getByRole("dialog").waitFor({ state: "detached" });
    const { cast } = JSON.parse((await save(page, /^Blueprint/)).bytes);
    assert.ok(cast.hero.art && cast.villain.art && !cast.mentor.art);
    await screenshot(page, "studio-drawn");
  }));

test("in a frame where storage is refused, the page says so and a reload loses nothing @firefox", () => {
  const host = path.join(scratch, "host.html");
  fs.writeFileSync(host, `<iframe src="${pathToFileURL(studio)}#seed=7&size=small" width="1200" height="700"></iframe>`);
  const refuseStorage = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("refused", "SecurityError");
      },
    });
  const use = async (page) => {
    const frame = page.frameLocator("iframe");
    await frame.getByText("This browser will not keep your game").waitFor();
    await frame.getByLabel("Title").fill("Kept");
    await page.keyboard.press("Enter");
    await heading(frame, "Kept");
    await Promise.all([page.waitForEvent("framenavigated"), page.frames()[1].evaluate(() => setTimeout(() => location.reload()))]);
    await heading(frame, "Kept");
  };
  return withStudio(DESKTOP, use, refuseStorage, host);
});

test("long work is cancelled, a bad file is refused, and the studio goes on", () =>
  withStudio(DESKTOP, async (page) => {
    const file = (text) => ({ name: "plan.json", mimeType: "application/json", buffer: Buffer.from(text) });
    await choose(page, "Open a file", file('{"settings": {"scenes": 400}}'));
    await button(page, "Cancel").click();
    await settled(page);
    assert.equal(await page.locator("[data-room]").count(), 0);
    await choose(page, "Open a file", file('{"tittle": "x"}'));
    await page.locator(".notice", { hasText: "tittle" }).waitFor();
    await choose(page, "Open a file", file("<!doctype html>"));
    await page.locator(".notice", { hasText: "is a web page" }).waitFor();
    await openLostCat(page);
    assert.equal(await page.locator(".notice").count(), 0);
    await proved(page);
  }));

test("on a phone, two fingers zoom the map and play the game @firefox", () =>
  withStudio(PHONE, async (page) => {
    await page.locator(".cover img").nth(1).waitFor();
    await screenshot(page, "studio-phone-shelf");
    await openLostCat(page);
    const fingers = await fingersOn(page);
    const [x, y] = await middleOf(page.locator(".map-frame"));
    const width = async () => (await room(page, "home").boundingBox()).width;
    const before = await width();
    await fingers.down({ 0: [x - 40, y], 1: [x + 40, y] });
    await fingers.move({ 0: [x - 80, y], 1: [x + 80, y] });
    await fingers.up(0, 1);
    assert.ok(Math.abs((await width()) / before - 2) < 0.1);
    await fingers.tap(button(page, "Show the whole map"));
    await screenshot(page, "studio-phone-editor");
    await fingers.tap(room(page, "shed"));
    await button(page, "Move it").waitFor();
    await screenshot(page, "studio-phone-room");
    assert.ok(await page.evaluate(() => [document.documentElement, ...document.querySelectorAll(".fill")].every((box) => box.scrollWidth <= innerWidth)));

    await fingers.tap(button(page, "Play"));
    const frame = await player(page);
    await fingers.down({ 0: await middleOf(frame.locator("#touch .right")), 1: await middleOf(frame.locator("[data-touch=a] i")) });
    await frame.waitForSelector('#touch[data-held="a right"]');
    await screenshot(page, "studio-phone-player");
  }));

test("`cartwright studio` puts the page where a browser can open it", () => {
  const env = { HOME: scratch, XDG_CACHE_HOME: scratch, PATH: scratch };
  const written = execFileSync(program, ["studio"], { env, encoding: "utf8", stdio: "pipe" }).trim();
  assert.ok(written.startsWith(scratch) && fs.readFileSync(written).equals(fs.readFileSync(studio)));
});
