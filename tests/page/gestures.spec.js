// No stray gesture does lasting harm.

import { Arcade } from './support/arcade.js';
import { BOARD, REFUSED, expect, test } from './support/index.js';
import { ORGANISER } from './support/site.js';

test('Restart asks, and a double tap does not answer @both', async ({ player, page }) => {
  await player.freeze();
  await player.begin('samegame', { position: BOARD });
  await player.move(() => player.remove('a1'));
  const [address, dialog] = [page.url(), page.getByRole('dialog', { name: 'Restart this game?' })];
  await player.press('Restart');
  await player.tapOn(dialog.getByRole('button', { name: 'Restart' }));
  await page.keyboard.press('Enter');
  await player.press('Cancel');
  expect(page.url()).toBe(address);
  await player.settled(1);
});

test('entry codes outlast Escape, a reload and a look elsewhere', async ({ player, page }) => {
  await player.visit('#/organise');
  await page.getByLabel('Organiser’s token').fill(ORGANISER);
  await player.press('Sign in');
  await page.getByLabel('Name', { exact: true }).fill('With codes');
  await page.getByLabel('Entry codes').fill('3');
  await player.press('Create contest');
  const box = page.getByRole('textbox', { name: 'Codes' });
  const codes = await box.inputValue();
  expect(codes.trim().split('\n')).toHaveLength(3);
  for (const _ of [1, 2]) await page.keyboard.press('Escape');
  await page.reload();
  for (const label of ['All contests', 'With codes']) await player.press(label);
  await expect(box).toHaveValue(codes);
});

test('taps and keys that go on as the time ends start no new game @both', async ({ player, page }) => {
  await player.freeze();
  const arcade = new Arcade(player);
  await arcade.begin('a move in the last millisecond');
  const address = page.url();
  await player.move(() => arcade.pass(2000));
  await expect(page.getByText('Verified at')).toBeVisible();
  for (let round = 0; round < 3; round += 1) {
    await page.keyboard.press('Enter');
    await player.tapOn(page.getByRole('button', { name: 'Play Again' }));
    await arcade.pass(500);
  }
  expect(page.url()).toBe(address);
  await player.press('Play Again');
  await expect(page).not.toHaveURL(address);
});

test('a slow answer shows the move that was taken, and costs no time', async ({ player, page }) => {
  await player.freeze();
  const arcade = new Arcade(player);
  const [input] = await arcade.begin('two 4s');
  const answer = await player.stall('**/practice');
  await arcade.tapBoth(input);
  await arcade.pass(15_000);
  await expect(arcade.said).toHaveText(`Swap ${input.replace('-', ' and ')}: waiting for the server…`);
  await expect(page.locator('.grid .hint')).toBeVisible();
  await arcade.move(answer);
  await expect(arcade.time).toHaveText('4:59');
  await expect(page.locator('.grid .hint')).toHaveCount(0);
});

test('a slow hint leaves the board open and the clock still, and is dropped once it is out of date', async ({
  player,
  page,
}) => {
  await player.freeze();
  const arcade = new Arcade(player);
  const [input] = await arcade.begin('two 4s');
  const answer = await player.stall('**/hints');
  await player.press('Hint');
  await arcade.pass(9000);
  await expect(arcade.said).toHaveText('Looking for a hint…');
  expect((await arcade.swap(input)).time).toBe(0);
  await Promise.all([page.waitForEvent('requestfinished', (it) => it.url().endsWith('/hints')), answer()]);
  await arcade.pass(5000);
  await expect(arcade.time).toHaveText('4:54');
  await expect(page.locator('.grid .hint')).toHaveCount(0);
});

