// Playing, verifying and searching, in Node.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { getEventListeners } from 'node:events';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { built, finish, install, read } from './support/index.js';

const { folder, load } = await install('playproof');
const gems = await load('gems');
const faulty = await (await install('faulty')).load('faulty');

/** What a program prints. It must end by itself. */
function node(source) {
  const words = ['--expose-gc', '--input-type=module', '--eval', `import { load } from 'playproof';\n${source}`];
  return execFileSync(process.execPath, words, { cwd: folder, encoding: 'utf8', timeout: 240_000 });
}

test('a game is played, taken back and resumed', () => {
  const game = gems.start({ seed: 's3', position: 'GBY/RGG/BYR', player: 'Zoë' });
  const [before, empty] = [game.scene, game.code];
  const { input, accepted, score, position, events } = game.step(' A2-A1 ');
  assert.deepEqual([input, accepted, score, position], ['a1-a2', true, 30, 'PYR/RBY/BYR turn=1 score=30']);
  assert.ok(events.length > 0);
  assert.deepEqual([game.inputs, game.turn, game.won], [['a1-a2'], 1, null]);

  const again = gems.resume(game.code);
  assert.deepEqual([again.scene, again.code, again.tallies], [game.scene, game.code, game.tallies]);
  assert.equal(gems.verify(again).player, 'Zoë');
  assert.deepEqual([game.undo(), game.scene, game.code, game.undo()], [true, before, empty, false]);
  assert.notEqual(gems.start().seed, gems.start().seed);
  assert.equal(gems.start({ seed: 7n }).seed, gems.start({ seed: '7' }).seed);
});

test('a timed game keeps the times that it is given', async () => {
  const engine = await load('eighty-eight');
  const game = engine.start({ seed: 'timed' });
  assert.equal(game.step(`${game.legal[0]}@4321`).time, 4321);
  game.step(`${game.scene.closing}@${game.scene.deadline}`);
  assert.deepEqual([game.over, engine.verify(game.code).over, game.scene.deadline], [true, true, undefined]);
});

test('any number of games can be played side by side', () => {
  const seeds = Array.from({ length: 200 }, (_, seed) => seed);
  const games = seeds.map((seed) => gems.start({ seed }));
  for (let move = 0; move < 20; move += 1)
    for (const game of games) {
      game.step(game.legal.at(-1));
      game.undo();
      game.step(game.legal[0]);
    }
  assert.deepEqual(
    games.map((game) => game.code),
    seeds.map((seed) => finish(gems.start({ seed })).code),
  );
});

test('a mistake is an Error that names it, and changes nothing', async () => {
  const game = gems.start({ seed: 'demo' });
  const before = game.code;
  for (const [mistake, message] of [
    [() => load('gem'), /no game `gem`; the games are .*gems/],
    [() => game.step('a1-c1'), /^`a1-c1` is illegal: a1 and c1 are not adjacent/],
    [() => game.step(undefined), /an input is a string/],
    [() => gems.start({ mode: 'clasic' }), /did you mean `classic`/],
    [() => gems.start({ rules: 9 }), /rules version 9/],
    [() => gems.start({ sead: 1 }), /no option `sead`/],
    [() => gems.start({ seed: 1.5 }), /^`seed`: /],
    [() => gems.start({ seed: NaN }), /^`seed`: /],
    [() => gems.start({ position: 'GB?/RGG/BYR' }), /`\?`/],
    [() => gems.start({ player: 'x'.repeat(300) }), /name/],
    [() => gems.start('demo'), /plain object/],
    [() => gems.resume(read('replays/invalid/score-mismatch.json')), /claims a score/],
    [() => gems.verify(null), /a replay is a string, bytes or a game/],
    [() => gems.hint({}), /needs a `position`/],
    [() => gems.hint({ position: game.position, peek: true }), /`peek` needs/],
    [() => gems.hint(game, { node: 5 }), /no option `node`/],
    [() => gems.solve(game, { nodes: 0 }), /^`nodes`: .*a whole number from 1/],
    [() => gems.solve(game, { time: Infinity }), /^`time`: /],
    [() => gems.solve(game, { time: -1 }), /^`time`: /],
    [() => gems.solve(game, { time: 1, nodes: 5 }), /only one of/],
    [() => gems.solve(game, { memory: 256 }), /^`memory`: /],
    [() => gems.review(read('replays/carp-level1.code')), /no game `carp`/],
  ])
    await assert.rejects(
      async () => mistake(),
      (error) => error instanceof Error && (assert.match(error.message, message) ?? true),
    );
  assert.equal(game.code, before);
});

