// A game's score, move by move.

import { fill, pointerIn, set, svg } from '../../lib/dom.js';
import { number } from '../../lib/text.js';
import { countMoves, sceneAt } from './playback.js';

const [WIDTH, HEIGHT, SIDE, TOP, BOTTOM] = [340, 130, 8, 20, 18];

/** @typedef {{element: SVGSVGElement, mark: (moves: number[]) => void}} Plot `mark` takes inputs' numbers, the worst first. */

/**
 * @param {import('./playback.js').Playback} playback
 * @returns {Plot}
 */
export function scorePlot(playback) {
  const last = playback.played.steps.length;
  const scores = Array.from({ length: last + 1 }, (_, at) => sceneAt(playback.played, at).score);
  const [low, high] = [Math.min(0, ...scores), Math.max(1, ...scores)];
  /** @param {number} at */
  const x = (at) => SIDE + ((WIDTH - 2 * SIDE) * at) / Math.max(last, 1);
  /** @param {number} score */
  const y = (score) => HEIGHT - BOTTOM - ((HEIGHT - TOP - BOTTOM) * (score - low)) / (high - low);
  const line = scores.map((score, at) => `${x(at)} ${y(score)}`).join('L');
  const [needle, marks] = [svg('path', { class: 'needle' }), svg('g', { class: 'mistakes' })];
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    const point = pointerIn(element, event);
    void playback.seek(Math.min(Math.max(Math.round(((point.x - SIDE) / (WIDTH - 2 * SIDE)) * last), 0), last));
  };
  const label = `The score by move, from ${number(scores[0] ?? 0)} to ${number(scores[last] ?? 0)}`;
  const element = svg(
    'svg',
    { class: 'plot', viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'img', 'aria-label': label, onclick },
    svg('path', { class: 'rule', d: `M${SIDE} ${y(0)}H${x(last)}M${SIDE} ${y(high)}H${x(last)}` }),
    svg('path', { class: 'area', d: `M${x(0)} ${y(0)}L${line}V${y(0)}z` }),
    svg('path', { class: 'curve', d: `M${line}` }),
    svg('text', { x: SIDE + 4, y: TOP - 5 }, number(high)),
    svg('text', { x: SIDE + 4, y: HEIGHT - 4 }, number(low)),
    svg('text', { x: WIDTH - SIDE, y: HEIGHT - 4, 'text-anchor': 'end' }, `move ${countMoves(playback.played.steps)}`),
    needle,
    marks,
  );
  const follow = () => set(needle, { d: `M${x(playback.branchedAt ?? playback.at)} ${TOP}V${HEIGHT - BOTTOM}` });
  playback.addEventListener('moved', follow);
  follow();
  /** @type {(move: number, index: number) => SVGElement} */
  const dot = (move, index) =>
    svg(
      'g',
      { transform: `translate(${x(move - 1)} ${y(scores[move - 1] ?? 0)})` },
      svg('circle', { r: 7.5 }),
      svg('text', { y: 3.6 }, index + 1),
    );
  return { element, mark: (moves) => void fill(marks, moves.map(dot).toReversed()) };
}
