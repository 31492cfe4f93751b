// Plays the arena page as a person does: it looks at the screen, and uses only keys and clicks.
// The page's clock moves only when the player waits, so a busy machine changes nothing.
import assert from "node:assert/strict";
import { screenshot } from "./browser.mjs";

const GLANCE_MS = 100;

/** Runs in the page: frames come only from `runFrames`, sixty to the second. */
function holdFrames() {
  let frames = 0;
  let waiting;
  window.requestAnimationFrame = (callback) => (waiting = callback);
  window.runFrames = (ms) => {
    for (let left = ms; left > 8; left -= 1000 / 60) waiting((frames++ * 1000) / 60);
  };
}

/** Runs in the page. */
function waitAndLook(ms) {
  window.runFrames(ms);
  const bodies = [...document.querySelectorAll("#field .body")].map((shape) => {
    const [x, y, degrees] = shape.getAttribute("transform").match(/-?[\d.]+(e-?\d+)?/g).map(Number);
    return { kind: shape.classList[1], x, y, degrees };
  });
  const texts = (selector) => [...document.querySelectorAll(selector)].map((element) => element.textContent);
  return {
    me: bodies.find((body) => body.kind === "player"),
    things: bodies.filter((body) => body.kind !== "player"),
    events: texts("#events li"),
    commands: texts("#commands li"),
    rules: texts("#rules :is(.pinned, .learned, .conjectured) code"),
    score: Number(texts("#score")[0].replace("−", "-")),
    stage: texts("#stage")[0],
  };
}

export class Player {
  /** Goes to the page at this address. */
  static async arrive(page, address) {
    await page.addInitScript(holdFrames);
    await page.goto(address);
    return new Player(page).settle();
  }

  async settle() {
    await this.page.waitForSelector("#field .body", { state: "attached" });
    // Without a graphics card, painting is most of the cost. It is turned on again for screenshots.
    await this.page.addStyleTag({ content: "body:not(.painted) main { opacity: 0; } * { animation: none !important; }" });
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.settle();
    return this.wait();
  }

  async photograph(name) {
    if (!process.env.SCREENSHOTS) return;
    const paint = (isOn) => this.page.evaluate((on) => document.body.classList.toggle("painted", on), isOn);
    await paint(true);
    await screenshot(this.page, name);
    await paint(false);
  }

  async type(rule) {
    await this.page.fill("#typed", rule);
    return this.press("Enter");
  }

  /** Follows a link to a fragment of the page. */
  async follow(fragment) {
    await this.hold();
    await this.page.evaluate((text) => new Promise((arrived) => {
      addEventListener("hashchange", () => arrived());
      location.hash = text;
    }), fragment);
    await this.wait();
    this.elapsed = 0;
  }

  constructor(page) {
    this.page = page;
    this.held = new Set();
    this.elapsed = 0;
  }

  wait(ms = GLANCE_MS) {
    this.elapsed += ms;
    return this.page.evaluate(waitAndLook, ms);
  }

  async hold(...keys) {
    for (const key of this.held) if (!keys.includes(key)) await this.page.keyboard.up(key);
    for (const key of keys) if (!this.held.has(key)) await this.page.keyboard.down(key);
    this.held = new Set(keys);
  }

  async press(key, thenWait) {
    await this.page.keyboard.press(key);
    return this.wait(thenWait);
  }

  async click(selector, thenWait) {
    await this.page.locator(selector).first().click();
    return this.wait(thenWait);
  }

  /** Steers at the nearest thing of a colour that it is not already on. */
  async steerAt({ me, things }, colour) {
    const away = (thing) => Math.hypot(thing.x - me.x, thing.y - me.y);
    const [target] = things.filter((thing) => thing.kind === colour).sort((a, b) => away(a) - away(b));
    const bearing = (Math.atan2(target.y - me.y, target.x - me.x) * 180) / Math.PI;
    const error = ((bearing - me.degrees + 900) % 360) - 180;
    const turn = error > 16 ? ["d"] : error < -16 ? ["a"] : [];
    await this.hold(...turn, ...(Math.abs(error) < 60 ? ["w"] : []));
  }

  /** Drives until the events list shows a new collision with that colour, or `done` is true of the screen. */
  async touch(colour, done = () => false) {
    let screen = await this.wait();
    const old = new Set(screen.events);
    const touched = () => screen.events.some((text) => !old.has(text) && text.endsWith(`(player, ${colour})`));
    for (let glances = 0; !touched() && !done(screen); glances++) {
      assert.ok(glances < 300, `never reached ${colour}`);
      await this.steerAt(screen, colour);
      screen = await this.wait();
    }
    await this.hold();
    return screen;
  }
}
