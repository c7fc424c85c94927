// `scripts/bench-js`: each game's size, and its searches beside the native program's on one thread.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';

const SEEDS = ['bench-1', 'bench-2', 'bench-3', 'bench-4', 'bench-5'];

/** Each game gets as many nodes as the native program rates in this time. */
const SECONDS = 0.5;

const [folder, program, ...chosen] = process.argv.slice(2);
if (!program) {
  console.error('Usage: bench-js PACKAGE-FOLDER NATIVE-PROGRAM [GAME]...');
  process.exit(2);
}

/** @type {typeof import('../package/types/index.js')} */
const { games, load } = await import(pathToFileURL(resolve(folder, 'index.js')).href);

/** @type {(...words: string[]) => import('../package/types/index.js').Solved} */
const solveNatively = (...words) =>
  JSON.parse(execFileSync(program, ['solve', ...words, '--threads=1', '--json'], { encoding: 'utf8' }));

/** @type {(numbers: number[]) => number} */
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/**
 * All that a page loads for a game, gzipped.
 * @param {string} game
 */
function kilobytes(game) {
  /** @type {{files: string[]}} */
  const { files } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const loaded = new RegExp(`^(\\w+\\.js|games/(index|${game.replaceAll('-', '_')})\\..*)$`);
  const sizes = files
    .filter((file) => loaded.test(file))
    .map((file) => gzipSync(readFileSync(join(folder, file))).length);
  return Math.round(sizes.reduce((sum, size) => sum + size) / 1000);
}

console.log(
  '| Game | KB, gzipped | `solve`, of the native speed | First hint, ms | Later hints, ms |\n|---|---|---|---|---|',
);
for (const game of chosen.length > 0 ? chosen : games) {
  const engine = await load(game);
  const hints = [];
  for (const seed of ['bench-0', ...SEEDS]) {
    const began = performance.now();
    await engine.hint({ seed });
    hints.push(Math.round(performance.now() - began));
  }
  const { nodes } = solveNatively(game, '--seed=bench-0', `--time=${SECONDS}`);
  const ratios = [];
  for (const seed of SEEDS) {
    const native = solveNatively(game, `--seed=${seed}`, `--nodes=${nodes}`);
    const ours = await engine.solve({ seed, nodes });
    if (ours.code !== native.code || ours.nodes !== native.nodes)
      throw new Error(`${game}, ${seed}: the searches differ`);
    ratios.push(native.seconds / ours.seconds);
  }
  console.log(
    `| \`${game}\` | ${kilobytes(game)} | ${median(ratios).toFixed(2)} | ${hints[0]} | ${median(hints.slice(1))} |`,
  );
}
