// Turns the monitor's refreshes, at any rate, into the Game Boy's 59.73 frames a second.

const FRAME_MILLISECONDS = (70224 / 4194304) * 1000;
const LONGEST_CATCH_UP = 8;
// Above a half, so that uneven timestamps near 60 Hz do not make the count flutter between 0 and 2.
const SLACK = 0.75;

export class Pace {
  last = Infinity;
  owed = 0;

  /**
   * How many frames to run at this refresh.
   * @param {number} now in milliseconds
   */
  framesDue(now) {
    const passed = Math.min(Math.max(now - this.last, 0) / FRAME_MILLISECONDS, LONGEST_CATCH_UP);
    this.last = now;
    this.owed += passed;
    const usual = Math.round(passed);
    const frames = Math.abs(this.owed - usual) > SLACK ? Math.max(Math.round(this.owed), 0) : usual;
    this.owed -= frames;
    return frames;
  }
}
