import { setTimeout as delay } from 'node:timers/promises';
import { Arcade, eventOf } from './support/arcade.js';
import { worked } from './support/worked.js';
import { test as base, expect } from './support/index.js';
import { ORGANISER } from './support/site.js';

const test = base.extend({
  arcade: async ({ player }, use) => {
    await player.freeze();
    await use(new Arcade(player));
  },
});

const fieldOf = ({ position }, name) => position.match(new RegExp(` ${name}=(\\S+)`))[1];
const minutes = (ms) => new Date(Math.ceil(ms / 1000) * 1000).toISOString().slice(15, 19);

test('eighty-eight is played to its results @both', async ({ arcade, player, page }) => {
  await player.begin('eighty-eight', { seed: 'page' });
  await expect(arcade.time).toHaveText('5:00');
  for (let count = 0; count < 12; count += 1) {
    const { legal } = player.scene;
    const input = legal[(count * 7) % legal.length];
    const step = await arcade.move(() => (count % 3 ? arcade.tapBoth(input) : player.drag(input.split('-'))));
    expect(step).toMatchObject({ accepted: true, input: expect.stringContaining(input) });
    expect((await arcade.all('data-bears')).join('')).toBe(fieldOf(step, 'edges'));
    await arcade.pass(4000);
  }
  await player.press('Hint');
  await expect(page.locator('.grid .hint')).toBeVisible();
  await expect(arcade.said).toContainText(/^Swap \w\d and \w\d/);
  await page.clock.resume();
  player.frozen = false;
  await player.inspect('eighty-eight');
  await player.press('How to Play');
  await player.inspect('eighty-eight-lesson');
  await player.press('Got it');
  await expect(player.table).toHaveAttribute('data-state', 'ready');

  const { deadline } = player.scene;
  expect((await player.move(() => arcade.pass(deadline))).input).toBe(`end@${deadline}`);
  await expect(arcade.time).toHaveText('0:00');
  const results = await player.checkResults();
  for (const [label, tally] of [
    ['Best move', 'best_move'],
    ['Most waves in a move', 'most_waves'],
    ['Blocks removed', 'blocks_removed'],
    ['Bonus rounds', 'bonus_rounds'],
    ['Power-ups used', 'power_ups_used'],
  ]) {
    const value = (player.scene.tallies[tally] ?? 0).toLocaleString('en-US');
    await expect(results.locator('.facts > div', { hasText: label }).locator('dd')).toHaveText(value);
  }
  await player.inspect('eighty-eight-results');
});

test('the keyboard swaps, and a swap that makes no set goes back', async ({ arcade, page }) => {
  await arcade.begin('two 4s');
  const press = async (keys) => {
    for (const key of keys.split(' ')) await page.keyboard.press(key.length > 1 ? `Arrow${key}` : 'Enter');
  };
  const bounced = await arcade.make(() => press('Down Down Down Down Down Down Down ! Right !'));
  expect(bounced).toMatchObject({ input: 'a8-b8@0', accepted: false });
  await expect(arcade.said).toHaveText('That swap makes no set.');
  // These keys come within the bounce's wait.
  await press('Up Up Up Up Right Right ! Right !');
  const step = await arcade.move(() => arcade.pass(400));
  expect(step).toMatchObject({ input: 'd4-e4@400', score: 16 });
});

test('every kind of event is drawn, and the edges and lamps follow the position', async ({ arcade, page }) => {
  const seen = new Set();
  for (const name of [
    "one edge's slide",
    'both marks',
    'the meter fills',
    'nugget: each of two',
    'fives: starts',
    'fives: a miss',
    'bomb: groups',
    'shuffler: power-ups',
    'wild: in two',
    'lock: its own',
    'checkerboard: the swap',
  ]) {
    for (const input of await arcade.begin(name)) {
      const step = await arcade.swap(input);
      for (const { type } of step.events) seen.add(type);
      expect((await arcade.all('data-bears')).join('')).toBe(fieldOf(step, 'edges'));
      for (const lamp of ['fives', 'lock'])
        expect(await page.locator(`[data-lamp=${lamp}] .on`).count()).toBe(Number(fieldOf(step, lamp)));
    }
  }
  const kinds = 'add bounce checkerboard clear edges miss refill round_begin settle shuffle slide strike swap time use';
  expect([...seen].toSorted().join(' ')).toBe(kinds);
});

