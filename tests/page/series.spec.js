// Series: a league from its making to its audit, a schedule, and the dailies' all-time tables.

import { REFUSED, expect, test } from './support/index.js';
import { ORGANISER } from './support/site.js';

const rows = (page, name) => page.getByRole('table', { name }).locator('tbody tr');

test('the organiser lists a league’s rounds, each a week after the last @both', async ({ player, page, site }) => {
  const id = `league-${test.info().project.name}`;
  await player.organise();
  await player.press('A new series');
  await page.getByRole('combobox', { name: 'Table' }).selectOption('points');
  await page.getByLabel('Name', { exact: true }).fill('Spring league');
  await page.getByLabel('For first place').fill('10, 6 4');
  await page.getByLabel('For its link').fill(id);
  await page.getByLabel('Opens').fill('2999-03-01T09:00');
  await page.getByLabel('Closes').fill('2999-03-05T16:00');
  for (const label of ['Add a round', 'Add a round', 'Remove the last']) await player.press(label);
  const second = page.getByRole('group', { name: 'Round 2' });
  await expect(second.getByLabel('Closes')).toHaveValue('2999-03-12T16:00');
  await second.getByRole('combobox').selectOption('SameGame');
  await page.getByLabel('Roster').fill('Ada\nAlan');
  await player.inspect('new-series');
  await player.press('Create series');
  await expect(rows(page, 'Rounds')).toHaveText([/round 1/, /round 2SameGame/]);
  await player.inspect('manage-series');
  expect(await site.ask(`series/${id}`, undefined, ORGANISER)).toMatchObject({ points: [10, 6, 4], private: true });

  await player.press('Sheet to print');
  await page.getByLabel('The server’s address').fill('https://school.example/');
  await expect(page.locator('.slips li')).toContainText([`#/series/${id}`, 'Alan']);
  for (const label of ['Back', 'Delete', 'Delete it']) await player.press(label);
  await expect(page.getByRole('heading', { name: 'Organise' })).toBeVisible();
  await expect(site.ask(`series/${id}`, undefined, ORGANISER)).rejects.toThrow('no series');
});

test('a new series has no two rounds at once by accident, no one seed, and no points cut at a comma', async ({
  player,
  page,
}) => {
  await player.organise();
  await player.press('A new series');
  await page.getByLabel('Name', { exact: true }).fill('Autumn league');
  await page.getByLabel('Closes').fill('2999-03-05T16:00');
  await player.press('Add a round');
  const opens = await page.getByRole('group', { name: 'Round 2' }).getByLabel('Opens').inputValue();
  expect(Math.round((Date.parse(opens) - Date.now()) / 86_400_000)).toBe(7);
  await page.getByLabel('Kind').selectOption('open');
  await expect(page.getByLabel('Seed', { exact: true })).toHaveCount(0);
  await page.getByRole('combobox', { name: 'Table' }).selectOption('points');
  await page.getByLabel('For first place').fill('1,000');
  await player.press('Create series');
  await expect(page.getByText('no mark inside a number')).toBeVisible();
});

test('the organiser schedules a weekly board', async ({ player, page, site }) => {
  await player.organise();
  await player.press('A new series');
  await page.getByRole('combobox', { name: 'Rounds' }).selectOption('week');
  await page.getByLabel('Name', { exact: true }).fill('Weekly');
  await page.getByRole('combobox', { name: 'Time zone' }).selectOption('Europe/Berlin');
  await page.getByLabel('Grace').fill('90');
  await page.getByLabel('Kind').selectOption('open');
  await player.press('Create series');
  await expect(page.locator('.facts')).toContainText('A round each week, in Europe/Berlin');
  const id = (await page.getByLabel('Link for players').inputValue()).split('/').at(-1);
  const { current, grace } = await site.ask(`series/${id}`);
  expect([grace, (await site.ask(`contests/${current}`)).kind]).toEqual([5400, 'open']);
  await expect(page.getByRole('button', { name: 'Download export' })).toHaveCount(0);
  expect(site.command('audit', await player.saved('Export with running games'))).toMatchObject({ running: true });
  for (const label of ['Close now', 'Close it']) await player.press(label);
  await expect(page.locator('.badge', { hasText: 'Closed' })).toBeVisible();
});

test('one code plays every round of a private league, whose table adds them up @both', async ({
  player,
  page,
  site,
  expected,
}) => {
  expected.push(REFUSED);
  const round = { game: 'samegame', kind: 'open', position: '111' };
  const draft = { name: '<i>League</i>', table: 'sum', rounds: [round, round], entrants: 1, private: true };
  const { id, codes } = await site.ask('series', draft, ORGANISER);
  const who = await player.signIn();
  await player.visit(`#/series/${id}`);
  await player.press('Enter with a code');
  await page.getByLabel('Entry code').fill(codes[0]);
  await player.press('Enter');
  for (const number of [1, 2]) {
    for (const label of [`<i>League</i>, round ${number}`, 'Play']) await player.press(label);
    await player.settled(0);
    await player.clear();
    await expect(page.locator('[data-rank]')).toHaveText('1');
    for (const label of ['Leaderboard', 'All rounds']) await player.press(label);
  }
  await expect(rows(page, 'Leaderboard')).toHaveText([`1${who.name} (you)2,002`]);
  await player.inspect('series');
  await site.ask(`series/${id}/close`, {}, ORGANISER);
  await page.reload();
  expect(site.command('audit', await player.saved('Download export'))).toMatchObject({ valid: true, rounds: 2 });
});

test('a game’s dailies have an all-time table', async ({ player, page, site }) => {
  const who = await site.player();
  await site.attempt({ id: (await site.ask('series/daily-gems')).current }, who);
  await player.visit('#/');
  await player.press('All time', page.getByRole('listitem').filter({ hasText: 'Gems' }));
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Daily Gems');
  await expect(page.getByRole('table', { name: 'Leaderboard' })).toContainText(who.name);
  for (const label of ['This round', 'All-time table', 'Contests', 'Daily Gems']) await player.press(label);
  await expect(page).toHaveURL(/#\/series\/daily-gems$/);
});
