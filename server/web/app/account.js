// Who is playing.

import { html } from '../lib/dom.js';
import { recall, remember } from '../lib/memory.js';
import { ask } from './api.js';
import { askForm } from './parts/dialogs.js';
import { field } from './parts/forms.js';

/** @typedef {{id: string, name: string, token: string}} Player */

/** @returns {Player | null} */
export function player() {
  return recall('player', /** @type {Player | null} */ (null));
}

/** @param {Player | null} who */
export function setPlayer(who) {
  remember('player', who && { id: who.id, name: who.name, token: who.token });
}

/**
 * The player, who is asked for a name the first time.
 * @returns {Promise<Player | null>} Null if they would rather not.
 */
export async function needPlayer() {
  if (!player()) {
    const content = [
      html('p', {}, 'It stands beside your scores, for all to see. There is no password: this browser remembers you.'),
      field('Name', html('input', { name: 'name', required: true, maxlength: 64, autocomplete: 'nickname' })),
    ];
    await askForm('Pick a name', content, 'Take this name', async ({ name }) =>
      setPlayer(await ask('players', { json: { name } })),
    );
  }
  return player();
}
