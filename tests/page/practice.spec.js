import { GAMES, REFUSED, expect, test } from './support/index.js';

test('home leads to a title, How to Play and a game on a chosen seed @both', async ({ player, page, site }) => {
  await player.visit('');
  await expect(page.locator('.games > li')).toHaveCount(6);
  await expect(page.getByRole('link', { name: 'Today’s contest' })).toHaveCount(6);
  await player.inspect('home');
  await player.press('SameGame');
  await page.getByLabel('Seed').fill('a seed');
  await player.inspect('title');
  await player.press('How to Play');
  await player.inspect('samegame-lesson');
  await player.press('Got it');
  await player.press('Play');
  await player.settled(0);
  expect(player.scene.position).toBe((await site.ask('practice', { game: 'samegame', seed: 'a seed' })).position);
});

test('the dark page is accessible too', async ({ player, page }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await player.visit('');
  await player.inspect('home-dark');
  await player.begin('samegame', { position: '11/22' });
  await player.playOut((cell) => player.remove(cell));
  await player.checkResults();
  await player.inspect('results-dark');
});

test('a hint shows the server’s move and says why, until the next move', async ({ player, page }) => {
  await player.begin('samegame', { seed: 'hint' });
  const [answer] = await Promise.all([page.waitForResponse('**/hints'), page.keyboard.press('h')]);
  expect(answer.request().postDataJSON().position).toBe(player.scene.position);
  const [{ input, why }] = (await answer.json()).hints;
  await expect(page.locator('.said')).toHaveText(`Remove the group at ${input}: ${why}.`);
  const [box, centre] = [await page.locator('.grid .hint .line').boundingBox(), await player.centre(input)];
  expect(centre.x > box.x && centre.x < box.x + box.width && centre.y > box.y && centre.y < box.y + box.height).toBe(
    true,
  );
  await player.move(() => player.remove(input));
  await expect(page.locator('.grid .hint')).toHaveCount(0);
});

test('a reload loses nothing, undo goes back, and past games are listed @both', async ({ player, page }) => {
  await player.begin('samegame', {});
  const positions = [];
  for (let move = 0; move < 3; move += 1) {
    positions.push((await player.move(() => player.remove(player.scene.legal[move]))).position);
  }
  await page.reload();
  await player.settled(3);
  expect(player.scene.position).toBe(positions[2]);
  await player.press('Undo');
  await player.settled(2);
  expect(player.scene.position).toBe(positions[1]);

  await player.press('Restart');
  await player.press('Restart', page.getByRole('dialog'));
  await player.settled(0);
  await player.press('My games');
  await expect(page.getByRole('row')).toHaveCount(2);
  await player.inspect('history');
  await player.press('Resume');
  await player.settled(2);
  expect(player.scene.position).toBe(positions[1]);
});

test('a dealt game sets the best score, and Enter plays again', async ({ player, page }) => {
  await player.begin('gems', { seed: 'best' });
  const swap = async (input) => {
    for (const cell of input.split('-')) await player.tap(cell);
  };
  await player.playOut(swap);
  const { score } = player.scene;
  await expect(page.locator('[data-final]')).toBeVisible();
  await player.rest();
  await page.keyboard.press('Enter');
  await player.settled(0);
  await player.visit('#/');
  await expect(page.getByText('Your best:')).toContainText(score.toLocaleString('en-US'));
});

test('a move waits for a server that is away', async ({ player, page, site, expected }) => {
  expected.push(REFUSED);
  await player.begin('samegame', { seed: 'away' });
  await site.stop();
  await player.remove(player.scene.legal[0]);
  await expect(page.getByRole('button', { name: 'Retry now' })).toBeVisible();
  await player.inspect('away');
  await site.start();
  await player.settled(1);
  await expect(page.getByRole('button', { name: 'Retry now' })).toBeHidden();
});

test('a game without a module is played in the plain view @both', async ({ player, page }) => {
  await page.route('**/modules.json', (route) => route.fulfill({ json: [] }));
  await player.begin('gems', { seed: 'plain' });
  await player.press('Hint');
  await expect(page.locator('.hinted')).toHaveCount(1);
  await player.inspect('plain');
  await player.playOut((input) => player.press(input));
  await expect(await player.checkResults()).toContainText('Longest cascade');
});

