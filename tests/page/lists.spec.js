// Long lists, which the page reads a page at a time.

import { expect, test } from './support/index.js';
import { ORGANISER } from './support/site.js';

const rows = (page, name) => page.getByRole('table', { name }).locator('tbody tr');

test('a series shows its rounds, and a player their results, each once and to the end', async ({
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
  for (const shown of [10, 20]) {
    await expect(rows(page, 'Rounds')).toHaveCount(shown);
    await player.press('Show more');
  }
  await expect(rows(page, 'Rounds').getByRole('link')).toHaveText(latestFirst);
  await expect(page.getByRole('button', { name: 'Show more' })).toHaveCount(0);

  for (const label of ['My games', 'Show my results']) await player.press(label);
  await expect(rows(page, 'Contest results')).toHaveCount(25);
  await player.press('Show more');
  await expect(rows(page, 'Contest results').getByRole('link')).toHaveText(latestFirst);
  await expect(page.getByRole('button', { name: 'Show more' })).toHaveCount(0);
});