test('a stasis shows its held and moved blocks, after a reload too, and is undone', async ({
  arcade,
  player,
  page,
}) => {
  const [start, first, second, last] = await arcade.begin('stasis: no moved block');
  await arcade.swap(start);
  await arcade.swap(first);
  const { held } = eventOf(await arcade.swap(second), 'settle');
  expect(held.length).toBeGreaterThan(0);
  const check = async () => {
    expect([await arcade.all('data-held'), await arcade.all('data-moved')]).toEqual([held, [first, second]]);
    await expect(page.locator('[data-lamp=stasis]')).toHaveText('Stasis Generator: 1 move left');
  };
  await check();
  await page.reload();
  await page.getByText('Paused').waitFor();
  await page.keyboard.press('p');
  await check();
  await arcade.swap(`${held[0]}-${held[1]}`);
  await expect(arcade.said).toContainText('holds the frozen blocks');
  expect(eventOf(await arcade.swap(last), 'undo').swaps).toHaveLength(3);
  await expect(arcade.said).toContainText('the three swaps go back');
  expect([await arcade.all('data-held'), await arcade.all('data-moved')]).toEqual([[], []]);

  // A set that was made during the stasis is not held.
  for (const input of await arcade.begin('stasis: a set made during it')) await arcade.swap(input);
  const settled = eventOf(player.scene.steps.at(-1), 'settle');
  await page.reload();
  await page.getByText('Paused').waitFor();
  expect(await arcade.all('data-held')).toEqual(settled.held);
});

test("the clock and the meter show what the server's time event then says", async ({ arcade }) => {
  for (const [name, times] of [
    ['the meter stops short of 30', [61_001]],
    ['bonus round: over after 8 seconds', [1234, 6365, 1, 2500]],
    ['bonus round: cut off at 30 seconds', [1499, 1500]],
    ['after 10:00 frozen', [3000, 20_000]],
  ]) {
    await arcade.begin(name);
    for (const ms of times) {
      await arcade.pass(ms);
      // A pause draws the very millisecond, which the last frame may have missed.
      await arcade.page.keyboard.press('p');
      await arcade.page.keyboard.press('p');
      const shown = await arcade.gauges();
      const step = await arcade.swap('a8-b8');
      const { clock, meter, round } = eventOf(step, 'time');
      expect(shown).toEqual({ clock: minutes(clock), meter, bonus: round > 0 });
    }
  }
});

test('a full meter stops the clock, and drains by itself', async ({ arcade, page }) => {
  const [input] = await arcade.begin('the meter fills');
  await arcade.make(() => arcade.tapBoth(input));
  expect(await arcade.gauges()).toEqual({ clock: '5:00', meter: 88_000, bonus: true });
  await expect(page.locator('.meter')).toContainText('88 Bonus Round');
  await arcade.pass(4000);
  expect(await arcade.gauges()).toEqual({ clock: '5:00', meter: 44_000, bonus: true });
  await arcade.pass(6000);
  expect(await arcade.gauges()).toEqual({ clock: '4:58', meter: 0, bonus: false });
});

test('an animation fills the wait, and shows the points and multiplier of each set', async ({
  arcade,
  player,
  page,
}) => {
  await player.animate('Normal');
  const [input] = await arcade.begin('combo: three 4s');
  const step = await arcade.start(input);
  const [one, two] = step.events.filter(({ type }) => type === 'clear');
  const points = page.locator('.over .points');
  const label = ({ sets: [set] }) => `+${set.points}×${set.halves / 2}`;
  await page.clock.runFor(400);
  await expect(points).toHaveText([label(one)]);
  await page.clock.runFor(400);
  await expect(points).toHaveText([label(one), label(two)]);
  await expect(page.locator('.combo')).toHaveText('Combo 2');
  expect((await arcade.gauges()).meter).toBe(0);
  await page.clock.runFor(599);
  await expect(player.table).toHaveAttribute('data-inputs', '0');
  await page.clock.runFor(1);
  await player.settled(1);
  expect((await arcade.gauges()).meter).toBe(eventOf(step, 'settle').meter);
});