for (const game of ['gems', 'molly', 'eighty-eight']) {
  test(`in ${game}, a drag from the neighbour of a selected piece plays the drag @both`, async ({ player }) => {
    await player.begin(game, { seed: 'neighbour' });
    const pairs = player.scene.legal.map((input) => input.split('-'));
    const [from, to, selected] =
      game === 'molly'
        ? pairs.flatMap(([a, b]) => pairs.filter(([c, d]) => c === a && d !== b).map(([, d]) => [a, b, d]))[0]
        : ['c3', 'c4', 'b3'];
    await player.tap(selected);
    const step = await player.move(() => player.drag([from, to]));
    expect(step.input.split('@')[0]).toBe(`${from}-${to}`);
  });
}

test('samegame removes a group only if the press began on it, and was no double click elsewhere', async ({
  player,
  page,
}) => {
  await player.begin('samegame', { position: BOARD });
  await page.mouse.move(...Object.values(await player.centre('a1')));
  for (const half of ['down', 'up']) await page.mouse[half]({ clickCount: 2 });
  await player.drag(['d3', 'a1']);
  await player.drag(['a1', { x: 3, y: 300 }]);
  await player.drag([{ x: 3, y: 300 }, 'a1']);
  await expect(player.table).toHaveAttribute('data-state', 'ready');
  await player.move(() => player.tap('c1'));
  expect(Object.values(await player.stored('game.'))).toMatchObject([{ inputs: ['c1'] }]);
  await expect(page.locator('.coordinates')).toHaveText('abcd123');
});

test('after a click on Undo, Enter goes to the board', async ({ player, page }) => {
  await player.begin('samegame', { position: BOARD });
  for (const cell of ['c1', 'a3']) await player.move(() => player.remove(cell));
  await player.press('Undo');
  await player.settled(1);
  await page.keyboard.press('Enter');
  await player.settled(2);
});

test('How to Play during a pause leaves the clock stopped @both', async ({ player, page }) => {
  await player.freeze();
  const arcade = new Arcade(player);
  await arcade.begin('two 4s');
  for (const label of ['Pause', 'How to Play', 'Got it']) await player.press(label);
  await arcade.pass(30_000);
  await expect(page.getByText('Paused')).toBeVisible();
  await expect(arcade.time).toHaveText('5:00');
});

test('a second device resumes the live attempt, and starts no other', async ({ player, page, site }) => {
  const [{ id }, { token }] = [await site.contest({ kind: 'sealed', attempts: 3 }), await player.signIn()];
  await player.visit(`#/contest/${id}`);
  await player.press('Start an attempt');
  await expect(page.getByRole('dialog')).toBeVisible();
  const live = await site.ask(`contests/${id}/attempts`, {}, token);
  await player.press('Start');
  await expect(page).toHaveURL(new RegExp(live.id));
  expect(await site.ask(`contests/${id}/attempts`, undefined, token)).toHaveLength(1);
});

test('spaces around a seed make no other game', async ({ player, page, site }) => {
  const { position } = await site.ask('practice', { game: 'gems', seed: 'a seed' });
  await player.visit('#/game/gems');
  await page.getByLabel('Seed').fill(' a seed ');
  await player.press('Play');
  await player.settled(0);
  expect(player.scene.position).toBe(position);
  await player.begin('gems', { seed: 'a seed ' });
  expect(player.scene.position).toBe(position);
});

test('a request that creates carries one Idempotency-Key until it is answered', async ({ player, page, expected }) => {
  expected.push(REFUSED);
  const keys = [];
  await page.route('**/players', (route) => {
    keys.push(route.request().headers()['idempotency-key']);
    return keys.length === 1 ? route.abort() : route.fulfill({ status: 409, json: { detail: `taken ${keys.length}` } });
  });
  await player.visit('#/me');
  await player.press('Pick a name');
  await page.getByRole('dialog').getByLabel('Name').fill('Keyed');
  for (const words of ['cannot be reached', 'Taken 2', 'Taken 3']) {
    await player.press('Take this name');
    await expect(page.getByRole('dialog')).toContainText(words);
  }
  expect(keys).toEqual([expect.stringMatching(/^\w{32}$/), keys[0], expect.not.stringMatching(keys[0])]);
});
