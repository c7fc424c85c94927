// The player's choices.

import { recall } from '../lib/memory.js';

/** @type {Record<string, number>} */
export const ANIMATIONS = { Normal: 1, Fast: 2, Off: Infinity };

/** @returns {number} How many times faster than written animations run. */
export function animationSpeed() {
  return ANIMATIONS[recall('animations', 'Normal')] ?? 1;
}
