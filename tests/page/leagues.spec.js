// Rosters, private contests, shared ranks and boards for levels.

import { readFileSync } from 'node:fs';
import { REFUSED, expect, test } from './support/index.js';
import { ORGANISER } from './support/site.js';

const ranks = (page) => page.getByRole('table', { name: 'Leaderboard' }).locator('tbody td:first-child');

test('a roster makes a private contest, with a sheet of codes and more for a latecomer @both', async ({
  player,
  page,
  site,
  expected,
}) => {
  expected.push(REFUSED);
  await player.organise();
  const tick = page.getByRole('checkbox', { name: 'Private' });
  await expect(tick).toBeDisabled();
  await page.getByLabel('Entry codes').fill('2');
  await expect(tick).toBeChecked();
  await page.getByLabel('Entry codes').fill('');
  await expect(tick).not.toBeChecked();
  await page.getByLabel('Name', { exact: true }).fill('Class 7b');
  for (const table of ['Name\tClass\nAda Byron\t7b', 'Ada Byron, ada@example.org']) {
    await page.getByLabel('Roster').fill(table);
    await player.press('Create contest');
    await expect(page.getByText(table.includes('@') ? 'example.org” has several' : 'Class” has several')).toBeVisible();
  }
  await page.getByLabel('Roster').fill('# 7b\nSurname\tFirst name\nByron\tAda\n\n<b>Alan</b>\n');
  await expect(tick).toBeChecked();
  await player.inspect('league-form');
  await player.press('Create contest');
  const link = await page.getByLabel('Link for players').inputValue();
  const id = link.split('/').at(-1);
  await expect(site.ask(`contests/${id}`)).rejects.toThrow('no contest');

  const [{ code }, who] = [(await site.ask(`contests/${id}/entries`, undefined, ORGANISER))[0], await site.player()];
  await site.ask(`contests/${id}/entries`, { code }, who.token);
  await player.press('Add codes');
  await page.getByLabel('Roster').fill('Grace\nLeaver, Lee');
  await player.press('Add');
  await player.press('Revoke', page.getByRole('row', { name: 'Leaver, Lee' }));
  await player.press('Revoke it');
  await expect(page.getByText('1 of 3 have entered')).toBeVisible();
  await expect(page.getByRole('table', { name: 'Entries' }).locator('tbody tr')).toHaveText([
    `Ada Byron${who.name}`,
    '<b>Alan</b>Not yetRevoke',
    'GraceNot yetRevoke',
  ]);
  await player.inspect('entries');

  await player.press('Sheet to print');
  await expect(page.getByLabel('The server’s address')).toHaveValue('');
  await page.getByLabel('The server’s address').fill('https://school.example');
  await expect(page.locator('.slips b')).toHaveText(['<b>Alan</b>', 'Grace']);
  await expect(page.locator('.slips li').last()).toContainText(`https://school.example/#/contest/${id}`);
  await player.inspect('sheet');
  await page.emulateMedia({ media: 'print' });
  await expect(page.locator('a:visible, button:visible')).toHaveCount(0);
  const printed = await page.locator('.slips code').last().innerText();
  await site.ask(`contests/${id}/entries`, { code: printed }, (await site.player()).token);
  await page.emulateMedia({ media: 'screen' });
  for (const label of ['Back', 'Leaderboard']) await player.press(label);
  await expect(page.getByText('Nobody has a result yet')).toBeVisible();
});

test('the form shows whom it reads in a roster, as people paste it', async ({ player, page }) => {
  await player.organise();
  for (const [text, read] of [
    ['Pupil 1\nPupil 2\nPupil 3\nPupil 4\nPupil 5', '5 codes: Pupil 1 · Pupil 2 · Pupil 3 · … · Pupil 5'],
    ['"First name","Last name"\n"Ada","Byron"', '1 code: Ada Byron'],
    ['Last name, First name\nByron, Ada', '1 code: Ada Byron'],
    ['Name of pupil\n"Byron, Ada"\nName of pupil\nAlan "Al" Turing', '2 codes: Byron, Ada · Alan "Al" Turing'],
    ['Name\tFull name\nAda\tAda Byron', ''],
    ['张伟，李娜', ''],
  ]) {
    await page.getByLabel('Roster').fill(text);
    await expect(page.locator('.roster-preview')).toHaveText(read);
  }
});

