// The organiser's token, which their tab alone keeps, and requests that several of their screens make.

import { isRefusal, request, requestAll } from './api.js';

/** @import { Account } from './answers.js' */

const KEY = 'playproof.organiser';

/** @type {string | null | undefined} Where the browser allows no storage, the token lasts until the page is left. */
let unsaved;

/** @returns {string | null} */
export function organiserToken() {
  if (unsaved !== undefined) return unsaved;
  try {
    return sessionStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** @param {string | null} token Null forgets it. */
export function setOrganiserToken(token) {
  try {
    if (token === null) sessionStorage.removeItem(KEY);
    else sessionStorage.setItem(KEY, token);
    unsaved = undefined;
  } catch {
    unsaved = token;
  }
}

/**
 * Routes that anyone may read take a player's token too, and then leave out the flags. So ask this first.
 * @param {string} token
 * @param {AbortSignal} signal
 * @returns {Promise<string | null>} The server's public key, or null if the token is not the organiser's.
 */
export async function checkOrganiser(token, signal) {
  try {
    return (await request('organiser', { token, signal })).public_key;
  } catch (error) {
    if (isRefusal(error)) return null;
    throw error;
  }
}

/**
 * @param {string} token
 * @param {AbortSignal} signal
 * @returns {Promise<Account[]>}
 */
export function blockedPlayers(token, signal) {
  return requestAll('players?blocked=true&', { token, signal });
}

/**
 * @param {string} address Of a contest or a player.
 * @param {object} changes
 * @param {string} reason
 * @param {string} token
 * @returns {Promise<any>} What has been changed, or null if there are no changes.
 */
export async function amend(address, changes, reason, token) {
  const json = { ...changes, ...(reason && { reason }) };
  return Object.keys(changes).length > 0 ? request(address, { method: 'PATCH', json, token }) : null;
}
