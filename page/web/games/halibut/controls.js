// Playing halibut by mouse, finger and keyboard.

import {
  ARROWS,
  Cursor,
  LineDrag,
  button,
  html,
  isPress,
  lineCells,
  lineName,
  lineThrough,
  outline,
  ring,
  sample,
  set,
} from '../../lib/kit.js';
import { BUTTON, LAYERS, describe, spellShift, wrapped } from './inputs.js';
import { drawPiece } from './panels.js';
import { Prompt } from './prompt.js';

/** @import { Grid } from '../../lib/kit.js' */
/** @import { Drag } from '../../lib/lines.js' */
/** @import { Layer } from './inputs.js' */
/** @import { Slider } from './slider.js' */

/** @type {{layer: Layer, name: string, icon: string, key: string}[]} */
const SWITCH = [
  { layer: 's', name: 'Shapes', icon: '.1', key: 'F' },
  { layer: 'c', name: 'Colours', icon: 'B.', key: 'V' },
  { layer: 'b', name: 'Both', icon: 'B1', key: 'R' },
];

const [LEFT, RIGHT] = [1, 2];

export class Controls {
  /** @type {Layer} What a finger or the left button moves. */
  #layer = 's';
  /** @type {{cell: string, layer: Layer, line: string | null, distance: number} | null} What the keyboard holds. */
  #held = null;
  /** @type {Layer | null} The layer for which the Button has had its first click. */
  #clicked = null;
  /** Whether it is being shown that the Button holds a line. */
  #pinned = false;
  #switches = SWITCH.map(({ layer, name, icon }) =>
    button([sample([[icon]], drawPiece), name], () => this.#choose(layer)),
  );

  /**
   * @param {Grid} grid
   * @param {Slider} slider
   */
  constructor(grid, slider) {
    this.grid = grid;
    this.host = grid.host;
    this.slider = slider;
    this.cursor = new Cursor(grid);
    this.prompt = new Prompt(grid);
    this.drag = new LineDrag(grid, {
      begin: (cell, event) => this.#press(cell, event),
      move: ({ line, distance, buttons }) => this.#pull(line, this.#layerOf(buttons), distance),
      end: (drag) => this.#release(drag),
      cancelled: () => void slider.putBack(),
    });
    grid.element.addEventListener('contextmenu', (event) => event.preventDefault());
    const layers = html('div', { class: 'switch', role: 'group', 'aria-label': 'What a drag moves' }, this.#switches);
    this.element = html('div', { class: 'hand' }, this.prompt.element, layers);
    this.#choose(this.#layer);
  }

  /** Gives up whatever has been begun. */
  cancel() {
    this.drag.cancel();
    this.prompt.close();
    if (this.#held) this.#letGo();
    this.#unpin();
    this.#clicked = null;
  }

  /** @param {Layer} layer */
  #choose(layer) {
    this.#layer = layer;
    this.#switches.forEach((it, index) => set(it, { 'aria-pressed': String(SWITCH[index]?.layer === layer) }));
  }

  /**
   * @param {number} buttons
   * @returns {Layer}
   */
  #layerOf(buttons) {
    if (buttons & RIGHT) return buttons & LEFT ? 'b' : 'c';
    return this.#layer;
  }

  /**
   * @param {string} cell
   * @param {PointerEvent} event
   */
  #press(cell, event) {
    if (!this.host.ready || !(event.buttons & (LEFT | RIGHT))) return false;
    if (this.#held) this.#letGo();
    this.#unpin();
    this.cursor.moveTo(cell, false);
    if (!this.prompt.isOpen) return true;
    this.prompt.pick(cell);
    return false;
  }

