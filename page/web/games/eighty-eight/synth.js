// The instruments: a tone and a hiss, played into a limiter. They work in any audio context, live or offline.

/**
 * @typedef {object} Voice
 * @property {number} at When it starts, in the context's seconds.
 * @property {number} length
 * @property {number} level
 * @property {number} pitch A MIDI note: the tone's, or the middle of the hiss.
 * @property {number} [to] The pitch that it glides to.
 * @property {OscillatorType} [wave]
 */

/** @param {number} pitch */
const hertz = (pitch) => 440 * 2 ** ((pitch - 69) / 12);

/**
 * @param {BaseAudioContext} context
 * @returns {AudioNode} A way to the speakers that takes the edge off square waves, and holds down a pile of sounds.
 */
export function output(context) {
  const soften = new BiquadFilterNode(context, { type: 'lowpass', frequency: 7000 });
  const limit = new DynamicsCompressorNode(context, { threshold: -10, knee: 6, ratio: 16, attack: 0.002 });
  soften
    .connect(limit)
    .connect(new GainNode(context, { gain: 0.7 }))
    .connect(context.destination);
  return soften;
}

export class Synth {
  #noise;

  /** @param {AudioNode} into */
  constructor(into) {
    const { context } = into;
    this.context = context;
    this.volume = new GainNode(context);
    this.volume.connect(into);
    this.#noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    this.#noise.copyToChannel(
      Float32Array.from({ length: this.#noise.length }, () => Math.random() * 2 - 1),
      0,
    );
  }

  /** @param {Voice} voice */
  tone(voice) {
    const source = new OscillatorNode(this.context, { type: voice.wave ?? 'square' });
    this.#sound(source, source, source.frequency, voice);
  }

  /** @param {Voice} voice */
  hiss(voice) {
    const source = new AudioBufferSourceNode(this.context, { buffer: this.#noise, loop: true });
    const band = new BiquadFilterNode(this.context, { type: 'bandpass' });
    this.#sound(source, source.connect(band), band.frequency, voice);
  }

  /**
   * @param {AudioScheduledSourceNode} source
   * @param {AudioNode} shaped
   * @param {AudioParam} frequency
   * @param {Voice} voice
   */
  #sound(source, shaped, frequency, { at, length, level, pitch, to }) {
    const envelope = new GainNode(this.context, { gain: 0 });
    frequency.setValueAtTime(hertz(pitch), at);
    if (to !== undefined) frequency.exponentialRampToValueAtTime(hertz(to), at + length);
    envelope.gain
      .setValueAtTime(0, at)
      .linearRampToValueAtTime(level, at + 0.005)
      .exponentialRampToValueAtTime(level / 4, at + length * 0.8)
      .linearRampToValueAtTime(0, at + length);
    shaped.connect(envelope).connect(this.volume);
    source.addEventListener('ended', () => envelope.disconnect());
    source.start(at);
    source.stop(at + length);
  }
}
