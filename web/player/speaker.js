// Plays each frame's samples end to end, a little ahead of the sound card. The card's clock and the monitor's
// drift apart, so a frame may be stretched by a sample or two, which keeps the lead steady without a click.

const RATE = 48000;
const FIRST_LEAD = 0.06 * RATE;
const LONGEST_LEAD = 0.2 * RATE;
const TOLERANCE = 0.01 * RATE;
const SMOOTHING = 0.02;
const STRETCH = 2;

export class Speaker {
  /** @type {AudioContext | undefined} */
  context;
  muted = false;
  /** The sample at which the next frame starts; 0 after a rest. */
  next = 0;
  wantedLead = FIRST_LEAD;
  averageLead = FIRST_LEAD;

  /** Browsers allow sound only after the player has pressed something. */
  wake() {
    this.context ??= new AudioContext({ sampleRate: RATE });
    if (this.context.state !== "running") this.context.resume();
  }

  get listening() {
    return !this.muted && this.context?.state === "running";
  }

  /** Says that the gap which follows is meant. */
  rest() {
    this.next = 0;
  }

  /** @param {Int16Array} samples left, then right */
  play(samples) {
    if (!this.context || samples.length < 4 * STRETCH) return;
    const now = Math.ceil(this.context.currentTime * RATE);
    if (this.next <= now) {
      if (this.next) this.wantedLead = Math.min(this.wantedLead * 1.25, LONGEST_LEAD);
      this.next = now + Math.round(this.wantedLead);
      this.averageLead = this.wantedLead;
    }
    if (this.next - now > 2 * LONGEST_LEAD) return;
    this.averageLead += (this.next - now - this.averageLead) * SMOOTHING;
    const shortfall = this.wantedLead - this.averageLead;
    const length = samples.length / 2 + (Math.abs(shortfall) > TOLERANCE ? Math.sign(shortfall) * STRETCH : 0);

    const source = this.context.createBufferSource();
    const buffer = this.context.createBuffer(2, length, RATE);
    for (const side of [0, 1]) resample(samples, side, buffer.getChannelData(side));
    source.buffer = buffer;
    source.connect(this.context.destination);
    source.start(this.next / RATE);
    this.next += length;
  }
}

/**
 * The first and last samples are kept, so that frames join.
 * @param {Int16Array} samples
 * @param {number} side
 * @param {Float32Array} output
 */
function resample(samples, side, output) {
  const last = samples.length / 2 - 1;
  for (let i = 0; i < output.length; i++) {
    const place = (i * last) / (output.length - 1);
    const before = samples[Math.floor(place) * 2 + side];
    const after = samples[Math.ceil(place) * 2 + side];
    output[i] = (before + (after - before) * (place % 1)) / 32768;
  }
}
