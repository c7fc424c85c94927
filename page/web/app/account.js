// Who is playing, and whether the server will take their games.

import { html } from '../lib/dom.js';
import { recall, remember } from '../lib/memory.js';
import { ApiError, isRefusal, path, request } from './api.js';
import { askForm, tell } from './parts/dialogs.js';
import { copyable, field } from './parts/forms.js';
import { paragraph } from './parts/layout.js';
import { linkTo } from './router.js';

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
 * Whether a token is a JWT, by which a maker's own backend vouches for a player. Ours have no dot.
 * @param {string} token
 */
export function isAccount(token) {
  return token.includes('.');
}

/**
 * @param {string} token
 * @returns {HTMLElement}
 */
export function signInLink(token) {
  return copyable('Sign-in link', linkTo(path`#/sign-in/${token}`));
}

/**
 * Asks the server about the player, and takes up a new name. A token that it refuses is kept all the same: it is the
 * only copy, and the server may be the one that is wrong.
 * @param {AbortSignal} [signal]
 * @returns {Promise<string | null>} Why they cannot play in contests, if they have a name and cannot.
 */
export async function checkPlayer(signal) {
  const me = player();
  if (!me) return null;
  try {
    const { name } = await request('me', { token: me.token, signal });
    if (name !== me.name && player()?.token === me.token) setPlayer({ ...me, name });
    return null;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    if (error.status !== 401) return error.message;
    if (isAccount(me.token)) return 'Your sign-in has expired, or is no longer valid. Sign in again through the game.';
    return 'The server does not know your sign-in. Ask the organiser for a new sign-in link, or sign out in Profile and pick another name.';
  }
}

/**
 * The server refuses a token that is nobody's, even where it needs none.
 * @param {AbortSignal} [signal]
 * @returns {Promise<{token: string | undefined, problem: string | null}>} The token to read with, or what is wrong with it.
 */
export async function readerToken(signal) {
  const problem = await checkPlayer(signal);
  return { token: problem ? undefined : player()?.token, problem };
}

/**
 * The player, who is asked for a name the first time.
 * @returns {Promise<Player | null>} Null if they would rather not.
 */
export async function needPlayer() {
  if (player()) return player();
  const { registration, issuer } = await request('server');
  if (registration === 'closed') {
    const way = issuer ? 'Sign in through the game that sent you here.' : 'Ask the organiser for a sign-in link.';
    await tell('Sign in first', [paragraph(`This server gives out no names. ${way}`)], 'Close');
    return null;
  }
  const content = [
    paragraph('It stands beside your scores, for all who see them. There is no password.'),
    field('Name', html('input', { name: 'name', required: true, maxlength: 64, autocomplete: 'nickname' })),
  ];
  await askForm('Pick a name', content, 'Take this name', async ({ name }) => {
    const taken = await request('players', { json: { name }, creates: 'player' }).catch((error) => {
      if (!isRefusal(error) || error.status !== 409) throw error;
      throw new ApiError(409, `${error.message} If it is yours, open your sign-in link, or ask the organiser for one`);
    });
    setPlayer(taken);
  });
  const me = player();
  const why =
    'A browser can forget you: Safari does after a week away. This link brings your name back, on any device. Whoever has it can play as you. Profile shows it again.';
  if (me) await tell('Keep your sign-in link', [paragraph(why), signInLink(me.token)], 'Continue');
  return me;
}

/**
 * Whether something that this browser keeps is known to be of someone other than who is signed in.
 * @param {{player?: string}} kept
 */
export function isAnothers(kept) {
  const me = player();
  return Boolean(me && kept.player && kept.player !== me.id);
}
