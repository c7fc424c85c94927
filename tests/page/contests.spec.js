import { readFileSync } from 'node:fs';
import { LEVEL, REFUSED, expect, test } from './support/index.js';
import { ORGANISER } from './support/site.js';

/** Names are taken for good, and the projects may share a server. */
const unique = (name) => `${name} ${test.info().project.name}`;

test('an open contest, under a name that holds markup, from entry to audit @both', async ({ player, page, site }) => {
  const name = unique('<img src=x onerror=alert(1)>');
  const { id } = await site.contest({ name: '<b>Friday</b>', kind: 'open', position: LEVEL });
  await player.visit(`#/contest/${id}`);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('<b>Friday</b>');
  await player.press('Play');
  await player.inspect('name');
  await player.takeName(name);
  await player.settled(0);
  await player.playOut((cell) => player.remove(cell));
  await expect(page.locator('[data-rank]')).toHaveText('1');
  const [{ score }, receipt] = [player.scene, await player.saved('Download receipt')];
  await player.inspect('open-results');

  await player.press('Leaderboard');
  const board = page.getByRole('table', { name: 'Leaderboard' });
  await expect(board.locator('bdi')).toHaveText(name);
  await expect(page.locator('main img, main h1 b')).toHaveCount(0);
  await expect(board.getByRole('button', { name: 'Watch' })).toHaveCount(0);

  await site.ask(`contests/${id}/close`, {}, ORGANISER);
  await expect(async () => {
    await page.reload();
    await expect(page.getByText('The best known score')).toBeVisible({ timeout: 2000 });
  }).toPass();
  await expect(board.getByText('100% of best')).toBeVisible();
  await player.inspect('contest-closed');
  const audit = site.command('audit', await player.saved('Download export'), '--receipt', receipt);
  expect(audit).toMatchObject({ valid: true, ranked: 1 });
  await player.press('Watch', board);
  await expect(page.getByText('Verified at')).toContainText(score.toLocaleString('en-US'));
});

test('a sealed attempt has no help, asks before it is left, and resumes @both', async ({ player, page, site }) => {
  const { id, codes } = await site.contest({ kind: 'sealed', position: LEVEL, entrants: 1 });
  await player.visit(`#/contest/${id}`);
  await player.inspect('contest');
  await player.press('Start an attempt');
  await player.takeName(unique('Sealed'));
  await page.getByLabel('Entry code').fill(codes[0]);
  await player.press('Enter');
  await player.press('Start');
  await player.settled(0);
  await expect(page.getByRole('button', { name: /Undo|Hint|Pause|Restart/ })).toHaveCount(0);
  const { position } = await player.move(() => player.remove('a1'));
  for (const key of 'urh') await page.keyboard.press(key);

  await player.press('Contests');
  await expect(page.getByRole('dialog', { name: 'Leave this attempt?' })).toBeVisible();
  await player.press('Cancel');
  const asked = page.waitForEvent('dialog').then((dialog) => dialog.accept());
  await Promise.all([asked, page.reload()]);
  await player.settled(1);
  expect(player.scene.position).toBe(position);

  await player.press('Exit');
  await player.press('Leave');
  await player.press('Resume your attempt');
  await player.settled(1);
  await player.playOut((cell) => player.remove(cell));
  await expect(page.locator('[data-rank]')).toHaveText('1');
  await player.inspect('sealed-results');
  expect(JSON.parse(readFileSync(await player.saved('Download receipt')))).toMatchObject({
    contest: id,
    score: player.scene.score,
  });
  await player.press('Leaderboard');
  await expect(page.getByText('You have no attempts left')).toBeVisible();
});

test('a result that cannot be sent is kept, and sent on a later visit', async ({ player, page, site, expected }) => {
  expected.push(REFUSED);
  const { id } = await site.contest({ kind: 'open', position: LEVEL });
  await page.route('**/submissions', (route) => route.abort());
  await player.visit(`#/contest/${id}`);
  await player.press('Play');
  await player.takeName('Patient');
  await player.settled(0);
  await player.playOut((cell) => player.remove(cell));
  await expect(page.getByRole('button', { name: 'Retry now' })).toBeVisible();
  await player.press('Contests');
  await expect(page.getByRole('heading', { name: 'Not sent yet' })).toBeVisible();
  await player.inspect('contests');
  const entries = async () => (await site.ask(`contests/${id}/leaderboard`)).entries;
  expect(await entries()).toEqual([]);

  await page.unroute('**/submissions');
  await page.reload();
  await expect.poll(entries).toMatchObject([{ player: 'Patient', score: player.scene.score }]);
  await expect(page.getByRole('heading', { name: 'Running' })).toBeVisible();
  await expect(page.getByText('Not sent yet')).toHaveCount(0);
});

