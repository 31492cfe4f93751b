// The play page's saves: nothing that a player or another tab does loses one. The game counts visits to a cat, and
// saves at each, so a save is known by its count.
import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { DESKTOP, PHONE, root, screenshot } from "./browser.mjs";
import { downloaded } from "./devices.mjs";
import {
  agree, assertShows, byKeys, FIRST_SCREEN, FIRST_VISIT, fromMenu, inScratch, pageOf, play, project, reload,
  screenAfter, screenOf, SECOND_SCREEN, started, upload, visit, visitTheCat, wait, writeScratch,
} from "./play_page.mjs";

const frozen = (name) => path.join(root, "tests/frozen", name);
const saveInGame = (page) => visitTheCat(page, byKeys(page, "d"));
const exported = async (page) => fs.readFileSync(await downloaded(page, () => fromMenu(page, "#export")));
const told = (page, text) => page.locator("#notice").getByText(text).waitFor();

/** Starts the page anew, and saves once more. */
async function revisit(page) {
  await reload(page);
  await saveInGame(page);
}

async function openTab(page, file = visit) {
  const tab = await page.context().newPage();
  await tab.goto(new URL(path.basename(file), page.url()).href);
  await started(tab);
  return tab;
}

async function earlierRow(page, detail) {
  await page.click("#open-menu");
  await page.$eval("#earlier", (list) => (list.open = true));
  return page.locator("#earlier li", { hasText: detail }).first();
}

async function useEarlier(page, detail) {
  await (await earlierRow(page, detail)).getByText("Use", { exact: true }).click();
  await told(page, "restarted with that save");
}

async function assertHasNoSave(page) {
  await page.click("#open-menu");
  await page.getByText("There is no save yet").waitFor();
  assert.ok((await page.isDisabled("#export")) && (await page.isDisabled("#clear")));
  await page.keyboard.press("Escape");
}

/** The saves after one, two and three visits. */
const counted = [];
await play(visit, DESKTOP, async (page) => {
  for (let count = 1; count <= 3; count++) {
    await revisit(page);
    counted[count] = await exported(page);
  }
});
const fileOf = (count) => writeScratch(`${count} visits.sav`, counted[count]);

test("an exported save is one that `run` goes on from", () => {
  assert.ok(fs.existsSync(inScratch("A Visit.sav")));
  assert.ok(SECOND_SCREEN !== FIRST_SCREEN && screenAfter(FIRST_VISIT, project, "--battery", fileOf(1)) === SECOND_SCREEN);
  assert.notDeepEqual(counted[2], counted[3]);
});

test("a file that is not this game's save is refused by name, and changes nothing", () =>
  play(visit, DESKTOP, async (page) => {
    await assertHasNoSave(page);
    await saveInGame(page);
    const damaged = Buffer.from(counted[2]);
    damaged[15] ^= 1;
    const refusals = [
      [frozen("save-1.sav"), "save-1.sav is a save of another game"],
      [frozen("high-score-1.sav"), "high-score-1.sav is a save of another game"],
      [writeScratch("blank.sav", Buffer.alloc(8192, 0xff)), "blank.sav holds no saved game"],
      [writeScratch("text.sav", "A letter. ".repeat(820).slice(0, 8192)), "text.sav is not a save of this game"],
      [writeScratch("damaged.sav", damaged), "damaged.sav is a save of this game, but it is damaged"],
      [writeScratch("<b>.sav", "short"), "<b>.sav has 5 bytes"],
      [writeScratch("huge.sav", Buffer.alloc(300000)), "huge.sav has 300000 bytes"],
    ];
    for (const [file, answer] of refusals) await upload(page, "#import", file, answer);
    await assertShows(page, FIRST_SCREEN);
    await revisit(page);
    await assertShows(page, SECOND_SCREEN);
  }));

