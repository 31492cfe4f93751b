// The play area: bodies drawn between their last two steps, their trails, and marks where things happen.
import { byId, makeSvg } from "./dom.js";

/** @import { Body, Note } from "./core.js" */

const TRAIL_STEPS = 12;
/** Further than this in one step is a jump, and is not smoothed. */
const LONGEST_STRIDE = 4;
const MOST_MARKS = 48;

class Sprite {
  /** @param {Body} body */
  constructor(body) {
    this.from = this.to = body;
    /** @type {string[]} */
    this.path = [];
    this.trail = makeSvg("polyline", { class: body.kind });
    this.shape = makeSvg("g", { class: `body ${body.kind}` });
    this.shape.append(
      makeSvg("circle", { class: "halo", r: "10", fill: `url(#glow-${body.kind})` }),
      body.kind === "player" ? makeSvg("use", { class: "flame", href: "#flame" }) : makeSvg("circle", { class: "mood", r: "6.6" }),
      makeSvg("use", { href: `#${body.kind}` }),
    );
    if (body.kind !== "player") this.shape.append(makeSvg("use", { href: "#eyes" }));
    byId("trails").append(this.trail);
    byId(body.kind === "player" ? "hero" : "things").append(this.shape);
  }

  /** @param {Body} body */
  canBecome(body) {
    return body.kind === this.to.kind && Math.hypot(body.x - this.to.x, body.y - this.to.y) <= LONGEST_STRIDE;
  }

  /** @param {Body} body */
  step(body) {
    this.path = [...this.path.slice(-TRAIL_STEPS), `${this.to.x},${this.to.y}`];
    this.trail.setAttribute("points", this.path.join(" "));
    this.shape.dataset.mood = body.mood;
    this.from = this.to;
    this.to = body;
  }

  /** @param {number} share How far it is from the step before to the last one. */
  draw(share) {
    const { from, to } = this;
    const turn = ((to.degrees - from.degrees + 540) % 360) - 180;
    const x = from.x + (to.x - from.x) * share;
    const y = from.y + (to.y - from.y) * share;
    this.shape.setAttribute("transform", `translate(${x} ${y}) rotate(${from.degrees + turn * share})`);
  }

  remove() {
    this.trail.remove();
    this.shape.remove();
  }
}

export class Field {
  constructor() {
    /** @type {Map<number, Sprite>} */
    this.sprites = new Map();
  }

  clear() {
    this.step([]);
    byId("marks").replaceChildren();
  }

  /** @param {Body[]} bodies */
  step(bodies) {
    const before = this.sprites;
    this.sprites = new Map();
    for (const body of bodies) {
      const known = before.get(body.slot);
      const sprite = known?.canBecome(body) ? known : new Sprite(body);
      if (sprite === known) before.delete(body.slot);
      sprite.step(body);
      this.sprites.set(body.slot, sprite);
    }
    for (const gone of before.values()) gone.remove();
  }

  /** @param {number} share */
  draw(share) {
    for (const sprite of this.sprites.values()) sprite.draw(share);
  }

  /**
   * @param {Note} note
   * @param {SVGElement} shape
   */
  mark(note, shape) {
    const marks = byId("marks");
    if (marks.childElementCount >= MOST_MARKS) marks.firstElementChild?.remove();
    const place = makeSvg("g", { transform: `translate(${note.x} ${note.y})` });
    place.append(shape);
    place.addEventListener("animationend", () => place.remove());
    marks.append(place);
  }

  /** @param {Note} note */
  markEvent(note) {
    this.mark(note, makeSvg("circle", { class: `ripple ${note.text.includes("player") ? "own" : ""}`, r: "9" }));
  }

  /** @param {Note} note */
  markCommand(note) {
    const [verb, colour] = note.text.split(/[()]/);
    if (note.refused || verb === "attract" || verb === "repel") return;
    const label = makeSvg("text", { class: `caption ${colour || verb}`, y: colour ? (note.y > 112 ? "-7" : "13") : note.y < 20 ? "20" : "-6" });
    label.setAttribute("text-anchor", note.x < 14 ? "start" : note.x > 146 ? "end" : "middle");
    label.textContent = colour ? verb : verb === "reward" ? "+1" : "−1";
    this.mark(note, label);
  }
}
