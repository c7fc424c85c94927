// The two rules that the page works out for itself, only to show them.

import { cellAt, pointOf } from '../../lib/kit.js';

/** @typedef {{time: number, clock: number, meter: number, round: number}} Timers As in a position. */

export const FULL_METER = 88_000;
const DRAIN = 11;
const LONGEST_GAME = 900_000;

/**
 * @param {Timers} timers
 * @param {number} now
 * @returns {Timers} What passing the time would give.
 */
export function passed({ time, clock, meter, round }, now) {
  const gone = Math.max(now - time, 0);
  const frozen = Math.min(gone, round, Math.ceil(meter / DRAIN));
  const left = { meter: meter - DRAIN * frozen, round: round - frozen };
  const ended = round > 0 && (left.meter <= 0 || left.round <= 0);
  return {
    time: time + gone,
    clock: Math.max(0, Math.min(clock - (gone - frozen), LONGEST_GAME - time - gone)),
    ...(ended ? { meter: 0, round: 0 } : left),
  };
}

/**
 * @param {Map<string, string>} board Each cell's piece.
 * @param {string[][]} moved The swaps of a stasis, oldest first.
 * @returns {string[]} The cells that would be in a set if the swaps were undone.
 */
export function heldCells(board, moved) {
  const before = new Map(board);
  for (const [one = '', other = ''] of moved.toReversed()) {
    const [first = '', second = ''] = [before.get(one), before.get(other)];
    before.set(one, second).set(other, first);
  }
  const blocks = new Map([...before].filter(([, piece]) => piece[0] !== '*'));
  return [...blocks]
    .filter(([cell, block]) => groupSize(blocks, cell, 0) >= 8 || groupSize(blocks, cell, 1) * Number(block[1]) >= 8)
    .map(([cell]) => cell);
}

/**
 * @param {Map<string, string>} blocks
 * @param {string} cell
 * @param {0 | 1} trait The colour, or the number.
 */
function groupSize(blocks, cell, trait) {
  const group = new Set([cell]);
  for (const member of group) {
    const { x, y } = pointOf(member);
    for (const next of [cellAt(x - 1, y), cellAt(x + 1, y), cellAt(x, y - 1), cellAt(x, y + 1)])
      if (blocks.get(next)?.[trait] === blocks.get(cell)?.[trait]) group.add(next);
  }
  return group.size;
}
