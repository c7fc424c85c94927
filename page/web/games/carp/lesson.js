// How to play carp, with the key to its values.

import { arrow, html, lesson, outline, sample } from '../../lib/kit.js';
import { patternCard, unfolded } from './cards.js';
import { Cube, drawCube } from './cube.js';
import { MATERIALS } from './materials.js';
import { PATTERNS, WAYS, cubesOf, valueOf } from './rules.js';

/**
 * @param {string} rows As in a position.
 * @param {{marks?: SVGElement[], rolling?: number}} [how] `rolling` is a row that is caught in the middle of a roll.
 * @returns {SVGElement}
 */
export function display(rows, { marks = [], rolling = -1 } = {}) {
  const cubes = cubesOf(rows.split('/')).map((row, y) => row.map((cube) => (y === rolling ? `>${cube}` : cube)));
  return sample(cubes, (cube) => (cube.startsWith('>') ? tipping(cube.slice(1)) : drawCube(cube)), marks);
}

/** @param {string} text */
function tipping(text) {
  const cube = new Cube(text, WAYS.R);
  cube.tip(0.42);
  return cube.element;
}

/** @param {string} cells */
export const copy = (cells) => outline(cells.split(' '));

const KINDS = { Solid: 'r', '2-colour': '(ooobbb)', '3-colour': '(gypypg)', '6-colour': '(roygbp)' };

function key() {
  /** @type {(picture: Element, name: string, value?: number) => HTMLElement} */
  const card = (picture, name, value) =>
    html('li', {}, picture, html('span', {}, html('b', {}, name), ' ', value && html('small', {}, `value ${value}`)));
  const lists = {
    Patterns: Object.keys(PATTERNS).map((name) => patternCard(name)),
    Cubes: Object.entries(KINDS).map(([name, cube]) => card(unfolded(cube), name, valueOf(cube))),
    Materials: Object.entries(MATERIALS).map(([colour, { name }]) => card(display(colour), name)),
  };
  return Object.entries(lists).flatMap(([title, cards]) => [
    html('h3', {}, title),
    html('ul', { class: 'key', 'aria-label': title }, cards),
  ]);
}

export function howToPlay() {
  const points = lesson(
    [
      {
        picture: display('(royygb)(bgpgpb)(gyoyog)/ybr', { rolling: 0, marks: [arrow('a1', 'c1')] }),
        title: 'Roll a line',
        text: 'Every cube in a row or column moves one cell and tips over, so the side behind it comes up. The end cube wraps round. A roll costs 1 point; a preview is free.',
      },
      {
        picture: display('ooo/bgb', { marks: [copy('a1 b1 c1 a2 c2')] }),
        title: 'Make the first pattern',
        text: 'Show it on the tops, the way up that it is drawn: one material for each grey. It pays its value times the values of its cubes. Make 15 patterns, within 400 rolls.',
      },
      {
        picture: display('rrgpp/rrypp', { marks: [copy('a1 b1 a2 b2'), copy('d1 e1 d2 e2')] }),
        title: 'Mirrors and chains',
        text: 'Two copies at once multiply the points by 4, and three by 9. If the next pattern is there already it clears too, for double; then triple, and so on.',
      },
      {
        picture: display('gBy/opr'),
        title: 'Frozen cubes',
        text: 'From level 2 a cube may freeze, and lock its row and column. Each frozen cube in a pattern triples its points. If every line is locked, the game ends.',
      },
    ],
    [
      ['Mouse or touch', 'Point at a cube; drag it to roll its line'],
      ['Arrows', 'Choose a cube'],
      ['W, A, S, D', 'Roll up, left, down, right'],
      ['Hold Shift, or switch on Preview', 'Try rolls, then have the board back'],
    ],
  );
  return html('div', {}, points, key());
}
