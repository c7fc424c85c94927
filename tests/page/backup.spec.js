// A server that is restored from a backup.

import { join } from 'node:path';
import { expect, test } from './support/index.js';
import { Site } from './support/site.js';

test('the organiser resumes a sealed contest that a restored server holds', async ({ player, page, site }) => {
  const [contest, who] = [await site.contest({ kind: 'sealed', position: '111' }), await site.player()];
  const restored = new Site();
  const copy = join(restored.folder, 'copy');
  site.command('backup', copy, '--data', site.folder);
  try {
    await restored.start(undefined, copy);
    await expect(restored.attempt(contest, who)).rejects.toThrow('backup');
    player.site = restored;
    await player.organise(`/${contest.id}`);
    await expect(page.locator('.facts')).toContainText('On hold');
    for (const label of ['Resume', 'Resume it']) await player.press(label);
    await expect(page.locator('.facts')).not.toContainText('On hold');
    await restored.attempt(contest, who);
  } finally {
    await page.close();
    await restored.remove();
  }
});