test('a game that is left during an animation goes quietly', async ({ arcade, player, page }) => {
  await player.animate('Normal');
  await arcade.start((await arcade.begin('combo: three 4s'))[0]);
  await page.clock.runFor(300);
  await player.press('Contests');
  await page.clock.runFor(2000);
  await expect(page.getByRole('heading', { name: 'Contests', level: 1 })).toBeVisible();
});

test('a swap that is chosen early waits for the earliest time', async ({ arcade, player, page }) => {
  const [input] = await arcade.begin('two 4s');
  await arcade.make(() => arcade.tapBoth(input));
  const { earliest, legal } = player.scene;
  await arcade.tapBoth(legal[0]);
  await arcade.pass(earliest - 1);
  await expect(page.locator('.marks .next')).toBeVisible();
  await expect(player.table).toHaveAttribute('data-state', 'busy');
  expect((await arcade.make(() => arcade.pass(1))).input).toBe(`${legal[0]}@${earliest}`);
});

test("the page ends the game by itself, after the last move's wait", async ({ arcade, player, page }) => {
  const [input] = await arcade.begin('a move in the last millisecond');
  await arcade.pass(999);
  await arcade.make(() => arcade.tapBoth(input));
  expect((await player.move(() => arcade.pass(1000))).input).toBe('end@1999');
  await expect(page.getByRole('heading', { name: 'Time up!' })).toBeFocused();
});

test('a pause hides the board and stops the recorded time @both', async ({ arcade, player, page }) => {
  const [input] = await arcade.begin('two 4s');
  await arcade.pass(3000);
  await player.press('Pause');
  await expect(page.locator('.grid')).toBeHidden();
  await arcade.pass(60_000);
  await player.press('Music');
  await player.press('Sound');
  await expect(page.getByText('Paused')).toBeVisible();
  await expect(arcade.time).toHaveText('4:57');
  await player.tap('c3');
  await expect(page.locator('.grid')).toBeVisible();
  await expect(page.locator('.marks .selection')).toHaveCount(0);
  expect((await arcade.swap(input)).time).toBe(3000);
});

