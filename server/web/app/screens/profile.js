// The player's name, the link that signs in another device, and their settings.

import { button, html } from '../../lib/dom.js';
import { recall, remember } from '../../lib/memory.js';
import { needPlayer, player, setPlayer } from '../account.js';
import { ask, path } from '../api.js';
import { confirm } from '../parts/dialogs.js';
import { copyable, field, select } from '../parts/forms.js';
import { named } from '../parts/lists.js';
import { linkTo, refresh, replace } from '../router.js';
import { ANIMATIONS } from '../settings.js';

/** @import { Visit } from '../router.js' */

/** @param {Visit} visit */
export function profileScreen({ show }) {
  const speeds = select(
    { onchange: () => remember('animations', speeds.value) },
    Object.keys(ANIMATIONS).map((name) => [name, name]),
    recall('animations', 'Normal'),
  );
  const settings = html(
    'section',
    { class: 'card' },
    html('h2', {}, 'Settings'),
    field('Animations', speeds, 'If your system asks for reduced motion, nothing moves at any speed.'),
  );
  show(
    'Profile',
    html(
      'div',
      { class: 'narrow' },
      html('h1', {}, 'Profile'),
      html('section', { class: 'card' }, ...identity()),
      settings,
    ),
  );
}

function identity() {
  const me = player();
  if (!me) {
    return [
      html('h2', {}, 'No name yet'),
      html(
        'p',
        {},
        'Practice needs none; contests do. If you have a name on another device, open the sign-in link from its Profile here.',
      ),
      html(
        'p',
        { class: 'actions' },
        button('Pick a name', () => needPlayer().then(refresh), { class: 'primary' }),
      ),
    ];
  }
  const signOut = async () => {
    if (
      !(await confirm(
        'Sign out?',
        'Only your sign-in link brings this name back. Keep it somewhere first.',
        'Sign out',
      ))
    )
      return;
    setPlayer(null);
    refresh();
  };
  return [
    html('h2', {}, 'You are ', named(me.name)),
    html(
      'p',
      {},
      'Open this link on another device to play there under the same name. Whoever has it can play as you.',
    ),
    copyable('Sign-in link', linkTo(path`#/sign-in/${me.token}`)),
    html('p', { class: 'actions' }, button('Sign out', signOut)),
  ];
}

/** @param {Visit} visit */
export async function signInScreen({ id: token, signal }) {
  const who = await ask('me', { token, signal });
  const me = player();
  const consequence = `This browser is signed in as ${me?.name}. Only that name’s sign-in link brings it back.`;
  if (!me || me.id === who.id || (await confirm(`Sign in as ${who.name}?`, consequence, 'Sign in')))
    setPlayer({ ...who, token });
  if (!signal.aborted) replace('#/me');
}
