// Answers have the keys of the JSON of Playproof's commands.

/** The ids of the games in this package. */
export const games: readonly string[];

/** Loads one game's module, once. */
export function load(game: string): Promise<Engine>;

/** A replay in any form: a share code, JSON, or a file's bytes. A game stands for its `code`. */
export type Replay = string | ArrayBuffer | ArrayBufferView | Game;

export interface Engine {
  /** The game, in its highest rules version. */
  readonly info: GameInfo;
  start(options?: StartOptions): Game;
  /** The game of a valid replay, after its last input. */
  resume(replay: Replay): Game;
  /** Any text or bytes get a verdict. */
  verify(replay: Replay): Verdict;
  /** The best next inputs, for a player who cannot see the draws to come. */
  hint(from: Replay | (Start & HintOptions), options?: HintOptions): Promise<Hints>;
  /** Finishes a game as well as it can, seeing the draws to come. By default it takes 2 seconds. */
  solve(from: Replay | (Start & SearchOptions), options?: SearchOptions): Promise<Solved>;
  /** Rates each move against the hint. The budget is for one move. */
  review(replay: Replay, options?: SearchOptions): Promise<Review>;
}

export interface GameInfo {
  game: string;
  rules: number;
  /** The default first. */
  modes: string[];
  about: string;
  how_to_type: string;
  timed: boolean;
  draws_in_play: boolean;
}

export interface Start {
  /** By default the game's first. */
  mode?: string | undefined;
  /** By default the highest version. */
  rules?: number | undefined;
  /** Any text, a whole number, or 32 hex digits. By default it is drawn. */
  seed?: string | number | bigint | undefined;
  /** By default the game is dealt. */
  position?: string | undefined;
}

export interface StartOptions extends Start {
  /** A name for the replay. */
  player?: string | undefined;
}

export interface Which {
  game: string;
  rules: number;
  mode: string;
}

/** A game as it stands. Times are milliseconds from its start, and only a timed game that is not over has them. */
export interface Scene {
  position: string;
  /** The inputs that would be accepted at `default_time`. */
  legal: string[];
  score: number;
  over: boolean;
  /** How many inputs have been accepted. */
  turn: number;
  /** At the end of a game that has a goal. */
  won?: boolean;
  /** The earliest time of the next input. */
  earliest?: number;
  /** The time of an input that does not end in `@MS`. */
  default_time?: number;
  /** When the game ends, if no input is made. */
  deadline?: number;
  /** The input that ends it then. */
  closing?: string;
}

/** What an input did, and the game after it. */
export interface Step extends Scene {
  /** In its canonical spelling. */
  input: string;
  /** False if it bounced. */
  accepted: boolean;
  time: number;
  /** The change in the score. */
  gain: number;
  events: GameEvent[];
}

/** Its other keys are the game's own. */
export interface GameEvent {
  type: string;
  [key: string]: any;
}

/** A game under way. It needs no freeing. */
export interface Game extends Readonly<Which> {
  /** In hex. */
  readonly seed: string;
  readonly position: string;
  readonly legal: string[];
  readonly score: number;
  readonly over: boolean;
  readonly turn: number;
  /** Null until the end, and in a game without a goal. */
  readonly won: boolean | null;
  /** All of those together, with a timed game's clock. */
  readonly scene: Scene;
  readonly inputs: string[];
  /** The figures of a results screen. */
  readonly tallies: Record<string, number>;
  /** The game so far, as a share code. */
  readonly code: string;
  /** An illegal input throws, and changes nothing. */
  step(input: string): Step;
  /** Takes back the last input. False if there is none. */
  undo(): boolean;
}

export type Verdict = Valid | Invalid;

export interface Valid extends Which {
  valid: true;
  seed: string;
  typed_start: boolean;
  player?: string;
  score: number;
  over: boolean;
  /** At the end of a game that has a goal. */
  won?: boolean;
  digest: string;
}

export interface Invalid {
  valid: false;
  reason:
    | 'malformed'
    | 'too_large'
    | 'unknown_format'
    | 'unknown_rules'
    | 'illegal_input'
    | 'checkpoint_mismatch'
    | 'score_mismatch'
    | 'digest_mismatch';
  message: string;
  /** The number of the input at which the fault showed, from 1. */
  at?: number;
  claimed?: number;
  actual?: number;
}

/** At most one of `time`, `nodes` and `width`. Under the last two, the answer is the same on any machine. */
export interface SearchOptions {
  /** In seconds. */
  time?: number | undefined;
  /** About this many positions rated. */
  nodes?: number | undefined;
  /** A beam of this width. */
  width?: number | undefined;
  /** By default `score` for `solve`, and for the others `win` in a game that has a goal. */
  goal?: 'score' | 'win' | undefined;
  /** The cap in bytes; by default 1 GiB. */
  memory?: number | undefined;
  /** Ends the search at once, and rejects its promise with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Is called up to 20 times a second by `solve` and `review`. */
  onProgress?: ((progress: Progress) => void) | undefined;
}

export interface HintOptions extends SearchOptions {
  /** How many hints; by default 3. */
  top?: number | undefined;
  /** Look at the draws to come. */
  peek?: boolean | undefined;
}

export interface Progress {
  /** The share that is done, from 0 to 1. Null in a `solve` by `width`. */
  spent: number | null;
  /** The best score so far. */
  score: number | null;
  width: number;
  nodes: number;
}

export interface Hints {
  /** The best first. There are none if the game is over. */
  hints: Hint[];
  position: string;
}

export interface Hint {
  input: string;
  value: number;
  why: string;
  /** The inputs that the search expects, from this one on. */
  line: string[];
  /** Whether `value` is proved. */
  exact: boolean;
  /** With a win as the goal: whether the line is seen to win. */
  wins?: boolean;
}

export interface Solved extends Valid {
  /** Those that the search added. */
  inputs: string[];
  /** Whether it is proved that no game scores more. */
  optimal: boolean;
  /** Of the best possible score. */
  estimate: { low: number; high: number | null };
  /** With a win as the goal. `impossible` is proved. */
  outcome?: 'won' | 'impossible' | 'unknown';
  /** If that found one: whether it is proved that no win has fewer inputs. */
  shortest?: boolean;
  nodes: number;
  seconds: number;
  /** The whole game, as a share code. */
  code: string;
  /** The same as `code`. */
  replay: string;
}

export interface Review {
  moves: ReviewedMove[];
  /** 100 if nothing was lost, and 0 for play that is no better than random. */
  accuracy: number | null;
  luck: number;
  /** The numbers, from 1, of the moves that lost most. */
  worst: number[];
  note: string | null;
}

export interface ReviewedMove {
  input: string;
  accepted: boolean;
  best: string;
  why: string;
  line: string[];
  loss: number;
  /** Whether `best` is seen to win, and `input` is not. */
  lost_win: boolean;
  exact: boolean;
  grade: 'best' | 'good' | 'inaccuracy' | 'mistake' | 'blunder' | null;
  luck: number;
}
