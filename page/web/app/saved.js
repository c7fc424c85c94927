// The practice games and best scores that this browser keeps.

import { namesFrom, recall, remember } from '../lib/memory.js';
import { randomHex } from './api.js';
import { pendingSubmission } from './outbox.js';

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
 * @property {string} [pending] One more, which the server has not answered yet.
 * @property {number} time A timed game's clock.
 * @property {number} score
 * @property {boolean} over
 * @property {number} updated When it was last played.
 * @property {string} [replay]
 * @property {{id: string, name: string, player?: string, goal?: string, hints?: boolean}} [contest] The open contest that it is played for, and by whom.
 * @property {boolean} [borrowed] Whether its first inputs came from a replay, so that it sets no record.
 * @property {{input: string, why: string}} [suggestion] A move to show when it opens.
 */

export const MOST_GAMES = 200;

/** Games without a move are kept apart from those, and only for the tabs that may have them open. */
const MOST_UNPLAYED = 20;

/** @param {SavedGame} game */
export function hasMoves({ inputs, pending }) {
  return inputs.length > 0 || pending !== undefined;
}

/**
 * Whether a finished game is one that its contest does not take.
 * @param {SavedGame['contest']} contest
 * @param {boolean | null | undefined} won
 */
export function missesGoal(contest, won) {
  return contest?.goal === 'win' && !won;
}

/**
 * Whether a contest's game is unfinished or unsent, and so is never dropped.
 * @param {SavedGame} game
 */
function isAtStake({ contest, over, replay = '' }) {
  return contest && (!over || pendingSubmission(contest.id, replay));
}

export function newGameId() {
  return randomHex(6);
}

/**
 * Keeps a new game, and drops the oldest that are past the limits.
 * @param {Partial<SavedGame> & {game: string}} start
 * @returns {string} The address at which it is played.
 */
export function beginGame(start) {
  const all = savedGames();
  const played = all.filter((game) => hasMoves(game) && !isAtStake(game));
  const unplayed = all.filter((game) => !hasMoves(game));
  for (const old of [...played.slice(MOST_GAMES), ...unplayed.slice(MOST_UNPLAYED)]) forgetGame(old.id);
  const id = newGameId();
  saveGame({ inputs: [], time: 0, score: 0, over: false, ...start, updated: Date.now(), id });
  return `#/play/${id}`;
}

/** @param {SavedGame} game */
export function saveGame(game) {
  remember(`game.${game.id}`, game);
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