test('a link signs in a second device', async ({ player, page, browser }) => {
  await player.visit('#/me');
  await player.press('Pick a name');
  await player.takeName('Two devices');
  await expect(page.getByRole('heading', { name: 'You are' })).toBeVisible();
  const link = await page.getByRole('textbox', { name: 'Sign-in link' }).inputValue();
  await player.inspect('profile');
  const other = await browser.newPage();
  await other.goto(link);
  await expect(other.getByRole('heading', { name: 'You are Two devices' })).toBeVisible();
  expect(other.url()).toMatch(/#\/me$/);
  await other.close();
});

test('the organiser makes, changes and closes a contest, and sees a flag @both', async ({
  player,
  page,
  site,
  expected,
}) => {
  expected.push(REFUSED);
  await player.visit('#/organise');
  for (const token of ['wrong', ORGANISER]) {
    await page.getByLabel('Organiser’s token').fill(token);
    await player.press('Sign in');
    if (token === 'wrong') await expect(page.locator('.problem')).toContainText('token');
  }
  await page.getByLabel('Name', { exact: true }).fill('Made here');
  await page.getByLabel('Game').first().selectOption('SameGame');
  await page.getByLabel('Kind').selectOption('open');
  await page.getByLabel('Made level').fill('11/22');
  await page.getByLabel('Entry codes').fill('2');
  await page.getByRole('checkbox', { name: 'Private' }).uncheck();
  await player.inspect('organise');
  await player.press('Create contest');
  await expect(page.getByLabel('Link for players')).toBeVisible();
  const codes = (await page.getByLabel('Unused codes').inputValue()).trim().split('\n');
  const id = (await page.getByLabel('Link for players').inputValue()).split('/').at(-1);

  const { seed } = await site.ask(`contests/${id}`);
  const { replay } = await site.ask('practice', { game: 'samegame', seed, position: '11/22', inputs: ['a1', 'a2'] });
  for (const [index, name] of ['First', 'Copier'].entries()) {
    const { token } = await site.ask('players', { name: unique(name) });
    await site.ask(`contests/${id}/entries`, { code: codes[index] }, token);
    await site.ask(`contests/${id}/submissions`, replay, token);
  }
  await player.press('Show only flagged');
  const results = page.getByRole('table', { name: 'Results' });
  await expect(results.getByRole('row', { name: /Copier/ })).toContainText('Same moves as result 1');
  await player.press('Strike out');
  await page.getByLabel('Reason').fill('A copy');
  await player.press('Strike out', page.getByRole('dialog'));
  await expect(page.getByText('Struck out: A copy')).toBeVisible();
  await player.inspect('manage');

  await player.press('Player');
  await page.getByLabel('Name').fill(unique('Renamed'));
  await player.press('Save');
  await expect(results.getByRole('row', { name: /Renamed/ })).toBeVisible();
  await player.press('Edit');
  await page.getByLabel('Name').fill('Changed');
  await page.getByLabel('Closes').fill('2999-01-02T03:04');
  await player.press('Save');
  await expect(page.locator('.facts time')).toContainText('2999');
  await player.press('Close now');
  await player.press('Close it');
  await expect(page.locator('.badge', { hasText: 'Closed' })).toBeVisible();
  expect(await site.ask(`contests/${id}`)).toMatchObject({ name: 'Changed', state: 'closed' });
  expect((await site.ask(`contests/${id}/leaderboard`)).total).toBe(1);
});

test('a player sees what a contest cannot keep out', async ({ player, page, site }) => {
  const { id } = await site.contest({ kind: 'sealed', game: 'samegame', seeds: 'shared' });
  await player.visit(`#/contest/${id}`);
  await expect(page.getByText('a scout cannot be kept out')).toBeVisible();
  await expect(page.getByText('a solver cannot be kept out')).toBeVisible();
});
