import { expect, test } from './support/index.js';

test('samegame is played to its results @both', async ({ player, page }) => {
  await player.begin('samegame', { seed: 'page' });
  await player.press('Hint');
  await expect(page.locator('.grid .hint')).toBeVisible();
  await player.inspect('samegame');
  await player.playOut((cell) => player.remove(cell));
  const results = await player.checkResults();
  await expect(results.locator('.facts > div', { hasText: 'Penalty' })).toContainText(
    String(-player.scene.tallies.ending_points),
  );
  await player.inspect('samegame-results');
});

test('the group under the pointer is the one that the server removes, for the points shown', async ({
  player,
  page,
}) => {
  await player.animate('Normal');
  await player.begin('samegame', { seed: 'groups' });
  for (let move = 0; move < 5; move += 1) {
    const cell = player.scene.legal.at(-1 - move);
    await page.mouse.move(0, 0);
    await page.mouse.move(...Object.values(await player.centre(cell)));
    const shown = await page.locator('.worth').innerText();
    const [{ cells, points }] = (await player.move(() => player.tap(cell))).events;
    expect(shown).toMatch(new RegExp(`^${cells.length} blocks: ${points} point`));
  }
});

test('the keyboard alone clears a board, and a lone block stays', async ({ player, page }) => {
  await player.begin('samegame', { position: '211/233' });
  await page.keyboard.press('ArrowRight');
  await player.move(() => page.keyboard.press('Enter'));
  await expect(page.getByRole('list', { name: 'Blocks left' })).toHaveText(/red 0\s*green 2\s*blue 2/);
  await page.keyboard.press('ArrowDown');
  await player.move(() => page.keyboard.press(' '));
  await page.keyboard.press('ArrowLeft');
  await player.move(() => page.keyboard.press('Enter'));
  await expect(page.getByRole('heading', { name: 'Board cleared!' })).toBeFocused();
  await expect(page.locator('.facts > div', { hasText: 'Bonus' })).toContainText('+1,000');

  await player.begin('samegame', { position: '12/33' });
  await player.tap('a1');
  await expect(page.getByText('A block on its own')).toBeVisible();
});
