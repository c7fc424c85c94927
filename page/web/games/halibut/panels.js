// The shape layer, and whole pieces. Garments are undyed, so that colour only ever means the cloth under them.

import { define, svg } from '../../lib/kit.js';
import { drawCloth } from './cloth.js';
import { BUTTON } from './inputs.js';

const INK = '#2a2024';
const IVORY = '#fffaf0';

/** @type {(d: string, stroke: string, width?: number, more?: Record<string, string>) => SVGElement} */
const seam = (d, stroke, width = 2, more = {}) =>
  svg('path', { d, stroke, 'stroke-width': width, fill: 'none', ...more });

/** @type {Record<string, {cut: string, fill: string, edge: string, trim: () => SVGElement[]}>} */
const GARMENTS = {
  1: {
    cut: 'M-11-29-23-25-36-6l11 8 6-8v35q19 4 38 0V-6l6 8 11-8-13-19-12-4q-11 5-22 0z',
    fill: IVORY,
    edge: INK,
    trim: () => [
      seam('M-11-28l3 13 8-7 8 7 3-13M0-22v52M7-5h8v8h-8z', '#7d7069', 1.8),
      seam('M-4-6v0m0 11v0m0 11v0', INK, 3.6),
    ],
  },
  2: {
    cut: 'M-17-32h34l7 64H7L0-7l-7 39h-17z',
    fill: '#33323b',
    edge: IVORY,
    trim: () => [
      seam('M-17-24h34M0-24v11M-17-12q8-2 8-12M17-12q-8-2-8-12M-23 25H-6M23 25H6', '#d8d0c2', 1.7, {
        'stroke-dasharray': '3 2.6',
      }),
    ],
  },
  3: {
    cut: 'M-36 13q0-7 16-10c-2-37 42-37 40 0q16 3 16 10c0 16-72 16-72 0z',
    fill: '#dcbc84',
    edge: INK,
    trim: () => [
      svg('path', { d: 'M-20-5q20 8 40 0v9q-20 9-40 0z', fill: INK }),
      seam('M-28 13q28 13 56 0M-13-14q13 4 26 0', '#8a6a38', 1.7, { 'stroke-dasharray': '3 3' }),
    ],
  },
  4: {
    cut: 'M-4-33h26V7q0 9-7 13L-9 32c-15 7-25-11-12-19L-4 3z',
    fill: IVORY,
    edge: INK,
    trim: () => [
      seam('M-4-26h26M-4-15h26M-4-4h26', INK, 5.5, { 'stroke-linecap': 'butt' }),
      svg('path', { d: 'M22 5q1 11-8 15-7-12 8-15zM-17 11q10 5 10 20c-16 9-28-10-10-20z', fill: INK }),
    ],
  },
};

/** A quilter's star, with a point of every colour. */
function wild() {
  const points = ['#ff5d5d', '#ffa23e', '#ffe45c', '#6fdc7a', '#4fd6d6', '#5c9dff', '#b184ff', '#ff8ad1'];
  return [
    svg('circle', { r: 41, fill: '#1c1620', stroke: '#ffd970', 'stroke-width': 3.5 }),
    ...points.map((fill, index) =>
      svg('path', {
        d: 'M0 0-8-19.3 0-38.6 8-19.3z',
        fill,
        stroke: IVORY,
        'stroke-width': 1.4,
        transform: `rotate(${index * 45})`,
      }),
    ),
  ];
}

function brassButton() {
  const holes = 'M-9-9v0M9-9v0M-9 9v0M9 9v0';
  return [
    svg('circle', { r: 44, cx: 1.5, cy: 3, fill: '#00000073' }),
    svg('circle', { r: 43, fill: '#e3ae3d', stroke: '#6b4410', 'stroke-width': 2.5 }),
    svg('circle', { r: 31, fill: '#c98d24', stroke: '#8c5c14', 'stroke-width': 2.5 }),
    seam('M-35-12A37 37 0 0 1 6-36.5', '#fff3c4', 4.5),
    seam('M27 9A28.5 28.5 0 0 1 0 28.5', '#f5cf72', 2.5),
    seam(holes, '#3b2408', 11),
    seam('M-9-9 9 9M9-9-9 9', IVORY, 4.5),
  ];
}

function definitions() {
  const round = { 'stroke-linejoin': 'round', 'stroke-linecap': 'round' };
  const garments = Object.entries(GARMENTS).map(([shape, { cut, fill, edge, trim }]) =>
    svg(
      'g',
      { id: `halibut-shape-${shape}`, transform: 'scale(0.9)', ...round },
      svg('path', {
        d: cut,
        fill: '#000',
        stroke: '#000',
        'stroke-width': 4,
        opacity: 0.3,
        transform: 'translate(2 3)',
      }),
      svg('path', { d: cut, fill, stroke: edge, 'stroke-width': 2.8 }),
      trim(),
    ),
  );
  return [
    ...garments,
    svg('g', { id: 'halibut-shape-wild', ...round }, wild()),
    svg('g', { id: 'halibut-shape-button', ...round }, brassButton()),
  ];
}

/**
 * @param {string} piece
 * @returns {SVGElement[]} Its colour layer. The Button has none.
 */
export function drawColour(piece) {
  return 'ABCD'.includes(piece.charAt(0)) ? [drawCloth(piece.charAt(0))] : [];
}

/**
 * @param {string} piece
 * @returns {SVGElement[]} Its shape layer.
 */
export function drawShape(piece) {
  define('halibut-shapes', definitions);
  const name = piece === BUTTON ? 'button' : piece.charAt(1).replace('*', 'wild');
  return name === '.' ? [] : [svg('use', { class: 'shape', href: `#halibut-shape-${name}` })];
}

/**
 * @param {string} piece For a picture of one layer, the other may be a dot.
 * @returns {SVGElement[]}
 */
export function drawPiece(piece) {
  return [...drawColour(piece), ...drawShape(piece)];
}