test('the plain view finds a hint in a long list, and drops a field that is gone', async ({ player, page }) => {
  await page.route('**/modules.json', (route) => route.fulfill({ json: [] }));
  await page.route('**/practice', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replaceAll(' turn=1 ', ' turn=1 spare=7 ') });
  });
  await player.begin('halibut', { seed: 'plain' });
  await player.press('bgd6');
  await expect(page.locator('.table')).toContainText(/bgd6: .+ \(shift/);
  await expect(page.locator('.bar')).toContainText(/Turn: 1\s*Spare: 7\s*Cleared/);
  await player.press('Undo');
  await expect(page.locator('.bar')).not.toContainText('Spare');
  await player.press('Hint');
  await expect(page.locator('.hinted')).toBeInViewport({ ratio: 1 });
});

test('an address that leads nowhere says why', async ({ player, page, expected }) => {
  expected.push(REFUSED);
  const cases = [
    ['#/constructor', 'no such page'],
    ['#/game/<b>', 'no game “<b>”'],
    ['#/new/gems?mode=hard', 'hard'],
    ['#/new/samegame?position=1.%2F.1', 'This cannot be shown'],
    ['#/play/%', 'no such game'],
    ['#/contest/none', 'no such contest'],
    ['#/sign-in/é', 'not a token'],
  ];
  for (const [address, words] of cases) {
    await player.visit(address);
    await expect(page.locator('main')).toContainText(words);
  }
});

test('a module that fails to download once is fetched again, and one that always fails is said to', async ({
  player,
  page,
  expected,
}) => {
  expected.push(REFUSED, /module of molly failed/);
  for (const [game, file] of [
    ['gems', 'stones.js'],
    ['samegame', 'style.css'],
  ]) {
    await page.route(`**/${game}/${file}`, (route) => route.abort(), { times: 1 });
    await page.goto(`${player.site.url}/#/new/${game}`);
    await expect(page.locator(`.game-${game} .grid`)).toBeVisible();
  }
  await page.route('**/molly/view.js', (route) => route.abort());
  await page.goto(`${player.site.url}/#/new/molly`);
  await expect(page.locator('.plain')).toBeVisible();
  await expect(page.locator('.notices')).toContainText('The pictures of Molly did not load');
  await page.unroute('**/molly/view.js');
  await player.press('Reload');
  await expect(page.locator('.game-molly .grid')).toBeVisible();
});

test('a browser without AbortSignal.any plays', async ({ player, page }) => {
  await page.addInitScript(() => delete AbortSignal.any && delete AbortSignal.timeout);
  await player.begin('samegame', { position: '11/22' });
  await player.clear();
});

test('a page whose own code does not arrive says what to do', async ({ player, page, expected }) => {
  expected.push(REFUSED);
  await page.route('**/app/router.js', (route) => route.abort());
  await player.visit('');
  await expect(page.locator('main')).toContainText('reload the page');
});

test('the policy lets no text become markup', async ({ player, page, expected }) => {
  expected.push(/TrustedHTML/);
  await player.visit('');
  await expect(page.evaluate(() => (document.body.innerHTML = '<b>'))).rejects.toThrow(/TrustedHTML/);
});

test('Enter starts a game from its title, R deals another, and Escape goes back', async ({ player, page }) => {
  await player.visit('#/game/gems');
  await page.keyboard.press('Enter');
  await player.settled(0);
  const [first, address] = [player.scene.seed, page.url()];
  await page.keyboard.press('r');
  await expect.poll(() => player.scene.seed).not.toBe(first);
  await player.settled(0);
  expect(page.url()).not.toBe(address);
  await page.keyboard.press('Escape');
  await expect(page.getByLabel('Seed')).toBeVisible();
});

for (const game of GAMES) {
  test(`with reduced motion, ${game} shows its moves and keeps nothing moving`, async ({ player, page, site }) => {
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await player.animate('Normal');
    const { replay } = await site.ask('practice', { game, seed: 'still' });
    const { inputs } = site.command('solve', '--from', replay, '--width', '1');
    const played = await site.ask('practice', { game, seed: 'still', inputs: inputs.slice(0, 1) });
    await player.visit(`#/watch/${played.replay}`);
    await player.press('Step forward');
    await expect(player.table).toHaveAttribute('data-drawn', played.position.split(' ')[0]);
    expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
  });
}
