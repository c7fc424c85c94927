// The example's page, with its host and its server away and then back.

import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { Site } from '../page/support/site.js';
import { BROWSERS, Host, sees } from './support/browsers.js';
import { ROOT, TWENTY48, scratch } from './support/index.js';

const KEYS = ['ArrowLeft', 'ArrowDown', 'ArrowRight', 'ArrowUp'];

for (const [name, launch] of Object.entries(BROWSERS)) {
  test(`in ${name}, a game that is played offline is ranked once`, async (t) => {
    const [site, folder] = [new Site(TWENTY48), scratch()];
    await site.start();
    const position = '2,2,.,./.,4,4,./.,.,.,./.,.,.,8 turn=140';
    const contest = await site.contest({ name: 'The Cup', game: '2048', mode: 'sprint', kind: 'open', position });
    cpSync(join(ROOT, 'examples/twenty48/web/site'), join(folder, 'play'), { recursive: true });
    writeFileSync(join(folder, 'play/settings.js'), `export const SERVER = '${site.url}';`);
    const [host, browser] = [await new Host(folder).start(), await launch()];
    t.after(() => (host.stop(), Promise.all([browser.close(), site.remove()])));

    const page = await browser.newPage();
    const errors = [];
    // Firefox reports a request to a server that is away as an error of the page, even if it was caught.
    page.on('pageerror', (error) => error.message.includes('CORS request did not succeed') || errors.push(error));
    await page.goto(`${host.url}/play/`);
    await sees(page, '#title', /The Cup/);
    await page.waitForFunction(() => navigator.serviceWorker.controller, { polling: 50 });

    // Emulation tells the page, and reaches no service worker. So both servers really go.
    const setOffline = (offline) => name === 'Chromium' && page.setOfflineMode(offline);
    host.stop();
    await Promise.all([site.stop(), setOffline(true)]);
    const reload = async () => {
      await page.reload();
      await sees(page, '#playing', /Practice|Playing/);
    };
    await reload();
    await page.click('#compete');
    await page.click('#hint');
    const [, way] = (await sees(page, '#note', /^Try/)).match(/Try (\w+)/);
    await page.keyboard.press(KEYS.find((key) => key.toLowerCase().endsWith(way)));
    const board = () => page.$eval('#board', (element) => element.ariaLabel);
    const before = await board();
    await reload();
    assert.equal(await board(), before);
    for (let presses = 0; presses < 40; presses += 1) await page.keyboard.press(KEYS[presses % 4]);
    const score = Number((await sees(page, '#note', /Game over/)).match(/\d+/));
    await page.type('#name', '<b>Ada</b>\n');
    await reload();
    await sees(page, '#sending', /is kept, and will be sent as soon as/);

    await Promise.all([host.start(), site.start()]);
    await setOffline(false);
    await sees(page, '#sending', new RegExp(`Your ${score} points count. You are number 1`));
    await reload();
    await sees(page, '#leaders', new RegExp(`^<b>Ada</b> ${score}$`));
    const { entries } = await site.ask(`contests/${contest.id}/leaderboard`);
    assert.deepEqual(
      entries.map((entry) => [entry.rank, entry.player, entry.score]),
      [[1, '<b>Ada</b>', score]],
    );
    assert.deepEqual([(await site.ask(`contests/${contest.id}`)).results, errors], [1, []]);

    // A release comes whole or not at all: here its page waits for an engine's file that is still missing.
    const edit = (file, from, to) =>
      writeFileSync(join(folder, file), readFileSync(join(folder, file), 'utf8').replace(from, to));
    edit('play/engine/package.json', '"files": [', '"files": ["added.js",');
    await reload();
    edit('play/index.html', '<title>', '<title>New ');
    const visit = async (number) => {
      await reload();
      await setTimeout(200 * number);
      return page.title();
    };
    for (let visits = 0; visits < 3; visits += 1) assert.doesNotMatch(await visit(visits), /^New/);
    writeFileSync(join(folder, 'play/engine/added.js'), 'added');
    for (let visits = 0; !(await visit(visits)).startsWith('New'); visits += 1) assert.ok(visits < 20);
    host.stop();
    await reload();
    assert.equal(await page.evaluate(async () => (await fetch('engine/added.js')).text()), 'added');
  });
}
