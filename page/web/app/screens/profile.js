// The player's name, the link that signs in another device, their erasure, and their settings.

import { button, fill, html } from '../../lib/dom.js';
import { recall, remember } from '../../lib/memory.js';
import { checkPlayer, isAccount, needPlayer, player, setPlayer, signInLink } from '../account.js';
import { request } from '../api.js';
import { discardAllOf, flush } from '../outbox.js';
import { askForm, confirm } from '../parts/dialogs.js';
import { action, field, select } from '../parts/forms.js';
import { buttonRow, card, paragraph, warning } from '../parts/layout.js';
import { named } from '../parts/lists.js';
import { refresh, replace } from '../router.js';
import { forgetGame, savedGames } from '../saved.js';
import { ANIMATIONS } from '../settings.js';

/** @import { Visit } from '../router.js' */

/** @param {Visit} visit */
export async function profileScreen({ show, signal }) {
  const speeds = select(
    { onchange: () => remember('animations', speeds.value) },
    Object.keys(ANIMATIONS).map((name) => [name, name]),
    recall('animations', 'Normal'),
  );
  const settings = card(
    html('h2', {}, 'Settings'),
    field('Animations', speeds, 'If your system asks for reduced motion, nothing moves at any speed.'),
  );
  const own = card(identity(null));
  show('Profile', html('div', { class: 'narrow' }, html('h1', {}, 'Profile'), own, settings));
  const name = player()?.name;
  const problem = await checkPlayer(signal);
  if (problem || name !== player()?.name) fill(own, identity(problem));
}

/** @param {string | null} problem What is wrong with the sign-in. */
function identity(problem) {
  const me = player();
  if (!me) {
    return [
      html('h2', {}, 'No name yet'),
      paragraph(
        'Practice needs none; contests do. If you have a name on another device, open the sign-in link from its Profile here.',
      ),
      buttonRow(action('Pick a name', () => needPlayer().then(refresh), { class: 'primary' })),
    ];
  }
  const signOut = async () => {
    const consequence = isAccount(me.token)
      ? 'You can sign in again through the game.'
      : 'Only your sign-in link brings this name back. Keep it somewhere first.';
    if (!(await confirm('Sign out?', consequence, 'Sign out'))) return;
    setPlayer(null);
    refresh();
  };
  return [
    html('h2', {}, 'You are ', named(me.name)),
    problem && warning(problem),
    ...(isAccount(me.token)
      ? [paragraph('You are signed in with your account for the game.')]
      : [
          paragraph(
            'Keep this link: it signs in another device, or this one if it forgets you. Whoever has it can play as you.',
          ),
          signInLink(me.token),
        ]),
    buttonRow(
      button('Sign out', signOut),
      button('Erase me', () => erase(me)),
    ),
  ];
}

/** @param {import('../account.js').Player} me */
function erase(me) {
  const consequence =
    'Your name and your contest games are removed from the server, and your results leave every ranking. This cannot be undone. It does not reach backups, or exports that were already downloaded. Practice games stay in this browser.';
  return askForm('Erase you from this server?', [paragraph(consequence)], 'Erase for good', async () => {
    await request('me', { method: 'DELETE', token: me.token });
    setPlayer(null);
    discardAllOf(me);
    for (const { id, contest } of savedGames()) if (contest?.player === me.id) forgetGame(id);
    refresh();
  });
}

/** @param {Visit} visit */
export async function signInScreen({ id: token, signal }) {
  const who = await request('me', { token, signal });
  const me = player();
  const consequence = `This browser is signed in as ${me?.name}. Only that name’s sign-in link brings it back.`;
  if (!me || me.id === who.id || (await confirm(`Sign in as ${who.name}?`, consequence, 'Sign in')))
    setPlayer({ ...who, token });
  void flush();
  if (!signal.aborted) replace('#/me');
}
