import { expect, test } from './support/index.js';
import { notePopups } from './support/popups.js';
import { ORGANISER } from './support/site.js';
import { worked } from './support/worked.js';

const SWITCH = { s: 'Shapes', c: 'Colours', b: 'Both' };
const MOUSE = { s: ['left'], c: ['right'], b: ['left', 'right'] };

/** The Button is on d4. */
const WITH_BUTTON = worked('halibut', 'a button changes a colour; its cell').start;

/** Makes an input as a player would, by mouse or by touch. */
async function make(player, input) {
  if (input.includes('to')) return useButton(player, input);
  const [layer, line, way, distance] = input;
  const cells = way === 'r' ? [`a${line}`, `${'abcdefg'[distance]}${line}`] : [`${line}1`, `${line}${+distance + 1}`];
  if (player.touch) await player.press(SWITCH[layer]);
  await player.drag(cells, MOUSE[layer]);
}

function cellWith(player, pattern) {
  const pieces = player.scene.position.split(' ')[0].replaceAll('/', '').match(/../g);
  const index = pieces.findIndex((piece) => pattern.test(piece));
  return `${'abcdefg'[index % 7]}${Math.floor(index / 7) + 1}`;
}

async function useButton(player, input) {
  const colours = /[A-D]/.test(input);
  if (player.touch) await player.press(colours ? 'Colours' : 'Shapes');
  for (const _ of [1, 2]) await player.tap(cellWith(player, /##/), { button: colours ? 'right' : 'left' });
  for (const sign of [input[3], input[0]])
    await player.tap(cellWith(player, new RegExp(colours ? `${sign}\\d` : `[A-D]${sign}`)));
}

async function keys(page, presses) {
  for (const key of presses.split(' ')) await page.keyboard.press(key.replace(/^(Up|Down|Left|Right)$/, 'Arrow$1'));
}

const figure = (page, name) => page.locator(`[data-figure="${name}"] b`);
const fact = (within, name) => within.locator('.facts > div', { hasText: new RegExp(`^${name}`) }).locator('dd');

test('halibut is played to its results @both', async ({ player, page, site }) => {
  await player.begin('halibut', { mode: 'easy', seed: 'page' });
  await player.press('Hint');
  await expect(page.locator('.grid .hint')).toContainText(/ by [123]/);
  await player.inspect('halibut');
  await player.press('How to Play');
  await player.inspect('halibut-lesson');
  await player.press('Got it');

  // The best of a dozen moves keeps the game short. The organiser may ask without limit.
  const chosen = [];
  const greedy = async ({ legal }, count) => {
    const tried = legal.filter((input, index) => input.includes('to') || (index + count) % 19 === 0);
    const ask = (input) =>
      site.ask(
        'practice',
        { game: 'halibut', mode: 'easy', seed: 'page', inputs: [...chosen, input], known: count },
        ORGANISER,
      );
    const scores = (await Promise.all(tried.map(ask))).map(({ score }) => score);
    chosen.push(tried[scores.indexOf(Math.max(...scores))]);
    return chosen.at(-1);
  };
  await player.playOut((input) => make(player, input), greedy);

  const results = await player.checkResults();
  const { tallies, score } = player.scene;
  let sum = 0;
  for (const name of ['Patches', 'Combos', 'Cascades', 'Cost of the moves'])
    sum += Number((await fact(results, name).innerText()).replace(',', '').replace('−', '-'));
  expect(sum).toBe(score);
  await expect(fact(results, '4 panels')).toHaveText(String(tallies.patches_of_4));
  await expect(fact(results, '2 patches')).toHaveText(String(tallies.combos_of_2));
  await expect(fact(results, 'New panels')).toHaveText(String(tallies.new_panels));
  await expect(page.getByRole('progressbar')).toHaveAttribute('aria-valuenow', '100');
  await player.inspect('halibut-results');
});

test('a line wraps as it is dragged, a whole drag is one move, and back at its start is none', async ({
  player,
  page,
}) => {
  await player.begin('halibut', { mode: 'hard', seed: 'drag' });
  await player.drag(['c3', 'f3', 'c3']);
  await player.tap('c3');
  expect((await player.move(() => player.drag(['f2', 'g2', 'a2', 'd2']))).input).toBe('s2r5');
  expect((await player.move(() => player.drag(['b5', 'd5', 'b5', 'b2'], ['right']))).input).toBe('cbd4');

  // The second button joins in mid-drag, and the drag ends off the board.
  const [from, to] = [await player.centre('g7'), await player.centre('f7')];
  const step = await player.move(async () => {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y);
    await page.mouse.down({ button: 'right' });
    await page.mouse.move(from.x + 2 * (from.x - to.x), from.y);
    await expect(page.locator('.belt')).toHaveCount(1);
    await player.inspect('halibut-hard');
    await page.mouse.up();
    await page.mouse.up({ button: 'right' });
  });
  expect(step.input).toBe('b7r2');
  await expect(figure(page, 'Moves')).toHaveText('3');
  await expect(page.locator('.belt')).toHaveCount(0);
});

test('the keyboard picks up, slides and puts down, at the cost that was shown', async ({ player, page }) => {
  await player.begin('halibut', { position: `${WITH_BUTTON.position.replace('##', 'C1')} turn=7` });
  await keys(page, 'Down Right f Right Left f v Down Escape');
  const moves = { 'f Right Right Down f': 's3r2', 'v Left Right Up v': 'cdd6', 'r Left r': 'b2r6' };
  for (const [presses, input] of Object.entries(moves)) {
    const shown = await figure(page, 'Next move').innerText();
    const step = await player.move(() => keys(page, presses));
    expect([step.input, shown]).toEqual([input, `−${step.events[0].cost}`]);
  }
  await expect(figure(page, 'Next move')).toHaveText('−2');
});

test('the Button holds its lines, and its prompt can be cancelled @both', async ({ player, page }) => {
  await player.begin('halibut', WITH_BUTTON);
  await player.drag(['a4', 'c4']);
  await expect(page.getByText('The Button holds row 4')).toBeVisible();
  await expect(page.locator('.pinned')).toBeVisible();

  const prompt = page.getByRole('group', { name: 'The Button' });
  for (const cell of ['d4', 'd4']) await player.tap(cell);
  await expect(prompt).toContainText('Pick the shape to change into');
  await player.tap('d4');
  await expect(page.getByText('Pick a plain panel')).toBeVisible();
  await player.press('Colours instead');
  for (const cell of ['a1', 'b1']) await player.tap(cell);
  await expect(prompt).toContainText('becomes light cloth');
  await expect(page.getByText('Pick something other than light cloth')).toBeVisible();
  await player.inspect('halibut-prompt');
  await player.press('Cancel');
  await expect(prompt).toBeHidden();

  expect((await player.move(() => make(player, 'b4r2'))).input).toBe('b4r2');
  expect((await player.move(() => make(player, 'BtoA'))).input).toBe('BtoA');
});

test('a hint for the Button rings each tap in its turn @both', async ({ player, page }) => {
  await page.route('**/hints', (route) => route.fulfill({ json: { hints: [{ input: 'BtoA', why: 'it pays' }] } }));
  await player.begin('halibut', WITH_BUTTON);
  const ringed = () =>
    page
      .locator('.marks .hint .line')
      .evaluateAll((rings) =>
        rings.map((ring) => 'abcdefg'[Math.floor(ring.getBBox().x / 100)] + Math.ceil(ring.getBBox().y / 100)),
      );
  await player.press('Hint');
  await expect(page.locator('.grid .hint')).toContainText('First, twice');
  const [button, ...next] = await ringed();
  expect([button, next[0]]).toEqual(['d4', cellWith(player, /A\d/)]);
  for (const _ of [1, 2]) await player.tap(button);
  expect(await ringed()).toEqual(next);
  await player.tap(next[0]);
  const [last] = await ringed();
  expect((await player.move(() => player.tap(last))).input).toBe('BtoA');
});

test('the keyboard uses the Button', async ({ player, page }) => {
  await player.begin('halibut', WITH_BUTTON);
  await keys(page, 'Right Right Right v Down');
  await expect(page.getByText('The Button holds column d')).toBeVisible();
  await keys(page, 'v Down Down Down v Escape f');
  expect((await player.move(() => keys(page, 'Left Enter Up Enter'))).input).toBe('3to2');
});

test('each wave is animated in order, and the roll of cloth follows the player’s own clear', async ({
  player,
  page,
}) => {
  await player.animate('Normal');
  await player.begin('halibut', worked('halibut', 'a cascade combo rounds once').start);
  const calls = await notePopups(page);
  const { events } = await player.move(() => make(player, 'b7r1'));
  expect(events.map(({ type }) => type)).toEqual(expect.arrayContaining(['clear', 'fall', 'pull', 'refill']));
  expect(await calls()).toEqual(['+30', 'Cascade Combo ×2: +15']);
  await expect(page.getByRole('progressbar')).toHaveAttribute('aria-valuenow', '7');
  await player.press('Undo');
  await expect(page.getByRole('progressbar')).toHaveAttribute('aria-valuenow', '0');
});

test('a replay is shown without the controls, step by step and by seeking', async ({ player, page, site }) => {
  const { start, inputs, end } = worked('halibut', 'a button changes a colour; its cell');
  const { replay, position } = await site.ask('practice', { game: 'halibut', ...start, inputs: [...inputs, 'ccu2'] });
  await player.visit(`#/watch/${replay}`);
  await expect(page.getByRole('button', { name: 'Shapes' })).toHaveCount(0);
  for (const reached of [end, position]) {
    await player.press('Step forward');
    await expect(player.table).toHaveAttribute('data-drawn', reached.split(' ')[0]);
  }
  await expect(page.getByText('Slide the colours of column c up by 2').first()).toBeVisible();
  await player.inspect('halibut-replay');
  await player.press('Start');
  await expect(page.getByRole('progressbar', { name: 'Panels cleared' })).toHaveAttribute('aria-valuenow', '0');
});

test('the Wild slides with the shapes, and stays as colours slide or change under it', async ({ player }) => {
  for (const name of ['a wild moves with', 'colours slide under a wild', 'a button changes the colour under']) {
    const { inputs, end, start } = worked('halibut', name);
    await player.begin('halibut', start);
    expect((await player.move(() => make(player, inputs[0]))).position).toBe(end);
  }
});

test('the palette follows the start, and always runs from light to dark', async ({ player, page }) => {
  await player.begin('halibut', { seed: 'palette' });
  const palettes = await page.evaluate(async () => {
    const { paletteOf } = await import('./games/halibut/cloth.js');
    return [...new Set([...'abcdefghijkl'].map((start) => Object.values(paletteOf(start)).join(' ')))];
  });
  expect(palettes.length).toBeGreaterThan(4);
  const luminance = (colour) =>
    [0.2126, 0.7152, 0.0722].reduce(
      (sum, weight, index) => sum + weight * (parseInt(colour.substr(1 + 2 * index, 2), 16) / 255) ** 2.2,
      0.05,
    );
  for (const palette of palettes) {
    const [light, medium, dark] = palette.split(' ').map(luminance);
    expect(Math.min(light / medium, medium / dark), palette).toBeGreaterThan(2);
  }
  const dye = () => page.locator('.bench').getAttribute('style');
  const first = await dye();
  await player.move(() => make(player, 'b1r1'));
  await page.reload();
  expect(await dye()).toBe(first);
  await player.begin('halibut', { seed: 'another' });
  expect(await dye()).not.toBe(first);
});
