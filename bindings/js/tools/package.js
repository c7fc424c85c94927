// Writing a package: the files of ../package, and for each module a few of its own.

import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Instance } from '../package/instance.js';

/** @import { Module } from './cargo.js' */

const SHARED = new URL('../package/', import.meta.url);

/**
 * A page with no bundler would download them. Only those that begin a line go, so no string is mistaken for one.
 * @param {string} source
 */
const withoutComments = (source) => source.replace(/^ *(\/\/.*\n|\/\*\*[^]*?\*\/\n?)/gm, '');

/**
 * Makes a function of wasm-bindgen's script, which holds one instance, so that there can be another after a panic.
 * The package frees what it makes. A finaliser could only run on an instance that was given up, so there are none.
 * @param {string} bindings
 */
const wrap = (bindings) => `export default function bind(reportProgress) {
const FinalizationRegistry = undefined;
${withoutComments(bindings)}
return wasm_bindgen;
}
`;

/**
 * A package replaces one that was built before, and nothing else.
 * @param {string} out
 * @returns {string[]} The files of that one.
 */
export function checkFolder(out) {
  if (!existsSync(out) || readdirSync(out).length === 0) return [];
  const path = join(out, 'package.json');
  const before = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
  if (!before.playproof) throw new Error(`${out} holds other files than a package of games: name a new folder`);
  return before.files;
}

/**
 * @param {string} out
 * @param {{name: string, version: string, license?: string}} about
 * @param {Module[]} modules
 * @returns {Promise<string[]>} The games' ids.
 */
export async function writePackage(out, about, modules) {
  /** @type {Record<string, string | Uint8Array>} */
  const files = {};
  for (const name of readdirSync(SHARED).filter((it) => it.endsWith('.js')))
    files[name] = withoutComments(readFileSync(new URL(name, SHARED), 'utf8'));
  for (const name of ['index.d.ts', 'client.d.ts']) files[name] = readFileSync(new URL(`types/${name}`, SHARED));
  // They are not at the top, where they would pass for the licence of a maker's game.
  for (const name of ['APACHE', 'MIT'])
    files[`licenses/playproof-${name}`] = readFileSync(new URL(`../LICENSE-${name}`, SHARED));

  /** @type {Map<string, string>} */
  const homes = new Map();
  for (const { name, wasm, bindings } of modules) {
    const source = wrap(bindings);
    for (const game of await gamesOf(name, source, wasm)) homes.set(game, name);
    files[`games/${name}.wasm`] = wasm;
    files[`games/${name}.bindings.js`] = source;
    files[`games/${name}.js`] = `export { default as bind } from './${name}.bindings.js';
export const wasm = new URL('./${name}.wasm', import.meta.url);
export const worker = () => new Worker(new URL('./${name}.worker.js', import.meta.url), { type: 'module' });
`;
    files[`games/${name}.worker.js`] = `import bind from './${name}.bindings.js';
import { serve } from '../worker.js';
serve(bind);
`;
  }
  const rows = [...homes].map(([game, name]) => `  [${JSON.stringify(game)}, () => import('./${name}.js')],\n`);
  files['games/index.js'] = `export const MODULES = new Map([\n${rows.join('')}]);\n`;

  const games = [...homes.keys()];
  const manifest = {
    ...about,
    description: `Plays, verifies and solves ${games.join(', ')}, with Playproof in WebAssembly`,
    type: 'module',
    types: './index.d.ts',
    exports: { '.': './index.js', './client': './client.js', './package.json': './package.json' },
    engines: { node: '>=20.16' },
    files: Object.keys(files).sort(),
    playproof: { games },
  };
  for (const name of checkFolder(out)) rmSync(join(out, name), { force: true });
  for (const [name, content] of Object.entries({
    'package.json': `${JSON.stringify(manifest, null, 2)}\n`,
    ...files,
  })) {
    mkdirSync(dirname(join(out, name)), { recursive: true });
    writeFileSync(join(out, name), content);
  }
  return games;
}

/**
 * Asks a module for its games.
 * @param {string} name
 * @param {string} source Its bindings.
 * @param {Module['wasm']} wasm
 * @returns {Promise<string[]>}
 */
async function gamesOf(name, source, wasm) {
  const { default: bind } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  if (!bind().playproof) throw new Error(`the module ${name} does not call \`playproof_js::export!\``);
  const games = new Instance(bind, await WebAssembly.compile(wasm)).call(({ engine }) => engine.games());
  return JSON.parse(games).map((/** @type {{game: string}} */ info) => info.game);
}
