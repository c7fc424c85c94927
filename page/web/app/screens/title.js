// A game's title: its modes, a seed, and Play.

import { button, html } from '../../lib/dom.js';
import { recall, remember } from '../../lib/memory.js';
import { number } from '../../lib/text.js';
import { findGame } from '../catalog.js';
import { howToPlay } from '../parts/dialogs.js';
import { field, form } from '../parts/forms.js';
import { onKeys } from '../parts/gestures.js';
import { paragraph } from '../parts/layout.js';
import { go } from '../router.js';
import { beginGame, bestScores } from '../saved.js';

/** @param {import('../router.js').Visit} visit */
export async function titleScreen({ id, query, show, signal }) {
  const game = await findGame(id, undefined, signal);
  const chosen =
    [query.get('mode'), recall(`mode.${id}`, '')].find((mode) => mode && game.modes.includes(mode)) ??
    game.info.modes[0];
  const bests = bestScores(id);
  const modes = game.modes.map((mode) =>
    html(
      'label',
      { class: 'mode' },
      html('input', { type: 'radio', name: 'mode', value: mode, checked: mode === chosen }),
      html('span', {}, html('b', {}, game.modeName(mode)), html('small', {}, game.module.modes?.[mode]?.about)),
      bests[mode] !== undefined && html('small', { class: 'best' }, `Best ${number(bests[mode])}`),
    ),
  );
  const seed = html('input', {
    name: 'seed',
    placeholder: 'A new one each game',
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: 'false',
  });
  const starting = form(
    [
      html('fieldset', {}, html('legend', {}, 'Mode'), modes),
      field('Seed', seed, 'Any text. The same seed gives a friend the same game.'),
    ],
    'Play',
    ({ mode = '' }) => {
      remember(`mode.${id}`, mode);
      go(beginGame({ game: id, mode, seed: seed.value.trim() || undefined }));
    },
    button('How to Play', () => howToPlay(game)),
  );
  onKeys(signal, (event) => {
    if (event.key === 'Enter' && !event.repeat) starting.requestSubmit();
    return event.key === 'Enter';
  });
  const words = html('div', { class: 'words' }, html('h1', {}, game.title), paragraph(game.module.tagline), starting);
  show(game.title, html('div', { class: 'title card' }, game.picture(), words));
}
