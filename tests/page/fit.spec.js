// Every screen fits a phone, upright or on its side, and with large text.

import { join } from 'node:path';
import { GAMES, LEVEL, REFUSED, expect, test } from './support/index.js';
import { ORGANISER } from './support/site.js';

/** The width, the height, and the reader's size of text. */
const SIZES = [
  [320, 568],
  [360, 640],
  [390, 720],
  [740, 340],
].flatMap((size) => [
  [...size, 16],
  [...size, 28],
]);

/** What a move needs in each game, beside the board, the score and the message. */
const NEEDS = {
  carp: ['.queue [aria-current]'],
  halibut: ['.switch'],
  molly: ['.rack'],
  'eighty-eight': ['[data-figure=Time]', '.meter', '[aria-keyshortcuts=p]'],
};

/** Checks at each size that nothing scrolls sideways, and that these are all in view together. */
async function checkSizes({ page }, name, together = []) {
  const measure = (selectors) => {
    scrollTo(0, 0);
    const { clientWidth, clientHeight } = document.documentElement;
    const wide = [...document.querySelectorAll('html, dialog')].filter((it) => it.scrollWidth > it.clientWidth);
    const hidden = selectors.filter((selector) => {
      const { top, right, bottom, left, width } = document.querySelector(selector).getBoundingClientRect();
      const small = selector === '.grid' && width < 150;
      return small || width === 0 || top < 0 || left < 0 || right > clientWidth || bottom > clientHeight;
    });
    return [...wide.map((it) => `${it.localName} scrolls sideways`), ...hidden];
  };
  for (const [width, height, text] of SIZES) {
    const size = `${width}x${height}-${text}`;
    await page.setViewportSize({ width, height });
    await page.evaluate((pixels) => {
      document.documentElement.style.fontSize = `${pixels}px`;
      return new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    }, text);
    await expect
      .poll(() => page.evaluate(measure, together), { message: `${name} at ${size}`, timeout: 10_000 })
      .toEqual([]);
    if (process.env.SCREENSHOTS) {
      const fullPage = together.length === 0 && (await page.getByRole('dialog').count()) === 0;
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `fit-${name}-${size}.png`), fullPage });
    }
  }
}

for (const game of GAMES) {
  test(`${game} fits, in play and as a shared replay @phone`, async ({ player, page, site }) => {
    const mode = { molly: 'journeyman', carp: 'level4' }[game];
    const played = await site.record({ game, mode, seed: 'fit' }, 6);
    const board = ['.grid', '[data-score]', '.said', ...(NEEDS[game] ?? [])];
    await player.visit(`#/watch/${played.replay}`);
    await checkSizes(player, `${game}-replay`, ['.grid', '[data-score]', '.verdict', '.transport .primary']);
    await player.press('End');
    await expect(player.table).toHaveAttribute('data-inputs', '6');
    await player.press('Play From Here');
    await player.settled(6);
    await player.press('Hint');
    await expect(page.locator('.grid .hint')).toBeVisible();
    await expect(page.locator('.grid')).toContainText(/a.*b.*c/);
    await checkSizes(player, game, [...board, '[aria-keyshortcuts=h]']);
    await player.press('How to Play');
    await checkSizes(player, `${game}-lesson`);
  });

  test(`the title and the results of ${game} fit @phone`, async ({ player, page, site }) => {
    await player.visit(`#/game/${game}`);
    await checkSizes(player, `${game}-title`);
    const { replay } = await site.ask('practice', { game, seed: 'fit' });
    const { inputs } = site.command('solve', '--from', replay, '--width', '1');
    await page.evaluate(async (start) => (location.hash = (await import('/app/saved.js')).beginGame(start)), {
      game,
      seed: 'fit',
      inputs,
    });
    await expect(page.locator('[data-solver]')).toBeVisible();
    await checkSizes(player, `${game}-results`);
  });
}

test('a review fits, with its worst move on the board @phone', async ({ player, page, site }) => {
  await player.visit(`#/watch/${(await site.record({ game: 'halibut', seed: 'fit' }, 4)).replay}?review`);
  await page.locator('.worst button').first().tap();
  await expect(page.locator('.marks .played')).toBeVisible();
  await checkSizes(player, 'worst-move', ['.grid', '.said', '.transport', '.caption', '.line-button']);
  await checkSizes(player, 'review');
});

