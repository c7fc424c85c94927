// The installed package gives the frozen verdicts, the vectors and the native searches, wherever it runs.

import assert from 'node:assert/strict';
import { copyFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { answers } from './support/answers.js';
import { BROWSERS, Host } from './support/browsers.js';
import { ROOT, command, install, read, readLines } from './support/index.js';

const { folder, load, games } = await install('playproof');

const frozen = readLines('replays/verdicts.jsonl');
const vectors = readdirSync(join(ROOT, 'tests/vectors')).flatMap((file) => readLines(`tests/vectors/${file}`));
const corpus = frozen.map(({ source, game = 'gems' }) => ({ game, bytes: [...read(`replays/${source}`, null)] }));

const searches = [];
for (const game of games) {
  const engine = await load(game);
  const ask = (search, from, options, ...words) => {
    const flags = Object.entries(options).flatMap(([key, value]) => [`--${key}`, ...(value === true ? [] : [value])]);
    searches.push({ game, search, from, options, native: command(search, ...words, ...flags) });
  };
  const played = engine.start({ mode: engine.info.modes.at(-1), seed: 'agreement' });
  for (let moves = 0; moves < 3; moves += 1) played.step(played.legal.at(-1));
  const { code } = played;
  ask('hint', { seed: 'agreement' }, {}, game, '--seed', 'agreement');
  ask('hint', code, { nodes: 20_000, top: 5, peek: true }, '--from', code);
  ask('solve', code, { nodes: 200_000 }, '--from', code);
  if (game === 'gems') ask('solve', code, { nodes: 50_000, goal: 'win' }, '--from', code);
  ask('review', code, { nodes: 5000 }, code);
}

function check(json) {
  const { verdicts, games: played, found } = JSON.parse(json);
  for (const [index, expected] of frozen.entries()) {
    // A verdict may have gained keys.
    const verdict = { source: expected.source, ...verdicts[index] };
    assert.deepEqual(Object.fromEntries(Object.keys(expected).map((key) => [key, verdict[key]])), expected);
  }
  for (const [index, { game, name, start, positions, scores, illegal = [], end, over }] of vectors.entries()) {
    const expected = { start, positions: positions ?? played[index].positions, scores, illegal, end, over };
    assert.deepEqual({ game, name, ...played[index] }, { game, name, ...expected });
  }
  for (const [index, { game, search, native }] of searches.entries())
    assert.deepEqual({ game, search, ...found[index], seconds: 0 }, { game, search, ...native, seconds: 0 });
}

test('the package has every game that has vectors', () => {
  assert.deepEqual(games.toSorted(), [...new Set(vectors.map(({ game }) => game))].toSorted());
});

test('Node agrees', async () => check(await answers(load, { corpus, vectors, searches })));

copyFileSync(new URL('support/answers.js', import.meta.url), join(folder, 'answers.js'));
writeFileSync(join(folder, 'cases.json'), JSON.stringify({ corpus, vectors, searches }));
writeFileSync(join(folder, 'index.html'), '<!doctype html><title>Agreement</title>');

for (const [name, launch] of Object.entries(BROWSERS)) {
  test(name, async (t) => {
    const [host, browser] = [await new Host(folder).start(), await launch()];
    t.after(() => (host.stop(), browser.close()));
    const page = await browser.newPage();
    await page.goto(host.url);

    await t.test('loads one game alone', async () => {
      await page.evaluate(async () => {
        window.playproof = await import('/node_modules/playproof/index.js');
        await window.playproof.load('gems');
      });
      const modules = host.requests
        .filter((path) => path.includes('/games/'))
        .map((path) => path.match(/(\w+)[.a-z]*$/)[1]);
      assert.deepEqual([...new Set(modules)], ['index', 'gems']);
    });

    await t.test('goes on running during a search, hears its progress, and stops it', async () => {
      const outcome = await page.evaluate(async () => {
        const [engine, stop] = [await window.playproof.load('gems'), new AbortController()];
        const onProgress = () => setTimeout(() => stop.abort());
        return engine.solve({ seed: 1 }, { time: 3600, signal: stop.signal, onProgress }).catch((error) => error.name);
      });
      assert.equal(outcome, 'AbortError');
    });

    await t.test('agrees', async () => {
      const json = await page.evaluate(async () =>
        (await import('/answers.js')).answers(window.playproof.load, await (await fetch('/cases.json')).json()),
      );
      check(json);
    });

    await t.test('gives a first hint when the host has gone', async () => {
      await page.reload();
      await page.evaluate(async () => {
        window.engine = await (await import('/node_modules/playproof/index.js')).load('gems');
      });
      host.stop();
      assert.equal(await page.evaluate(async () => (await window.engine.hint({ seed: 1 })).hints.length), 3);
    });
  });
}
