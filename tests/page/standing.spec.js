// The page says what is so about a contest, before a game is spent on it.

import { LEVEL, REFUSED, expect, test } from './support/index.js';
import { ORGANISER } from './support/site.js';

const change = (site, { id }, body) => site.ask(`players/${id}`, body, ORGANISER, 'PATCH');
const resetToken = (site, { id }) => site.ask(`players/${id}/token`, {}, ORGANISER);
const close = (site, { id }) => site.ask(`contests/${id}/close`, {}, ORGANISER);

for (const [what, words, happen] of [
  ['is blocked', 'The organiser has blocked you', (site, who) => change(site, who, { blocked: true })],
  ['has a dead token', 'does not know your sign-in', resetToken],
  ['is too late', 'The contest has closed', (site, _, contest) => close(site, contest)],
]) {
  test(`a player who ${what} is told at Play, at Resume and during the game`, async ({
    player,
    page,
    site,
    another,
    expected,
  }) => {
    expected.push(REFUSED);
    await player.freeze();
    const [contest, who] = [await site.contest({ kind: 'open', position: LEVEL }), await player.signIn()];
    const other = await another();
    await other.visit(`#/contest/${contest.id}`);
    await player.visit(`#/contest/${contest.id}`);
    await player.press('Play');
    await player.settled(0);
    await player.move(() => player.remove('a1'));
    await happen(site, who, contest);

    await other.press('Play');
    await expect(other.page.getByText(words)).toBeVisible();
    await page.bringToFront();
    await page.clock.fastForward(60_000);
    await expect(page.getByText(words)).toBeVisible();
    for (const label of ['My games', 'Resume']) await player.press(label);
    await expect(page.getByText(words)).toBeVisible();
    await player.press('Play it as practice');
    await player.settled(1);
  });
}

test('there is no game without an entry code, and a second device is not asked for it', async ({
  player,
  page,
  site,
  another,
  expected,
}) => {
  expected.push(REFUSED);
  const [{ id, codes }, who] = [await site.contest({ kind: 'open', entrants: 1 }), await player.signIn()];
  const [second, third] = [await another({ device: true }), await another({ device: true })];
  for (const [device, name] of [[second, who], [third]]) await device.signIn(name);
  for (const device of [player, second, third]) {
    await device.visit(`#/contest/${id}`);
    await device.press('Play');
  }
  await player.press('Enter');
  await expect(page.getByLabel('Entry code')).toBeFocused();
  for (const device of [player, second, third]) {
    await device.page.getByLabel('Entry code').fill(codes[0]);
    await device.press('Enter');
    if (device !== third) await device.settled(0);
  }
  await expect(third.page.getByRole('dialog')).toContainText('If you used it, open the sign-in link');
  await second.visit(`#/contest/${id}`);
  await expect(second.page.getByText('You have entered')).toBeVisible();
  await second.press('Play');
  await second.settled(0);
});

test('a kept result is shown as refused, and goes with the player’s new token', async ({
  player,
  page,
  site,
  expected,
}) => {
  expected.push(REFUSED);
  const [contest, who] = [await site.contest({ kind: 'open', position: '11' }), await player.signIn()];
  await page.route('**/submissions', (route) => route.abort());
  await player.visit(`#/contest/${contest.id}`);
  await player.press('Play');
  await player.settled(0);
  await player.clear();
  await player.press('My games');
  await expect(page.getByText('Not sent yet')).toBeVisible();
  const renewed = await resetToken(site, who);
  await page.unroute('**/submissions');
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await expect(page.getByRole('heading', { name: 'Refused by the server' })).toBeVisible();
  await expect(page.getByText('Not sent yet')).toHaveCount(0);

  await player.signIn(renewed);
  await player.visit(`#/contest/${contest.id}`);
  await expect(page.getByRole('table', { name: 'Leaderboard' })).toContainText(who.name);
  await expect(page.locator('.notice')).toHaveCount(0);
});

test('Profile follows a new name, and a struck result shows its reason', async ({ player, page, site }) => {
  const [contest, who] = [await site.contest({ kind: 'open', position: LEVEL }), await player.signIn()];
  await site.submit(contest, who);
  await site.ask(`contests/${contest.id}/results/1/strike`, { reason: 'Played by a <bot>' }, ORGANISER);
  await change(site, who, { name: `${who.name} again` });
  await page.reload();
  await expect(page.getByRole('heading', { name: `You are ${who.name} again` })).toBeVisible();
  await player.visit(`#/contest/${contest.id}`);
  await expect(page.getByRole('table', { name: 'Your results' })).toContainText('Struck out: Played by a <bot>');
});