test('a cut, damaged or foreign file gets a verdict', () => {
  for (const form of ['replay', 'code', 'json']) {
    const whole = read(`replays/gems-special.${form}`, null);
    const { digest } = gems.verify(whole);
    for (let at = 0; at < whole.length - 1; at += 1) {
      assert.equal(gems.verify(whole.subarray(0, at)).valid, false);
      const verdict = gems.verify(whole.map((byte, index) => (index === at ? byte ^ (1 << (at % 8)) : byte)));
      assert.ok(verdict.digest === digest || verdict.message, `${form}, byte ${at}`);
    }
  }
  for (const [file, reason] of [
    [read('docs/games.jpg', null), 'malformed'],
    [read('README.md'), 'malformed'],
    ['\ud800', 'malformed'],
    [`{"game":${'['.repeat(1e6)}`, 'too_large'],
    [read('replays/carp-level1.replay', null), 'unknown_rules'],
    [new ArrayBuffer(2 ** 31), 'too_large'],
  ])
    assert.equal(gems.verify(file).reason, reason);
  const wide = Buffer.from(`\ufeff# Mine\r\n${read('replays/bounces-and-long-times.json')}`, 'utf16le');
  assert.equal(gems.verify(wide).player, 'Zoë 日本');
});

test('10,000 games do not grow the memory, even if the event loop never turns', () => {
  const [early, late] = JSON.parse(
    node(`
      const engine = await load('gems');
      const after = (games) => {
        for (let seed = 0; seed < games; seed += 1) {
          const game = engine.start({ seed });
          while (!game.over) game.step(game.legal[0]);
          engine.verify(game.code);
        }
        gc(), gc();
        return process.memoryUsage();
      };
      console.log(JSON.stringify([after(500), after(10000)]));`),
  );
  // A module's memory is external, and grows by pages of 64 KiB.
  assert.ok(late.external - early.external <= 2 ** 17, `${early.external} to ${late.external}`);
  assert.ok(late.heapUsed - early.heapUsed <= 2 ** 20, `${early.heapUsed} to ${late.heapUsed}`);
});

test('a search reports its progress, and its time is real', async () => {
  const reports = [];
  const began = performance.now();
  const { seconds, score } = await gems.solve({ seed: 1, time: 4, onProgress: (report) => reports.push(report) });
  // The default is 2 seconds.
  assert.ok(seconds > 2.1 && seconds <= (performance.now() - began) / 1000, `${seconds} s`);
  assert.ok(reports.at(-1).spent > reports[0].spent && reports.at(-1).score <= score);
});

test('an option that is undefined is not given', async () => {
  assert.ok((await gems.solve({ seed: 1, nodes: 1000 }, { nodes: undefined, time: undefined })).nodes < 2000);
});

test('a search stops on its signal, whether it runs or waits, and leaves the others alone', async () => {
  const stop = new AbortController();
  const { signal } = stop;
  const { hints } = await gems.hint({ seed: 1, nodes: 1000, signal });
  assert.deepEqual(getEventListeners(signal, 'abort'), []);

  const endless = gems.solve({ seed: 1, time: 3600, signal, onProgress: () => stop.abort(new Error('enough')) });
  const others = Array.from({ length: 40 }, () => gems.hint({ seed: 1, nodes: 1000 }));
  const waiting = gems.solve({ seed: 2, time: 3600, signal });
  await Promise.all([endless, waiting].map((search) => assert.rejects(search, /enough/)));
  for (const other of others) assert.deepEqual((await other).hints, hints);
  await assert.rejects(gems.hint({ seed: 1, signal }), /enough/);
});

test('Node waits for a search, and exits after it', () => {
  const source = `const engine = await load('gems');
    for (const seed of [1, 2]) console.log((await engine.hint({ seed, nodes: 1000 })).hints.length);`;
  assert.equal(node(source), '3\n3\n');
});

test('a panic in the rules is an Error, and every game goes on', async () => {
  const [game, other] = [faulty.start(), faulty.start({ rules: 1 })];
  game.step('1');
  other.step('1');
  for (let times = 0; times < 50; times += 1)
    assert.throws(() => game.step('2'), /^Error: the game panicked at src.lib.rs:\d+:\d+:\sthe rules have a bug/);
  assert.throws(() => game.step('3'), /stack/);
  assert.throws(() => faulty.verify('{"game": "faulty", "seed": "a", "inputs": ["2"], "score": 1}'), /have a bug/);
  await assert.rejects(faulty.solve(game), /the rules have a bug/);

  assert.equal((await faulty.solve({ position: '3' })).score, 10);
  assert.deepEqual(game.inputs, ['1']);
  assert.deepEqual([faulty.verify(finish(game)).score, faulty.verify(finish(other)).score], [10, 5]);
});

test('all that a page loads for gems is at most 300 KB, gzipped', (t) => {
  const files = readdirSync(built('playproof'), { recursive: true }).filter((file) =>
    /^(\w+\.js|games.(index|gems)\..*)$/.test(file),
  );
  const size = (file) => gzipSync(readFileSync(join(built('playproof'), file))).length;
  const bytes = files.reduce((sum, file) => sum + size(file), 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(files.includes(join('games', 'gems.wasm')) && bytes <= 300_000, `${bytes} bytes`);
});
