import { expect, test } from './support/index.js';
import { notePopups } from './support/popups.js';
import { worked } from './support/worked.js';

/** Cubes of every kind, under a pattern that no roll here completes. The one on f6 is frozen. */
const MIXED = [
  '(roygbp)o(ygbgby)(gpypyg)(bproyg)(ooobbb)',
  '(pbgyor)gbpro',
  'b(rrggrg)roy(gorbpy)',
  'ro(yprogb)gbp',
  '(obyrgp)gbpro',
  'bproyG',
].join('/');
const MIXED_START = { mode: 'level4', seed: 'mixed', position: `${MIXED} left=9 queue=sofa,hearth,lamp` };

/** Makes one roll by a drag of one cell. */
function roll(player, [way, line]) {
  const cells = 'LR'.includes(way) ? [`c${line}`, `d${line}`] : [`${line}3`, `${line}4`];
  return player.drag('LU'.includes(way) ? cells.toReversed() : cells);
}

async function keys(page, presses) {
  for (const key of presses.split(' ')) await page.keyboard.press(key.replace(/^(Up|Down|Left|Right)$/, 'Arrow$1'));
}

/** The rows as they stand on the screen, which in a preview are not the game's. */
function onScreen(page) {
  return page.locator('.grid [data-piece]').evaluateAll((nodes) => {
    const rows = Array.from({ length: 6 }, () => []);
    for (const node of nodes) {
      const { e, f } = node.transform.baseVal.getItem(0).matrix;
      rows[(f - 50) / 100][(e - 50) / 100] = node.dataset.piece;
    }
    return rows.map((row) => row.join('')).join('/');
  });
}

const made = (page) => page.evaluate(() => JSON.parse(localStorage[`playproof.game.${location.hash.slice(7)}`]).inputs);
const fact = (within, name) => within.locator('.facts > div', { hasText: name }).locator('dd');

test('carp is played to its results, at last by the button for a player who is stuck @both', async ({
  player,
  page,
}) => {
  await player.begin('carp', { mode: 'level3', seed: 'page' });
  for (const input of ['L1', 'R4', 'Ub', 'Df'])
    expect((await player.move(() => roll(player, input))).input).toBe(input);
  await player.press('Hint');
  await expect(page.locator('.grid .hint')).toBeVisible();
  await expect(page.locator('.said')).toHaveText(/^Roll (row|column) \w (left|right|up|down): /);
  await player.inspect('carp');
  await player.press('How to Play');
  await expect(page.getByRole('list', { name: 'Cubes' })).toHaveText(/value 1.*value 2.*value 3.*value 6/);
  await player.inspect('carp-lesson');
  await player.press('Got it');

  await player.press('I’m Stuck');
  await expect(page.getByText('It costs up to 396 points')).toBeVisible();
  await player.press('Roll to the End');
  await expect(player.table).toHaveAttribute('data-state', 'over', { timeout: 200_000 });
  await player.settled(400);
  const results = await player.checkResults();
  await expect(results.getByRole('heading')).toHaveText('Out of rolls');
  await expect(fact(results, 'Rolls')).toHaveText('400');
  await expect(fact(results, 'Rating')).toHaveText('Poor');
  await player.inspect('carp-results');
});

test('the button for a player who is stuck avoids locked lines, and can be stopped', async ({ player, page }) => {
  await player.begin('carp', { ...MIXED_START, position: MIXED_START.position.replace('(roygbp)', 'R') });
  for (const stop of [() => player.press('Stop Rolling'), () => page.keyboard.press('Escape')]) {
    const before = (await made(page)).length;
    await player.press('I’m Stuck');
    await player.press('Roll to the End');
    await expect.poll(async () => (await made(page)).length, { intervals: [20] }).toBeGreaterThan(before + 1);
    await stop();
    await expect(player.table).toHaveAttribute('data-state', 'ready');
  }
  expect(new Set(await made(page))).toEqual(new Set(['L2']));
  expect((await player.move(() => roll(player, 'Dc'))).input).toBe('Dc');
});

test('no roll of a drag or of quick keys is lost, but a held key does not pile up @both', async ({ player, page }) => {
  await player.freeze();
  await player.begin('carp', MIXED_START);
  const answer = await player.stall('**/practice');
  await player.drag(['a2', 'f2', 'd2']);
  await player.drag(['c4', 'd4', 'c4', 'c2']);
  await keys(page, 'Left s');
  for (const _ of [1, 2, 3]) await page.keyboard.down('a');
  await page.keyboard.up('a');
  answer();
  const inputs = 'R2 R2 R2 R2 R2 L2 L2 R4 L4 Uc Uc Db L3'.split(' ');
  await player.settled(inputs.length);
  expect(await made(page)).toEqual(inputs);
  await expect(page.locator('.belt')).toHaveCount(0);
});