test("a save that a flash cartridge has padded is taken, by the page and by `run`", () =>
  play(visit, DESKTOP, async (page) => {
    const padded = (name, save) => writeScratch(name, Buffer.concat([save, Buffer.alloc(24576, 0xff)]));
    await upload(page, "#import", padded("other.sav", fs.readFileSync(frozen("save-1.sav"))), "Nothing was changed");
    await upload(page, "#import", padded("padded.sav", counted[1]), "Imported");
    assert.deepEqual(await exported(page), counted[1]);
    assert.ok(screenAfter(FIRST_VISIT, project, "--battery", inScratch("padded.sav")) === SECOND_SCREEN);
  }));

test("Undo goes back to the moment before an import, and the list still does after a reload", () =>
  play(visit, DESKTOP, async (page) => {
    await saveInGame(page);
    await upload(page, "#import", fileOf(3), "Imported");
    await wait(page, 60);
    await page.getByText("Undo").click();
    await wait(page, 2);
    await assertShows(page, FIRST_SCREEN);
    assert.deepEqual(await exported(page), counted[1]);

    await upload(page, "#import", fileOf(2), "Imported");
    await upload(page, "#import", fileOf(3), "Imported 3");
    await reload(page);
    assert.deepEqual(await exported(page), counted[3]);
    await useEarlier(page, "Replaced by 2 visits.sav");
    await saveInGame(page);
    await assertShows(page, SECOND_SCREEN);
  }));

test("any file is taken for a ROM whose saves cannot be checked, and many imports do not push out the real save", () => {
  const rom = fs.readFileSync(frozen("descriptor-1.gb")).fill(0, 0x150, 0x154);
  return play(pageOf(writeScratch("other.gb", rom), "other.html"), DESKTOP, async (page) => {
    const files = Array.from({ length: 13 }, (_, i) => writeScratch(`file ${i}.sav`, randomBytes(8192).fill(9, 4, 5).fill(9, 0x1f00, 0x1f01)));
    for (const file of files) await upload(page, "#import", file, `${path.basename(file)}. This page cannot tell`);
    await reload(page);
    await useEarlier(page, "Replaced by file 1.sav");
    assert.deepEqual(await exported(page), fs.readFileSync(files[0]));
  });
});

test("after the site's data is cleared, the page says so, and an import of the same save is stored", () =>
  play(visit, DESKTOP, async (page) => {
    await saveInGame(page);
    for (const mend of [() => upload(page, "#import", fileOf(1), "Imported"), () => page.getByText("Keep it").click()]) {
      await exported(page);
      await page.evaluate(() => localStorage.clear());
      await told(page, "data was cleared");
      await agree(page, "#restart");
      await told(page, "data was cleared");
      await mend();
      await reload(page);
      assert.deepEqual(await exported(page), counted[1]);
    }
  }));

test("an older tab loses none of a newer tab's saves", () =>
  play(visit, DESKTOP, async (older) => {
    const newer = await openTab(older);
    await saveInGame(newer);
    await revisit(newer);
    await told(older, "Another tab has changed");
    await exported(newer);
    await upload(older, "#import", fileOf(3), "Imported");
    await older.getByText("Undo").click();
    await reload(newer);
    assert.deepEqual(await exported(newer), counted[2]);

    await saveInGame(older);
    await told(older, "You saved over another tab's save");
    await useEarlier(older, "Saved over by another tab");
    assert.deepEqual(await exported(older), counted[2]);

    await revisit(newer);
    await told(older, "Another tab has changed");
    assert.equal(await older.getByText("Undo", { exact: true }).count(), 0);
    await upload(newer, "#import", fileOf(1), "Imported");
    await agree(older, "#restart");
    await saveInGame(older);
    await assertShows(older, SECOND_SCREEN);
  }));