  /**
   * @param {string} line
   * @param {Layer} layer
   * @param {number} distance
   */
  #pull(line, layer, distance) {
    const pinned = this.#pins(line, layer);
    this.slider.lift(line, pinned ? 'b' : layer);
    this.slider.slide(pinned ? Math.tanh(distance) / 12 : distance);
  }

  /** @param {Drag} drag */
  #release({ cell, line, distance, buttons }) {
    const [layer, clicked] = [this.#layerOf(buttons), this.#clicked];
    this.#clicked = null;
    if (line) return this.#put(layer, line, this.#pinned ? 0 : Math.round(distance));
    if (this.grid.at(cell) !== BUTTON) return;
    // The second click may come at any time, so nobody has to be quick.
    const changed = this.prompt.hintedLayer ?? (layer === 'c' ? 'c' : 's');
    if (clicked === layer) return this.prompt.open(changed);
    this.#clicked = layer;
    this.host.say(`Press the Button again to change ${changed === 'c' ? 'a colour' : 'a shape'}.`);
  }

  /**
   * Makes the move, if the line is not back at its start.
   * @param {Layer} layer
   * @param {string} line
   * @param {number} distance
   */
  #put(layer, line, distance) {
    const input = spellShift(layer, line, distance);
    if (!input || !this.host.ready) return void this.slider.putBack();
    void this.slider.glide(distance);
    void this.host.send(input);
  }

  /**
   * Shows it if the Button holds a layer of a line.
   * @param {string} line
   * @param {Layer} layer
   * @returns {boolean} Whether it does.
   */
  #pins(line, layer) {
    const cells = lineCells(this.grid, line);
    const pin = layer !== 'b' && cells.find((cell) => this.grid.at(cell) === BUTTON);
    if (!pin) this.#unpin();
    else {
      this.#pinned = true;
      this.grid.mark('pinned', [outline(cells), ring(pin)]);
      this.host.say(`The Button holds ${lineName(line)}: slide both layers together.`);
    }
    return this.#pinned;
  }

  #unpin() {
    if (!this.#pinned) return;
    this.#pinned = false;
    this.grid.mark('pinned', []);
    this.host.say('');
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether it took the key.
   */
  key(event) {
    const { cursor, prompt } = this;
    const layer = isPress(event) ? this.#layer : SWITCH.find(({ key }) => key === event.key.toUpperCase())?.layer;
    const way = ARROWS[event.key];
    if (event.key === 'Escape' && (this.#held || prompt.isOpen || this.drag.active)) this.cancel();
    else if (!layer && !way) return false;
    else if (this.drag.active || (layer && event.repeat)) return true;
    else if (layer) this.#take(layer, isPress(event));
    else if (way && this.#held) this.#push(this.#held, way);
    else {
      this.#unpin();
      cursor.key(event);
    }
    return true;
  }

  /**
   * Picks up a layer at the cursor, or puts down what is held.
   * @param {Layer} layer
   * @param {boolean} pressed Whether the key was Enter or the space bar.
   */
  #take(layer, pressed) {
    const [held, { cell }] = [this.#held, this.cursor];
    this.#unpin();
    this.cursor.moveTo(cell);
    if (this.prompt.isOpen) {
      if (pressed) this.prompt.pick(cell);
      else if (layer !== 'b') this.prompt.open(layer);
    } else if (held && (pressed || held.layer === layer || wrapped(held.distance) !== 0)) {
      this.#letGo(false);
      if (held.line) this.#put(held.layer, held.line, held.distance);
    } else if (layer !== 'b' && this.grid.at(cell) === BUTTON) {
      this.#letGo();
      this.prompt.open(layer);
    } else {
      this.#held = { cell, layer, line: null, distance: 0 };
      this.slider.drop();
      this.grid.mark('held', [ring(cell)]);
      const key = SWITCH.find((it) => it.layer === layer)?.key;
      this.host.say(`Holding ${LAYERS[layer]}. Arrows slide them, and ${key} puts them down.`);
    }
  }

  /**
   * Slides what is held by one cell. Only from its start can it turn from the row to the column.
   * @param {{cell: string, layer: Layer, line: string | null, distance: number}} held
   * @param {{x: number, y: number}} way
   */
  #push(held, way) {
    const line = lineThrough(held.cell, way);
    if ((line !== held.line && wrapped(held.distance) !== 0) || this.#pins(line, held.layer)) return;
    held.distance = (line === held.line ? held.distance : 0) + way.x + way.y;
    held.line = line;
    this.slider.lift(line, held.layer);
    void this.slider.glide(held.distance);
    const [cells, input] = [lineCells(this.grid, line), spellShift(held.layer, line, held.distance)];
    this.cursor.moveTo(cells[wrapped(cells.indexOf(held.cell) + held.distance)] ?? held.cell);
    this.grid.mark('held', [ring(this.cursor.cell)]);
    this.host.announce(input ? describe(input) : 'Back at the start');
  }

  /** @param {boolean} [back] Whether the line goes back. */
  #letGo(back = true) {
    this.#held = null;
    this.grid.mark('held', []);
    this.host.say('');
    if (back) void this.slider.putBack();
  }
}
