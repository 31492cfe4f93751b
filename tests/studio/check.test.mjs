// The Check and Teach tabs.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { unzipSync, zipSync } from "fflate";
import { cartwright, DESKTOP, root, scratch, screenshot } from "../browser/browser.mjs";
import { button, choose, downloaded, heading, lostCat, player, proved, withStudio } from "./page.mjs";

const orchard = path.join(root, "examples/orchard");
const project = JSON.parse(fs.readFileSync(path.join(orchard, "orchard.gbsproj"), "utf8"));
const asFile = (name, bytes) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) });
const give = (page, name, bytes) => choose(page, "Choose a zip or a ROM", asFile(name, bytes));

function filesOf(folder, prefix) {
  const names = fs.readdirSync(folder, { recursive: true }).filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return Object.fromEntries(names.map((name) => [prefix + name, fs.readFileSync(path.join(folder, name))]));
}

/** The last scene loses its ways out. */
function withATrap() {
  const trapped = structuredClone(project);
  trapped.scenes.at(-1).triggers = [];
  return zipSync({ ...filesOf(orchard, "My game/"), "My game/orchard.gbsproj": Buffer.from(JSON.stringify(trapped)), "__MACOSX/My game/._orchard.gbsproj": Buffer.from("x") });
}

test("a zipped project is checked, its witness is watched, and it is playtested @firefox", () =>
  withStudio(DESKTOP, async (page) => {
    await button(page, "Check").click();
    await screenshot(page, "studio-check-welcome");
    await give(page, "game.zip", withATrap());
    await button(page, "Watch it happen").first().click();
    await (await player(page)).getByText(/Replaying|End of the replay/).waitFor();
    await button(page, "Close").click();
    assert.ok((await page.locator(".marks .spot").count()) > 0);

    await button(page, "Start a playtest").click();
    await page.getByText(`reached ${project.scenes.length} of ${project.scenes.length} scenes`).waitFor();
    await button(page, "Stop and report").click();
    const report = unzipSync((await downloaded(page, button(page, "Save the report"))).bytes);
    assert.ok(Object.keys(report).some((name) => name.endsWith("/report.html")));
    assert.ok(Object.keys(report).some((name) => name.endsWith("/players.json")));
    await screenshot(page, "studio-check");
    await button(page, "Read the report").click();
    await page.frameLocator("dialog iframe").getByRole("heading").first().waitFor();
  }));

test("a folder is exported and made into a pack and a game, as by the command line", () =>
  withStudio(DESKTOP, async (page) => {
    await button(page, "Check").click();
    await choose(page, "Choose a folder", orchard);
    await heading(page, project.name);
    for (const [label, command] of [["Export for GB Studio 4", "export"], ["Download its art as a pack", "import"]]) {
      cartwright(command, orchard, "-o", path.join(scratch, command));
      const { name, bytes } = await downloaded(page, button(page, label));
      const files = unzipSync(bytes);
      const expected = Object.entries(filesOf(path.join(scratch, command), name.replace(".zip", "/"))).filter(([file]) => !file.includes("/."));
      for (const [file, contents] of expected) assert.ok(contents.equals(files[file]), file);
    }
    await button(page, "Make a new game in this art").click();
    await page.getByLabel("Title").fill("Borrowed");
    await page.keyboard.press("Enter");
    await heading(page, "Borrowed");
    await page.reload();
    await proved(page);
    await screenshot(page, "studio-imported");
    await button(page, "Share").click();
    const { bytes } = await downloaded(page, button(page, "Save the zip"));
    for (const [name, contents] of Object.entries(unzipSync(bytes)).filter(([name]) => !name.endsWith("/"))) {
      fs.mkdirSync(path.dirname(path.join(scratch, name)), { recursive: true });
      fs.writeFileSync(path.join(scratch, name), contents);
    }
    cartwright("generate", "--blueprint", path.join(scratch, "Borrowed/blueprint.json"), "--no-pictures", "-o", path.join(scratch, "made"));

    await withStudio(DESKTOP, async (elsewhere) => {
      await choose(elsewhere, "Open a file", asFile("Borrowed.zip", bytes));
      await button(elsewhere, "Download").click();
      const rom = await downloaded(elsewhere, elsewhere.getByRole("button", { name: /^Game Boy ROM/ }));
      assert.ok(rom.bytes.equals(fs.readFileSync(path.join(scratch, "made/game.gb"))));
    });
  }));

test("a zip that is too large, damaged or reaches outside is refused, and a ROM is played", () =>
  withStudio(DESKTOP, async (page) => {
    await button(page, "Check").click();
    const huge = Buffer.from(zipSync({ "game.gbsproj": new Uint8Array(1000) }, { level: 0 }));
    huge.writeUInt32LE(2 ** 31 - 1, huge.lastIndexOf("PK\x01\x02") + 24);
    for (const [bytes, words] of [
      [huge, "more than the limit of 256 MiB"],
      [withATrap().subarray(0, 3000), "damaged"],
      [zipSync({ "a.gbsproj": Buffer.from("{}"), "..\\..\\up.txt": Buffer.from("x") }), "outside its folder"],
      [zipSync({ "a.gbsproj": Buffer.from("{}"), "b.GBSPROJ": Buffer.from("{}") }), "more than one project"],
      [zipSync({ "notes.txt": Buffer.from("x") }), "no GB Studio project"],
    ]) {
      await give(page, "game.ZIP", bytes);
      await page.locator(".notice", { hasText: words }).waitFor();
    }
    cartwright("build", orchard, "-o", path.join(scratch, "orchard.gb"));
    await give(page, "orchard.gb", fs.readFileSync(path.join(scratch, "orchard.gb")));
    await heading(page, "orchard.gb");
    await button(page, "Play").click();
    await player(page);
  }));

test("the arena's rules go on to a cartridge, and into the adventure @firefox", () =>
  withStudio(DESKTOP, async (page) => {
    const rules = path.join(root, "examples/three-colours.rules");
    await choose(page, "Open a file", lostCat);
    await heading(page, "The Lost Cat");
    await button(page, "Teach").click();
    await button(page, "An arcade game").click();
    const arena = page.frameLocator(".teach iframe");
    await arena.locator('#judge[aria-busy="false"]').waitFor({ state: "attached" });
    // Playwright cannot choose a file in a frame of Firefox's.
    await arena.locator("#picker").evaluate((picker, text) => {
      const chosen = new DataTransfer();
      chosen.items.add(new File([text], "three-colours.rules"));
      picker.files = chosen.files;
      picker.dispatchEvent(new Event("change"));
    }, fs.readFileSync(rules, "utf8"));
    await arena.getByText("Opened three-colours.rules").waitFor();
    await screenshot(page, "studio-teach");

    cartwright("rules", "cartridge", rules, "--title", "Arena", "-o", path.join(scratch, "arena.gb"));
    const { bytes } = await downloaded(page, button(page, "Put it on a cartridge"));
    assert.ok(bytes.equals(fs.readFileSync(path.join(scratch, "arena.gb"))));
    await player(page);
    await button(page, "Close").click();

    await button(page, "Put it in my adventure").click();
    await page.getByText("Choose a room with a key.").waitFor();
    await page.locator('[data-room="shed"]').click();
    await page.getByText("Choose a room with a key.").waitFor({ state: "detached" });
    assert.equal(await page.getByLabel("Kind of challenge").inputValue(), "trial");
    await proved(page);
  }));
