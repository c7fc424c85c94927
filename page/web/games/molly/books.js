// What a position says of its planks, its central square and its total. It is only for display: the score is the server's.

import { cellAt, pointOf, readPosition } from '../../lib/kit.js';
import { CENTRE, isBend, piecesOf } from './pieces.js';

/**
 * As the events have it.
 * @typedef {object} Plank
 * @property {string[]} cells
 * @property {number} nails
 * @property {number} pieces
 * @property {number} bonus
 * @property {number} rotting
 * @property {boolean} turned
 * @property {number} value
 */

/**
 * @typedef {object} Central
 * @property {'none' | 'coming' | 'free' | 'locked' | 'turned' | 'used' | 'wasted' | 'cleared'} state
 * @property {number} percent What it does to the score.
 * @property {number} left The switches that may still be made beside it.
 */

/** @typedef {ReturnType<typeof readBooks>} Books */

export const NAILS = 4;
export const PLANKS = 10;
export const MOVES = 100;
export const MOVE_COST = 100;
export const SWITCHES = 5;

/**
 * @param {string} text As in `a1-d1:2`.
 * @param {(cell: string) => string | null} at
 * @returns {Plank}
 */
function readPlank(text, at) {
  const [first = '', second = '', nails] = text.split(/[-:]/);
  const [a, b] = [pointOf(first), pointOf(second)];
  /** @type {(from: {x: number, y: number}, to: number) => string[]} */
  const stretch = ({ x, y }, to) => Array.from({ length: to - x + 1 }, (_, index) => cellAt(x + index, y));
  const bent = a.y !== b.y;
  const cells = (bent ? [...stretch(a, 6), ...stretch(b, 6)] : stretch(a, b.x)).filter(at);
  /** @type {(kind: string) => number} */
  const count = (kind) => cells.filter((cell) => at(cell)?.endsWith(kind)).length;
  const [pieces, bonus, rotting] = [cells.length - Number(bent), count('+'), count('~')];
  const turned = bent && !isBend(at(first)) && !isBend(at(second));
  const paid = pieces - rotting - Number(turned && cells.includes(CENTRE));
  const value = paid * (100 + 25 * bonus) * (turned ? 2 : 1);
  return { cells, nails: Number(nails), pieces, bonus, rotting, turned, value };
}

/**
 * @param {string} position
 * @param {string} mode
 */
export function readBooks(position, mode) {
  const { rows, fields } = readPosition(position);
  const board = piecesOf(rows);
  /** @type {(cell: string) => string | null} */
  const at = (cell) => board[pointOf(cell).y]?.[pointOf(cell).x] ?? null;
  const open = (fields.planks?.match(/[^,]+:\d/g) ?? []).map((text) => readPlank(text, at));
  const holder = open.find(({ cells }) => cells.includes(CENTRE));
  const percent = holder && !holder.turned ? 5 * holder.pieces : Number(fields.percent);

  /** @returns {Central['state']} */
  const state = () => {
    if (holder) return holder.turned ? 'turned' : 'locked';
    if (at(CENTRE)) return 'free';
    if (percent !== 0) return percent > 0 ? 'used' : 'wasted';
    if (mode === 'novice') return 'none';
    return fields.last === '0' ? 'coming' : 'cleared';
  };
  /** @type {Central} */
  const central = { state: state(), percent, left: SWITCHES - Number(fields.switches) };
  const moves = Number(fields.turn);
  const value = open.reduce((sum, plank) => sum + plank.value, Number(fields.banked));
  return { open, central, moves, made: Number(fields.made), value, total: value - MOVE_COST * moves };
}

/**
 * @param {Plank} plank
 * @returns {string} As in `Row 2` or `Rows 4–5`.
 */
export function placeOf({ cells }) {
  const rows = [...new Set(cells.map((cell) => cell.slice(1)))];
  return `${rows.length > 1 ? 'Rows' : 'Row'} ${rows.join('–')}`;
}
