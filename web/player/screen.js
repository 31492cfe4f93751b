// The picture, at a whole number of device pixels for each of the Game Boy's, and the glow that it casts.
import { element } from "./dom.js";
import { HEIGHT, WIDTH } from "./machine.js";

const GLOW_EVERY = 6;

/** @param {string} id */
function contextOf(id) {
  return /** @type {CanvasRenderingContext2D} */ (/** @type {HTMLCanvasElement} */ (element(id)).getContext("2d"));
}

export class GameScreen {
  picture = contextOf("screen");
  glow = contextOf("glow");
  shown = 0;

  constructor() {
    new ResizeObserver(() => this.fit()).observe(element("stage"));
    this.followDensity();
    this.glow.globalAlpha = 0.12;
    this.glow.imageSmoothingQuality = "high";
  }

  /** Zooming, or moving to another monitor, changes the size of a device pixel. */
  followDensity() {
    this.fit();
    const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    density.addEventListener("change", () => this.followDensity(), { once: true });
  }

  fit() {
    const room = element("stage").getBoundingClientRect();
    const most = Math.min(room.width / WIDTH, room.height / HEIGHT) * devicePixelRatio;
    const scale = Math.max(Math.floor(most + 0.001), 1) / devicePixelRatio;
    this.picture.canvas.style.width = `${WIDTH * scale}px`;
    this.picture.canvas.style.height = `${HEIGHT * scale}px`;
  }

  /** @param {ImageData} image */
  show(image) {
    this.picture.putImageData(image, 0, 0);
    const { width, height } = this.glow.canvas;
    if (this.shown++ % GLOW_EVERY === 0) this.glow.drawImage(this.picture.canvas, 0, 0, width, height);
  }
}
