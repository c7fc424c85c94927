// Playing carp by mouse, finger and keyboard, in earnest or as a preview.

import { ARROWS, LineDrag, button, lineThrough, readPosition, set } from '../../lib/kit.js';
import { ActionQueue } from './queue.js';
import { WAYS, spellRoll } from './rules.js';
import { Stuck } from './stuck.js';

/** @import { Drag } from '../../lib/lines.js' */
/** @import { Point } from '../../lib/text.js' */
/** @import { Board } from './board.js' */

export const ROLL_MS = 280;

/** @type {Record<string, Point | undefined>} */
const KEYS = { w: WAYS.U, a: WAYS.L, s: WAYS.D, d: WAYS.R };

/** How far into the next cell a drag must reach to roll. It is over a half, so that a shaky hand does not roll back. */
const REACH = 0.6;

export class Controls {
  /** The two ways of asking for a preview. */
  #asked = { shift: false, toggle: false };
  /** @type {{cell: string} | null} While there is a preview: the cube that was current before it. */
  #preview = null;
  /** How many cells the drag has rolled, to the right or down. */
  #rolled = 0;
  /** @type {string | null} */
  #hovered = null;
  /**
   * Drags and keys are numbered. Those made before a slow answer came were made blind, most likely as repeats, so their
   * rolls are dropped; but the gesture that was being answered is finished.
   */
  #gestures = { latest: 0, answered: 0, blind: 0 };
  #wasWaiting = false;
  toggle = button('Preview', () => this.#ask({ toggle: !this.#asked.toggle }), { 'aria-pressed': 'false' });

  /** @param {Board} board */
  constructor(board) {
    const { host, grid } = board;
    const { signal } = host;
    this.board = board;
    this.host = host;
    this.queue = new ActionQueue(host);
    this.stuck = new Stuck(host, this.queue, () => this.endPreview());
    this.drag = new LineDrag(grid, { begin: (cell, event) => this.#press(cell, event), move: (it) => this.#pull(it) });
    host.tools.append(this.stuck.element);
    grid.element.addEventListener('pointermove', (event) => this.#hover(grid.cellOf(grid.locate(event))));
    grid.element.addEventListener('pointerleave', () => (this.#hovered = null));
    document.addEventListener('keydown', (event) => this.#overhear(event), { signal });
    document.addEventListener('keyup', (event) => this.#ask({ shift: this.#asked.shift && event.shiftKey }), {
      signal,
    });
    addEventListener('blur', () => this.#ask({ shift: false }), { signal });
  }

  /** What to multiply an animation's time by: the more is waiting, the quicker it is. */
  get haste() {
    return this.stuck.rolling ? 0.25 : Math.max(1 / (1 + this.queue.waiting), 0.3);
  }

  /** Forgets all that was asked for, since the board has been drawn anew. */
  reset() {
    this.queue.clear();
    this.drag.cancel();
    this.stuck.stop();
    this.#preview = null;
    this.#updatePreview();
  }

  endPreview() {
    this.#ask({ shift: false, toggle: false });
  }

  changed() {
    if (this.#wasWaiting) this.#gestures.blind = this.#gestures.latest;
    this.#wasWaiting = this.host.waiting;
    if (!this.host.scene.over) return void this.queue.resume();
    this.#asked = { shift: false, toggle: false };
    this.reset();
  }

  get #previewAsked() {
    return this.#asked.shift || this.#asked.toggle;
  }

  /** @param {{shift?: boolean, toggle?: boolean}} change */
  #ask(change) {
    if (this.host.scene.over) return;
    const before = this.#previewAsked;
    Object.assign(this.#asked, change);
    const wanted = this.#previewAsked;
    if (wanted === before) return;
    // A drag that began as a preview must not go on in earnest.
    this.drag.cancel();
    set(this.toggle, { 'aria-pressed': String(wanted) });
    this.queue.add(() => this.#updatePreview(wanted));
  }

  /** @param {boolean} [wanted] */
  #updatePreview(wanted = this.#previewAsked) {
    const { board, host } = this;
    if (!wanted && this.#preview) {
      board.fill(readPosition(host.scene.position).rows);
      board.point(this.#preview.cell);
    }
    if (wanted !== Boolean(this.#preview)) host.announce(wanted ? 'Preview: rolls are free' : 'The preview is over');
    this.#preview = wanted ? (this.#preview ?? { cell: board.cursor.cell }) : null;
    set(this.toggle, { 'aria-pressed': String(this.#previewAsked) });
    host.root.classList.toggle('previewing', wanted);
  }

  /** @param {() => string} spell Gives the roll, when its turn comes. */
  #queueRoll(spell) {
    const gestures = this.#gestures;
    const gesture = gestures.latest;
    this.queue.add(() => {
      if (gesture <= gestures.blind && gesture !== gestures.answered) return null;
      gestures.answered = gesture;
      return this.#roll(spell());
    });
  }

  /**
   * @param {string} input
   * @returns {Promise<unknown> | null}
   */
  #roll(input) {
    const { board } = this;
    if (board.refuses(input)) return null;
    return this.#preview ? board.roll(input, board.foresee(input), ROLL_MS * this.haste) : this.host.send(input);
  }

  /** @param {string | null} cell */
  #hover(cell) {
    if (cell === this.#hovered) return;
    this.#hovered = cell;
    if (!cell || this.drag.active) return;
    // Rolls that wait are for the cube that was current when they were asked for.
    if (this.queue.waiting > 0) this.queue.add(() => this.board.point(cell));
    else this.board.point(cell);
  }

  /**
   * @param {string} cell
   * @param {PointerEvent} event
   */
  #press(cell, event) {
    if (event.button !== 0) return false;
    const stopping = this.stuck.rolling;
    this.stuck.stop();
    if (this.host.scene.over) this.board.point(cell);
    if (stopping || this.host.scene.over) return false;
    this.#ask({ shift: event.shiftKey });
    this.#rolled = 0;
    this.#gestures.latest += 1;
    this.queue.add(() => this.board.point(cell));
    return true;
  }

  /** @param {Drag & {line: string}} drag */
  #pull({ line, distance }) {
    while (Math.abs(distance - this.#rolled) >= REACH) {
      const sign = Math.sign(distance - this.#rolled);
      this.#rolled += sign;
      this.#queueRoll(() => spellRoll(line, sign));
    }
  }

  /**
   * The page offers keys only while it is ready. These are the ones that come during an animation.
   * @param {KeyboardEvent} event
   */
  #overhear(event) {
    const elsewhere = /** @type {Element} */ (event.target).closest('dialog, input, select, textarea');
    if (this.host.ready || this.host.scene.over || elsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    if (this.key(event)) event.preventDefault();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether it took the key.
   */
  key(event) {
    const { board, queue, stuck } = this;
    const way = KEYS[event.key.toLowerCase()];
    if (event.key === 'Escape' && (stuck.rolling || this.#previewAsked)) {
      stuck.stop();
      this.endPreview();
      return true;
    }
    if (stuck.rolling) return false;
    this.#ask({ shift: event.shiftKey });
    if (!way && !ARROWS[event.key]) return false;
    stuck.stop();
    // A held key repeats faster than cubes roll, and must not go on costing points after it has been let go.
    if (event.repeat && queue.busy) return true;
    if (way) {
      this.#gestures.latest += 1;
      this.#queueRoll(() => spellRoll(lineThrough(board.cursor.cell, way), way.x + way.y));
    } else {
      queue.add(() => {
        board.cursor.key(event);
        board.point(board.cursor.cell, true);
      });
    }
    return true;
  }
}
