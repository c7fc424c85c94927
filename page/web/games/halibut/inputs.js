// Halibut's pieces and inputs, read, spelled and put into words.

import { isRow, lineName } from '../../lib/kit.js';

/** @typedef {'c' | 's' | 'b'} Layer Colours, shapes or both. */

export const SIDE = 7;
export const BUTTON = '##';

/** @type {Record<Layer, string>} */
export const LAYERS = { s: 'shapes', c: 'colours', b: 'both layers' };

/** @type {Record<string, string>} Each colour and shape. */
export const NAMES = {
  A: 'light',
  B: 'medium',
  C: 'dark',
  D: 'checked',
  1: 'shirt',
  2: 'trousers',
  3: 'hat',
  4: 'sock',
  '*': 'the Wild',
};

/**
 * @param {string} sign A colour or a shape.
 * @returns {string} As in `dark cloth` or `hats`.
 */
export function everyOne(sign) {
  return /\d/.test(sign) ? `${NAMES[sign]}s`.replace(/ss$/, 's') : `${NAMES[sign]} cloth`;
}

/**
 * @param {string | null} piece
 * @returns {string}
 */
export function describePiece(piece) {
  if (piece === null) return 'empty';
  return piece === BUTTON ? 'the Button' : `${NAMES[piece.charAt(1)]} on ${everyOne(piece.charAt(0))}`;
}

/**
 * @param {string[]} rows
 * @returns {string[][]}
 */
export function piecesOf(rows) {
  return rows.map((row) => row.match(/../g) ?? []);
}

/**
 * @param {number} distance
 * @returns {number} The distance from 0 to 6 that leaves a line the same.
 */
export function wrapped(distance) {
  return ((distance % SIDE) + SIDE) % SIDE;
}

/**
 * @param {Layer} layer
 * @param {string} line
 * @param {number} distance Whole cells to the right or down.
 * @returns {string | null} Null if the line is back at its start.
 */
export function spellShift(layer, line, distance) {
  return wrapped(distance) === 0 ? null : `${layer}${line}${isRow(line) ? 'r' : 'd'}${wrapped(distance)}`;
}

/**
 * @param {string} input
 * @returns {{layer: Layer, line: string, distance: number} | null} The shorter way round. Null for a use of the Button.
 */
export function readShift(input) {
  const [, layer, line = '', way = '', cells] = /^([csb])(.)([rlud])(\d)$/.exec(input) ?? [];
  if (!layer) return null;
  const distance = wrapped(('lu'.includes(way) ? -1 : 1) * Number(cells) + 3) - 3;
  return { layer: /** @type {Layer} */ (layer), line, distance };
}

/**
 * @param {string} input
 * @returns {string}
 */
export function describe(input) {
  const shift = readShift(input);
  if (!shift) return `Use the Button to change ${everyOne(input.charAt(0))} into ${everyOne(input.charAt(3))}`;
  const { layer, line, distance } = shift;
  const way = (isRow(line) ? ['left', 'right'] : ['up', 'down'])[Number(distance > 0)];
  return `Slide ${layer === 'b' ? '' : 'the '}${LAYERS[layer]} of ${lineName(line)} ${way} by ${Math.abs(distance)}`;
}
