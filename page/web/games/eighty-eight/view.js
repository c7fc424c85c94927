// Eighty-Eight on the screen.

import { Grid, Pairs, adjacent, html, readPosition } from '../../lib/kit.js';
import { Edges, MARGIN } from './edges.js';
import { Effects } from './effects.js';
import { Gauges, HURRY } from './gauges.js';
import { lightLamps } from './lamps.js';
import { drawHeld, drawMoved, drawSpotlight, drawSwap } from './overlays.js';
import { POWER_UPS, drawPiece, nameOf, piecesOf } from './pieces.js';
import { heldCells } from './rules.js';
import { Speaker } from './speaker.js';
import { animate } from './stages.js';

/** @import { GameEvent, Host, Step, View } from '../../lib/types.js' */
/** @import { Reading } from './gauges.js' */

/** @typedef {{lock: number, fives: number, stasis: number, moved: string[][], held: string[]}} InForce */

/** @implements {View} */
export class EightyEightView {
  #lamps = html('ul', { class: 'lamps', 'aria-label': 'Power-ups in force' });
  /** @type {InForce} */
  #inForce = { lock: 0, fives: 0, stasis: 0, moved: [], held: [] };
  /** From a swap being sent until the pieces have come to rest. */
  #moving = false;
  /** @type {string | null} A swap that was chosen before the last one's `wait` was over. */
  #next = null;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    // A quick player chooses a swap as soon as the pieces rest, so the board listens a little before the page does.
    const listening = () => host.ready || (Boolean(host.clock?.running) && !this.#moving);
    this.grid = new Grid(Object.create(host, { ready: { get: listening } }), {
      columns: 8,
      rows: 8,
      margin: MARGIN,
      label: 'The board. Arrows move; Enter picks a piece, and then the neighbour to swap it with.',
      draw: drawPiece,
      describe: (piece, cell) => `${nameOf(piece ?? '')}${this.#inForce.held.includes(cell) ? ', held' : ''}`,
    });
    this.edges = new Edges(host);
    this.effects = new Effects(this.grid);
    this.speaker = new Speaker(host);
    this.gauges = new Gauges(host, (reading, before) => this.#ticked(reading, before));
    this.pairs = new Pairs(this.grid, {
      fits: adjacent,
      swipes: true,
      chosen: (first, second) => this.#choose(`${first}-${second}`),
      selected: (cell) => cell && this.#selected(cell),
    });
    this.grid.element.addEventListener('keydown', (event) => {
      const plain = !event.ctrlKey && !event.metaKey && !event.altKey;
      if (!plain || host.ready || !listening() || !this.key(event)) return;
      event.preventDefault();
      event.stopPropagation();
    });
    this.grid.under.append(this.edges.element);
    const cabinet = html('div', { class: 'cabinet' }, this.grid.element, html('b', { class: 'time-up' }, 'Time up'));
    host.root.append(this.gauges.element, cabinet, this.edges.words, this.#lamps);
  }

  /** @param {string} position */
  show(position) {
    const { grid } = this;
    const { rows, fields } = readPosition(position);
    const [time, clock, meter, round] = [fields.time, fields.clock, fields.meter, fields.round].map(Number);
    const [lock, fives, stasis] = [fields.lock, fields.fives, fields.stasis].map(Number);
    const moved = fields.moved === '-' ? [] : fields.moved.split(',').map((swap) => swap.split('-'));
    grid.fill(rows.map(piecesOf));
    const held = stasis > 0 ? heldCells(new Map(grid.cells.map((cell) => [cell, grid.at(cell) ?? ''])), moved) : [];
    this.#moving = false;
    this.#queue(null);
    this.pairs.select(null);
    this.effects.clear();
    this.edges.show(piecesOf(fields.edges));
    this.gauges.show({ time, clock, meter, round });
    this.#showInForce({ lock, fives, stasis, moved, held });
  }

  /** @param {Step} step */
  async play(step) {
    const [{ time, clock, meter, round }] = step.events;
    const before = { time, clock, meter, round };
    const settled = step.events.find(({ type }) => type === 'settle');
    this.#moving = true;
    this.#queue(null);
    this.pairs.select(null);
    if (settled) this.gauges.expect(before, { ...before, meter: settled.meter, round: settled.round });
    else this.gauges.show(before);
    // In a round the meter says how long is left, so it cannot wait for the waves.
    if (round > 0) void this.gauges.rise(400);
    if (settled?.stasis === 0) this.grid.mark('stasis', []);
    await animate(this, step, Number(readPosition(step.position).fields.wait));
    this.#moving = false;
  }

  /**
   * The last stage of a move.
   * @param {GameEvent} event
   * @param {number} ms
   */
  async settle({ lock, fives, stasis, moved, held }, ms) {
    const was = this.#inForce;
    this.#showInForce({ lock, fives, stasis, moved, held });
    if (fives > was.fives) this.host.say('Swap any blocks: they clear with the neighbours that make a multiple of 5.');
    if (stasis > was.stasis) this.host.say('Make three free swaps. They stay if a moved block then clears.');
    this.#moving = false;
    await Promise.all([this.gauges.rise(ms), this.host.motion.wait(ms)]);
  }

  changed() {
    const { host } = this;
    this.gauges.run();
    this.#setMood();
    if (!host.clock?.running) this.#queue(null);
    const next = this.#next;
    // The page is still telling of its change, and must finish before it is given another.
    if (next && host.ready) queueMicrotask(() => this.#next === next && this.#choose(next));
  }

  drawn() {
    return this.grid
      .read()
      .map((row) => row.join(''))
      .join('/');
  }

  /** @param {string | null} input */
  mark(input) {
    const swap = input?.includes('-') ? input.split('-') : null;
    this.grid.mark('shade', swap ? [drawSpotlight(swap)] : []);
    this.grid.mark('hint', swap ? drawSwap(swap) : []);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    return this.pairs.key(event);
  }

  /** @param {string} cell Says what its power-up does, if it has one. */
  explain(cell) {
    const power = POWER_UPS[this.grid.at(cell) ?? ''];
    if (power) this.host.say(`${power.name}: ${power.does}.`);
  }

  /** @param {string[]} cells */
  explainBounce(cells) {
    const { fives, stasis, held } = this.#inForce;
    const powers = cells.map((cell) => this.grid.at(cell) ?? '').filter((piece) => piece in POWER_UPS);
    /** @type {[boolean, string][]} */
    const reasons = [
      [cells.some((cell) => held.includes(cell)), 'The stasis holds the frozen blocks.'],
      [fives + stasis > 0, `No power-up can be swapped during ${fives > 0 ? 'Fives of Fury' : 'a stasis'}.`],
      [powers.length === 2, 'Two power-ups cannot be swapped.'],
      [powers[0] === '*F', 'To start Fives of Fury, the block must make 5 with its new neighbours.'],
    ];
    this.host.say(reasons.find(([applies]) => applies)?.[1] ?? 'That swap makes no set.');
  }

  /** @param {string} cell */
  #selected(cell) {
    this.#queue(null);
    this.speaker.play('pick');
    this.explain(cell);
  }

  /** @param {string} swap */
  #choose(swap) {
    if (!this.host.ready) return this.#queue(swap);
    this.#queue(null);
    this.#moving = true;
    void this.host.send(swap).then((taken) => taken || (this.#moving = false));
  }

  /** @param {string | null} swap */
  #queue(swap) {
    this.#next = swap;
    this.grid.mark('next', swap ? drawSwap(swap.split('-')) : []);
  }

  /** @param {InForce} inForce */
  #showInForce(inForce) {
    const { lock, fives, stasis, moved, held } = inForce;
    this.#inForce = inForce;
    lightLamps(this.#lamps, inForce);
    this.edges.lock(lock > 0);
    this.grid.mark('stasis', [...held.map(drawHeld), ...moved.map(drawMoved)]);
    this.host.root.dataset.rule = fives > 0 ? 'fives' : stasis > 0 ? 'stasis' : 'sets';
  }

  /**
   * @param {Reading} reading
   * @param {Reading} before
   */
  #ticked({ seconds, bonus }, before) {
    this.host.root.classList.toggle('ended', seconds === 0);
    if (!this.host.clock?.running) return;
    this.#setMood();
    if (bonus !== before.bonus) {
      this.speaker.play(bonus ? 'round' : 'drained');
      this.host.announce(bonus ? '88 Bonus Round: points count 8 times.' : 'The bonus round is over.');
    } else if (seconds > 0 && seconds <= 10) this.speaker.play('tick');
    else if (seconds === HURRY) this.host.announce(`${HURRY} seconds left.`);
  }

  #setMood() {
    const { seconds, bonus } = this.gauges.reading;
    const playing = bonus ? 'bonus' : seconds <= HURRY ? 'hurry' : 'play';
    this.speaker.mood = this.host.scene.over ? null : this.host.clock?.running ? playing : 'pause';
  }
}
