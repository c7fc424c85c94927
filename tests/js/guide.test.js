// The code of docs/in-a-browser.md, run as it is printed: in Node, in a plain page, under Vite and through tsc.

import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { build, createServer, preview } from 'vite';
import { Site } from '../page/support/site.js';
import { BROWSERS, Host, sees } from './support/browsers.js';
import { PLAYPROOF, ROOT, command, guideBlocks, install, read, scratch } from './support/index.js';

const { folder } = await install('playproof');
const script = guideBlocks('js').join('\n');
const [html] = guideBlocks('html');

test('the script runs in Node', async (t) => {
  const site = new Site(PLAYPROOF);
  await site.start();
  t.after(() => site.remove());
  await site.contest({ game: 'gems', kind: 'open' });
  writeFileSync(join(folder, 'guide.js'), script.replace('http://127.0.0.1:8080', site.url));
  const printed = execFileSync(process.execPath, ['guide.js'], { cwd: folder, encoding: 'utf8' });
  for (const part of ['turn=0 score=0 true', "player: 'Ada'", "contest: 'daily-gems-"])
    assert.ok(printed.includes(part), `${part}: ${printed}`);
});

test('the types fit the script, and find a mistake', () => {
  const typed = script.replace(/(contests\.find\(.*\));/g, '$1!;');
  writeFileSync(join(folder, 'guide.ts'), `${typed}\n// @ts-expect-error\nengine.solve(game, { time: '2s' });`);
  const tsc = join(ROOT, 'tests/page/node_modules/.bin/tsc');
  const options = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2023', 'guide.ts'];
  const { status, stdout } = spawnSync(tsc, options, { cwd: folder, encoding: 'utf8' });
  assert.equal(status, 0, stdout);
});

test("the Rust is the example's", () => {
  assert.ok(read('examples/twenty48/web/src/lib.rs').endsWith(guideBlocks('rust').join('')));
});

test('build-js writes over no folder of other files', () => {
  const other = scratch();
  writeFileSync(join(other, 'index.js'), 'mine');
  const { status, stderr } = spawnSync(join(ROOT, 'scripts/build-js'), [other], { encoding: 'utf8' });
  assert.match(stderr, /holds other files/);
  assert.deepEqual(
    [status, readdirSync(other), readFileSync(join(other, 'index.js'), 'utf8')],
    [2, ['index.js'], 'mine'],
  );
});

const browser = await BROWSERS.Chromium();
after(() => browser.close());

async function showsTheHint(url) {
  const page = await browser.newPage();
  await page.goto(url);
  const { position, hints } = command('hint', 'gems', '--seed', 'demo');
  assert.equal(await sees(page, 'pre', /Try/), `${position}\nTry ${hints[0].input}`);
  await page.close();
}

test('the page runs with no bundler', async (t) => {
  writeFileSync(join(folder, 'plain.html'), html);
  const host = await new Host(folder).start();
  t.after(() => host.stop());
  await showsTheHint(`${host.url}/plain.html`);
});

test('the page runs under Vite, in development and when it is built', async (t) => {
  writeFileSync(join(folder, 'index.html'), html.replace('./node_modules/playproof/index.js', 'playproof'));
  const local = { host: '127.0.0.1', port: 0 };
  const config = { root: folder, logLevel: 'warn', server: local, preview: local };
  const development = await (await createServer(config)).listen();
  t.after(() => development.close());
  await showsTheHint(development.resolvedUrls.local[0]);

  await build(config);
  const production = await preview(config);
  t.after(() => production.close());
  await showsTheHint(production.resolvedUrls.local[0]);
});