test('while the server is slow a drag is shown to be taken, and repeating it rolls nothing more @both', async ({
  player,
  page,
}) => {
  await player.begin('carp', MIXED_START);
  const answer = await player.stall('**/practice');
  await player.drag(['a2', 'c2']);
  await player.drag(['a2', 'c2']);
  await expect(page.locator('.said')).toHaveText('Roll row 2 right: waiting for the server…');
  await expect(page.locator('.grid .hint')).toBeVisible();
  await player.drag(['a2', 'c2']);
  answer();
  await player.settled(2);
  await player.move(() => roll(player, 'Dc'));
  expect(await made(page)).toEqual(['R2', 'R2', 'Dc']);
});

test('a double tap on the button for a player who is stuck rolls nothing @both', async ({ player, page }) => {
  await player.freeze();
  await player.begin('carp', MIXED_START);
  await player.press('I’m Stuck');
  // At worst, the second tap lands on the answer.
  await player.tapOn(page.getByRole('button', { name: 'Roll to the End' }));
  await expect(page.getByRole('dialog')).toBeVisible();
  await player.press('Cancel');
  expect(await made(page)).toEqual([]);
});

test('the highlight wraps, follows the pointer and travels with its cube, which is shown unfolded', async ({
  player,
  page,
}) => {
  await player.begin('carp', MIXED_START);
  const current = page.getByRole('img', { name: 'The current cube' });
  await expect(current).toHaveAccessibleName(
    'The current cube: top rosewood, north oak, east yew, south glass, west brocade, bottom plush. Value 6.',
  );
  await keys(page, 'Up Left');
  await expect(current).toContainText('Frozen, value 1');
  await keys(page, 'Right Down');
  for (const [key, input, cube] of [
    ['d', 'R1', '(borgpy)'],
    ['s', 'Db', '(oyrbpg)'],
    ['a', 'L2', '(rygbop)'],
    ['w', 'Ua', '(brgpoy)'],
  ]) {
    expect((await player.move(() => page.keyboard.press(key))).input).toBe(input);
    await expect(current).toHaveAttribute('data-cube', cube);
  }
  await page.mouse.move(...Object.values(await player.centre('f3')));
  await expect(current).toHaveAttribute('data-cube', '(gorbpy)');
});

test('a preview shows what the server would do, sends nothing, and gives the board back @both', async ({
  player,
  page,
  site,
}) => {
  await player.animate('Fast');
  await player.begin('carp', MIXED_START);
  await (player.touch ? player.press('Preview') : page.keyboard.down('Shift'));
  await expect(page.getByRole('button', { name: 'Preview' })).toHaveAttribute('aria-pressed', 'true');
  const inputs = ['R1', 'Db', 'L2', 'Ua', 'L3', 'Uc', 'R5', 'De'];
  const { steps } = await site.ask('practice', { game: 'carp', ...MIXED_START, inputs });
  for (const [index, { input, position }] of steps.entries()) {
    await (player.touch || index > 3 ? roll(player, input) : page.keyboard.press('DSAW'[index]));
    await expect.poll(() => onScreen(page)).toBe(position.split(' ')[0]);
  }
  await roll(player, 'L6');
  await expect(page.getByText('A frozen cube locks row 6')).toBeVisible();
  await player.inspect('carp-preview');
  await (player.touch ? player.press('Preview') : page.keyboard.up('Shift'));
  await expect.poll(() => onScreen(page)).toBe(MIXED);
  await expect(page.locator('.inspector')).toHaveAttribute('data-cube', '(roygbp)');
  await player.move(() => roll(player, 'R4'));
  expect(await made(page)).toEqual(['R4']);
});

