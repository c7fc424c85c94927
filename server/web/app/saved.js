// The practice games and best scores that this browser keeps.

import { namesFrom, recall, remember } from '../lib/memory.js';

/**
 * @typedef {object} SavedGame
 * @property {string} id
 * @property {string} game
 * @property {number} [rules]
 * @property {string} [mode]
 * @property {string} [seed]
 * @property {boolean} [drawn] Whether the seed was drawn, so that a restart draws another.
 * @property {string} [position] A typed start.
 * @property {string[]} inputs
 * @property {number} time A timed game's clock.
 * @property {number} score
 * @property {boolean} over
 * @property {number} updated
 * @property {string} [replay]
 * @property {{id: string, name: string}} [contest] The open contest that it is played for.
 * @property {boolean} [borrowed] Whether its first inputs came from a replay, so that it sets no record.
 * @property {{input: string, why: string}} [suggestion] A move to show when it opens.
 */

const MOST_GAMES = 200;

/**
 * Keeps a new game.
 * @param {Partial<SavedGame> & {game: string}} start
 * @returns {string} The address at which it is played.
 */
export function beginGame(start) {
  for (const old of savedGames().slice(MOST_GAMES - 1)) forgetGame(old.id);
  const id = Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, '0')).join(
    '',
  );
  saveGame({ inputs: [], time: 0, score: 0, over: false, updated: 0, ...start, id });
  return `#/play/${id}`;
}

/**
 * @param {SavedGame} game
 * @returns {boolean} False if the browser would not keep it.
 */
export function saveGame(game) {
  return remember(`game.${game.id}`, { ...game, updated: Date.now() });
}

/**
 * @param {string} id
 * @returns {SavedGame | null}
 */
export function savedGame(id) {
  const game = recall(`game.${id}`, /** @type {SavedGame | null} */ (null));
  return Array.isArray(game?.inputs) ? game : null;
}

/** @returns {SavedGame[]} The latest first. */
export function savedGames() {
  const games = namesFrom('game.').flatMap((name) => savedGame(name.slice('game.'.length)) ?? []);
  return games.toSorted((one, other) => other.updated - one.updated);
}

/** @param {string} id */
export function forgetGame(id) {
  remember(`game.${id}`, null);
}

/**
 * @param {string} game
 * @returns {Record<string, number | undefined>} The best score of a dealt game in each mode.
 */
export function bestScores(game) {
  return recall(`best.${game}`, {});
}

/**
 * @param {string} game
 * @param {string} mode
 * @param {number} score
 * @returns {boolean} Whether it beats an earlier best.
 */
export function noteScore(game, mode, score) {
  const bests = bestScores(game);
  const best = bests[mode];
  if (best === undefined || score > best) remember(`best.${game}`, { ...bests, [mode]: score });
  return best !== undefined && score > best;
}
