// Sawn wood. Every fibre meets an edge at a height that depends only on the level there, so linked pieces match line for line.

import { ease, svg } from '../../lib/kit.js';

/**
 * Where a fibre runs. `along` goes from 0 to 1, and `across` from -1 to 1, with the dark heart of the grain at 0.
 * @typedef {(along: number, across: number) => [x: number, y: number]} Course
 */

/** @typedef {{face: string, fibre: string, heart: string}} Timber */

/** @type {(high: boolean) => number} */
const level = (high) => (high ? -22 : 22);

/** @type {(heart: number, across: number) => number} */
const spread = (heart, across) => heart + across * (48 - Math.sign(across) * heart);

/** @type {(seed: number) => number} From 0 to 1: irregular, but the same each time. */
const scatter = (seed) => Math.abs(Math.sin(seed * 12.9898) * 43758.5453) % 1;

/**
 * @param {boolean} left Whether the grain is high there.
 * @param {boolean} right
 * @returns {Course}
 */
export function straight(left, right) {
  return (along, across) => {
    const heart = level(left) + (level(right) - level(left)) * ease.smooth(along);
    return [100 * along - 50, spread(heart, across)];
  };
}

/**
 * @param {boolean} upper Whether the grain is high in that half.
 * @param {boolean} lower
 * @returns {Course} A U-turn over two cells, around the origin of the upper.
 */
export function turning(upper, lower) {
  return (along, across) => {
    const [top, bottom] = [spread(level(upper), across), 100 + spread(level(lower), -across)];
    const angle = Math.PI * ease.smooth(along);
    const [cos, sin, round] = [Math.cos(angle), Math.abs(Math.sin(angle)), 0.72 + 0.4 * Math.min(across, 0)];
    const reach = 74 - across * (across < 0 ? 22 : 62);
    return [reach * sin ** round - 50, (top + bottom - (bottom - top) * Math.sign(cos) * Math.abs(cos) ** round) / 2];
  };
}

/**
 * @param {Course} course
 * @param {number} seed Makes one piece's figure differ from another's, away from its edges.
 * @param {Timber} timber
 * @param {number} height
 * @returns {SVGElement[]}
 */
export function saw(course, seed, { face, fibre, heart }, height) {
  const steps = Array.from({ length: height / 8 + 1 }, (_, index) => index / Math.floor(height / 8));
  /** @type {(along: number, across: number) => string} */
  const point = (along, across) => {
    const wave = Math.sin(7 * along + 4 * across + seed) + 0.5 * Math.sin(15 * along - 9 * across + 2 * seed);
    const drift = Math.sin(Math.PI * along) ** 2 * (0.012 + 0.2 * Math.abs(across) * (1 - Math.abs(across))) * wave;
    return course(along, across + drift)
      .map((part) => part.toFixed(1))
      .join(' ');
  };
  /** @type {(from: number, to: number) => string} */
  const ribbon = (from, to) =>
    `M${[...steps.map((along) => point(along, from)), ...steps.map((along) => point(1 - along, to))].join(' ')}z`;
  /** @type {(count: number, widest: number) => string} */
  const rings = (count, widest) =>
    Array.from({ length: count }, (_, index) => {
      const across = (1.88 * (index + 0.7 * scatter(index + count))) / count - 0.97;
      return ribbon(across, across + widest * (0.35 + 0.65 * scatter(index * count + 1)));
    }).join('');
  const pores = Array.from({ length: height / 2 }, (_, index) => {
    const [along, across] = [0.02 + 0.88 * scatter(index + seed), 1.9 * scatter(3.7 * index + seed) - 0.95];
    return `M${point(along, across)} ${point(along + (2 + 5 * scatter(index)) / height, across)}`;
  });
  const shape = { x: -50, y: -48.5, width: 100, height: height - 3, rx: 4 };
  return [
    svg('rect', { ...shape, fill: face }),
    svg('path', { d: rings(7, 0.2), fill: fibre, opacity: 0.16 }),
    svg('path', { d: rings(19, 0.032), fill: fibre, opacity: 0.5 }),
    svg('path', { d: pores.join(''), fill: 'none', stroke: heart, 'stroke-width': 0.7, opacity: 0.35 }),
    svg('path', { d: ribbon(-0.24, 0.24), fill: fibre, opacity: 0.5 }),
    svg('path', {
      d: steps.map((along, index) => `${index ? 'L' : 'M'}${point(along, 0)}`).join(''),
      ...stroked(heart),
    }),
    svg('path', { d: ribbon(-0.045, -0.02) + ribbon(0.03, 0.045), fill: fibre, opacity: 0.45 }),
    svg('path', { d: 'M-47-47h94', stroke: '#fff', 'stroke-width': 2, opacity: 0.4 }),
    svg('path', { d: `M-48 ${height - 53}h96`, stroke: '#2b1405', 'stroke-width': 3, opacity: 0.35 }),
  ];
}

/** @param {string} colour */
function stroked(colour) {
  return { fill: 'none', stroke: colour, 'stroke-width': 11, 'stroke-linejoin': 'round' };
}
