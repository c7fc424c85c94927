// A server whose players are the accounts of a maker's backend.

import { REFUSED, expect, test } from './support/index.js';
import { Site } from './support/site.js';

const site = new Site();
const tokenFor = site.trustAccounts();
test.beforeAll(() => site.start());
test.afterAll(() => site.remove());

test('nobody is asked for a name, namesakes each see their own rank, and an expired sign-in is explained', async ({
  player,
  page,
  expected,
}) => {
  expected.push(REFUSED);
  player.site = site;
  const contest = await site.contest({ kind: 'open', position: '11' });
  await site.submit(contest, { token: tokenFor('1', 'Sam') });
  await player.visit(`#/contest/${contest.id}`);
  await player.press('Play');
  await expect(page.getByRole('dialog')).toContainText('Sign in through the game');

  await player.signIn({ name: 'Sam', token: tokenFor('2', 'Sam') });
  await expect(page.getByLabel('Sign-in link')).toHaveCount(0);
  await player.visit(`#/contest/${contest.id}`);
  await player.press('Play');
  await player.settled(0);
  await player.clear();
  await expect(page.locator('[data-rank]')).toHaveText('2');

  const expired = { ...(await player.stored()).player, token: tokenFor('2', 'Sam', -3600) };
  await page.evaluate((who) => (localStorage['playproof.player'] = JSON.stringify(who)), expired);
  await player.press('Leaderboard');
  await expect(page.getByText('Your sign-in has expired')).toBeVisible();
  await expect(page.getByRole('table', { name: 'Leaderboard' }).locator('bdi')).toHaveText(['Sam', 'Sam']);
});
