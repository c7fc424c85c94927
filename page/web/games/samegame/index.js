// SameGame: remove groups of a colour, the larger the better.

import { lesson, outline, sample, signed } from '../../lib/kit.js';
import { blocksOf, drawBlock } from './blocks.js';
import { SameGameView } from './view.js';

/** @type {(rows: string, group?: string) => SVGElement} */
const board = (rows, group) => sample(blocksOf(rows.split('/')), drawBlock, group ? [outline(group.split(' '))] : []);

/** @type {import('../../lib/types.js').GameModule} */
export default {
  title: 'SameGame',
  tagline: 'Remove groups of a colour. The larger the group, the more it pays.',
  styles: new URL('style.css', import.meta.url),
  modes: { standard: { name: 'Standard', about: '15 by 15, five colours' } },
  picture: () => board('.3...4....../531.244..25./531224131553/433111121443/425311224453', 'g3 d4 e4 f4 g4 e5 f5'),
  howToPlay: () =>
    lesson(
      [
        {
          picture: board('1332/1232/4334', 'b1 c1 c2 b3 c3'),
          title: 'Remove a group',
          text: 'A group is two or more blocks of one colour that touch. Blocks above it fall, and empty columns close up to the left.',
        },
        {
          picture: board('4444/4444/4444'),
          title: 'Save up',
          text: 'A group of n blocks pays (n − 2)². Two pay nothing, five pay 9, twelve pay 100. So keep one colour for last, and let it gather.',
        },
        {
          picture: board('..../2.../513.'),
          title: 'Leave nothing',
          text: 'The game ends when no group is left. An empty board pays 1,000; otherwise each colour costs what its blocks would have paid as one group.',
        },
      ],
      [
        ['Mouse', 'Point to see a group, click to remove it'],
        ['Touch', 'Tap to see a group, tap again to remove it'],
        ['Arrows, Enter', 'Move, and remove'],
      ],
    ),
  mount: (host) => new SameGameView(host),
  describe: (input) => `Remove the group at ${input}`,
  results({ score, tallies, steps }) {
    const { ending_points: ending = 0, blocks_left: left, largest_group: largest = 0 } = tallies;
    return {
      headline: left === 0 ? 'Board cleared!' : 'No groups left',
      lines: [
        ['Points from groups', score - ending],
        [left === 0 ? 'Bonus for clearing' : 'Penalty for blocks left', signed(ending)],
        ['Blocks left', left ?? '–'],
        ['Largest group', largest],
        ['Moves', steps.length],
      ],
    };
  },
};
