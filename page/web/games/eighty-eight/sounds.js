// The sound effects, in the music's key of A minor.

/** @import { Synth } from './synth.js' */

/** @typedef {(synth: Synth, at: number, height: number) => void} Sound `height` is how far a combo has climbed. */

const PENTATONIC = [69, 72, 74, 76, 79, 81, 84, 86, 88, 91, 93, 96, 98, 100];

/**
 * Notes one after another.
 * @param {Synth} synth
 * @param {number} at
 * @param {number[]} pitches
 * @param {number} gap
 * @param {OscillatorType} [wave]
 */
function run(synth, at, pitches, gap, wave = 'square') {
  const level = wave === 'square' ? 0.11 : 0.26;
  pitches.forEach((pitch, index) => {
    const length = gap * (index === pitches.length - 1 ? 4 : 1.6);
    synth.tone({ at: at + index * gap, length, level, pitch, wave });
  });
}

/** @type {(height: number, count: number) => number[]} */
const climb = (height, count) => PENTATONIC.slice(Math.min(height, PENTATONIC.length - count)).slice(0, count);

/** @satisfies {Record<string, Sound>} */
export const SOUNDS = {
  pick: (synth, at) => synth.tone({ at, length: 0.06, level: 0.2, pitch: 81, wave: 'triangle' }),
  swap: (synth, at) => synth.tone({ at, length: 0.12, level: 0.22, pitch: 64, to: 76, wave: 'triangle' }),
  back: (synth, at) => synth.tone({ at, length: 0.17, level: 0.13, pitch: 52, to: 43, wave: 'sawtooth' }),
  tick: (synth, at) => synth.tone({ at, length: 0.07, level: 0.11, pitch: 88 }),
  clear(synth, at, height) {
    run(synth, at, climb(height, 3), 0.05);
    synth.hiss({ at, length: 0.14, level: 0.22, pitch: 108, to: 90 });
  },
  sweep(synth, at, height) {
    run(synth, at, climb(height, 6), 0.04);
    synth.hiss({ at, length: 0.35, level: 0.3, pitch: 84, to: 114 });
    synth.tone({ at, length: 0.25, level: 0.35, pitch: 52, to: 33, wave: 'sine' });
  },
  gift: (synth, at) => run(synth, at, [81, 88, 84, 93], 0.06, 'triangle'),
  use(synth, at) {
    for (const pitch of [57, 64]) synth.tone({ at, length: 0.35, level: 0.1, pitch, to: pitch + 24, wave: 'sawtooth' });
  },
  bomb(synth, at) {
    synth.hiss({ at, length: 0.7, level: 0.9, pitch: 90, to: 40 });
    synth.tone({ at, length: 0.5, level: 0.45, pitch: 48, to: 24, wave: 'sine' });
  },
  strike: (synth, at) => run(synth, at, [96, 100, 105], 0.07, 'sine'),
  round(synth, at) {
    run(synth, at, [72, 76, 79, 84, 79, 84, 88, 91], 0.07);
    run(synth, at, [48, 55, 60, 64], 0.14, 'triangle');
  },
  drained: (synth, at) => run(synth, at, [84, 79, 76, 69], 0.08, 'triangle'),
  over(synth, at) {
    run(synth, at, [81, 76, 72, 74, 71, 68, 69], 0.16);
    run(synth, at, [45, 50, 52, 45], 0.32, 'triangle');
  },
};
