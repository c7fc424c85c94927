// The review teaches.

import { REFUSED, expect, test } from './support/index.js';

const rowsOf = ({ position }) => position.split(' ')[0];

async function review(player, { replay }) {
  await player.visit(`#/watch/${replay}`);
  const [answer] = await Promise.all([player.page.waitForResponse('**/review'), player.press('Review this game')]);
  return answer.json();
}

test('the worst move is shown under its own number, beside the better one, which Play From Here tries @both', async ({
  player,
  page,
  site,
}) => {
  const clean = await site.record({ game: 'gems', seed: 'viewer' });
  const { legal } = await site.ask('practice', { game: 'gems', seed: 'viewer' });
  const bounce = ['a1-a2', 'a1-b1', 'h7-h8'].find((input) => !legal.includes(input));
  const inputs = [bounce, bounce, ...clean.steps.map((step) => step.input)];
  const played = await site.ask('practice', { game: 'gems', seed: 'viewer', inputs });
  expect(played.steps.filter((step) => !step.accepted)).toHaveLength(2);
  const { worst, moves, accuracy } = await review(player, played);
  await expect(page.getByRole('region', { name: 'Verdict' })).toContainText('20 moves');
  await expect(page.locator('.review')).toContainText(`Accuracy${accuracy}%`);
  for (const grade of ['best', 'good', 'inaccuracy', 'mistake', 'blunder']) {
    const count = moves.slice(2).filter((move) => move.grade === grade).length;
    await expect(page.locator(`[data-grade=${grade}] b`)).toHaveText(String(count));
  }
  await expect(page.locator('.mistakes circle')).toHaveCount(worst.length);

  const [first, { input, best, why, grade }] = [page.locator('.worst button').first(), moves[worst[0] - 1]];
  await expect(first).toContainText(`Move ${worst[0] - 2}: Swap ${input.replace('-', ' and ')}`);
  await first.click();
  await expect(page.locator('.caption')).toHaveText(new RegExp(`^Move ${worst[0] - 2} of 20.*\\(${grade}\\)`));
  await expect(player.table).toHaveAttribute('data-drawn', rowsOf(played.steps[worst[0] - 2]));
  await expect(page.locator('.said')).toContainText(why);
  for (const [mark, cells] of [
    ['played', input],
    ['hint', best],
  ]) {
    const [box, centre] = [
      await page.locator(`.marks .${mark} .line`).first().boundingBox(),
      await player.centre(cells.slice(0, 2)),
    ];
    expect(Math.hypot(box.x + box.width / 2 - centre.x, box.y + box.height / 2 - centre.y)).toBeLessThan(5);
  }
  await player.inspect('review');

  await player.press('Play From Here');
  await player.settled(worst[0] - 1);
  await expect(page.locator('.said')).toContainText(why);
  expect(await player.move(() => player.drag(best.split('-')))).toMatchObject({ input: best, accepted: true });
});

test('the better line is stepped through, and left', async ({ player, page, site }) => {
  const start = { game: 'samegame', seed: 'x', position: '232312/132231/233332/123311/322231/212333' };
  const played = await site.record(start);
  const { worst, moves } = await review(player, played);
  const [at, { line }] = [worst[0] - 1, moves[worst[0] - 1]];
  const inputs = [...played.steps.slice(0, at).map((step) => step.input), ...line];
  const better = await site.ask('practice', { ...start, inputs });
  await page.locator('.worst button').first().click();
  await player.press('Step through the better line');
  for (const [index, step] of better.steps.slice(at).entries()) {
    await expect(page.locator('.caption')).toContainText(
      `The better line, move ${at + index + 1}: Remove the group at ${step.input}`,
    );
    await expect(player.table).toHaveAttribute('data-drawn', rowsOf(step));
    await player.press('Step forward');
  }
  expect(better.score).toBeGreaterThan(played.score);
  await player.press('Back to the game');
  await expect(page.locator('.caption')).toContainText(`Move ${at + 1} of ${played.steps.length}`);
  await player.press('End');
  await expect(player.table).toHaveAttribute('data-drawn', rowsOf(played));
});

