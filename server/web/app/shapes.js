// The server's answers, as far as the page reads them. /api/v1/openapi.json has them whole.

/** @import { Scene, Story } from '../lib/types.js' */

/** @typedef {{game: string, rules: number, modes: string[], about: string, how_to_type: string, timed: boolean}} GameInfo */

/** @typedef {Story & Scene} Standing A game from its start to where it stands. */

/** @typedef {Standing & {game: string, rules: number, seed: string, typed_start: boolean, replay: string}} Told */

/** @typedef {{valid: boolean, score?: number, over?: boolean, player?: string, digest?: string, reason?: string, message?: string, at?: number}} Verdict */

/** @typedef {{contest: string, result: number, score: number, finished: boolean, at: string, digest: string, signature: string}} Receipt */

/** @typedef {{input: string, best: string, why: string, loss: number}} ReviewedMove */

/** @typedef {{moves: ReviewedMove[], accuracy: number, luck: number, worst: number[]}} Review */

/**
 * @typedef {object} Contest
 * @property {string} id
 * @property {string} name
 * @property {'open' | 'sealed'} kind
 * @property {'scheduled' | 'running' | 'closed'} state
 * @property {string} game
 * @property {number} rules
 * @property {string} mode
 * @property {boolean} daily
 * @property {string} opens
 * @property {string | null} closes
 * @property {number | null} entrants
 * @property {string} [position]
 * @property {string} [seed]
 * @property {string} [commitment]
 * @property {'private' | 'shared'} [seeds]
 * @property {number} [attempts]
 * @property {'best' | 'sum'} ranking
 * @property {number} results
 * @property {string[]} [warnings]
 * @property {string[]} [codes]
 */

/** @typedef {{type: string, of?: number, accuracy?: number}} Flag */

/** @typedef {{rank: number, player: string, player_id: string, score: number, finished: number, result: number, share?: number | null}} Entry */

/** @typedef {{entries: Entry[], next: string | null, total: number, best_known?: number | null}} Leaderboard */

/**
 * @typedef {object} Result
 * @property {number} result
 * @property {string} player
 * @property {string} player_id
 * @property {number} score
 * @property {boolean} finished
 * @property {boolean} struck
 * @property {string} at
 * @property {string} [replay]
 * @property {Receipt} [receipt]
 * @property {Flag[]} [flags]
 */

export {};
