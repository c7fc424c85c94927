// Eighty-Eight: swap blocks to make eights, against the clock.

import { howToPlay, picture } from './lesson.js';
import { EightyEightView } from './view.js';

/** @type {import('../../lib/types.js').GameModule} */
export default {
  title: 'Eighty-Eight',
  tagline: 'Join numbers that add up to 8, and fill the meter before the clock runs out.',
  styles: new URL('style.css', import.meta.url),
  modes: { classic: { name: 'Classic', about: 'Five minutes, and more in bonus rounds' } },
  picture,
  howToPlay,
  mount: (host) => new EightyEightView(host),
  describe: (input) => (input === 'end' ? 'Time runs out' : `Swap ${input.replace('-', ' and ')}`),
  results: ({ tallies }) => ({
    headline: 'Time up!',
    lines: [
      ['Best move', tallies.best_move ?? 0],
      ['Most waves in a move', tallies.most_waves ?? 0],
      ['Blocks removed', tallies.blocks_removed ?? 0],
      ['Bonus rounds', tallies.bonus_rounds ?? 0],
      ['Power-ups used', tallies.power_ups_used ?? 0],
      ['Nuggets struck', tallies.nuggets_struck ?? 0],
    ],
  }),
};
