// A short game of each kind, a contest and the viewer, in Firefox and in WebKit. Animations are on.

import { BROWSERS, Visitor } from './support/browsers.js';
import { expect, test } from './support/index.js';
import { worked } from './support/worked.js';

const board = (game, name) => worked(game, name).start.position.split(' ')[0];
const molly = worked('molly', 'whole game 4, journeyman');

/** Each game near its end, the gestures that finish it, and the inputs that they must make. */
const ENDINGS = {
  gems: [{ position: 'OYPO/RGGB/YRRG turn=19' }, ['a2>a3'], ['a2-a3']],
  samegame: [{ position: '11/22' }, ['a1', 'a2'], ['a1', 'a2']],
  halibut: [{ position: `${board('halibut', 'a button changes a colour; its cell')} turn=199` }, ['a3>c3'], ['s3r2']],
  carp: [{ position: `${board('carp', 'storyboard: Reflected')} left=1 queue=crate` }, ['c1>d1'], ['R1']],
  molly: [
    { mode: molly.start.mode, seed: molly.start.seed, inputs: molly.inputs.slice(0, -2) },
    molly.inputs.slice(-2).map((input) => input.replace('-', ' ')),
    molly.inputs,
  ],
};

const begin = (visitor, start) =>
  visitor.browser.run((saved) => {
    localStorage[`playproof.game.${saved.id}`] = JSON.stringify({ inputs: [], time: 0, ...saved });
    location.hash = `#/play/${saved.id}`;
  }, start);

for (const [name, launch] of Object.entries(BROWSERS)) {
  test.describe(name, () => {
    test.describe.configure({ mode: 'serial' });
    let visitor;
    test.beforeAll(async ({ site }) => {
      visitor = new Visitor(await launch());
      await visitor.open(site);
    });
    test.afterEach(async () => expect(await visitor.errors()).toEqual([]));
    test.afterAll(() => visitor?.browser.close());

    for (const [game, [start, gestures, inputs]] of Object.entries(ENDINGS)) {
      test(`${game} is played to its results`, async ({ site }) => {
        const { score } = await site.ask('practice', { game, seed: 'short', ...start, inputs });
        await begin(visitor, { id: game, game, seed: 'short', ...start });
        await visitor.sees(`.table.game-${game} .grid`);
        for (const gesture of gestures) await visitor.move(gesture);
        await visitor.sees(`[data-final="${score}"]`);
        await visitor.sees('.results', 'Verified at');
      });
    }

    test('eighty-eight is played until its time is up', async () => {
      const { start, inputs } = worked('eighty-eight', 'two 4s');
      await begin(visitor, { id: 'timed', game: 'eighty-eight', ...start });
      await visitor.sees('.table.game-eighty-eight .grid');
      await visitor.move(inputs[0].split('@')[0].replace('-', ' '));
      await visitor.press('Pause');
      await visitor.sees('.table[data-state=paused]');
      const saved = await visitor.browser.run(() => JSON.parse(localStorage['playproof.game.timed']));
      await begin(visitor, { ...saved, id: 'late', time: 299_000 });
      await visitor.sees('[data-figure=Time]', '0:0');
      await visitor.press('Pause');
      await visitor.sees('.results', 'Verified at 16');
    });

    test('a contest of each kind is entered', async ({ site }) => {
      const open = await site.contest({ kind: 'open', position: '11/22', entrants: 1 });
      const sealed = await site.contest({ kind: 'sealed', position: '11/22' });
      const fillIn = async (text, label) => {
        await expect
          .poll(() => visitor.browser.run(() => document.activeElement.matches('dialog input:not([readonly])')))
          .toBe(true);
        await visitor.browser.type(text);
        await visitor.press(label);
      };
      const finish = async () => {
        for (const cell of ['a1', 'a2']) await visitor.move(cell);
        await visitor.sees('[data-rank]', '1');
      };
      await visitor.go(`#/contest/${open.id}`);
      await visitor.press('Play');
      await fillIn(name.toLowerCase(), 'Take this name');
      await visitor.press('Continue');
      await fillIn(open.codes[0].toLowerCase(), 'Enter');
      await finish();
      await visitor.go(`#/contest/${sealed.id}`);
      for (const label of ['Start an attempt', 'Start']) await visitor.press(label);
      await finish();
      await visitor.press('Leaderboard');
      await visitor.sees('.mine', name.toLowerCase());
    });

    test('a replay is watched and reviewed', async ({ site }) => {
      const played = await site.record({ game: 'gems', seed: 'viewer' }, 3);
      await visitor.go(`#/watch/${played.replay}`);
      await visitor.sees('.verdict', `Verified at ${played.score}`);
      await visitor.press('Play');
      await visitor.sees(`.table[data-drawn="${played.position.split(' ')[0]}"]`);
      await visitor.press('Step back');
      await visitor.sees('.caption', 'Move 2 of 3');
      await visitor.press('Review this game');
      await visitor.sees('.review', 'Accuracy');
    });
  });
}
