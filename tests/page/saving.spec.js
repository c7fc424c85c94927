// A saved game changes only when its player plays it.

import { readFileSync } from 'node:fs';
import { Arcade } from './support/arcade.js';
import { BOARD, LEVEL, REFUSED, expect, test } from './support/index.js';
import { ORGANISER } from './support/site.js';

const addressOf = (page) => new URL(page.url()).hash;
const nameOf = (page) => `game.${page.url().split('/').at(-1)}`;

/** Opens a game of a new open contest, as a new player. */
async function enter(player, options) {
  const contest = await player.site.contest({ kind: 'open', position: LEVEL, ...options });
  const who = await player.signIn();
  await player.visit(`#/contest/${contest.id}`);
  await player.press('Play');
  await player.settled(0);
  const results = () => player.site.ask(`contests/${contest.id}/results`, undefined, ORGANISER);
  return { contest, who, results };
}

test('a move in an old tab goes on in a copy, and leaves the finished game alone', async ({
  player,
  page,
  another,
}) => {
  await player.begin('samegame', { position: BOARD });
  const [other, name] = [await another(), nameOf(page)];
  await other.visit(addressOf(page));
  await other.settled(0);
  await other.clear();
  const finished = (await other.stored())[name];

  await player.move(() => player.remove('c1'));
  await page.reload();
  await player.settled(1);
  const games = await player.stored('game.');
  expect(games).toEqual({ [name]: finished, [nameOf(page)]: expect.objectContaining({ inputs: ['c1'] }) });
  expect(finished.over).toBe(true);
});

for (const way of ['closed', 'left by Exit']) {
  test(`an old tab of a timed game is ${way} without harm`, async ({ player, page, another }) => {
    await player.freeze();
    const [input] = await new Arcade(player).begin('two 4s');
    await page.clock.fastForward(1000);
    await player.press('Pause');
    const other = await another();
    await other.visit(addressOf(page));
    await other.page.keyboard.press('p');
    const arcade = new Arcade(other);
    await arcade.swap(input);
    await other.move(() => arcade.pass(other.scene.deadline));
    const before = await other.stored('game.');
    expect(Object.values(before)).toMatchObject([{ over: true }]);

    if (way !== 'closed') for (const label of ['Exit', 'Leave']) await player.press(label);
    await page.goto('about:blank');
    expect(await other.stored('game.')).toEqual(before);
  });
}

test('looking at a contest’s game under another name submits nothing', async ({ player, page }) => {
  const { results } = await enter(player);
  await player.clear();
  await expect(page.locator('[data-rank]')).toBeVisible();
  for (const label of ['Profile', 'Sign out']) await player.press(label);
  await player.press('Sign out', page.getByRole('dialog'));
  const second = await player.signIn();
  for (const label of ['My games', 'Results']) await player.press(label);
  await expect(page.getByText(`not among the results of ${second.name}`)).toBeVisible();
  await player.press('Undo');
  await expect(page.getByText('It was begun under another name')).toBeVisible();
  expect(await results()).toHaveLength(1);
});

test('an old game’s results change nothing, and Undo there goes on in a copy', async ({ player, page }) => {
  await player.begin('samegame', { position: BOARD });
  await player.clear();
  const before = await player.stored();
  for (const label of ['My games', 'Results']) await player.press(label);
  await expect(page.getByText('Verified at')).toBeVisible();
  expect(await player.stored()).toEqual(before);
  await player.press('Undo');
  await player.settled(4);
  expect(await player.stored()).toEqual({ ...before, [nameOf(page)]: expect.objectContaining({ over: false }) });
});

test('games of no moves take no place, and a contest’s unfinished or unsent game is never dropped', async ({
  player,
  page,
  expected,
}) => {
  expected.push(REFUSED);
  await page.route('**/submissions', (route) => route.abort());
  await enter(player);
  await player.clear();
  const unsent = nameOf(page);
  await player.press('Play Again');
  await player.settled(0);
  await player.move(() => player.remove('a1'));
  const unfinished = nameOf(page);
  await player.begin('samegame', { position: BOARD });
  await player.move(() => player.remove('a1'));
  const practice = nameOf(page);

  const begin = (inputs) =>
    page.evaluate(async (given) => {
      const { beginGame } = await import('/app/saved.js');
      for (let count = 0; count < 210; count += 1) beginGame({ game: 'samegame', inputs: given });
    }, inputs);
  const kept = async () => Object.keys(await player.stored('game.'));
  await begin([]);
  expect(await kept()).toEqual(expect.arrayContaining([unsent, unfinished, practice]));
  expect((await kept()).length).toBeLessThan(30);
  await begin(['a1']);
  expect(await kept()).toEqual(expect.arrayContaining([unsent, unfinished]));
  expect(await kept()).not.toContain(practice);
});

