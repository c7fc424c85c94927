// What the page must know of carp's rules: to draw cubes and patterns, and to preview a roll.

import { isRow, lineName } from '../../lib/kit.js';

/** @import { Point } from '../../lib/text.js' */

export const SIDE = 6;
export const MOST_ROLLS = 400;

/** @typedef {'L' | 'R' | 'U' | 'D'} Way */

/** @type {Record<Way, Point & {name: string, from: number[]}>} `from` gives each face's place before the roll. */
export const WAYS = {
  L: { x: -1, y: 0, name: 'left', from: [2, 1, 5, 3, 0, 4] },
  R: { x: 1, y: 0, name: 'right', from: [4, 1, 0, 3, 5, 2] },
  U: { x: 0, y: -1, name: 'up', from: [3, 0, 2, 5, 4, 1] },
  D: { x: 0, y: 1, name: 'down', from: [1, 5, 2, 0, 4, 3] },
};

export const FACES = ['top', 'north', 'east', 'south', 'west', 'bottom'];

/** @type {Record<string, {picture: string, value: number}>} */
export const PATTERNS = {
  bracket: { picture: 'A./AA', value: 2 },
  parquet: { picture: 'AB/BA', value: 2 },
  table: { picture: 'AAA/B.B', value: 3 },
  rosette: { picture: '.A./ABA/.A.', value: 3 },
  crate: { picture: 'AA/AA', value: 3 },
  dresser: { picture: 'AA/BB/CC', value: 4 },
  lamp: { picture: 'AAA/.B./.B./.C.', value: 4 },
  chair: { picture: 'A../AAA/B.B', value: 5 },
  bed: { picture: 'A..A/ABBA', value: 5 },
  pedestal: { picture: 'AAA/.B./CCC', value: 6 },
  hearth: { picture: 'AAA/B.B/B.B', value: 9 },
  sofa: { picture: 'ABBA/ACCA', value: 10 },
};

/**
 * @param {string[]} rows
 * @returns {string[][]}
 */
export function cubesOf(rows) {
  return rows.map((row) => row.match(/\(\w+\)|\w/g) ?? []);
}

/**
 * @param {string} cube
 * @returns {string[]} Its six colours, in the order of `FACES`.
 */
export function facesOf(cube) {
  return [...(cube.length === 1 ? cube.repeat(6) : cube.slice(1, -1)).toLowerCase()];
}

/**
 * @param {string} cube
 * @returns {number}
 */
export function valueOf(cube) {
  return new Set(facesOf(cube)).size;
}

/**
 * @param {string | null} cube
 * @returns {boolean}
 */
export function isFrozen(cube) {
  return /[A-Z]/.test(cube ?? '');
}

/**
 * @param {string} cube One that is not frozen.
 * @param {Way} way
 * @returns {string}
 */
export function tipped(cube, way) {
  const faces = facesOf(cube);
  return cube.length === 1 ? cube : `(${WAYS[way].from.map((face) => faces[face]).join('')})`;
}

/**
 * @param {string} line
 * @param {number} sign Above 0 for right or down.
 * @returns {string} The input.
 */
export function spellRoll(line, sign) {
  return `${(isRow(line) ? 'LR' : 'UD').charAt(Number(sign > 0))}${line}`;
}

/**
 * @param {string} input
 * @returns {{way: Way, line: string, sign: number}}
 */
export function readRoll(input) {
  const way = /** @type {Way} */ (input.charAt(0));
  return { way, line: input.charAt(1), sign: WAYS[way].x + WAYS[way].y };
}

/**
 * @param {string} input
 * @returns {string}
 */
export function describe(input) {
  const { way, line } = readRoll(input);
  return `Roll ${lineName(line)} ${WAYS[way].name}`;
}
