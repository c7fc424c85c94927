// The package's entry. docs/in-a-browser.md describes it, and types/index.d.ts has its types.

import { Engine } from './engine.js';
import { MODULES } from './games/index.js';
import { compile } from './platform.js';
import { Workers } from './workers.js';

export const games = Object.freeze([...MODULES.keys()]);

/** @type {Map<string, Promise<Engine>>} */
const engines = new Map();

/** @type {typeof import('./types/index.js').load} */
export async function load(game) {
  const importModule = MODULES.get(game);
  if (!importModule) throw new Error(`no game \`${String(game)}\`; the games are ${games.join(', ')}`);
  const engine = engines.get(game) ?? importModule().then((files) => open(game, files));
  engines.set(game, engine);
  engine.catch(() => engines.delete(game));
  return engine;
}

/**
 * @param {string} game
 * @param {import('./module.js').ModuleFiles} files
 */
async function open(game, files) {
  const module = await compile(files.wasm);
  const workers = new Workers(files, module);
  await workers.prepare();
  return new Engine(game, files.bind, module, workers);
}