test('a move made while the server is away outlasts a reload, and so does the time', async ({
  player,
  page,
  expected,
}) => {
  expected.push(REFUSED);
  await player.freeze();
  const arcade = new Arcade(player);
  const [input] = await arcade.begin('two 4s');
  await arcade.pass(2000);
  await page.route('**/practice', (route) => route.abort());
  await arcade.tapBoth(input);
  await expect(page.locator('.notices')).toContainText('Your move is kept');
  await arcade.pass(600_000);
  await expect(arcade.time).toHaveText('4:58');
  const address = addressOf(page);
  await page.goto('about:blank');
  await page.unroute('**/practice');
  await player.visit(address);
  await expect(page.getByText('Paused')).toBeVisible();
  await expect(arcade.time).toHaveText('4:58');
  expect(Object.values(await player.stored('game.'))).toMatchObject([{ inputs: [`${input}@2000`], score: 16 }]);
});

test('a contest’s last move is made and its result sent on the next visit, to any screen', async ({
  player,
  page,
  another,
  expected,
}) => {
  expected.push(REFUSED);
  const { results } = await enter(player, { position: '11' });
  await page.route('**/practice', (route) => route.abort());
  await player.remove('a1');
  await expect(page.locator('.notices')).toContainText('Your move is kept');
  await page.close();
  await (await another()).visit('#/');
  await expect.poll(results).toMatchObject([{ score: 1000 }]);
});

test('a sealed move is kept and sent, and the page says that its clock runs on', async ({
  player,
  page,
  site,
  another,
  expected,
}) => {
  expected.push(REFUSED);
  const [{ id }, { token }] = [await site.contest({ game: 'eighty-eight', kind: 'sealed' }), await player.signIn()];
  const attempt = await site.ask(`contests/${id}/attempts`, {}, token);
  await player.visit(`#/attempt/${attempt.id}`);
  await page.route('**/inputs', (route) => route.abort());
  await new Arcade(player).tapBoth(attempt.legal[0]);
  await expect(page.locator('.notices')).toContainText(
    'Your move is kept, and will be sent. The attempt’s clock runs on.',
  );
  await page.close();
  const later = await another();
  await later.visit(`#/attempt/${attempt.id}`);
  await expect(later.table).toHaveAttribute('data-inputs', '1');
  expect((await site.ask(`attempts/${attempt.id}`, undefined, token)).inputs[0]).toContain(attempt.legal[0]);
  expect(await later.stored('input.')).toEqual({});
});

test('the last move of a contest’s game is sent when the server is back, from any screen', async ({
  player,
  page,
  site,
  expected,
}) => {
  expected.push(REFUSED);
  const [{ id }, { name }] = [await site.contest({ kind: 'open', position: '111' }), await player.signIn()];
  await player.visit(`#/contest/${id}`);
  await player.press('Play');
  await player.settled(0);
  await page.route('**/practice', (route) => route.abort());
  await player.tap('a1');
  await expect(page.locator('.notices')).toContainText('Your move is kept, and will be sent.');
  await player.press('My games');
  await expect(page.getByRole('heading', { name: 'My games' })).toBeVisible();
  await page.unroute('**/practice');
  const leaders = async () => {
    await page.evaluate(() => dispatchEvent(new Event('online')));
    return (await site.ask(`contests/${id}/leaderboard`)).entries.map((entry) => entry.player);
  };
  await expect.poll(leaders).toEqual([name]);
});

test('on a shared computer, Resume opens one’s own game, and another’s is marked', async ({ player, page, site }) => {
  const { id } = await site.contest({ kind: 'open', position: LEVEL });
  const [ada, bob, games] = [await site.player(), await site.player(), []];
  for (const who of [ada, bob]) {
    await player.signIn(who);
    await player.visit(`#/contest/${id}`);
    await expect(page.getByRole('button', { name: 'Play', exact: true })).toBeVisible();
    await expect(page.getByRole('link', { name: 'Resume' })).toHaveCount(0);
    await player.press('Play');
    await player.settled(0);
    await player.tap('a1');
    await player.settled(1);
    games.push(new URL(page.url()).hash);
    await page.evaluate(() => localStorage.removeItem('playproof.player'));
  }
  await player.signIn(ada);
  await player.visit(`#/contest/${id}`);
  await expect(page.getByRole('link', { name: 'Resume' })).toHaveAttribute('href', games[0]);
  await player.press('My games');
  await expect(page.getByRole('table', { name: 'Past games' }).getByText('Another player’s')).toHaveCount(1);
});

