// The worked cases of tests/vectors, as starts for a game in the page.

import { readFileSync } from 'node:fs';

/** The first case whose name begins so: its `start` for `Player.begin`, its `inputs`, and the position at its `end`. */
export function worked(game, beginning) {
  const lines = readFileSync(new URL(`../../vectors/${game}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n');
  const found = lines.map((line) => JSON.parse(line)).find(({ name }) => name.startsWith(beginning));
  if (!found) throw new Error(`no case of ${game} begins with "${beginning}"`);
  const { mode, seed, position, inputs, end } = found;
  return { start: { mode, seed, position }, inputs, end };
}
