// Answers have the keys of the server's JSON.

import type { Game, Scene, Step, Which } from './index.js';

/** A player's side of a contest server. */
export class Client {
  /** It begins at once to send any game that an earlier visit kept. */
  constructor(server: string | URL, options?: ClientOptions);
  /** Whoever last registered with this storage. */
  readonly player: Player | null;
  /** The option `token`, or what that last gave; or else the player's. */
  readonly token: string | undefined;
  /** The games that are kept: those on their way, and those that were refused. */
  readonly pending: Pending[];
  /** Takes a name, keeps its token, and sends the games that waited for a player. */
  register(name: string): Promise<Player>;
  /** Who the server takes the player to be. */
  me(): Promise<{ id: string; name: string }>;
  /** The player's results in all contests, the newest first. */
  results(query?: ResultQuery): Promise<OwnResult[]>;
  contests(query?: ContestQuery): Promise<Contest[]>;
  contest(id: string): Promise<Contest>;
  /** Gives an entry code. */
  enter(contest: string, code: string): Promise<void>;
  /** Keeps a finished game, and sends it until the server answers. It counts once. */
  submit(contest: string, game: Game | string): Promise<Submitted>;
  /** Forgets a game that is kept. */
  discard(pending: Pending): void;
  /** The player's unfinished attempt at a sealed contest, or else a new one. */
  attempt(contest: string): Promise<Attempt>;
  leaderboard(contest: string, query?: LeaderboardQuery): Promise<Leaderboard>;
  allSeries(query?: { limit?: number; after?: string | undefined }): Promise<Series[]>;
  /** Its rounds are contests, and are played as such. */
  series(id: string): Promise<Series>;
  /** Gives an entry code, for all its rounds. */
  enterSeries(series: string, code: string): Promise<void>;
  seriesLeaderboard(series: string, query?: LeaderboardQuery): Promise<SeriesLeaderboard>;
  /** Erases the player from the server for good, and their token and kept games from here. */
  erase(): Promise<void>;
  /** Stops all its requests. The games stay kept. */
  close(): void;
}

type Token = string | null | undefined;

export interface ClientOptions {
  /**
   * A player's token or an account's JWT, in place of `register`. A function is asked before each request, so it
   * should keep a JWT until that is about to expire. It gives nothing while nobody is signed in.
   */
  token?: string | (() => Token | Promise<Token>) | undefined;
  /** By default `localStorage` in a page, and elsewhere memory. */
  storage?: ClientStorage | undefined;
  /** Is called when the server has ranked or refused a game, one of an earlier visit too. */
  onAnswer?: ((outcome: Outcome) => void) | undefined;
}

/** What a client uses of `localStorage`. */
export interface ClientStorage {
  readonly length: number;
  key(index: number): string | null;
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

/** The server's refusal, whose `detail` is the message; or its silence. */
export class ServerError extends Error {
  /** 0 if there was no answer. */
  readonly status: number;
  /** The verifier's, for an invalid replay. */
  readonly reason: string | undefined;
  /** The seconds that the server asks to wait. */
  readonly retryAfter: number | undefined;
  /** Whether the same request may succeed later. */
  readonly transient: boolean;
}

export interface Player {
  id: string;
  name: string;
  token: string;
}

export interface Pending {
  contest: string;
  code: string;
  /** Why the server refused it. It is then sent again only by `submit`. */
  refusal?: string;
}

/** It has `answer` or `error`. */
export interface Outcome {
  contest: string;
  code: string;
  answer?: Submitted;
  error?: ServerError;
}

export interface Submitted {
  score: number;
  /** The player's, by their best result. */
  rank: number | null;
  receipt: Receipt;
}

/** The server's signed word. Keep it as it is, for `playproof audit`. */
export interface Receipt {
  contest: string;
  result: number;
  player: string;
  attempt?: number;
  score: number;
  finished: boolean;
  digest: string;
  at: string;
  chain: string;
  public_key: string;
  signature: string;
}

export interface ResultQuery {
  limit?: number;
  /** The `cursor` of the last result of the page before. */
  after?: string | undefined;
}

export interface OwnResult {
  contest: string;
  /** The contest's. */
  name: string;
  game: string;
  result: number;
  score: number;
  finished: boolean;
  at: string;
  struck: boolean;
  receipt: Receipt;
  cursor: string;
  [key: string]: unknown;
}

export interface ContestQuery {
  game?: string;
  /** Only its rounds. */
  series?: string;
  state?: Contest['state'];
  limit?: number;
  after?: string;
  [key: string]: unknown;
}

/** The server's OpenAPI document has the other keys. */
export interface Contest extends Which {
  id: string;
  name: string;
  kind: 'open' | 'sealed';
  state: 'scheduled' | 'running' | 'closed';
  opens: string;
  closes: string | null;
  /** An open contest's, from the opening on. */
  seed?: string;
  /** A made level, from the opening on. */
  position?: string;
  /** With `win`, a game that was not won is refused. */
  goal: 'score' | 'win';
  hints: boolean;
  ties: 'earlier' | 'shared';
  private: boolean;
  /** The one of which it is a round. */
  series?: string;
  [key: string]: unknown;
}

/** The server's OpenAPI document has the other keys. */
export interface Series extends Pick<Contest, 'id' | 'name' | 'state' | 'ties' | 'private'> {
  table: 'best' | 'sum' | 'points';
  /** The ids so far, the oldest first. */
  rounds: string[];
  /** The id of the newest round that is running. */
  current: string | null;
  [key: string]: unknown;
}

export interface SeriesLeaderboard extends Pick<Leaderboard, 'next' | 'previous' | 'total'> {
  /** A `score` is the player's figure in the table. */
  entries: Pick<LeaderboardEntry, 'rank' | 'player' | 'player_id' | 'score' | 'at'>[];
}

export interface Attempt {
  readonly id: string;
  readonly position: string;
  readonly legal: string[];
  readonly score: number;
  readonly over: boolean;
  /** All of those together, with a timed game's clock. */
  readonly scene: Scene;
  /** In a timed game, its time at the last answer. */
  readonly time: number | undefined;
  /** Once it has ended. */
  readonly receipt: Receipt | undefined;
  /** Sends an input until the server answers. It counts once. */
  step(input: string): Promise<Step & { receipt?: Receipt }>;
}

export interface LeaderboardQuery {
  limit?: number;
  /** The `next` of the page before. */
  after?: string | null | undefined;
  /** The `previous` of the page below. */
  before?: string | null | undefined;
  /** A player's id, or else their name. */
  around?: string | undefined;
  /** Only the players with these ids, each with their overall rank. */
  players?: string[];
  [key: string]: unknown;
}

export interface Leaderboard {
  entries: LeaderboardEntry[];
  next: string | null;
  previous: string | null;
  total: number;
  best_known: number | null;
  [key: string]: unknown;
}

export interface LeaderboardEntry {
  rank: number;
  /** The name. */
  player: string;
  player_id: string;
  score: number;
  finished: number;
  result: number;
  at: string;
  best_known: number | null;
  share: number | null;
  accuracy: number | null;
}
