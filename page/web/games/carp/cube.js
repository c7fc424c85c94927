// A cube in three dimensions, seen from above. Its foot is drawn wider than its top, so that all four sides show.

import { set, svg } from '../../lib/kit.js';
import { MATERIALS, figure } from './materials.js';
import { facesOf, isFrozen } from './rules.js';

/** @import { Point } from '../../lib/text.js' */

/** @typedef {[x: number, y: number, z: number]} Vector East, south and up. A cube runs from -1 to 1. */

/** @type {Vector[]} In the order of the faces. */
const NORMALS = [
  [0, 0, 1],
  [0, -1, 0],
  [1, 0, 0],
  [0, 1, 0],
  [-1, 0, 0],
  [0, 0, -1],
];

/** @type {Vector} From above the north-west. */
const LIGHT = [-0.35, -0.5, 0.79];

/**
 * @param {Vector} normal
 * @returns {Vector[]} A face's corners, clockwise as seen from outside.
 */
function corners([x, y, z]) {
  const outward = x + y + z;
  // Rotating the normal's coordinates gives the two axes that lie in the face.
  /** @type {(u: number, v: number) => Vector} */
  const corner = (u, v) => [x + u * z + v * y * outward, y + u * x + v * z * outward, z + u * y + v * x * outward];
  return [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
}

/**
 * @param {Vector} vector
 * @param {Point} way
 * @param {number} angle
 * @returns {Vector} The vector, tipped that way.
 */
function turned([x, y, z], way, angle) {
  const along = x * way.x + y * way.y;
  const gain = along * Math.cos(angle) + z * Math.sin(angle) - along;
  return [x + gain * way.x, y + gain * way.y, z * Math.cos(angle) - along * Math.sin(angle)];
}

/**
 * @param {Point[]} points
 * @returns {number} Twice their area: above 0 if they run clockwise.
 */
function winding(points) {
  return points.reduce((sum, { x, y }, index) => {
    const next = points[(index + 1) % points.length] ?? { x, y };
    return sum + x * next.y - next.x * y;
  }, 0);
}

/**
 * @param {number[]} values Of a face's four corners, on one axis.
 * @returns {{middle: number, scale: number}} What fits a figure between the inner two.
 */
function span(values) {
  const [, low = 0, high = 0] = values.toSorted((a, b) => a - b);
  return { middle: (low + high) / 2, scale: (high - low) / 100 };
}

export class Cube {
  #way;
  #faces;

  /**
   * @param {string} cube
   * @param {Point} [way] Where it is going to tip, if at all.
   */
  constructor(cube, way = { x: 0, y: 0 }) {
    const colours = facesOf(cube);
    this.#way = way;
    this.#faces = NORMALS.flatMap((normal, index) => {
      const colour = colours[index] ?? '';
      const [x, y, z] = normal;
      if (z < 0 && !way.x && !way.y) return [];
      const ground = svg('polygon', { class: 'ground', fill: MATERIALS[colour]?.colour });
      const pattern = z > 0 || x * way.x + y * way.y < 0 ? figure(colour) : null;
      const light = svg('polygon', { class: 'light' });
      return [{ normal, ground, pattern, light, element: svg('g', {}, ground, pattern, light) }];
    });
    const faces = this.#faces.map(({ element }) => element);
    this.element = svg('g', { class: 'cube' }, faces, isFrozen(cube) && figure('glaze'));
    this.tip(0);
  }

  /** @param {number} progress From 0, at rest, to 1, a quarter turn on. */
  tip(progress) {
    const [way, angle] = [this.#way, (progress * Math.PI) / 2];
    // As it rises on its edge, true perspective takes over; and it is kept short enough to clear its neighbours.
    const rise = Math.sin(2 * angle);
    const stretch = (/** @type {number} */ along) => (along ? 1 / (1 + 0.36 * rise) : 1);
    for (const { normal, ground, pattern, light, element } of this.#faces) {
      const points = corners(normal).map((corner) => {
        const [x, y, z] = turned(corner, way, angle);
        const size = 43.5 + (12 * rise - 4) * z;
        return { x: x * size * stretch(way.x), y: y * size * stretch(way.y) };
      });
      const seen = winding(points) > 0;
      set(element, { display: !seen && 'none' });
      if (!seen) continue;
      const outline = points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(' ');
      const facing = turned(normal, way, angle);
      const glare = facing.reduce((sum, part, axis) => sum + part * (LIGHT[axis] ?? 0), -LIGHT[2]);
      set(ground, { points: outline });
      set(light, {
        points: outline,
        fill: glare > 0 ? '#fff' : '#000',
        'fill-opacity': glare > 0 ? glare * 2 : -glare * (0.3 + 0.5 * rise),
      });
      if (!pattern) continue;
      const [across, down] = [span(points.map(({ x }) => x)), span(points.map(({ y }) => y))];
      set(pattern, {
        transform: `translate(${across.middle} ${down.middle}) scale(${across.scale} ${down.scale})`,
        opacity: Math.min(Math.max(facing[2] * 4, 0), 1),
      });
    }
  }
}

/**
 * @param {string} cube
 * @returns {SVGElement}
 */
export function drawCube(cube) {
  return new Cube(cube).element;
}
