// Runs the present session against the clock.
import { Controls } from "./controls.js";
import { element, isDialogOpen, showBanner } from "./dom.js";
import { Pace } from "./pace.js";
import { GameScreen } from "./screen.js";
import { Speaker } from "./speaker.js";

const FAST_FORWARD = 6;

export class Player {
  controls = new Controls(element("touch"));
  screen = new GameScreen();
  speaker = new Speaker();
  pace = new Pace();
  paused = false;
  fast = false;
  onCrash = () => {};

  /** @param {import("./sessions.js").Session} session */
  constructor(session) {
    this.session = session;
    requestAnimationFrame((now) => this.refresh(now));
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.paused = paused;
    element("pause").setAttribute("aria-pressed", String(paused));
  }

  /** @param {boolean} fast */
  fastForward(fast) {
    this.fast = fast;
    element("fast").setAttribute("aria-pressed", String(fast));
  }

  /**
   * Nothing of the session before is left over: no pause, fast forward or banner.
   * @param {import("./sessions.js").Session} session
   */
  switchTo(session) {
    this.session = session;
    this.pause(false);
    this.fastForward(false);
    showBanner("status", "");
    showBanner("notice", "");
  }

  /** @param {number} now */
  refresh(now) {
    requestAnimationFrame((later) => this.refresh(later));
    const fast = this.fast || this.controls.wantsFast;
    const stopped = this.paused || isDialogOpen();
    const frames = this.pace.framesDue(now) * (stopped ? 0 : fast ? FAST_FORWARD : 1);
    const heard = this.speaker.listening && !fast && !stopped;
    if (!heard) this.speaker.rest();
    if (stopped) this.controls.take();
    for (let frame = 0; frame < frames && !this.paused; frame++) this.runFrame(heard);
    if (frames) this.screen.show(this.session.machine.screen());
  }

  /** @param {boolean} heard */
  runFrame(heard) {
    const { session } = this;
    const hadCrashed = session.machine.crashed;
    this.speaker.play(session.machine.step(session.press(this.controls.take()), heard));
    if (session.machine.crashed && !hadCrashed) this.onCrash();
  }
}
