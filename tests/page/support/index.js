// What every test has: a server, a player, and a console that must stay clean.

import { test as base, expect } from '@playwright/test';
import { Player } from './player.js';
import { Site } from './site.js';

export { expect };

export const GAMES = ['gems', 'samegame', 'halibut', 'carp', 'molly', 'eighty-eight'];

/** The browser's own line about a request that failed or was refused. */
export const REFUSED = /Failed to load resource/;

/** A board of SameGame that any order of moves clears in five. */
export const LEVEL = '1122/3344/5555';

/** The like for practice: the server solves no start that a running contest has. */
export const BOARD = '2211/4433/5555';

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

  /** Gives a player in another tab or, with `device`, in a browser that shares nothing with the first. */
  another: async ({ context, browser, site, hasTouch, expected }, use) => {
    const [lines, devices] = [[], []];
    await use(async ({ page, device } = {}) => {
      if (device) devices.push(await browser.newContext());
      page ??= await (device ? devices.at(-1) : context).newPage();
      page.on('console', (message) => lines.push(message.text()));
      page.on('pageerror', (error) => lines.push(error.stack));
      await page.addInitScript(() => {
        if (location.protocol === 'http:') localStorage['playproof.animations'] ??= '"Off"';
      });
      return new Player(page, site, hasTouch);
    });
    for (const device of devices) await device.close();
    expect(lines.filter((line) => !expected.some((pattern) => pattern.test(line)))).toEqual([]);
  },

  player: async ({ page, another }, use) => use(await another({ page })),
});