test('a form with a roster in it is left only when asked', async ({ player, page }) => {
  await player.organise();
  await page.getByLabel('Roster').fill('Ada\nAlan');
  for (const label of ['A new series', 'Cancel']) await player.press(label);
  await expect(page.getByLabel('Roster')).toHaveValue('Ada\nAlan');
  for (const label of ['A new series', 'Leave']) await player.press(label);
  await expect(page.getByRole('heading', { name: 'A new series' })).toBeVisible();
});

test('a private contest opens to a code, and then works as any other @both', async ({
  player,
  page,
  site,
  expected,
}) => {
  expected.push(REFUSED);
  const name = `Hidden cup ${test.info().project.name}`;
  const { id, codes } = await site.contest({ name, kind: 'open', position: '11', entrants: 1, private: true });
  await player.signIn();
  await player.visit('#/contests');
  await expect(page.getByText(name)).toHaveCount(0);
  await player.visit(`#/contest/${id}`);
  await player.inspect('hidden');
  await player.press('Enter with a code');
  await page.getByLabel('Entry code').fill('wrong');
  await player.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('The code or the link is wrong');
  await page.getByLabel('Entry code').fill(codes[0]);
  for (const label of ['Enter', 'Play']) await player.press(label);
  await player.settled(0);
  await player.clear();
  await expect(page.locator('[data-rank]')).toHaveText('1');

  await site.ask(`contests/${id}/close`, {}, ORGANISER);
  for (const label of ['My games', 'Show my results']) await player.press(label);
  const receipt = await player.saved('Download receipt');
  await player.inspect('own-results');
  for (const label of ['Contests', name]) await player.press(label);
  const audit = site.command('audit', await player.saved('Download export'), '--receipt', receipt);
  expect(audit).toMatchObject({ valid: true, ranked: 1 });
  expect(readFileSync(await player.saved('Standings as CSV'), 'utf8')).toContain('rank,player');
  await player.press('Watch', page.getByRole('table', { name: 'Leaderboard' }));
  await expect(page.getByText('Verified at')).toBeVisible();
});

test('equal scores share a rank, and a player far down pages upward from their place', async ({
  player,
  page,
  site,
}) => {
  const contest = await site.contest({ kind: 'open', position: '11', ties: 'shared' });
  for (let count = 0; count < 29; count += 1) await site.submit(contest, await site.player());
  await site.submit(contest, await player.signIn());
  await player.visit(`#/contest/${contest.id}`);
  await expect(page.getByText('Equal scores share a rank')).toBeVisible();
  await expect(ranks(page)).toHaveText(Array(26).fill('1'));
  for (const label of ['Around me', 'Show higher']) await player.press(label);
  await expect(ranks(page)).toHaveCount(30);
  await expect(page.getByRole('button', { name: /Show (higher|more)/ })).toHaveCount(0);
});

test('a level’s board gives hints, and is sent no game that was lost', async ({ player, page, site }) => {
  const level = { game: 'gems', kind: 'open', position: 'GBY/RGG/BYR turn=19', goal: 'win', hints: true };
  const { id } = await site.contest(level);
  await player.signIn();
  await player.visit(`#/contest/${id}`);
  await expect(page.getByText('Only a win counts')).toBeVisible();
  await player.press('Play');
  await player.settled(0);
  await player.press('Hint');
  await expect(page.locator('.said')).toContainText('Swap');
  await player.playOut((input) => player.drag(input.split('-')));
  await expect(page.getByText('this game is not sent')).toBeVisible();
  await expect(page.getByRole('link', { name: 'Review' })).toBeVisible();
  expect(await player.stored('outbox.')).toEqual({});
});

test('the organiser moves an opening, deletes an empty contest, and lists the players', async ({
  player,
  page,
  site,
}) => {
  const { id } = await site.contest({ kind: 'open', opens: '2998-01-01T00:00:00Z' });
  await site.player();
  await player.organise(`/${id}`);
  await player.press('Edit');
  await page.getByLabel('Opens').fill('2997-06-01T12:00');
  await player.press('Save');
  await expect(page.locator('.facts time')).toContainText('2997');
  for (const label of ['Delete', 'Delete it', 'List all players']) await player.press(label);
  await expect(site.ask(`contests/${id}`)).rejects.toThrow('no contest');
  const [{ name }] = await site.ask('players', undefined, ORGANISER);
  await expect(page.getByRole('table', { name: 'All players' })).toContainText(name);
});
