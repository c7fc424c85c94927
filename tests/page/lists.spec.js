// Long lists, which the page reads a page at a time.

import { expect, test } from './support/index.js';
import { ORGANISER } from './support/site.js';

const rows = (page, name) => page.getByRole('table', { name }).locator('tbody tr');

test('a series shows its rounds in their order, and a player their results from the latest back', async ({
  player,
  page,
  site,
}) => {
  const round = { game: 'samegame', kind: 'open', position: '111' };
  const series = await site.ask('series', { name: 'Long', rounds: Array(26).fill(round) }, ORGANISER);
  const who = await player.signIn();
  for (const id of series.rounds) await site.submit(await site.ask(`contests/${id}`), who);
  const latestFirst = series.rounds.map((_, index) => new RegExp(`round ${26 - index}(?!\\d)`));

  await player.visit(`#/series/${series.id}`);
  await expect(rows(page, 'Rounds').getByRole('link')).toHaveText(latestFirst.toReversed());

  for (const label of ['My games', 'Show my results']) await player.press(label);
  await expect(rows(page, 'Contest results')).toHaveCount(25);
  await player.press('Show more');
  await expect(rows(page, 'Contest results').getByRole('link')).toHaveText(latestFirst);
  await expect(page.getByRole('button', { name: 'Show more' })).toHaveCount(0);
});

test('of the contests to come, the soonest is first', async ({ player, page, site }) => {
  for (const year of [2902, 2901, 2903])
    await site.contest({ name: `Cup of ${year}`, kind: 'open', opens: `${year}-01-01T00:00:00Z` });
  await player.visit('#/contests');
  await expect(rows(page, 'Coming').filter({ hasText: 'Cup of' })).toHaveText([/of 2901/, /of 2902/, /of 2903/]);
});

test('revoking a code leaves the whole roster shown', async ({ player, page, site }) => {
  const roster = Array.from({ length: 60 }, (_, index) => `Pupil ${index + 1}`);
  await player.organise(`/${(await site.contest({ kind: 'open', roster })).id}`);
  await player.press('Show all');
  await player.press('Revoke', page.getByRole('row', { name: 'Pupil 58' }));
  await player.press('Revoke it');
  await expect(rows(page, 'Entries')).toHaveCount(59);
  await expect(page.getByRole('row', { name: 'Pupil 59' })).toBeInViewport();
});
