// The npm package against the native program: the same words must give the same status, output and files.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { toHostPath, toProgramPath, toProgramWord } from "../../port/npm/paths.mjs";
import { cartwright, program as native, root, scratch } from "../browser/browser.mjs";

const version = cartwright("--version").trim().split(" ")[1];
const tarball = path.join(path.dirname(native), `cartwright-${version}.tgz`);
execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", "--prefix", scratch, tarball]);
const packaged = path.join(scratch, "node_modules/.bin/cartwright");
const work = path.join(scratch, "work");
const example = (name) => path.join(root, "examples", name);
const lostCat = path.join(root, "tests/fixtures/lost-cat.json");

function checksums(folder) {
  const files = fs.readdirSync(folder, { recursive: true }).filter((name) => fs.statSync(path.join(folder, name)).isFile());
  // ffmpeg does not always encode the same pictures to the same bytes, so an MP4 is judged by its streams.
  const streams = ["-v", "error", "-show_entries", "stream=codec_name,width,height,nb_frames,duration"];
  const read = (file) => (file.endsWith(".mp4") ? execFileSync("ffprobe", [...streams, file]) : fs.readFileSync(file));
  const checksum = (name) => createHash("sha1").update(read(path.join(folder, name))).digest("hex");
  return Object.fromEntries(files.map((name) => [name, checksum(name)]));
}

/** Both run in the same folder, since some files hold whole paths. A step is a status and the words, or a function. */
function compare(steps, { timed = /^$/ } = {}) {
  const [expected, actual] = [native, packaged].map((program) => {
    fs.rmSync(work, { recursive: true, force: true });
    fs.mkdirSync(work);
    const printed = steps.map((step) => {
      if (typeof step === "function") return step();
      const [status, ...words] = step;
      const run = spawnSync(program, words.map(String), { cwd: work, encoding: "latin1", maxBuffer: 2 ** 26 });
      assert.equal(run.status, status, `${program} ${words.join(" ")}: ${run.stderr}`);
      // Progress depends on the clock.
      return timed.test(words[0]) ? words : [words, run.stdout, run.stderr];
    });
    return { printed, files: Object.entries(checksums(work)).filter(([name]) => !timed.test(name)) };
  });
  assert.deepEqual(actual, expected);
}

test("games are the same bytes, and so is all that is made from one", () => {
  compare([
    [0, "generate", "--seed", 1, "-o", "médium"],
    [0, "generate", "--seed", "18446744073709551615", "--size", "small", "--title", "Åsa's Quest", "-o", "game"],
    [0, "generate", "--blueprint", lostCat, "--reroll", "story", "-o", "cat"],
    () => execFileSync("ffmpeg", ["-v", "error", "-i", "game/cover.png", "photo.jpg"], { cwd: work }),
    [0, "plan", "--blueprint", lostCat, "--villain", "photo.jpg", "--hero-name", "Мария", "-o", "drawn.json"],
    [0, "build", "game", "-o", "built.gb"],
    [0, "export", "game", "-o", "version-4"],
    [0, "check", "cat", "--json"],
    [0, "play", "built.gb", "-o", "page.html"],
    [0, "run", "game/game.gb", "--inputs", "game/solution.inputs", "--state", "state.json", "--screenshot", "end.png"],
    [0, "import", "cat", "-o", "pack"],
    [0, "plan", "--seed", 5, "--size", "small", "--pack", "pack", "-o", "imported.json"],
    ...[2, 3, 4, 5, 6, 7].map((seed) => [0, "generate", "--seed", seed, "--no-proof", "--no-pictures", "-o", `seed-${seed}`]),
  ]);
});

test("the arena's commands, and recordings", () => {
  const rules = example("three-colours.rules");
  compare([
    [0, "rules", "judge", rules, "--json"],
    [0, "rules", "play", "-o", "arena.html"],
    [0, "rules", "cartridge", rules, "-o", "arena.gb"],
    () => fs.writeFileSync(path.join(work, "short.inputs"), "30 -\n5 start\n60 right\n"),
    [0, "run", "arena.gb", "--inputs", "short.inputs", "--video", "short.gif", "--audio", "short.wav"],
    [0, "run", "arena.gb", "--inputs", "short.inputs", "--video", "short.mp4"],
  ]);
});

test("work that is shared among threads comes out the same on one", () => {
  const steps = [
    [0, "generate", "--blueprint", lostCat, "--no-proof", "-o", "cat"],
    [1, "playtest", "cat", "--frames", 20000, "--jobs", 2, "-o", "report"],
    [0, "batch", "--seeds", "1..2", "--size", "small", "--jobs", 2, "-o", "rows"],
    [0, "search", "--scenes", 9, "--regions", 1, "--map", "loops", "--fitness", "sh -c 'wc -c < \"$0\"' {}/spoiler.md", "--population", 2, "--games", 4, "-o", "bred"],
    [0, "summarize", "rows"],
  ];
  compare(steps, { timed: /^(playtest|batch|search|rows\/.*|report\/(report\..*|\.cartwright.*))$/ });
});

test("help, mistakes and the rule for outputs", () => {
  const plan = ["generate", "--blueprint", lostCat, "--no-proof", "--no-pictures", "-o", "cat"];
  compare([
    [0, "--help"],
    [0, "manpage"],
    [0, "generate", "--help"],
    [2, "genrate"],
    [2, "generate", "--sise", "small"],
    [2, "build", "missing", "-o", "missing.gb"],
    [0, ...plan],
    [0, ...plan, "--seed", 9],
    () => fs.appendFileSync(path.join(work, "cat/spoiler.md"), "My note"),
    [2, ...plan],
    () => fs.symlinkSync("cat", path.join(work, "link")),
    [2, "export", "cat", "-o", "link"],
    [0, ...plan, "--force"],
    () => fs.unlinkSync(path.join(work, "link")),
  ]);
});

test("Ctrl-C ends a batch cleanly, with its rows", async () => {
  const batch = spawn(packaged, ["batch", "--seeds", "1..1000", "--size", "small", "-o", path.join(scratch, "stopped")]);
  await once(batch.stderr, "data");
  batch.kill("SIGINT");
  assert.deepEqual(await once(batch, "exit"), [1, null]);
});

test("a Windows path goes to the program's form and back", () => {
  for (const [typed, seen, back] of [
    ["c:\\My games\\cat", "/C:/My games/cat", "C:/My games/cat"],
    ["\\\\school\\home\\ann", "/UNC:/school/home/ann", "//school/home/ann"],
    ["..\\cat", "../cat", "../cat"],
  ]) {
    assert.equal(toProgramWord(typed, "win32"), seen);
    assert.equal(toProgramWord(`--output=${typed}`, "win32"), `--output=${seen}`);
    assert.equal(toHostPath(seen, "win32"), back);
    assert.equal(toProgramPath(typed, "linux"), typed);
  }
  assert.equal(toHostPath("/C:", "win32"), "C:/");
  assert.equal(toProgramWord("A: the Quest", "win32"), "A: the Quest");
});
