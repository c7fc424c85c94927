// Cells, positions and numbers, as text.

/** @typedef {{x: number, y: number}} Point A column and a row, from 0 at the top left. */

/**
 * @param {string} cell As in `c4`.
 * @returns {Point}
 */
export function pointOf(cell) {
  return { x: cell.charCodeAt(0) - 97, y: Number(cell.slice(1)) - 1 };
}

/**
 * @param {number} x
 * @param {number} y
 * @returns {string}
 */
export function cellAt(x, y) {
  return `${String.fromCharCode(97 + x)}${y + 1}`;
}

/**
 * @param {string} one
 * @param {string} other
 * @returns {boolean} Whether two cells share an edge.
 */
export function adjacent(one, other) {
  const [a, b] = [pointOf(one), pointOf(other)];
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y) === 1;
}

/**
 * @param {string} position
 * @returns {{rows: string[], fields: Record<string, string>}}
 */
export function readPosition(position) {
  const [board = '', ...fields] = position.split(/ (?=[^\s=]+=)/);
  const pairs = fields.map((field) => [field.slice(0, field.indexOf('=')), field.slice(field.indexOf('=') + 1)]);
  return { rows: board.split('/'), fields: Object.fromEntries(pairs) };
}

/**
 * @param {string} input
 * @returns {string} The input without its `@MS`.
 */
export function untimed(input) {
  return input.replace(/@.*/, '');
}

/**
 * @param {number} value
 * @returns {string} As in `12,345` or `−20`.
 */
export function number(value) {
  return value.toLocaleString('en-US', { maximumFractionDigits: 1 }).replace('-', '−');
}

/**
 * @param {number} value
 * @returns {string} As in `+60`.
 */
export function signed(value) {
  return value > 0 ? `+${number(value)}` : number(value);
}

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string} As in `1 move` or `2 moves`.
 */
export function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * @param {number} ms
 * @returns {string} As in `4:07`, rounded up.
 */
export function minutes(ms) {
  const seconds = Math.ceil(Math.max(ms, 0) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/**
 * @param {string} id As in `longest_cascade`.
 * @returns {string} As in `Longest cascade`.
 */
export function titled(id) {
  return id.charAt(0).toUpperCase() + id.slice(1).replaceAll('_', ' ');
}

/**
 * @param {string} message As the server words it.
 * @returns {string} With a capital, and a stop at its end.
 */
export function sentence(message) {
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}${/[.?!]$/.test(message) ? '' : '.'}`;
}