test('a game that is played on from a replay is marked, and sets no best score', async ({ player, page, site }) => {
  await player.visit(`#/watch/${(await site.record({ game: 'gems', seed: 'theirs' })).replay}`);
  await page.getByRole('slider').fill('19');
  await expect(player.table).toHaveAttribute('data-inputs', '19');
  await player.press('Play From Here');
  await player.settled(19);
  await player.playOut((input) => player.drag(input.split('-')));
  await expect(page.getByRole('region', { name: 'Results' })).toContainText('From a replay');
  await player.press('My games');
  await expect(page.getByRole('row', { name: 'Gems' })).toContainText('From a replay');
  expect(await player.stored('best.')).toEqual({});
});

test('a 401 is told, and the token is kept', async ({ player, page, site, expected }) => {
  expected.push(REFUSED);
  const [{ id }, { token }] = [await site.contest({ kind: 'open' }), await player.signIn()];
  await page.route('**/me', (route) => route.fulfill({ status: 401, json: { detail: 'no player has this token' } }));
  await player.visit(`#/contest/${id}`);
  await expect(page.getByText('does not know your sign-in')).toBeVisible();
  await player.press('Profile');
  await expect(page.getByLabel('Sign-in link')).toHaveValue(new RegExp(token));
  await page.unroute('**/me');
  await player.visit(`#/contest/${id}`);
  await player.press('Play');
  await player.settled(0);
});

test('a browser that stores nothing says so, and still plays and organises', async ({ player, page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException('denied', 'SecurityError');
    };
    // The tests' own script comes first, and needs the storage.
    for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(window, name, { get });
  });
  await player.begin('samegame', { position: '11/22' });
  await expect(page.locator('.notices')).toContainText('This browser is not saving');
  await player.press('Dismiss');
  await player.clear();
  await player.press('Organise');
  await page.getByLabel('Organiser’s token').fill(ORGANISER);
  await player.press('Sign in');
  await expect(page.getByRole('heading', { name: 'A new contest' })).toBeVisible();
});

test('taking a name shows its sign-in link, and a name that is taken points to it', async ({
  player,
  page,
  site,
  expected,
}) => {
  expected.push(REFUSED);
  const dialog = page.getByRole('dialog');
  await player.visit('#/me');
  await player.press('Pick a name');
  await dialog.getByLabel('Name').fill((await site.player()).name);
  await player.press('Take this name');
  await expect(dialog).toContainText('If it is yours, open your sign-in link');
  await dialog.getByLabel('Name').fill('Linked');
  await player.press('Take this name');
  const link = await dialog.getByLabel('Sign-in link').inputValue();
  expect(await site.ask('me', undefined, link.split('/').at(-1))).toMatchObject({ name: 'Linked' });
});

test('what version 0.1 stored keeps opening', async ({ player, page, site }) => {
  const [contest, who] = [await site.contest({ kind: 'open', seed: 'stored', position: LEVEL }), await site.player()];
  let text = readFileSync(new URL('stored-0.1.json', import.meta.url), 'utf8');
  // The server that it was stored from is gone, so its ids stand for those of this one.
  const old = JSON.parse(text);
  const was = { ...old.player, contest: Object.values(old).find((it) => it.contest?.id).contest.id };
  for (const [name, now] of Object.entries({ ...who, contest: contest.id })) text = text.replaceAll(was[name], now);
  const stored = JSON.parse(text);
  await player.visit('#/watch');
  await page.evaluate((all) => {
    for (const [name, value] of Object.entries(all)) localStorage[`playproof.${name}`] = JSON.stringify(value);
  }, stored);
  await page.reload();
  await expect
    .poll(() => site.ask(`contests/${contest.id}/leaderboard`))
    .toMatchObject({ entries: [{ player: who.name }] });

  const games = Object.entries(stored).filter(([name]) => name.startsWith('game.'));
  await player.press('My games');
  await expect(page.locator('tbody tr')).toHaveCount(games.length);
  await expect(page.getByText('From a replay')).toHaveCount(1);
  for (const [, { id, inputs, score, game }] of games) {
    await player.visit(`#/play/${id}`);
    await expect(page.locator(`.table.game-${game}`)).toHaveAttribute('data-inputs', String(inputs.length));
    await expect(page.locator('[data-score]')).toHaveAttribute('data-score', String(score));
  }
  await player.visit('#/');
  await expect(page.getByText('Your best:')).toContainText(stored['best.gems'].classic.toLocaleString('en-US'));
  await player.press('Profile');
  await expect(page.getByRole('heading', { name: `You are ${who.name}` })).toBeVisible();
  // A timed game's clock runs for as long as it is open.
  const kept = await player.stored('game.');
  for (const [name, game] of games.filter(([, { game }]) => game === 'eighty-eight')) {
    expect(kept[name].time).toBeGreaterThanOrEqual(game.time);
    kept[name].time = game.time;
  }
  expect(kept).toEqual(Object.fromEntries(games));
});