test('a preview matches nothing, and a drag that began in it does not go on in earnest', async ({ player, page }) => {
  await player.begin('carp', worked('carp', 'storyboard: Reflected').start);
  const reach = async (cell) => page.mouse.move(...Object.values(await player.centre(cell)));
  await page.keyboard.down('Shift');
  await reach('a1');
  await page.mouse.down();
  await reach('b1');
  await expect.poll(() => onScreen(page)).toMatch(/^rryggp\/rrbggo\//);
  await page.keyboard.up('Shift');
  await reach('e1');
  await page.mouse.up();
  await player.move(() => roll(player, 'L5'));
  expect(await made(page)).toEqual(['L5']);
});

test('a chain is animated with its points and names, and the queue advances', async ({ player, page }) => {
  await player.animate('Normal');
  await player.begin('carp', worked('carp', 'frozen, Double and Reflected').start);
  const popups = await notePopups(page);
  await player.move(() => roll(player, 'R1'));
  expect(await popups()).toEqual(['+12', '+540', 'Double Reflected, Frozen ×3']);
  for (const _ of ['as played', 'after a reload']) {
    const queue = await page.locator('.queue li b').allTextContents();
    expect(player.scene.position).toContain(`left=12 queue=${queue}`);
    await expect(page.locator('.left')).toHaveText('12 left');
    await expect(page.locator('.ticket')).toHaveText('rosette +540Double Reflected, Frozen ×3');
    await page.reload();
    await player.settled(1);
  }
});

test('a replay is shown without the controls, step by step and by seeking', async ({ player, page, site }) => {
  const { start, inputs, end } = worked('carp', 'storyboard: Reflected');
  const { replay } = await site.ask('practice', { game: 'carp', ...start, inputs });
  await player.visit(`#/watch/${replay}`);
  await expect(page.getByRole('button', { name: /Preview|Stuck/ })).toHaveCount(0);
  await player.press('Step forward');
  await expect(player.table).toHaveAttribute('data-drawn', end.split(' ')[0]);
  await expect(page.locator('.ticket')).toHaveText('crate +96Reflected');
  await player.inspect('carp-replay');
  await player.press('Start');
  await expect(page.locator('.ticket')).toHaveText('Nothing made yet');
  await expect(page.locator('.shelf .left')).toHaveText('15 left');
});

test('a freeze locks the lines that the server locks, and their rolls are not sent', async ({ player, page }) => {
  await player.animate('Fast');
  await player.begin('carp', worked('carp', 'a cube freezes after a clear').start);
  const { cell } = (await player.move(() => roll(player, 'Ud'))).events.find(({ type }) => type === 'freeze');
  const locked = await page.locator('[data-locked]').evaluateAll((nodes) => nodes.map((it) => it.dataset.locked));
  const free = player.scene.legal.map((input) => input[1]);
  expect(locked.toSorted()).toEqual([...'123456abcdef'].filter((line) => !free.includes(line)));
  await roll(player, `D${cell[0]}`);
  await expect(page.getByText(`A frozen cube locks column ${cell[0]}`)).toBeVisible();
  await player.inspect('carp-frozen');
  expect(await made(page)).toEqual(['Ud']);
});

test('the results tell how the game ended, its bonuses and its rating', async ({ player, page }) => {
  const results = page.getByRole('region', { name: 'Results' });
  await player.begin('carp', worked('carp', 'a freeze locks the last row').start);
  await player.drag(['f4', 'f1']);
  await player.settled(1);
  await expect(results.getByRole('heading')).toHaveText('Frozen solid');

  // The roll costs 1 and its clear pays 96, which makes par exactly, and one point short of it.
  const { start } = worked('carp', 'storyboard: Reflected');
  for (const [score, rating] of [
    [805, 'Incredible'],
    [804, 'Excellent'],
  ]) {
    await player.begin('carp', {
      ...start,
      position: `${start.position.split(' ')[0]} score=${score} left=1 queue=crate`,
    });
    await player.move(() => roll(player, 'R1'));
    await expect(fact(results, 'Rating')).toHaveText(rating);
  }
  await expect(results.getByRole('heading')).toHaveText('Every pattern made!');
  await expect(fact(results, 'Best clear')).toHaveText('96');
  await expect(results.locator('.earned')).toHaveText('1 Reflected');
});

test('the key draws each pattern as the server matches it, at its value', async ({ player, page, site }) => {
  await player.visit('#/game/carp');
  await player.press('How to Play');
  const cards = await page.locator('.key .pattern').evaluateAll((nodes) =>
    nodes.map((node) => ({
      name: node.dataset.pattern,
      value: node.querySelector('small').textContent,
      squares: [...node.querySelectorAll('rect')].map((square) => {
        const { e, f } = square.parentNode.transform.baseVal.getItem(0).matrix;
        return { x: (e - 50) / 100, y: (f - 50) / 100, shade: square.classList[0].at(-1) };
      }),
    })),
  );
  expect(cards).toHaveLength(12);
  for (const { name, value, squares } of cards) {
    const rows = [0, 1, 2, 3, 4, 5].map((y) => [...'gbpgbpgb'.substr(y % 3, 6)]);
    for (const { x, y, shade } of squares) rows[y][x] = { A: 'r', B: 'o', C: 'y' }[shade];
    const position = `${rows.map((row) => row.join('')).join('/')} left=1 queue=${name}`;
    const { steps } = await site.ask('practice', { game: 'carp', seed: 'key', position, inputs: ['L6'] });
    const { cells, pattern_value } = steps[0].events[1];
    expect([cells, `value ${pattern_value}`]).toEqual([squares.map(({ x, y }) => `${'abcdef'[x]}${y + 1}`), value]);
  }
});
