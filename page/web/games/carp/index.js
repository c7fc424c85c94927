// Carp: roll rows and columns of cubes until their tops show the pattern at the head of a queue.

import { html, number } from '../../lib/kit.js';
import { copy, display, howToPlay } from './lesson.js';
import { shopWindow } from './room.js';
import { describe } from './rules.js';
import { CarpView } from './view.js';

/** @type {Record<string, {name: string, about: string, par: number}>} */
const LEVELS = {
  level1: { name: 'Level 1', about: 'Solid cubes, simple patterns', par: 900 },
  level2: { name: 'Level 2', about: 'Cubes of two colours, a little frost', par: 2300 },
  level3: { name: 'Level 3', about: 'Every kind of cube', par: 4000 },
  level4: { name: 'Level 4', about: 'Larger patterns, more frost', par: 6500 },
  level5: { name: 'Level 5', about: 'Mostly six colours, the hardest patterns', par: 10000 },
};

/** Each rating, with what par is divided by to earn it. */
const RATINGS = Object.entries({ Incredible: 1, Excellent: 2, Good: 4, Fine: 10 });

const ENDINGS = Object.entries({
  finished: 'Every pattern made!',
  frozen_solid: 'Frozen solid',
  out_of_rolls: 'Out of rolls',
});

const BONUSES = ['Reflected', 'Triplicate', 'Fractalized', 'Double', 'Triple', 'Bingo', 'Donkey', 'Vegas'];

/** @type {import('../../lib/types.js').GameModule} */
export default {
  title: 'Carp',
  tagline: 'Roll rows and columns of cubes until their tops show the furniture on order.',
  styles: new URL('style.css', import.meta.url),
  modes: LEVELS,
  picture: () =>
    shopWindow(
      display('ooo(pbrbrp)/bybG/(rgypbo)(pogbry)(gpbryo)(ybopgr)', { rolling: 2, marks: [copy('a1 b1 c1 a2 c2')] }),
    ),
  howToPlay,
  mount: (host) => new CarpView(host),
  describe,
  results({ mode, score, tallies }) {
    const par = LEVELS[mode]?.par ?? Infinity;
    const counts = BONUSES.map((name) => {
      const count = tallies[name.toLowerCase()] ?? 0;
      return html('li', { class: count > 0 && 'earned' }, html('b', {}, count), ' ', name);
    });
    return {
      headline: ENDINGS.find(([reason]) => tallies[reason])?.[1] ?? 'Game over',
      lines: [
        [`Rating (par ${number(par)})`, RATINGS.find(([, share]) => score * share >= par)?.[0] ?? 'Poor'],
        ['Rolls', tallies.rolls ?? 0],
        ['Patterns cleared', tallies.patterns_cleared ?? 0],
        ['Best clear', tallies.best_clear ?? 0],
        ['Frozen cubes cleared', tallies.frozen_cubes_cleared ?? 0],
      ],
      more: html('ul', { class: 'bonuses', 'aria-label': 'Bonuses' }, counts),
    };
  },
};
