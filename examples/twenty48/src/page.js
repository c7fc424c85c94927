// The look of 2048 in the page. docs/page.md has the contract.

import { Grid, arrow, ease, lesson, place, pointOf, readPosition, sample, svg } from '../../lib/kit.js';

/** @import { GameEvent, GameModule, Host, View } from '../../lib/types.js' */

/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: 'left', ArrowRight: 'right', ArrowUp: 'up', ArrowDown: 'down' };

/** @type {Record<string, number>} */
const DEGREES = { right: 0, down: 90, left: 180, up: 270 };

/** A drag shorter than this, in cells, is no swipe. */
const SWIPE = 0.3;

/**
 * Each doubling turns the hue, from blue by way of red to gold.
 * @param {string} tile
 * @returns {SVGElement[]}
 */
function draw(tile) {
  const fill = `oklch(0.82 0.12 ${205 + 22 * Math.log2(Number(tile))})`;
  return [
    svg('rect', { x: -45, y: -45, width: 90, height: 90, rx: 14, fill }),
    svg('text', { class: 'tile', 'font-size': Math.min(46, 108 / tile.length) }, tile),
  ];
}

/**
 * An arrow through the board's middle, where it hides no number.
 * @type {(way: string) => SVGElement}
 */
const hint = (way) => svg('g', { transform: `rotate(${DEGREES[way]} 200 200) translate(0 50)` }, arrow('a2', 'd2'));

/** @type {(board: string) => (string | null)[][]} */
const tilesOf = (board) =>
  readPosition(board).rows.map((row) => row.split(',').map((tile) => (tile === '.' ? null : tile)));

/**
 * @param {Host} host
 * @returns {View}
 */
function mount(host) {
  const label = 'The tiles. Arrow keys slide them.';
  const describe = (/** @type {string | null} */ tile) => tile ?? 'empty';
  const grid = new Grid(host, { columns: 4, rows: 4, pixels: 105, coordinates: false, label, draw, describe });
  host.root.append(grid.element);

  /** @type {(way: string) => unknown} */
  const push = (way) => host.ready && host.scene.legal.includes(way) && host.send(way);
  /** @type {(position: string) => void} */
  const count = (position) => host.bar.figure('Moves', Number(readPosition(position).fields.turn));

  /** @type {{x: number, y: number} | null} A press that began elsewhere is no swipe. */
  let pressed = null;
  grid.element.addEventListener('pointerdown', (event) => {
    pressed = grid.locate(event);
    grid.element.setPointerCapture(event.pointerId);
  });
  grid.element.addEventListener('pointerup', (event) => {
    if (!pressed) return;
    const released = grid.locate(event);
    const [x, y] = [released.x - pressed.x, released.y - pressed.y];
    pressed = null;
    if (Math.abs(x) > Math.max(Math.abs(y), SWIPE)) push(x < 0 ? 'left' : 'right');
    else if (Math.abs(y) > SWIPE) push(y < 0 ? 'up' : 'down');
  });

  /**
   * Two tiles may end on one cell, which `grid.move` does not allow.
   * @param {GameEvent[]} slides
   */
  async function glide(slides) {
    await host.motion.tween(90, (t) => {
      for (const { from, to } of slides) {
        const [node, a, b] = [grid.node(from), pointOf(from), pointOf(to)];
        if (node) place(node, { x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t });
      }
    });
    for (const { from } of slides) grid.put(from, null);
    for (const { to, tile } of slides) grid.put(to, String(tile));
  }

  return {
    show(position) {
      grid.fill(tilesOf(position));
      count(position);
    },
    async play({ events, position }) {
      await glide(events.filter(({ type }) => type === 'slide'));
      const made = events.filter(({ type }) => type !== 'slide');
      await grid.enter(
        made.map(({ cell, tile }) => ({ cell, piece: String(tile) })),
        70,
        ease.out,
      );
      count(position);
    },
    drawn: () =>
      grid
        .read()
        .map((row) => row.map((tile) => tile ?? '.').join(','))
        .join('/'),
    mark: (way) => grid.mark('hint', way ? [hint(way)] : []),
    key({ key }) {
      if (key in KEYS) push(KEYS[key]);
      return key in KEYS;
    },
  };
}

/** @type {GameModule} */
export default {
  title: '2048',
  tagline: 'Slide the tiles, and merge equal ones.',
  styles: `
    .game-2048 { --stage: linear-gradient(160deg, #2b2748, #171a2c); --cell: #ffffff0d; --cell-odd: #ffffff0d; }
    .game-2048 .grid .cells rect { stroke: #14142a; stroke-width: 10; rx: 19px; }
    .game-2048 .grid .frame { fill: #14142a; }
    .game-2048 .tile { fill: #1b1830; font-weight: 800; text-anchor: middle; dominant-baseline: central; }`,
  modes: {
    classic: { name: 'Classic', about: 'Make 2048, in 2,000 moves.' },
    sprint: { name: 'Sprint', about: 'Make 256, in 150 moves.' },
  },
  picture: () => sample(tilesOf('2,8,32,128/4,64,512,2048'), draw),
  howToPlay: () =>
    lesson(
      [
        {
          picture: sample(tilesOf('.,2,4'), draw),
          title: 'Slide',
          text: 'All tiles go as far as they can. Then a new one appears.',
        },
        {
          picture: sample(tilesOf('8,8,./16,.,.'), draw),
          title: 'Merge',
          text: 'Two equal tiles that meet become one, and score its number.',
        },
      ],
      [['Arrows, or a swipe', 'Slide']],
    ),
  mount,
};
