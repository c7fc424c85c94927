// The eight power-ups, and any piece as a drawing or in words.

import { define, svg } from '../../lib/kit.js';
import { colourOf, drawBlock, gradient, line, painted } from './blocks.js';

/** @typedef {{name: string, tag: string, glow: string, does: string, icon: () => SVGElement[]}} PowerUp */

const NIGHT = '#0c0620';

/** @type {(d: string, fill: string) => SVGElement} */
const shape = (d, fill) => svg('path', { d, fill });

/** @type {Record<string, PowerUp>} The clearing kinds, then the scoring kinds. */
export const POWER_UPS = {
  '*F': {
    name: 'Fives of Fury',
    tag: 'FIVES',
    glow: '#ff9440',
    does: 'swap it so that a block and its neighbours add up to 5. For four moves, fives then clear',
    icon: () => [
      shape('M2-33C5-20 15-19 18-27 34-6 30 29 0 29S-33-2-19-20C-17-13-13-12-12-13-11-22-6-29 2-33z', '#ff5b24'),
      shape('M0-16C8-6 20-2 19 12S8 28 0 28-19 24-19 12-6-6 0-16z', '#ffc53d'),
      svg('g', { transform: 'translate(0 7) scale(.6)' }, painted('5', '#fff', '#7a1500')),
    ],
  },
  '*B': {
    name: 'Single Color Bomb',
    tag: 'BOMB',
    glow: '#ff7d9c',
    does: 'swap it with a block to clear all of that colour',
    icon: () => [
      line('M8-12 15-19', '#c9c4e6', 11),
      svg('circle', { cx: -4, cy: 5, r: 23, fill: '#4a4470', stroke: '#e6e2ff', 'stroke-width': 3 }),
      line('M-18 3A15 15 0 0 1-7-9', '#fff', 4),
      shape('M23-36 26-28 35-28 28-22 31-13 23-18 16-14 18-22 11-28 20-28z', '#ffd84a'),
    ],
  },
  '*S': {
    name: 'Block Shuffler',
    tag: 'SHUFFLE',
    glow: '#5cf2c8',
    does: 'swap it with a block to shuffle the board',
    icon: () => [
      line('M-29 15C-3 15-5-15 24-15M17-25 28-15 17-5', '#5cf2c8', 7),
      line('M-29-15C-3-15-5 15 24 15', NIGHT, 13),
      line('M-29-15C-3-15-5 15 24 15M17 5 28 15 17 25', '#fff', 7),
    ],
  },
  '*W': {
    name: 'Wild Block',
    tag: 'WILD',
    glow: '#ffffff',
    does: 'once swapped, it counts as every number and every colour',
    icon: () => [
      svg('path', {
        d: 'M0-31 9-11 31-9 15 6 20 27 0 16-20 27-15 6-31-9-9-11z',
        fill: 'url(#eighty-eight-rainbow)',
        stroke: '#fff',
        'stroke-width': 3.5,
        'stroke-linejoin': 'round',
      }),
    ],
  },
  '*N': {
    name: 'Golden Nugget',
    tag: 'NUGGET',
    glow: '#ffd84a',
    does: 'clear a set beside it. Each side that is touched doubles its bonus',
    icon: () => [
      shape('M-30 6-20-16 0-25 22-16 31 8 17 25-16 25z', '#c9820a'),
      shape('M-30 6-20-16 0-25 22-16 13 7-10 11z', '#ffcb33'),
      shape('M-20-16 0-25 22-16 4-7-13-3z', '#fff0a6'),
      shape('M-10 11 13 7 17 25-16 25z', '#e8a317'),
      shape('M24-35 27-26 36-23 27-20 24-11 21-20 12-23 21-26z', '#fff'),
    ],
  },
  '*L': {
    name: 'Color Lock',
    tag: 'LOCK',
    glow: '#d4a5ff',
    does: 'swap it, and the edges keep their colours for three scoring moves',
    icon: () => [
      line('M-14-4V-14A14 14 0 0 1 14-14V-4', '#ece8ff', 7),
      ...['r', 'b', 'g', 'y'].map((colour, at) => shape(`M${at * 12 - 24}-5h12v32h-12z`, colourOf(colour).base)),
      line('M-24-5H24V27H-24z', '#fff', 3.5),
      line('M0 6V16', NIGHT, 8),
    ],
  },
  '*T': {
    name: 'Stasis Generator',
    tag: 'STASIS',
    glow: '#7fe7ff',
    does: 'swap it for three free swaps. They go back unless a moved block clears',
    icon: () =>
      [0, 60, 120].map((turn) => line('M0-29V29M-9-25 0-16 9-25M-9 25 0 16 9 25', '#bff4ff', 4.5, `rotate(${turn})`)),
  },
  '*C': {
    name: 'Checkerboard',
    tag: 'CHECKER',
    glow: '#c6f55c',
    does: 'swap it with a block to check the board in that colour and its partner',
    icon: () => [
      svg('path', { d: 'M-26-26h13v52h13v-52h13v52h13v-13h-52v-13h52v-13h-52z', fill: '#fff', 'fill-rule': 'evenodd' }),
      line('M-26-26H26V26H-26z', '#c6f55c', 3),
    ],
  },
};

/**
 * @param {string} piece
 * @returns {SVGElement[]} A power-up's sign alone, about 70 wide.
 */
export function drawIcon(piece) {
  define('eighty-eight-rainbow', () => [
    gradient('rainbow', ['#ff3d6e', '#ff3d6e', '#ffd84a', '#2fe08a', '#3d8bff', '#3d8bff'], { x2: 1, y2: 0.6 }),
  ]);
  return POWER_UPS[piece]?.icon() ?? [];
}

/**
 * @param {string} piece
 * @returns {SVGElement[]}
 */
export function drawPiece(piece) {
  const power = POWER_UPS[piece];
  if (!power) return drawBlock(piece);
  const { tag, glow } = power;
  const width = Math.min(tag.length * 14, 78);
  return [
    svg('rect', { x: -44, y: -44, width: 88, height: 88, rx: 14, fill: NIGHT, stroke: glow, 'stroke-width': 4 }),
    svg('g', { transform: 'translate(0 -9) scale(.92)' }, drawIcon(piece)),
    shape('M-44 23H44V30Q44 44 30 44H-30Q-44 44-44 30z', glow),
    svg('text', { class: 'tag', y: 40, fill: NIGHT, textLength: width, lengthAdjust: 'spacingAndGlyphs' }, tag),
  ];
}

/**
 * @param {string} piece
 * @returns {string} As in `red 3` or `Wild Block`.
 */
export function nameOf(piece) {
  return POWER_UPS[piece]?.name ?? `${colourOf(piece).name} ${piece[1]}`;
}

/**
 * @param {string} text A row, or the edges.
 * @returns {string[]}
 */
export function piecesOf(text) {
  return text.match(/../g) ?? [];
}
