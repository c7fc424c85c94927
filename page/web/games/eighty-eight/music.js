// The music: sixteen bars in A minor, arranged for how the game stands.

/** @import { Synth } from './synth.js' */

/** Each bar's chord, and its tune in eighth notes: `-` holds a note and `.` rests. */
const BARS = [
  ['A2 C3 E3', 'A4 - C5 E5 - D5 C5 D5'],
  ['F2 A2 C3', 'C5 - A4 . F4 A4 C5 -'],
  ['C3 E3 G3', 'G4 - C5 E5 - G5 E5 C5'],
  ['G2 B2 D3', 'D5 - - B4 G4 - . .'],
  ['A2 C3 E3', 'A4 - C5 E5 - A5 G5 E5'],
  ['F2 A2 C3', 'F5 - E5 C5 - A4 C5 -'],
  ['D2 F2 A2', 'D5 - F5 E5 D5 - A4 D5'],
  ['E2 G#2 B2', 'B4 - - G#4 E4 - . .'],
  ['F2 A2 C3', 'A5 - - G5 F5 - C5 -'],
  ['G2 B2 D3', 'D5 - G5 - B5 - A5 G5'],
  ['E2 G2 B2', 'G5 - - E5 B4 - E5 G5'],
  ['A2 C3 E3', 'A5 - E5 - C5 - . .'],
  ['D2 F2 A2', 'F5 - - E5 D5 - F5 A5'],
  ['G2 B2 D3', 'G5 - - F5 D5 - B4 D5'],
  ['C3 E3 G3', 'E5 - G5 - C6 - G5 E5'],
  ['E2 G#2 B2', 'G#5 - E5 - B4 - . .'],
].map(([chord, tune]) => ({ chord: chord.split(' ').map(pitchOf), tune: tune.split(' ') }));

/** @typedef {'pause' | 'play' | 'hurry' | 'bonus'} Mood */

/**
 * A part has a character for each eighth note of a bar. In the bass, `o` is the octave above.
 * @type {Record<Mood, {tempo: number, lead: OscillatorType | null} & Record<'bass' | 'kick' | 'snare' | 'hat', string>>}
 */
export const MOODS = {
  pause: { tempo: 88, lead: null, bass: 'x...x...', kick: '........', snare: '........', hat: '........' },
  play: { tempo: 112, lead: 'triangle', bass: 'x.xox.xo', kick: 'x...x...', snare: '..x...x.', hat: '.x.x.x.x' },
  hurry: { tempo: 144, lead: 'triangle', bass: 'xxxxxxxx', kick: 'x.x.x.x.', snare: '..x...xx', hat: 'xxxxxxxx' },
  bonus: { tempo: 132, lead: 'square', bass: 'xoxoxoxo', kick: 'x.x.x.x.', snare: '..x...x.', hat: 'xxxxxxxx' },
};

/** @param {string} note As in `G#4`. */
function pitchOf(note) {
  return 'C.D.EF.G.A.B'.indexOf(note.charAt(0)) + Number(note.includes('#')) + 12 * (Number(note.at(-1)) + 1);
}

/**
 * Plays one eighth note of all the parts.
 * @param {Synth} synth
 * @param {Mood} mood
 * @param {number} count How many have been played.
 * @param {number} at
 * @returns {number} Its length in seconds.
 */
export function playEighth(synth, mood, count, at) {
  const { tempo, lead, bass, kick, snare, hat } = MOODS[mood];
  const [length, bar, beat] = [30 / tempo, Math.floor(count / 8), count % 8];
  const { chord, tune } = BARS[bar % BARS.length];

  if (bass[beat] !== '.')
    synth.tone({ at, length, level: 0.081, pitch: chord[0] + (bass[beat] === 'o' ? 12 : 0), wave: 'triangle' });
  if (kick[beat] === 'x') synth.tone({ at, length: 0.12, level: 0.105, pitch: 50, to: 28, wave: 'sine' });
  if (snare[beat] === 'x') synth.hiss({ at, length: 0.11, level: 0.068, pitch: 96 });
  if (hat[beat] === 'x') synth.hiss({ at, length: 0.035, level: 0.031, pitch: 117 });
  for (const half of lead ? [0, 1] : [0]) {
    const pitch = chord[[0, 1, 2, 1][(lead ? 2 * beat + half : beat) % 4]] + 24;
    const voice = { at: at + (half * length) / 2, pitch };
    synth.tone(
      lead ? { ...voice, length: length / 2, level: 0.009 } : { ...voice, length, level: 0.025, wave: 'sine' },
    );
  }

  // In ordinary play the tune sits out eight bars of every thirty-two, so that it wears well.
  const resting = mood === 'play' && Math.floor(bar / 8) % 4 === 2;
  if (lead && !resting && /^[A-G]/.test(tune[beat])) {
    const eighths = 1 + [...tune.slice(beat + 1), '.'].findIndex((note) => note !== '-');
    const level = lead === 'square' ? 0.028 : 0.062;
    const note = { length: eighths * length, pitch: pitchOf(tune[beat]), wave: lead };
    synth.tone({ ...note, at, level });
    synth.tone({ ...note, at: at + 1.5 * length, level: level / 5 });
  }
  return length;
}