test('a summed contest gives its rule, each count of games, and the games of a sum', async ({ player, page, site }) => {
  const contest = await site.contest({ kind: 'sealed', position: LEVEL, attempts: 3, ranking: 'sum' });
  const [ann, bob] = [await site.player('Ann'), await site.player('Bob')];
  for (const who of [ann, ann, bob]) await site.attempt(contest, who);
  await close(site, contest);
  await player.visit(`#/contest/${contest.id}`);
  await expect(page.getByText('more finished games rank above any score')).toContainText(
    'Of equal scores, the one made first',
  );
  await expect(page.locator('tbody tr')).toHaveText([/Ann.*2 of 3 finished2,008/, /Bob.*1 of 3 finished1,004/]);
  await player.press('Games', page.getByRole('row', { name: 'Ann' }));
  await expect(page.getByRole('dialog').locator('tbody tr')).toHaveText([/^1,004/, /^1,004/]);
  await page.getByRole('link', { name: 'Watch' }).last().click();
  await expect(page.getByText('Verified at 1,004')).toBeVisible();
});

test('badges and titles are in the player’s words', async ({ player, page, site }) => {
  const contest = await site.contest({ game: 'carp', mode: 'level2', kind: 'open' });
  await close(site, contest);
  await player.organise(`/${contest.id}`);
  await expect(page.locator('.badge')).toHaveText(['Carp, Level 2', 'Known seed', 'Closed']);
  await player.visit(`#/contest/${contest.id}`);
  await expect(page.locator('.badge')).toHaveText(['Carp, Level 2', 'Known seed', 'Closed']);
  // By way of its series, since the contests of other tests may fill the first page of those that run.
  for (const label of ['Contests', 'Daily Eighty-Eight']) await player.press(label);
  await page
    .getByRole('table', { name: 'Rounds' })
    .getByRole('link', { name: /^Daily Eighty-Eight, / })
    .first()
    .click();
  await expect(page).toHaveTitle(/^Daily Eighty-Eight, /);
});

test('a replaced organiser’s token is said to be', async ({ player, page, site, expected }) => {
  expected.push(REFUSED);
  const contest = await site.contest({ kind: 'open' });
  await close(site, contest);
  await player.organise(`/${contest.id}`);
  await page.evaluate(() => (sessionStorage['playproof.organiser'] = 'the-token-before'));
  await page.reload();
  await expect(page.getByText('no longer takes this tab’s token')).toBeVisible();
  await expect(page.getByRole('heading', { name: 'Results' })).toHaveCount(0);
});

test('the organiser sees the public key and who is blocked, and resets a token', async ({ player, page, site }) => {
  const [contest, who] = [await site.contest({ kind: 'open', position: LEVEL }), await site.player('Rude')];
  await site.submit(contest, who);
  await player.organise();
  await expect(page.getByLabel('Public key')).toHaveValue(contest.public_key);
  await page.getByLabel('Find a player').fill(who.name);
  await player.press('Find');
  await page.getByRole('combobox', { name: 'May play' }).selectOption('true');
  await player.press('Save');
  await expect(page.getByRole('table', { name: 'Blocked players' })).toContainText(who.name);

  await player.visit(`#/organise/${contest.id}`);
  await expect(page.getByRole('row', { name: who.name })).toContainText('Blocked');
  for (const label of ['Player', 'Reset token', 'Reset']) await player.press(label);
  const link = await page.getByRole('textbox', { name: 'Sign-in link' }).inputValue();
  await player.press('Done');
  await page.getByRole('combobox', { name: 'May play' }).selectOption('false');
  await player.press('Save');
  await expect(page.getByRole('row', { name: who.name })).not.toContainText('Blocked');
  expect(await site.ask('me', undefined, link.split('/').at(-1))).toMatchObject({ id: who.id });
  await expect(site.ask('me', undefined, who.token)).rejects.toThrow('no player has this token');
});

test('striking a row keeps the place in the list', async ({ player, page, site }) => {
  const contest = await site.contest({ kind: 'open', position: '11' });
  for (let count = 0; count < 55; count += 1) await site.submit(contest, await site.player());
  await player.organise(`/${contest.id}`);
  await player.press('Show more');
  const row = page.locator('tbody tr').nth(52);
  await player.press('Strike out', row);
  await page.getByLabel('Reason').fill('A copy');
  await player.press('Strike out', page.getByRole('dialog'));
  await expect(row.getByRole('button', { name: 'Restore' })).toBeFocused();
  await expect(row).toBeInViewport();
});
