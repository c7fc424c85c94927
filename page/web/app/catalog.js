// The server's games, each with the module that draws it.

import { button, html } from '../lib/dom.js';
import { isAllSaved } from '../lib/memory.js';
import { titled, untimed } from '../lib/text.js';
import { ApiError, request } from './api.js';
import { notify } from './parts/notices.js';
import { plainModule } from './plain.js';

/** @import { GameModule } from '../lib/types.js' */
/** @import { GameInfo } from './answers.js' */

export class Game {
  /**
   * @param {GameInfo} info
   * @param {GameModule} module
   */
  constructor(info, module) {
    this.id = info.game;
    this.info = info;
    this.module = module;
    this.title = module.title;
    /** The classes that give an element the game's colours. */
    this.theme = `themed game-${info.game}`;
    const ordered = Object.keys(module.modes ?? {}).filter((mode) => info.modes.includes(mode));
    this.modes = [...new Set([...ordered, ...info.modes])];
  }

  /** @param {string} mode */
  modeName(mode) {
    return this.module.modes?.[mode]?.name ?? titled(mode);
  }

  /**
   * @param {string} mode
   * @returns {string} The title, with the mode if there is a choice.
   */
  name(mode) {
    return this.modes.length > 1 ? `${this.title}, ${this.modeName(mode)}` : this.title;
  }

  /** @param {string} input */
  describe(input) {
    return this.module.describe?.(untimed(input)) ?? untimed(input);
  }

  picture() {
    return html('div', { class: `picture ${this.theme}`, 'aria-hidden': 'true' }, this.module.picture());
  }
}

/** @type {[GameInfo[], string[]] | null} The games, and the ids of those that have a module. */
let listed = null;
/** @type {Map<GameInfo, Promise<Game>>} */
const loaded = new Map();

/**
 * @param {AbortSignal} signal
 * @returns {Promise<[GameInfo[], string[]]>}
 */
async function list(signal) {
  return (listed ??= await Promise.all([request('games', { signal }), request('../../modules.json', { signal })]));
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Game[]>} Each game in its highest rules version.
 */
export async function allGames(signal) {
  const [infos] = await list(signal);
  return Promise.all([...new Set(infos.map((info) => info.game))].map((id) => findGame(id, undefined, signal)));
}

/**
 * @param {string} id
 * @param {number | undefined} rules By default the highest.
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export async function findGame(id, rules, signal) {
  const [infos, withModule] = await list(signal);
  const [info] = infos
    .filter((it) => it.game === id && it.rules === (rules ?? it.rules))
    .toSorted((a, b) => b.rules - a.rules);
  if (!info) throw new ApiError(404, `this server has no game “${id}”${rules ? ` with rules ${rules}` : ''}`);
  const game = loaded.get(info) ?? load(info, withModule.includes(id));
  loaded.set(info, game);
  return game;
}

/**
 * @param {GameInfo} info
 * @param {boolean} hasModule
 * @returns {Promise<Game>}
 */
async function load(info, hasModule) {
  try {
    /** @type {GameModule | null} */
    const module = hasModule ? (await import(`../games/${info.game}/index.js`)).default : null;
    if (module && (module.rules?.includes(info.rules) ?? true)) {
      await addStyles(module.styles);
      return new Game(info, module);
    }
  } catch (error) {
    await recover(info.game, error);
  }
  return new Game(info, plainModule(info));
}

/**
 * A browser never fetches a module again that has once failed, so only a reload can mend that. If the module fails
 * after the reload too, the game has the plain view and the player is told.
 * @param {string} id
 * @param {unknown} error
 */
async function recover(id, error) {
  if (!history.state?.reloaded && isAllSaved()) {
    await request('games', { signal: new AbortController().signal });
    history.replaceState({ reloaded: true }, '');
    location.reload();
    await new Promise(() => {});
  }
  console.error(`The module of ${id} failed to load.`, error);
  const buttons = [button('Reload', () => location.reload()), button('Dismiss', () => notify('module', null))];
  notify('module', `The pictures of ${titled(id)} did not load, so it is shown as plain text.`, buttons);
}

/** @param {URL | string | undefined} styles */
async function addStyles(styles) {
  if (styles instanceof URL) {
    await new Promise((resolve, reject) =>
      document.head.append(html('link', { rel: 'stylesheet', href: styles.href, onload: resolve, onerror: reject })),
    );
  } else if (styles) {
    document.adoptedStyleSheets.push(await new CSSStyleSheet().replace(styles));
  }
}
