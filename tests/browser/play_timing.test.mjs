// The play page's pace and sound, against simulated monitors and sound cards.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

function load(name) {
  const source = fs.readFileSync(new URL(`../../web/player/${name}`, import.meta.url));
  return import(`data:text/javascript;base64,${source.toString("base64")}`);
}
const { Pace } = await load("pace.js");
const { Speaker } = await load("speaker.js");

const FRAME_RATE = 4194304 / 70224;
const RATE = 48000;

/** Times in whole milliseconds, as the coarsest browsers give them. */
const refreshes = (hertz, seconds) => Array.from({ length: hertz * seconds + 1 }, (_, i) => Math.round((i * 1000) / hertz));

test("the game runs at 59.73 frames a second on any monitor", () => {
  for (const hertz of [30, 50, 60, 75, 90, 120, 144, 165, 240]) {
    const pace = new Pace();
    const counts = refreshes(hertz, 100).map((now) => pace.framesDue(now));
    assert.ok(Math.abs(counts.reduce((a, b) => a + b) - 100 * FRAME_RATE) < 1, `${hertz} Hz`);
    assert.ok(Math.max(...counts) <= Math.ceil(FRAME_RATE / hertz), `${hertz} Hz flutters`);
  }
});

test("time in a hidden tab is not caught up with", () => {
  const pace = new Pace();
  pace.framesDue(0);
  assert.ok(pace.framesDue(60000) < 10);
});

test("sound has no gap, overlap, click or growing delay when the clocks drift", () => {
  for (const drift of [0.999, 1, 1.001]) {
    const speaker = new Speaker();
    const pace = new Pace();
    let made = 0;
    let end;
    let lastSample = 0;
    const start = function (time) {
      const samples = this.buffer.getChannelData(0);
      assert.equal(Math.round(time * RATE), end ?? Math.round(time * RATE));
      assert.ok(time > speaker.context.currentTime && time < speaker.context.currentTime + 0.12);
      end = Math.round(time * RATE) + samples.length;
      for (const sample of samples) {
        if (Math.abs(sample - lastSample) > 0.011) assert.fail("a click");
        lastSample = sample;
      }
    };
    const createBuffer = (_, length) => {
      const sides = [new Float32Array(length), new Float32Array(length)];
      return { getChannelData: (side) => sides[side] };
    };
    speaker.context = { createBuffer, createBufferSource: () => ({ connect() {}, start }) };
    for (const now of refreshes(60, 120)) {
      speaker.context.currentTime = (Math.floor((now * drift * RATE) / 1000 / 512) * 512) / RATE;
      for (let frames = pace.framesDue(now); frames > 0; frames--) {
        const pairs = Math.round(Math.round((made / RATE) * FRAME_RATE + 1) * (RATE / FRAME_RATE)) - made;
        const samples = new Int16Array(pairs * 2);
        for (let i = 0; i < pairs; i++) samples[i * 2] = 32000 * Math.sin(made++ / 100);
        speaker.play(samples);
      }
    }
    assert.ok(Math.abs(end / RATE - 120 * drift) < 0.2);
  }
});
