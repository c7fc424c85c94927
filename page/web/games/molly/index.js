// Molly: switch pieces of wood until the grain flows through a plank.

import { set, svg } from '../../lib/kit.js';
import { board, howToPlay } from './lesson.js';
import { drawNails } from './rack.js';
import { results } from './results.js';
import { drawHammer } from './tools.js';
import { MollyView } from './view.js';

/** A plank that goes round the bend, and the tools to nail it. */
function picture() {
  const scene = set(board('DL+UD*Uh/..HDLl'), { viewBox: '-40 -70 680 340' });
  scene.append(
    set(drawNails(3), { x: 0, y: 122, width: 180, height: 78 }),
    svg('g', { transform: 'translate(69 131) scale(1.7) rotate(8)' }, drawHammer()),
  );
  return scene;
}

/** @param {string} input */
function describe(input) {
  const [first = '', second] = input.split('-');
  if (!second) return 'Wait';
  return first[0] === second[0] ? `Slide the bend at ${first} and ${second}` : `Switch ${first} and ${second}`;
}

/** @type {import('../../lib/types.js').GameModule} */
export default {
  title: 'Molly',
  tagline: 'Switch pieces of wood until the grain flows, and make ten long planks.',
  styles: new URL('style.css', import.meta.url),
  modes: {
    novice: { name: 'Novice', about: 'Sound wood, and many bonus pieces' },
    journeyman: { name: 'Journeyman', about: 'More rot, and the central square' },
    master: { name: 'Master', about: 'Much rot, few bonuses, and the central square' },
  },
  picture,
  howToPlay,
  mount: (host) => new MollyView(host),
  describe,
  results,
};