test('a line is shown as far as the real draws allow', async ({ player, page, site, expected }) => {
  expected.push(REFUSED);
  await page.route('**/review', async (route) => {
    const json = await (await route.fetch()).json();
    for (const move of json.moves) move.line = [move.best, 'a1-h8'];
    await route.fulfill({ json });
  });
  const { worst } = await review(player, await site.record({ game: 'gems', seed: 'viewer' }, 6));
  await page.locator('.worst button').first().click();
  await player.press('Step through the better line');
  await player.press('Back to the game');
  await expect(page.locator('.caption')).toContainText(`Move ${worst[0]} of 6`);
});

test('a move that threw a win away is a fault, though it lost no points', async ({ player, page, site }) => {
  await page.route('**/review', async (route) => {
    const json = await (await route.fetch()).json();
    Object.assign(json.moves[1], { lost_win: true, loss: 0, grade: 'blunder', line: [json.moves[1].best] });
    await route.fulfill({ json: { ...json, worst: [2] } });
  });
  await review(player, await site.record({ game: 'gems', seed: 'viewer' }, 2));
  await expect(page.locator('.worst b')).toHaveText('Lost a win');
  await page.locator('.worst button').click();
  await expect(page.locator('.said')).toContainText('This threw a win away. Seen to win: Swap');
  await player.press('Step through the better line');
  await expect(page.locator('.caption')).toContainText('The better line, move 2');
});

test('Review on the results starts the review, and the results give the solver’s estimate', async ({
  player,
  page,
}) => {
  let high = 1500;
  await page.route('**/solve', async (route) => {
    const solved = await (await route.fetch()).json();
    await route.fulfill({ json: { ...solved, optimal: false, estimate: { low: solved.score, high } } });
  });
  await player.begin('samegame', { position: '11/22' });
  await player.clear();
  await expect(page.getByText('unlikely to pass 1,500')).toBeVisible();
  high = null;
  await page.reload();
  await expect(page.locator('[data-solver]')).toBeVisible();
  await expect(page.getByText('unlikely to pass')).toHaveCount(0);
  await player.press('Review');
  await expect(page.locator('.review')).toContainText('Accuracy100%');
});

test('a slow review is waited for, and asked for once', async ({ player, page, site }) => {
  const asked = [];
  page.on('request', (request) => request.url().endsWith('/review') && asked.push(request));
  await player.freeze();
  const answer = await player.stall('**/review');
  await player.visit(`#/watch/${(await site.record({ game: 'gems', seed: 'viewer' }, 2)).replay}?review`);
  await expect.poll(() => asked.length).toBe(1);
  for (const _ of [1, 2]) await page.clock.fastForward(60_000);
  answer();
  await expect(page.getByText('Accuracy', { exact: true })).toBeVisible();
  expect(asked).toHaveLength(1);
});

test('a review with too little to judge by says so, and marks nothing', async ({ player, page, site }) => {
  const json = { moves: [], worst: [], accuracy: null, luck: 0, note: 'the game is too long' };
  await page.route('**/review', (route) => route.fulfill({ json }));
  await review(player, await site.record({ game: 'gems', seed: 'viewer' }, 3));
  await expect(page.locator('.review')).toContainText('The game is too long.');
  await expect(page.getByRole('button', { name: 'Deep review' })).toBeVisible();
  await expect(page.locator('.worst, .grades, .mistakes circle, .marks .hint')).toHaveCount(0);
});

test('a review that graded every move offers no deep one', async ({ player, page, site }) => {
  await review(player, await site.record({ game: 'gems', seed: 'viewer' }, 2));
  await expect(page.getByText('Accuracy', { exact: true })).toBeVisible();
  await expect(page.getByRole('button', { name: 'Deep review' })).toHaveCount(0);
});

test('a deep review is a job, with progress', async ({ player, page, site }) => {
  const json = { moves: [], worst: [], accuracy: null, luck: 0, note: 'the game is too long' };
  await page.route('**/review', (route) => route.fulfill({ json }));
  await review(player, await site.record({ game: 'gems', seed: 'viewer' }, 2));
  await player.press('Deep review');
  await player.takeName('Studious');
  await expect(page.getByRole('heading', { name: 'Deep review' })).toBeVisible({ timeout: 120_000 });
  await expect(page.getByText('Accuracy', { exact: true })).toBeVisible();
});