test('the plain view fits @phone', async ({ player, page }) => {
  await page.route('**/modules.json', (route) => route.fulfill({ json: [] }));
  await player.begin('gems', { seed: 'plain' });
  await checkSizes(player, 'plain', ['.plain pre', '.inputs', '.said', '[aria-keyshortcuts=h]']);
});

test('the other screens fit, and lists keep their dates @phone', async ({ player, page, site, expected }) => {
  expected.push(REFUSED);
  const name = 'The Extraordinarily Long Championship of Llanfairpwllgwyngyll';
  const who = await player.signIn(await site.player('Wolfeschlegelsteinhausenbergerdorff'));
  await checkSizes(player, 'profile');
  const open = await site.contest({ name, kind: 'open', position: LEVEL, closes: '2999-01-01T00:00:00Z' });
  const summed = await site.contest({ name, kind: 'sealed', position: LEVEL, attempts: 2, ranking: 'sum' });
  for (const each of [who, await site.player()])
    await Promise.all([site.submit(open, each), site.attempt(summed, each)]);
  await site.ask(`contests/${open.id}/results/1/strike`, { reason: 'It is the same game as another' }, ORGANISER);
  await site.ask(`contests/${summed.id}/close`, {}, ORGANISER);
  await page.route('**/submissions', (route) => route.abort());
  await player.visit(`#/contest/${open.id}`);
  await player.press('Play');
  await player.settled(0);
  await player.clear();
  await page.evaluate((token) => (sessionStorage['playproof.organiser'] = token), ORGANISER);
  for (const [screen, address, dated] of [
    ['home', '#/'],
    ['history', '#/history', true],
    ['contests', '#/contests', true],
    ['contest', `#/contest/${open.id}`, true],
    ['contest-closed', `#/contest/${summed.id}`, true],
    ['series', '#/series/daily-gems', true],
    ['new-series', '#/organise?series'],
    ['manage-series', '#/organise/daily-gems?series', true],
    ['open-replay', '#/watch'],
    ['invalid', '#/watch/pp:none'],
    ['not-found', '#/nowhere'],
    ['organise', '#/organise', true],
    ['manage', `#/organise/${open.id}`, true],
  ]) {
    await player.visit(address);
    await page.setViewportSize({ width: 320, height: 568 });
    if (dated) await expect(page.locator('.listing time').first()).toBeVisible();
    await checkSizes(player, screen);
  }
  await page.getByRole('button', { name: 'Player' }).first().tap();
  await expect(page.getByRole('dialog')).toBeVisible();
  await checkSizes(player, 'edit-player');
});

test('the way into a contest fits, from making it to the receipt @phone', async ({ player, page, site }) => {
  await player.visit('#/organise');
  await checkSizes(player, 'organiser-sign-in');
  await page.getByLabel('Organiser’s token').fill(ORGANISER);
  await player.press('Sign in');
  await page.getByLabel('Name', { exact: true }).fill('Club final');
  await page.getByLabel('Entry codes').fill('2');
  await player.press('Create contest');
  await expect(page.getByRole('textbox', { name: 'Codes' })).toBeVisible();
  await checkSizes(player, 'codes');
  await player.press('Sheet to print');
  await page.getByLabel('The server’s address').fill('https://games.school.example');
  await expect(page.locator('.slips li')).toHaveCount(2);
  await checkSizes(player, 'sheet');

  await player.visit(`#/contest/${(await site.contest({ kind: 'sealed', position: LEVEL })).id}`);
  await player.press('Start an attempt');
  await page.getByRole('dialog').getByLabel('Name').fill('Fitted');
  await checkSizes(player, 'pick-name');
  await player.press('Take this name');
  await expect(page.getByRole('textbox', { name: 'Sign-in link' })).toBeVisible();
  await checkSizes(player, 'sign-in-link');
  for (const label of ['Continue', 'Start']) await player.press(label);
  await player.settled(0);
  await checkSizes(player, 'attempt', ['.grid', '[data-score]', '.said']);
  await player.clear();
  await expect(page.locator('[data-rank]')).toBeVisible();
  await checkSizes(player, 'attempt-results');

  const closing = await site.contest({ kind: 'open', position: LEVEL });
  await player.visit(`#/contest/${closing.id}`);
  await player.press('Play');
  await player.settled(0);
  await site.ask(`contests/${closing.id}/close`, {}, ORGANISER);
  await page.reload();
  await expect(page.getByText('The contest has closed')).toBeVisible();
  await checkSizes(player, 'would-not-count');
});
