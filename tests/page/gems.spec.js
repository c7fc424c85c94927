import { expect, test } from './support/index.js';

async function swap(player, input) {
  for (const cell of input.split('-')) await player.tap(cell);
}

const figure = (page, label) => page.locator(`[data-figure="${label}"]`);
const fact = (page, label) => page.locator('.facts > div', { hasText: label }).locator('dd');

/** The cell that has the frame of the selection. */
const selected = (page) =>
  page.evaluate(() => {
    const frame = document.querySelector('.marks .selection')?.getBBox();
    return frame ? 'abcdefgh'[Math.floor(frame.x / 100)] + Math.ceil(frame.y / 100) : null;
  });

test('gems is played to its results @both', async ({ player, page }) => {
  await player.begin('gems', { seed: 'page', mode: player.touch ? 'special' : 'classic' });
  await expect(figure(page, 'Target')).toHaveText(player.touch ? 'Target: 2000' : 'Target: 1500');
  if (!player.touch) expect((await page.locator('[data-cell=a1]').boundingBox()).width).toBeCloseTo(70, 0);
  await player.press('Hint');
  await expect(page.locator('.grid .hint')).toBeVisible();
  await player.inspect('gems');
  await player.press('How to Play');
  await player.inspect('gems-lesson');
  await page.keyboard.press('Escape');
  let count = 0;
  await player.playOut((input) => ((count += 1) % 2 ? swap(player, input) : player.drag(input.split('-'))));
  const results = await player.checkResults();
  await expect(results.getByRole('heading').first()).toHaveText(player.scene.won ? 'You win!' : 'Out of moves');
  await expect(fact(page, 'Longest cascade')).toHaveText(String(player.scene.tallies.longest_cascade));
  await player.inspect('gems-results');
});

test('a selection is kept, moved and dropped, and a bounce costs no move', async ({ player, page }) => {
  await player.begin('gems', { seed: 's3', position: 'GBY/RGG/BYR' });
  await player.tap('a1');
  await page.locator('.bar').click();
  expect(await selected(page)).toBe('a1');
  await player.tap('c3');
  expect(await selected(page)).toBe('c3');
  await player.tap('c3');
  expect(await selected(page)).toBe(null);
  expect((await player.move(() => swap(player, 'b1-a1'))).accepted).toBe(false);
  await expect(figure(page, 'Moves left')).toHaveText('Moves left: 20');

  // A long, crooked swipe still takes the neighbour.
  expect((await player.move(() => player.drag(['a1', 'b3']))).input).toBe('a1-a2');
  await expect(figure(page, 'Moves left')).toHaveText('Moves left: 19');
});

test('the keyboard alone wins on the last move, and the target turns green', async ({ player, page }) => {
  await player.begin('gems', { seed: 's0', position: 'OYPO/RGGB/YRRG turn=19 score=1410' });
  await expect(figure(page, 'Target')).not.toHaveAttribute('data-tone');
  for (const key of ['ArrowDown', 'Enter', 'ArrowDown']) await page.keyboard.press(key);
  await player.move(() => page.keyboard.press(' '));
  await expect(figure(page, 'Target')).toHaveAttribute('data-tone', 'good');
  await expect(page.getByRole('heading', { name: 'You win!' })).toBeFocused();
  await expect(fact(page, 'Longest cascade')).toHaveText('2');

  await player.begin('gems', { seed: 's0', position: 'GBY/RGG/BYR turn=19 score=1460' });
  await player.move(() => swap(player, 'a1-a2'));
  await expect(page.getByRole('heading', { name: 'Out of moves' })).toBeVisible();
});

/** Notes each popup, blast and banner as it appears, and each change of the bar, in order. */
async function watch(page) {
  await page.evaluate(() => {
    window.seen = [];
    new MutationObserver((changes) => {
      for (const { target, addedNodes } of changes)
        for (const node of addedNodes) {
          if (target.matches('.bar b')) window.seen.push(`${target.parentNode.dataset.figure} ${node.textContent}`);
          else if (node.matches?.('.popup, .banner')) window.seen.push(node.textContent);
          else if (node.matches?.('.blast')) window.seen.push('blast');
        }
    }).observe(document.querySelector('.stage'), { childList: true, subtree: true });
  });
  return () => page.evaluate(() => window.seen);
}

test('a cascade is animated step by step, and takes no input meanwhile', async ({ player, page }) => {
  await player.animate('Normal');
  await player.begin('gems', { mode: 'special', seed: 's0', position: 'OYPO/RGhGB/YRRG' });
  const seen = await watch(page);
  await page.evaluate(() => {
    const meddle = () => {
      const square = document.querySelector('[data-cell=d1]');
      const { x, y } = square.getBoundingClientRect();
      square.dispatchEvent(new PointerEvent('pointerdown', { bubbles: true, clientX: x + 9, clientY: y + 9 }));
      for (const key of ['r', 'Escape', 'Enter'])
        square.dispatchEvent(new KeyboardEvent('keydown', { bubbles: true, key }));
    };
    const observer = new MutationObserver(() => {
      observer.disconnect();
      meddle();
    });
    observer.observe(document.querySelector('.grid .over'), { childList: true });
  });
  await player.move(() => swap(player, 'a2-a3'));
  expect(await seen()).toEqual(['Moves left 19', '+30', 'Score 30', '+60', '+20', 'blast', 'Score 110']);
  expect(await selected(page)).toBe(null);
  await expect(page.getByRole('dialog')).toHaveCount(0);
});

test('special gems are earned, fired and swapped', async ({ player, page }) => {
  await player.animate('Fast');
  for (const [seed, position, input, blasts, left] of [
    ['s2', 'RRGR/OYRP/YBPO', 'c1-c2', 0, 'Rv'],
    ['s4', 'RGB/RYP/GRR/ROY', 'a3-a4', 0, 'Rx'],
    ['s0', 'RRGRR/OYRPB/YBPOG', 'c1-c2', 0, '*'],
    ['s2', 'OYGBP/GBROY/RRhYGBv/YGBPO/BPOYGx', 'c2-c3', 3],
    ['s0', 'OYGBP/GBPOY/PO*GB/YGBPO/BPOYG', 'c3-d3', 1],
    ['s0', 'OYGBP/GBPOY/POhYhGB/YGBPO/BPOYG', 'b3-c3', 6],
  ]) {
    await player.begin('gems', { mode: 'special', seed, position });
    const seen = await watch(page);
    await player.move(() => swap(player, input));
    expect((await seen()).filter((it) => it === 'blast')).toHaveLength(blasts);
    if (left) await expect(page.locator(`[data-piece="${left}"]`)).toBeVisible();
  }
});

test('a board without a move is shuffled, or dealt again', async ({ player, page }) => {
  const stuck = 'RRGRPOYG/GBPOYGBP/POYGBPOY/YGBPOYGB/BPOYGBPO/OYGBPOYG/GBPOYGBP/POYGBPOY';
  for (const [seed, position, input, type] of [
    ['s3', stuck, 'c1-d1', 'reshuffle'],
    ['s503', 'GBG/GGP/YRO', 'b1-b2', 'deal'],
  ]) {
    await player.begin('gems', { seed, position });
    const seen = await watch(page);
    expect((await player.move(() => swap(player, input))).events.at(-1).type).toBe(type);
    expect((await seen()).at(-1)).toBe('No moves! Shuffling…');
  }
});