test('Exit asks while the time stands still, and abandons the game', async ({ arcade, player, page }) => {
  const [input] = await arcade.begin('two 4s');
  const address = page.url();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog', { name: 'Leave this game?' })).toBeVisible();
  await arcade.pass(60_000);
  await player.press('Cancel');
  await expect(page.locator('.grid')).toBeFocused();
  expect((await arcade.swap(input)).time).toBe(0);

  await player.press('Pause');
  await player.press('Exit');
  await player.press('Leave');
  await expect(page).toHaveURL(/#\/game\/eighty-eight$/);
  await page.goto(address);
  await expect(page.getByText('This browser has no such game')).toBeVisible();
});

test('a reload comes back paused, with its clock', async ({ arcade, player, page }) => {
  const [input] = await arcade.begin('two 4s');
  await arcade.swap(input);
  await arcade.pass(41_000);
  await page.reload();
  await expect(page.getByText('Paused')).toBeVisible();
  await arcade.pass(60_000);
  await expect(arcade.time).toHaveText('4:18');
  await page.keyboard.press('p');
  await player.settled(1);
  expect((await arcade.swap(player.scene.legal[0])).time).toBe(42_000);
});

test("in a replay the clock stands at the last step's time", async ({ arcade, player, page }) => {
  const [input] = await arcade.begin('after 10:00 frozen');
  await arcade.pass(3000);
  await arcade.swap(input);
  await player.move(() => arcade.pass(100_000));
  await player.press('Review');
  await expect(page.getByRole('img', { name: 'The board' })).toBeVisible();
  await arcade.pass(5000);
  expect(await arcade.gauges()).toEqual({ clock: '1:40', meter: 88_000, bonus: true });
  await player.press('Step forward');
  await expect.poll(() => arcade.gauges()).toEqual({ clock: '1:38', meter: 63_000, bonus: true });
  await player.press('End');
  await expect(arcade.time).toHaveText('0:00');
  await player.press('Start');
  await expect(arcade.time).toHaveText('1:40');
  await expect(page.locator('.time-up')).toBeHidden();
});

test('a sealed attempt has no pause, and plays to its receipt', async ({ player, page, site }) => {
  const { start, inputs } = worked('eighty-eight', 'two 4s');
  const contest = await site.contest({
    game: 'eighty-eight',
    kind: 'sealed',
    position: `${start.position} clock=10000`,
  });
  await player.visit(`#/contest/${contest.id}`);
  await player.press('Start an attempt');
  await player.takeName('Octavia');
  await player.press('Start');
  await page.locator('.table[data-state=ready]').waitFor();
  // The server forgives this lag, and its clock is then behind the page's: the closing input must still not come early.
  await page.route('**/inputs', (route) => delay(300).then(() => route.continue()), { times: 1 });
  await new Arcade(player).tapBoth(inputs[0]);
  await expect(page.locator('.controls button')).toHaveText(['How to Play', 'Exit', 'Sound', 'Music']);
  await page.keyboard.press('p');
  await expect(page.locator('.grid')).toBeVisible();
  const results = page.getByRole('region', { name: 'Results' });
  await expect(results).toContainText('The server has signed a receipt');
  expect(Number(await results.locator('[data-final]').getAttribute('data-final'))).toBeGreaterThanOrEqual(16);
  await expect(page.locator('[data-figure=Time] b')).toHaveText('0:00');
  // While it runs, the server gives other tests no hint or solution for this board.
  await site.ask(`contests/${contest.id}/close`, {}, ORGANISER);
});

test('Sound and Music each play only while on, are remembered, and stop with the game', async ({ player, page }) => {
  await page.addInitScript(() => {
    const heard = (window.heard = { tones: 0, contexts: [] });
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        heard.contexts.push(this);
      }
    };
    window.OscillatorNode = class extends OscillatorNode {
      start(at) {
        heard.tones += 1;
        super.start(at);
      }
    };
  });
  const tones = () => page.evaluate(() => window.heard.tones);
  const states = () => page.evaluate(() => window.heard.contexts.map(({ state }) => state));
  const pickSounds = async (cell) => {
    const before = await tones();
    await player.tap(cell);
    return (await tones()) > before;
  };
  await player.begin('eighty-eight', { seed: 'sound' });
  await player.tap('a1');
  await expect.poll(tones).toBeGreaterThan(8);
  await player.press('Music');
  expect(await pickSounds('c3')).toBe(true);
  await player.press('Sound');
  expect(await pickSounds('e5')).toBe(false);
  await expect.poll(states).toEqual(['suspended']);
  await player.press('Sound');

  await page.reload();
  await expect(page.getByRole('button', { name: 'Sound' })).toHaveAttribute('aria-pressed', 'true');
  await expect(page.getByRole('button', { name: 'Music' })).toHaveAttribute('aria-pressed', 'false');
  await player.press('Exit');
  await player.press('Leave');
  await expect.poll(states).toEqual(['closed']);
});

test('every sound and every mood of the music is audible, and a pile of them does not clip', async ({
  player,
  page,
}) => {
  await player.visit('#/me');
  const levels = await page.evaluate(async () => {
    const [{ Synth, output }, { SOUNDS }, { MOODS, playEighth }] = await Promise.all(
      ['synth', 'sounds', 'music'].map((name) => import(`/games/eighty-eight/${name}.js`)),
    );
    const render = async (name, play) => {
      const context = new OfflineAudioContext(1, 2.5 * 32_000, 32_000);
      play(new Synth(output(context)));
      const samples = (await context.startRendering()).getChannelData(0);
      return { name, peak: samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0) };
    };
    const bar = (synth, mood) => {
      for (let [count, at] = [0, 0.2]; count < 8; count += 1) at += playEighth(synth, mood, count, at);
    };
    return Promise.all([
      ...Object.entries(SOUNDS).map(([name, sound]) => render(name, (synth) => sound(synth, 0.2, 29))),
      ...Object.keys(MOODS).map((mood) => render(mood, (synth) => bar(synth, mood))),
      render('pile', (synth) => {
        for (const sound of Object.values(SOUNDS)) sound(synth, 0.2, 0);
        bar(synth, 'bonus');
      }),
    ]);
  });
  expect(levels.length).toBeGreaterThan(15);
  expect(levels.filter(({ peak }) => !(peak > 0.04 && peak < 0.95))).toEqual([]);
});
