// A step's events as the stages of an animation, which together fill its `wait`.

import { ease, outline, pointOf } from '../../lib/kit.js';
import { SIDES } from './edges.js';
import { POWER_UPS } from './pieces.js';

/** @import { GameEvent, Step } from '../../lib/types.js' */
/** @import { EightyEightView } from './view.js' */

/** @typedef {{from: string, to: string}} Move */
/** @typedef {{cell: string, piece: string, edge: string}} Arrival */
/** @typedef {[ms: number, run: (ms: number) => unknown]} Stage */

const SWAP = 200;
/** These three make a wave's 400. */
const [GLOW, BURST, SLIDE] = [70, 90, 240];
const SETTLE = 400;
const REARRANGE = 400;
/** However late a step is, a stage keeps this much of its time. */
const LEAST_SHARE = 0.4;

/**
 * Runs the stages. They hurry if the server's answer was slow, or if a power-up has added some.
 * @param {EightyEightView} view
 * @param {Step} step
 * @param {number} wait
 */
export async function animate(view, step, wait) {
  const { clock } = view.host;
  const stages = step.events.flatMap((event, at) => stagesOf(view, event, step.events.slice(0, at)));
  let [spent, planned] = [0, stages.reduce((sum, [ms]) => sum + ms, 0)];
  for (const [ms, run] of stages) {
    const left = wait - Math.max(spent, (clock?.now() ?? 0) - step.time);
    const given = ms && ms * Math.min(Math.max(left / planned, LEAST_SHARE), 1);
    await run(given);
    [spent, planned] = [spent + given, planned - ms];
  }
}

/**
 * @param {EightyEightView} view
 * @param {GameEvent} event
 * @param {GameEvent[]} earlier
 * @returns {Stage[]}
 */
function stagesOf(view, event, earlier) {
  const { grid, host, effects, speaker } = view;
  /** @type {(cells: string[], sound: 'swap' | 'back') => Stage} */
  const swap = (cells, sound) => [
    SWAP,
    (ms) => {
      speaker.play(sound);
      return grid.swap(cells, ms);
    },
  ];
  /** @type {(run: () => unknown) => Stage} */
  const cue = (run) => [0, () => void run()];
  switch (event.type) {
    case 'swap':
      return [swap(event.cells, 'swap')];
    case 'bounce':
      return [swap(event.cells, 'swap'), cue(() => view.explainBounce(event.cells)), swap(event.cells, 'back')];
    case 'miss':
      return [cue(() => host.say('No five there: that move is spent.')), swap(event.cells, 'back')];
    case 'undo':
      return [
        cue(() => host.say('No moved block cleared, so the three swaps go back.')),
        ...event.swaps.map((/** @type {string[]} */ cells) => swap(cells, 'back')),
      ];
    case 'use':
      return [cue(() => use(view, event))];
    case 'clear':
      return event.cells.length > 0 ? clear(view, event, (earlier[0]?.round ?? 0) > 0) : [];
    case 'strike':
      return [cue(() => strike(view, event))];
    case 'refill': {
      const wave = earlier.slice(earlier.findLastIndex(({ type }) => type === 'clear'));
      const slides = wave.filter(({ type }) => type === 'slide').map(({ moves }) => moves);
      /** @param {number} ms */
      const push = (ms) =>
        Promise.all([grid.move(joined(slides), ms, ease.out), grid.enter(queued(event.pieces), ms, ease.out)]);
      return event.pieces.length > 0 ? [[SLIDE, push]] : [];
    }
    case 'edges':
      return [cue(() => view.edges.roll(event.edges, 220))];
    case 'shuffle':
    case 'checkerboard':
      return [[REARRANGE, (ms) => grid.enter(event.pieces, ms, ease.out)]];
    case 'add':
      return [cue(() => add(view, event))];
    case 'round_begin':
      return [cue(() => effects.banner('88 Bonus Round', '#ffd84a'))];
    case 'settle':
      return [[SETTLE, (ms) => view.settle(event, ms)]];
    case 'end':
      return [cue(() => speaker.play('over'))];
    default:
      return [];
  }
}

/**
 * @param {EightyEightView} view
 * @param {GameEvent} event
 * @param {boolean} bonus
 * @returns {Stage[]}
 */
function clear({ grid, host, effects, speaker }, { wave, sets, cells, points }, bonus) {
  /** @param {number} ms */
  const glow = (ms) => {
    grid.mark(
      'sets',
      sets.map((/** @type {{cells: string[]}} */ scored) => outline(scored.cells)),
    );
    if (sets.length > 0) speaker.play(cells.length >= 8 ? 'sweep' : 'clear', wave - 1);
    return host.motion.wait(ms);
  };
  /** @param {number} ms */
  const burst = async (ms) => {
    effects.sparks(cells);
    for (const scored of sets) effects.points(scored, bonus);
    if (wave > 1) effects.combo(wave);
    host.bar.score += points;
    await grid.remove(cells, ms);
    grid.mark('sets', []);
  };
  return [
    [GLOW, glow],
    [BURST, burst],
  ];
}

/** @type {(view: EightyEightView, event: GameEvent) => void} */
function use({ effects, speaker }, { cell, piece }) {
  const { name = '', glow = '' } = POWER_UPS[piece] ?? {};
  effects.ripple(cell, glow);
  // The name keeps to the half of the board that the move is not in.
  effects.banner(name, glow, pointOf(cell).y < 4 ? 650 : 150);
  speaker.play(piece === '*B' ? 'bomb' : 'use');
}

/** @type {(view: EightyEightView, event: GameEvent) => void} */
function strike({ host, effects, speaker }, { cell }) {
  effects.ripple(cell, '#ffd84a');
  host.say('You struck the Golden Nugget!');
  speaker.play('strike');
}

/** @type {(view: EightyEightView, event: GameEvent) => void} */
function add(view, { cell, piece }) {
  view.grid.put(cell, piece);
  view.effects.ripple(cell, POWER_UPS[piece]?.glow ?? '');
  view.explain(cell);
  view.speaker.play('gift');
}

/**
 * @param {Move[][]} slides One after another.
 * @returns {Move[]} Where each piece ends up.
 */
function joined(slides) {
  /** @type {Map<string, string>} Where the piece on a cell began. */
  const origins = new Map();
  for (const moves of slides) {
    const carried = moves.map(({ from, to }) => ({ to, origin: origins.get(from) ?? from }));
    for (const { from } of moves) origins.delete(from);
    for (const { to, origin } of carried) origins.set(to, origin);
  }
  return [...origins].map(([to, from]) => ({ from, to }));
}

/**
 * Lines new blocks up outside their edges, so that those of one line come in as a train.
 * @param {Arrival[]} arrivals
 */
function queued(arrivals) {
  const placed = arrivals.map((arrival) => {
    const { x, y } = pointOf(arrival.cell);
    const out = SIDES.find(({ name }) => name === arrival.edge) ?? { x: 0, y: 0 };
    const along = out.x ? x : y;
    return {
      ...arrival,
      x,
      y,
      out,
      line: arrival.edge + (out.x ? y : x),
      depth: out.x + out.y < 0 ? along + 1 : 8 - along,
    };
  });
  return placed.map(({ cell, piece, x, y, out, line }) => {
    const way = Math.max(...placed.filter((other) => other.line === line).map(({ depth }) => depth));
    return { cell, piece, from: { x: x + out.x * way, y: y + out.y * way } };
  });
}
