import { expect, test } from './support/index.js';

/** A game of `moves` inputs, each the first that is listed. */
async function recorded(site, game, moves) {
  let told = await site.ask('practice', { game, seed: 'viewer' });
  while (!told.over && told.steps.length < moves) {
    const inputs = [...told.steps.map((step) => step.input), told.legal[0]];
    told = await site.ask('practice', { game, seed: 'viewer', inputs });
  }
  return told;
}

async function shows(player, told, at) {
  const { position, score } = told.steps[at - 1] ?? { position: told.start, score: 0 };
  await expect(player.table).toHaveAttribute('data-inputs', String(at));
  await expect(player.table).toHaveAttribute('data-drawn', position.split(' ')[0]);
  await expect(player.table.locator('[data-score]')).toHaveAttribute('data-score', String(score));
}

for (const game of ['gems', 'samegame', 'halibut', 'carp', 'molly', 'eighty-eight']) {
  test(`a replay of ${game} is stepped, sought and played`, async ({ player, page, site }) => {
    const told = await recorded(site, game, 8);
    await player.visit(`#/watch/${told.replay}`);
    await shows(player, told, 0);
    await player.press('Step forward');
    await shows(player, told, 1);
    await page.getByRole('slider').fill('6');
    await shows(player, told, 6);
    await player.press('Step back');
    await shows(player, told, 5);
    await player.press('Play');
    await shows(player, told, 8);
    await player.inspect(`viewer-${game}`);
  });
}

test('seeking cuts an animation short, and Pause stops', async ({ player, page, site }) => {
  const told = await recorded(site, 'gems', 20);
  await player.animate('Normal');
  await player.visit(`#/watch/${told.replay}`);
  await page.getByLabel('Speed').selectOption('0.5');
  await player.press('Play');
  await expect(page.getByRole('button', { name: 'Pause' })).toBeVisible();
  await page.keyboard.press('End');
  await shows(player, told, 20);
  await expect(page.getByRole('button', { name: 'Play', exact: true })).toBeVisible();
  const plot = await page.locator('.plot').boundingBox();
  await page.locator('.plot').click({ position: { x: plot.width / 2, y: plot.height / 2 } });
  await shows(player, told, 10);
});

test('a review shows a better move, and Play From Here tries it @both', async ({ player, page, site }) => {
  const told = await recorded(site, 'gems', 20);
  await player.visit(`#/watch/${told.replay}`);
  const [answer] = await Promise.all([page.waitForResponse('**/review'), player.press('Review this game')]);
  const { worst, moves } = await answer.json();
  await expect(page.locator('.mistakes circle')).toHaveCount(worst.length);
  await page.locator('.worst button').first().click();
  await shows(player, told, worst[0] - 1);
  const { best, why } = moves[worst[0] - 1];
  await expect(page.locator('.said')).toContainText(why);
  await player.inspect('review');

  await player.press('Play From Here');
  await player.settled(worst[0] - 1);
  await expect(page.locator('.said')).toContainText(why);
  const step = await player.move(async () => {
    for (const cell of best.split('-')) await player.tap(cell);
  });
  expect(step).toMatchObject({ input: best, accepted: true });
});

test('a deep review is a job, with progress', async ({ player, page, site }) => {
  await player.visit(`#/watch/${(await recorded(site, 'gems', 3)).replay}`);
  await player.press('Review this game');
  await player.press('Deep review');
  await player.takeName('Studious');
  await expect(page.getByRole('heading', { name: 'Deep review' })).toBeVisible({ timeout: 120_000 });
  await expect(page.getByText('Accuracy')).toBeVisible();
});

test('a replay is pasted, chosen or dropped; an invalid one shows where and why @both', async ({
  player,
  page,
  site,
}) => {
  const told = await recorded(site, 'samegame', 4);
  const paste = async (text) => {
    await player.visit('#/watch');
    await page.getByLabel('Share code').fill(text);
    await player.press('Watch');
  };
  const verdict = page.getByRole('region', { name: 'Verdict' });
  await paste(` ${site.url}/#/watch/${told.replay}\n`);
  await expect(verdict).toContainText(`Verified at ${told.score}`);

  const inputs = told.steps.map((step) => step.input);
  const claim = (more) => JSON.stringify({ game: 'samegame', seed: 'viewer', inputs, score: told.score, ...more });
  await paste(claim({ inputs: inputs.with(2, 'z99') }));
  await expect(verdict).toContainText(/Input 3, `z99`, is illegal.*illegal_input/s);
  await shows(player, told, 2);
  await player.inspect('invalid');

  await player.visit('#/watch');
  await player.inspect('open-replay');
  const buffer = Buffer.from(claim({ score: 999 }));
  await page.getByLabel('choose one').setInputFiles({ name: 'claim.json', mimeType: 'application/json', buffer });
  await expect(verdict).toContainText('claims a score of 999');

  const drop = (text) =>
    page.evaluate((content) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content], 'dropped'));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    }, text);
  await drop(claim({ player: '<i>Ann</i>' }));
  await expect(verdict).toContainText('under the name <i>Ann</i>');
  await drop('not a replay');
  await expect(verdict).toContainText('malformed');
});
