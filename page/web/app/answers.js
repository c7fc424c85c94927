// The server's answers, as far as the page reads them. /api/v1/openapi.json has them whole.

/** @import { Scene, Transcript } from '../lib/types.js' */

/** @typedef {{game: string, rules: number, modes: string[], about: string, how_to_type: string, timed: boolean}} GameInfo */

/** @typedef {Transcript & Scene} GameState A game from its start to where it stands. */

/** @typedef {GameState & {game: string, rules: number, seed: string, typed_start: boolean, replay: string}} PracticeView */

/** @typedef {{valid: boolean, score?: number, over?: boolean, player?: string, digest?: string, reason?: string, message?: string, at?: number}} Verdict */

/** @typedef {{contest: string, result: number, score: number, finished: boolean, at: string, digest: string, signature: string}} Receipt */

/** @typedef {'best' | 'good' | 'inaccuracy' | 'mistake' | 'blunder'} Grade */

/**
 * @typedef {object} ReviewedMove
 * @property {string} input
 * @property {boolean} accepted
 * @property {Grade | null} grade
 * @property {number} loss
 * @property {boolean} exact Whether the loss is proved.
 * @property {boolean} lost_win Whether it threw a win away. Its loss may then be 0.
 * @property {string} best
 * @property {string} why
 * @property {string[]} line What the search expects, from `best` on.
 */

/** @typedef {{moves: ReviewedMove[], accuracy: number | null, note?: string, luck: number, worst: number[]}} Review `worst` numbers inputs, from 1, and `note` says why grades are missing. */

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
 * @property {boolean} [held] Whether it takes no play, since the server was restored from a backup.
 * @property {string} opens
 * @property {string | null} closes
 * @property {number | null} entrants
 * @property {boolean} [entered] Whether the player who asks has given an entry code, if one is needed.
 * @property {string} public_key
 * @property {string} [position]
 * @property {string} [seed]
 * @property {string} [commitment]
 * @property {'private' | 'shared'} [seeds]
 * @property {number} [attempts]
 * @property {'best' | 'sum'} ranking
 * @property {number} results
 * @property {string[]} [warnings]
 * @property {boolean} private
 * @property {boolean} hints
 * @property {'score' | 'win'} goal
 * @property {Ties} ties
 * @property {string} [series] The one of which it is a round.
 */

/**
 * @typedef {object} Series
 * @property {string} id
 * @property {string} name
 * @property {'best' | 'sum' | 'points'} table
 * @property {number[]} [points] What ranks 1, 2 and so on get in a round.
 * @property {Ties} ties
 * @property {boolean} private
 * @property {boolean} daily
 * @property {Contest['state']} state
 * @property {number | null} entrants
 * @property {boolean} [entered]
 * @property {string[]} rounds
 * @property {string | null} current The newest round that is running.
 * @property {'day' | 'week'} [every]
 * @property {string} [zone]
 * @property {number} [grace] In seconds.
 * @property {string} public_key
 */

/** @typedef {'earlier' | 'shared'} Ties */

/** @typedef {{label: string | null, code: string | null, used: boolean, player: string | null}} EntryCode The code is given while it is unused. */

/** @typedef {{contest: string, name: string, game: string, score: number, finished: boolean, struck: boolean, at: string, receipt: Receipt, cursor: string}} OwnResult */

/** @typedef {{id: string, name: string, blocked: boolean}} Account A player, as the organiser sees them. */

/** @typedef {{type: string, of?: number, accuracy?: number, matched?: number}} Flag */

/** @typedef {{rank: number, player: string, player_id: string, score: number, finished: number, result: number, share?: number | null}} Entry */

/** @typedef {{entries: Entry[], next: string | null, previous: string | null, total: number, best_known?: number | null}} Leaderboard */

/**
 * @typedef {object} Result
 * @property {number} result
 * @property {string} player
 * @property {string} player_id
 * @property {number} score
 * @property {boolean} finished
 * @property {boolean} struck
 * @property {string} [reason] Why it was struck out.
 * @property {string} at
 * @property {string} [replay]
 * @property {Receipt} [receipt]
 * @property {Flag[]} [flags]
 */

export {};
