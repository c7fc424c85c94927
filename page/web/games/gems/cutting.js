// Cuts an outline into facets, each shaded by the way that it faces the light.

import { svg } from '../../lib/kit.js';

/** @typedef {[x: number, y: number]} Corner */

/**
 * @typedef {object} Cut
 * @property {Corner[]} girdle The outline, clockwise.
 * @property {Corner} [centre] Where the table, the flat top, is centred.
 * @property {number} table Its size, as a share of the outline's.
 * @property {boolean} [stepped] Long flat facets, as on an emerald, in place of triangles.
 */

/** @typedef {(light: number, facing: number) => string} Tint A colour for a light from -1 to 1, and a direction in degrees. */

/** The light comes from above, a little to the left. */
const LIGHT = -2.1;

/** @type {(from: Corner, to: Corner, share: number) => Corner} */
const between = ([x, y], [u, v], share) => [x + (u - x) * share, y + (v - y) * share];

/** @type {(corners: Corner[]) => string} */
const points = (corners) => corners.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(' ');

/**
 * @param {number} sides
 * @param {number} radius
 * @returns {Corner[]} A regular polygon, with a corner at the top.
 */
export function regular(sides, radius) {
  return Array.from({ length: sides }, (_, index) => {
    const angle = (2 * Math.PI * index) / sides;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
}

/**
 * @param {Corner[]} right The right half of an outline, from its top to its bottom, both on the axis.
 * @returns {Corner[]}
 */
export function mirrored(right) {
  const left = right.slice(1, -1).map(([x, y]) => /** @type {Corner} */ ([-x, y]));
  return [...right, ...left.toReversed()];
}

/**
 * @param {Cut} cut
 * @param {Tint} tint
 * @returns {SVGElement[]}
 */
export function cutStone({ girdle, centre = [0, 0], table, stepped }, tint) {
  /** @type {(corner: Corner, share?: number) => Corner} */
  const inward = (corner, share = table) => between(centre, corner, share);
  const facets = girdle.flatMap((a, index) => {
    const b = girdle[(index + 1) % girdle.length] ?? a;
    const facing = Math.atan2(a[0] - b[0], b[1] - a[1]);
    /** @type {(corners: Corner[], turn: number, strength: number, lift: number) => SVGElement} */
    const facet = (corners, turn, strength, lift) => {
      const light = Math.cos(facing + turn - LIGHT) * strength + lift;
      return svg('polygon', { points: points(corners), fill: tint(light, ((facing + turn) * 180) / Math.PI) });
    };
    const [middle, step] = [between(a, b, 0.5), (1 + table) / 2];
    const crown = stepped
      ? [
          facet([a, b, inward(b), inward(a)], 0, 0.75, -0.15),
          facet([inward(a, step), inward(b, step), inward(b), inward(a)], 0, 0.55, 0.2),
        ]
      : [
          facet([a, middle, inward(a)], -0.55, 0.7, -0.2),
          facet([middle, b, inward(b)], 0.55, 0.7, -0.1),
          facet([middle, inward(b), inward(a)], 0, 0.65, 0.25),
        ];
    // Through the table one sees the underside, which is lit from the opposite way.
    return [...crown, facet([centre, inward(a), inward(b)], Math.PI, 0.3, index % 2 ? 0.05 : 0.22)];
  });
  const outline = points(girdle);
  return [
    svg('polygon', { points: outline, fill: '#05010f', opacity: 0.5, transform: 'translate(1.5 5)' }),
    svg('polygon', { points: outline, fill: tint(0, 0), stroke: tint(-1.2, 0), 'stroke-width': 3.5 }),
    ...facets,
    svg('polygon', {
      points: points(girdle.map((corner) => inward(corner))),
      fill: 'url(#gems-gloss)',
      stroke: '#ffffff80',
      'stroke-width': 1,
    }),
  ];
}
