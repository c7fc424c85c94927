// A player is erased, by themself or by the organiser.

import { REFUSED, expect, test } from './support/index.js';

test('a player erases themself, and this browser keeps nothing of theirs to send @both', async ({
  player,
  page,
  site,
  expected,
}) => {
  expected.push(REFUSED);
  const [contest, who] = [await site.contest({ kind: 'open', position: '111' }), await player.signIn()];
  await site.submit(contest, who);
  await page.route('**/submissions', (route) => route.abort());
  await player.visit(`#/contest/${contest.id}`);
  await player.press('Play');
  await player.settled(0);
  await player.clear();
  expect(Object.keys(await player.stored('outbox.'))).toHaveLength(1);
  for (const label of ['Profile', 'Erase me']) await player.press(label);
  await player.inspect('erase');
  await player.press('Erase for good');
  await expect(page.getByRole('heading', { name: 'No name yet' })).toBeVisible();
  expect(JSON.stringify(await player.stored())).not.toMatch(new RegExp(`${who.id}|${who.token}`));
  expect((await site.ask(`contests/${contest.id}/leaderboard`)).total).toBe(0);
});

test('a game that is open in another tab ends with its player', async ({ player, page, site, another }) => {
  const [contest, who] = [await site.contest({ kind: 'open', position: '111' }), await player.signIn()];
  await player.visit(`#/contest/${contest.id}`);
  await player.press('Play');
  await player.settled(0);
  const other = await another();
  await other.visit('#/me');
  for (const label of ['Erase me', 'Erase for good']) await other.press(label);
  await expect(page.getByText('no such game')).toBeVisible();
  expect(JSON.stringify(await player.stored())).not.toMatch(new RegExp(`${who.id}|${who.token}`));
});

test('the organiser erases a player, and the contest’s screens show the others', async ({ player, page, site }) => {
  const contest = await site.contest({ kind: 'open', position: '111' });
  const [gone, kept] = [await site.player('Gone'), await site.player('Kept')];
  for (const who of [gone, kept]) await site.submit(contest, who);
  await player.organise(`/${contest.id}`);
  await player.press('Player', page.getByRole('row', { name: gone.name }));
  for (const label of ['Erase', 'Erase for good']) await player.press(label);
  await expect(page.getByText(gone.name)).toHaveCount(0);
  await expect(page.getByRole('table', { name: 'Results' })).toContainText(kept.name);
  await expect(page.getByRole('button', { name: 'Player', exact: true })).toHaveCount(1);
  await player.press('Leaderboard');
  await expect(page.getByRole('table', { name: 'Leaderboard' }).locator('bdi')).toHaveText([kept.name]);
});
