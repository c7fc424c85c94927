// What every test has: a server, a player, and a console that must stay clean.

import { test as base, expect } from '@playwright/test';
import { Player } from './player.js';
import { Site } from './site.js';

export { expect };

export const test = base.extend({
  site: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = new Site();
      await site.start();
      await use(site);
      await site.remove();
    },
    { scope: 'worker' },
  ],

  /** A test that provokes a refusal or an outage adds the pattern of the browser's own line about it. */
  // oxlint-disable-next-line no-empty-pattern
  expected: ({}, use) => use([]),

  player: async ({ page, site, hasTouch, expected }, use) => {
    const lines = [];
    page.on('console', (message) => lines.push(message.text()));
    page.on('pageerror', (error) => lines.push(error.stack));
    await page.addInitScript(
      () => localStorage.getItem('playproof.animations') ?? localStorage.setItem('playproof.animations', '"Off"'),
    );
    await use(new Player(page, site, hasTouch));
    expect(lines.filter((line) => !expected.some((pattern) => pattern.test(line)))).toEqual([]);
  },
});
