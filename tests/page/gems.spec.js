import { expect, test } from './support/index.js';

async function swap(player, input) {
  for (const cell of input.split('-')) await player.tap(cell);
}

test('gems is played to its results @both', async ({ player, page }) => {
  await player.begin('gems', { seed: 'page' });
  await player.press('Hint');
  await expect(page.locator('.grid .hint')).toBeVisible();
  await player.inspect('gems');
  await player.move(() => swap(player, player.scene.legal[0]));
});