test("switching off and clearing ask first, and a cleared save can be had again", () =>
  play(visit, PHONE, async (page) => {
    await saveInGame(page);
    for (const id of ["#restart", "#clear"]) {
      await fromMenu(page, id);
      await screenshot(page, `question-${id.slice(1)}`);
      await page.getByText("Cancel").click();
      await wait(page, 5);
      await assertShows(page, FIRST_SCREEN);
    }
    await agree(page, "#clear");
    await told(page, "Your save is cleared");
    await reload(page);
    await assertHasNoSave(page);
    await useEarlier(page, "Cleared");
    await saveInGame(page);
    await assertShows(page, SECOND_SCREEN);

    await (await earlierRow(page, "Saved over in the game")).getByText("Delete").click();
    await page.click("#question-yes");
    await page.waitForSelector("#earlier", { state: "hidden" });
  }));

test("a save made while recording, or after a replay, is kept beside the player's own", () =>
  play(visit, DESKTOP, async (page) => {
    await upload(page, "#import", fileOf(3), "Imported");
    await fromMenu(page, "#record");
    await page.getByText("Stop and download").waitFor();
    await saveInGame(page);
    await downloaded(page, () => page.getByText("Stop and download").click());
    await told(page, "The save that you made there");
    await upload(page, "#replay", writeScratch("visit.inputs", `${FIRST_VISIT}reset\n1 -`), "Replaying");
    await wait(page, 600);
    await page.click("#pause");
    await saveInGame(page);
    await reload(page);
    assert.deepEqual(await exported(page), counted[3]);
    for (const [detail, count] of [["Made while recording", 1], ["Made after a replay", 2]]) {
      await useEarlier(page, detail);
      assert.deepEqual(await exported(page), counted[count]);
    }
  }));

test("a save under the first release's key is loaded, and another build of the game offers it", () => {
  const rom = frozen("descriptor-1.gb");
  const rebuilt = inScratch("rebuilt.gb");
  fs.writeFileSync(rebuilt, fs.readFileSync(rom).fill(0x20, 0x134, 0x135));
  const save = fs.readFileSync(frozen("save-1.sav"));
  const key = `cartwright-save-${createHash("sha1").update(fs.readFileSync(rom)).digest("hex")}`;
  return play(pageOf(rom, "released.html"), DESKTOP, async (page) => {
    await page.evaluate(([name, value]) => localStorage.setItem(name, value), [key, save.toString("base64")]);
    await reload(page);
    await wait(page, 200);
    const continued = screenAfter("200 -", rom, "--battery", frozen("save-1.sav"));
    assert.ok(continued !== screenAfter("200 -", rom) && (await screenOf(page)) === continued);

    const build = await openTab(page, pageOf(rebuilt, "rebuilt.html"));
    await build.getByText("Use it").click();
    await told(build, "restarted with that save");
    assert.deepEqual(await exported(build), save);

    const otherGame = await openTab(page);
    await assertHasNoSave(otherGame);
    assert.equal(await otherGame.locator("#earlier li").count(), 0);
    assert.ok(await otherGame.isHidden("#notice"));
  });
});

test("with the storage full, a save is replaced only after a warning, and the game still saves", () =>
  play(visit, DESKTOP, async (page) => {
    await saveInGame(page);
    await reload(page);
    await page.evaluate(() => {
      for (let size = 1 << 22, i = 0; size; ) {
        try {
          localStorage.setItem(`filler ${i++}`, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await upload(page, "#import", fileOf(3), "will not keep a copy");
    await page.getByText("Cancel").click();
    await saveInGame(page);
    await reload(page);
    assert.deepEqual(await exported(page), counted[2]);
  }));

test("a browser that refuses storage still plays, offers the save, and asks before the page is left", () =>
  play(visit, DESKTOP, async (page) => {
    await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => atob("!") }));
    await revisit(page);
    await told(page, "will not keep your saved game");
    assert.deepEqual(fs.readFileSync(await downloaded(page, () => page.click("#notice-button"))), counted[1]);
    await agree(page, "#restart");
    await saveInGame(page);
    await assertShows(page, SECOND_SCREEN);
    const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
    assert.equal(dialog.type(), "beforeunload");
    await dialog.accept();
  }));
