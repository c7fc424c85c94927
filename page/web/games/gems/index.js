// Gems: swap neighbours to line up three of a colour.

import { sample, svg } from '../../lib/kit.js';
import { howToPlay } from './lesson.js';
import { STONES, drawGem, glint } from './stones.js';
import { GemsView, MOVES, targetOf } from './view.js';

/** The six stones in a row, between two gold chains. */
function picture() {
  const row = sample([Object.keys(STONES)], drawGem);
  row.setAttribute('viewBox', '-30 -115 660 330');
  /** @type {(y: number, bend: number) => SVGElement} */
  const chain = (y, bend) => svg('path', { class: 'chain', d: `M-40 ${y}q340 ${bend} 680 0` });
  // prettier-ignore
  const stars = [[28, 26, 2.6], [243, 30, 2], [436, 42, 2.8], [120, -58, 1], [335, -76, 0.8], [520, -50, 1.3], [90, 158, 0.9], [290, 176, 1.2], [505, 160, 0.8]];
  row.prepend(svg('ellipse', { cx: 300, cy: 50, rx: 380, ry: 110, fill: 'url(#gems-glow)', opacity: 0.16 }));
  row.append(chain(-108, 150), chain(208, -150), ...stars.map(([x = 0, y = 0, size = 1]) => glint(x, y, size)));
  return row;
}

/** @type {import('../../lib/types.js').GameModule} */
export default {
  title: 'Gems',
  tagline: 'Swap neighbours to line up three, and reach the target in 20 moves.',
  styles: new URL('style.css', import.meta.url),
  modes: {
    classic: { name: 'Classic', about: `${MOVES} moves to reach ${targetOf('classic')}` },
    special: { name: 'Special', about: `Earn line gems, bombs and colour gems, to reach ${targetOf('special')}` },
  },
  picture,
  howToPlay,
  mount: (host) => new GemsView(host),
  describe: (input) => `Swap ${input.replace('-', ' and ')}`,
  results({ mode, won, tallies }) {
    /** @type {[string, number][]} */
    const lines = [
      ['Target', targetOf(mode)],
      ['Longest cascade', tallies.longest_cascade ?? 0],
      ['Gems cleared', tallies.gems_cleared ?? 0],
    ];
    if (mode === 'special') lines.push(['Special gems earned', tallies.special_gems_earned ?? 0]);
    return { headline: won ? 'You win!' : 'Out of moves', lines };
  },
};
