// What `scripts/build-js` makes of a module. The methods are those of the crate `playproof-js`.

/** `games/NAME.js`. */
export interface ModuleFiles {
  bind: Bind;
  wasm: URL;
  /** Starts `games/NAME.worker.js` in a browser. Bundlers find a worker by the way that this is written. */
  worker(): Worker;
}

export type Report = (score: number | undefined, width: number, nodes: number, spent: number | undefined) => void;

/** wasm-bindgen's bindings, which hold one instance. Each call gives new ones. */
export type Bind = (reportProgress?: Report) => {
  initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
  playproof(): WasmEngine;
};

export type Search = 'hint' | 'solve' | 'review';

export interface WasmEngine extends Record<Search, (session: WasmSession, options: string) => string> {
  games(): string;
  limit(): number;
  verify(replay: Uint8Array): string;
  start(request: string, drawn: string, player: string): WasmSession;
  resume(replay: Uint8Array): WasmSession;
}

export interface WasmSession extends Record<'which' | 'seed' | 'scene' | 'inputs' | 'tallies' | 'code', () => string> {
  step(input: string): string;
  undo(): boolean;
  free(): void;
}

/** The arguments of `start`, or a replay. */
export type Place = Parameters<WasmEngine['start']> | Uint8Array;

/** What a worker is sent. */
export interface Task {
  module: WebAssembly.Module;
  search: Search;
  place: Place;
  options: string;
}

/** What it says: once that it is ready, and for each task any progress and then the end. */
export type Message =
  | { type: 'ready' }
  | { type: 'progress'; progress: import('./types/index.js').Progress }
  | { type: 'answer'; json: string }
  | { type: 'error'; message: string };
