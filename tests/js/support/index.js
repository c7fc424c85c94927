// What the tests are given. `.ci/js` builds it all.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../../', import.meta.url));
const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target');

/** The native programs. */
export const PLAYPROOF = join(TARGET, 'debug/playproof');
export const TWENTY48 = join(TARGET, 'debug/twenty48');

/** The folder that `build-js` wrote a package into. */
export const built = (name) => join(TARGET, 'js', name);

export const read = (path, encoding = 'utf8') => readFileSync(join(ROOT, path), encoding);

export const readLines = (path) =>
  read(path)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** A new folder outside the checkout. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'playproof-js-'));
  process.on('exit', () => rmSync(folder, { recursive: true }));
  return folder;
}

/** Packs a package, and installs it in a new project. Gives that folder, and what the package exports. */
export async function install(name) {
  const folder = scratch();
  const npm = (...words) => execFileSync('npm', [...words, '--silent'], { cwd: folder, encoding: 'utf8' }).trim();
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  npm('install', '--offline', '--no-audit', `./${npm('pack', built(name))}`);
  writeFileSync(join(folder, 'exports.js'), `export * from '${name}'; export * from '${name}/client';`);
  return { folder, ...(await import(pathToFileURL(join(folder, 'exports.js')))) };
}

/** What the native command prints with `--json`. */
export function command(...words) {
  const options = { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] };
  return JSON.parse(execFileSync(PLAYPROOF, [...words.map(String), '--json'], options));
}

/** The code blocks of a guide that are in one language. */
export const guideBlocks = (language, guide = 'in-a-browser') =>
  read(`docs/${guide}.md`)
    .split(`\`\`\`${language}\n`)
    .slice(1)
    .map((rest) => rest.split('```')[0]);

/** Plays the first legal input until the end. */
export function finish(game) {
  while (!game.over) game.step(game.legal[0]);
  return game;
}

/** As `localStorage`. */
export class Storage extends Map {
  get length() {
    return this.size;
  }
  key = (index) => [...this.keys()][index];
  getItem = (key) => this.get(key) ?? null;
  setItem = this.set;
  removeItem = this.delete;
}
