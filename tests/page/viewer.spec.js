import { GAMES, expect, test } from './support/index.js';

const recorded = (site, game, moves) => site.record({ game, seed: 'viewer' }, moves);

async function shows(player, played, at) {
  const { position, score } = played.steps[at - 1] ?? { position: played.start, score: 0 };
  await expect(player.table).toHaveAttribute('data-inputs', String(at));
  await expect(player.table).toHaveAttribute('data-drawn', position.split(' ')[0]);
  await expect(player.table.locator('[data-score]')).toHaveAttribute('data-score', String(score));
}

for (const game of GAMES) {
  test(`a replay of ${game} is stepped, sought and played`, async ({ player, page, site }) => {
    const played = await recorded(site, game, 8);
    await player.visit(`#/watch/${played.replay}`);
    await shows(player, played, 0);
    await player.press('Step forward');
    await shows(player, played, 1);
    await page.getByRole('slider').fill('6');
    await shows(player, played, 6);
    await player.press('Step back');
    await shows(player, played, 5);
    await player.press('Play');
    await shows(player, played, 8);
    await player.inspect(`viewer-${game}`);
  });
}

test('seeking cuts an animation short, and Pause stops', async ({ player, page, site }) => {
  const played = await recorded(site, 'gems', 20);
  await player.animate('Normal');
  await player.visit(`#/watch/${played.replay}`);
  await page.getByLabel('Speed').selectOption('0.5');
  await player.press('Play');
  await expect(page.getByRole('button', { name: 'Pause' })).toBeVisible();
  await page.keyboard.press('End');
  await shows(player, played, 20);
  await expect(page.getByRole('button', { name: 'Play', exact: true })).toBeVisible();
  const plot = await page.locator('.plot').boundingBox();
  await page.locator('.plot').click({ position: { x: plot.width / 2, y: plot.height / 2 } });
  await shows(player, played, 10);
});

test('a replay is pasted, chosen or dropped; an invalid one shows where and why @both', async ({
  player,
  page,
  site,
}) => {
  const played = await recorded(site, 'samegame', 4);
  const paste = async (text) => {
    await player.visit('#/watch');
    await page.getByLabel('Share code').fill(text);
    await player.press('Watch');
  };
  const verdict = page.getByRole('region', { name: 'Verdict' });
  await paste(` ${site.url}/#/watch/${played.replay}\n`);
  await expect(verdict).toContainText(`Verified at ${played.score}`);

  const inputs = played.steps.map((step) => step.input);
  const claim = (more) => JSON.stringify({ game: 'samegame', seed: 'viewer', inputs, score: played.score, ...more });
  await paste(claim({ inputs: inputs.with(2, 'z99') }));
  await expect(verdict).toContainText(/Input 3, `z99`, is illegal.*illegal_input/s);
  await shows(player, played, 2);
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
