import { expect, test } from './support/index.js';
import { notePopups } from './support/popups.js';
import { worked } from './support/worked.js';

async function make(player, input) {
  if (input === 'wait') return player.press('Wait');
  for (const cell of input.split('-')) await player.tap(cell);
}

/** Opens a worked case, and gives its inputs. */
async function open(player, name) {
  const { start, inputs } = worked('molly', name);
  await player.begin('molly', start.position ? start : { mode: start.mode, seed: start.seed });
  return inputs;
}

const fact = (page, label) => page.locator('.facts > div', { hasText: label }).locator('dd');
const figure = (text) => Number(text.replaceAll(',', '').replace('−', '-'));
const lastScore = (player) => player.scene.steps.at(-1).events.at(-1);

/** The page reads the open planks and the total off the position: they must be those of the server's last event. */
async function checkBooks(player) {
  const shown = await player.page.evaluate(() => ({
    planks: [...document.querySelectorAll('.rack li:not(.spare)')].map((item) => [
      item.querySelector('b').textContent,
      item.querySelectorAll('.nail:not(.driven)').length,
    ]),
    locked: document.querySelectorAll('.pieces .locked').length,
    total: document.querySelector('.sum b').textContent,
    percent: document.querySelector('.sum').textContent.match(/(\S+)%/)?.[1] ?? '0',
  }));
  const { open: planks, total, percent } = lastScore(player);
  expect(shown.planks.map(([value, nails]) => [figure(value), nails])).toEqual(
    planks.map(({ value, nails }) => [value, nails]),
  );
  expect([shown.locked, figure(shown.total), figure(shown.percent)]).toEqual([
    planks.flatMap(({ cells }) => cells).length,
    total,
    percent,
  ]);
}

async function play(player, inputs) {
  for (const input of inputs) {
    await player.move(() => make(player, input));
    await checkBooks(player);
  }
}

test('molly is played to its results @both', async ({ player, page }) => {
  const inputs = await open(player, 'whole game 4, journeyman');
  await play(player, inputs.slice(0, 7));
  await player.press('Hint');
  await expect(page.locator('.grid .hint')).toBeVisible();
  await player.inspect('molly');
  await player.press('How to Play');
  await player.inspect('molly-lesson');
  await page.keyboard.press('Escape');
  await play(player, inputs.slice(7));

  await player.checkResults();
  const { tallies } = player.scene;
  await expect(page.locator('.bar')).toContainText(`Planks: ${tallies.planks_made}/10Moves: ${inputs.length}/100`);
  const values = (await page.locator('.bill td:last-child').allInnerTexts()).map(figure);
  expect(values).toHaveLength(tallies.planks_completed + lastScore(player).open.length);
  expect(values.reduce((sum, value) => sum + value)).toBe(tallies.value_of_planks);
  expect(figure(await fact(page, 'moves at 100').innerText())).toBe(-tallies.cost_of_moves);
  expect(figure(await fact(page, 'Total').innerText())).toBe(lastScore(player).total);
  await player.inspect('molly-results');
});

test('a selected piece shows where it may go, and a fixed one says why it may not', async ({ player, page }) => {
  await open(player, 'switches do not count while it is locked');
  await player.tap('b4');
  await expect(page.locator('.targets circle')).toHaveCount(2);
  await player.tap('a3');
  await expect(page.locator('.said')).toHaveText('That piece is locked in a plank.');
  await open(player, 'the sixth switch beside it');
  await player.tap('d3');
  await expect(page.locator('.said')).toHaveText('The central square cannot be moved.');
  await expect(page.locator('.marks .selection')).toHaveCount(0);
});

test('the bend slides from either half, by taps or a drag @both', async ({ player }) => {
  await open(player, 'the bend slides up');
  for (const [act, input] of [
    [() => make(player, 'g3-g1'), 'g1-g2'],
    [() => make(player, 'g3-g1'), 'g2-g3'],
    [() => player.drag(['g2', 'g3', 'g4']), 'g3-g4'],
    [() => player.drag(['b1', 'a2']), 'b1-a2'],
  ])
    expect((await player.move(act)).input).toBe(input);
});

test('the keyboard alone makes a plank, and Wait is offered only when nothing moves', async ({ player, page }) => {
  const wait = page.getByRole('button', { name: 'Wait' });
  await open(player, 'all four grains');
  for (const key of ['ArrowRight', 'ArrowRight', 'Enter', 'ArrowLeft', 'ArrowDown']) await page.keyboard.press(key);
  await player.move(() => page.keyboard.press('Enter'));
  await expect(page.getByRole('list', { name: 'Open planks' })).toHaveText('Row 1 500, 4 nails left');
  await expect(wait).toBeHidden();

  await open(player, 'waiting ends');
  await player.press('Hint');
  await expect(wait).toHaveClass(/hinted/);
  await page.getByRole('application').focus();
  await player.move(() => page.keyboard.press('Enter'));
  await play(player, ['wait']);
  await expect(wait).toBeHidden();
  await expect(page.getByRole('application')).toBeFocused();
});

test('planks are valued as the server values them', async ({ player }) => {
  for (const name of [
    'bonus and rot',
    'one switch makes two planks',
    'a slide joins two planks',
    'a plank that ends on the bend',
    'turning a plank gives up',
    'the bend and both varnished',
  ])
    await play(player, await open(player, name));
});

test('the central square arrives, counts down, and meets each of its fates', async ({ player, page }) => {
  for (const [name, moves, note, sign] of [
    ['the central square appears when', 1, '5 switches left beside it.', '5 left'],
    ['the sixth switch beside it', 2, '3 switches left beside it.', '3 left'],
    ['wasted after a plank of ten', 1, 'wasted, for −50%.', '−50%'],
    ['the central square in a plank of seven', 1, 'used, for +35%.', '+35%'],
    ['in a turned plank it clears', 1, 'cleared for nothing.', '0%'],
  ]) {
    await play(player, (await open(player, name)).slice(0, moves));
    await expect(page.locator('.note')).toHaveText(`Central square: ${note}`);
    await expect(page.locator('.sign')).toHaveText(sign);
  }
  await expect(page.getByRole('list', { name: 'Open planks' })).toContainText('4 nails left');
});

test('a plank is highlighted, nailed, and cleared with its value', async ({ player, page }) => {
  await player.animate('Fast');
  const inputs = await open(player, 'a plank completes on the fourth move');
  const popups = await notePopups(page);
  const lit = await page.evaluateHandle(() => {
    const clamps = [];
    new MutationObserver(
      () => document.querySelector('.highlight') && clamps.push(document.querySelectorAll('.clamp').length),
    ).observe(document.querySelector('.grid > .over'), { childList: true });
    return clamps;
  });
  await play(player, inputs.slice(0, 5));
  expect(await lit.jsonValue(), 'lit before it is locked, and again before it clears').toEqual([0, 1]);
  expect(await popups()).toContain('400');
  await player.press('Undo');
  await player.settled(4);
  await expect(page.getByRole('list', { name: 'Open planks' })).toHaveText('Row 1 400, 1 nail left');
});
