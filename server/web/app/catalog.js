// The server's games, each with the module that draws it.

import { html } from '../lib/dom.js';
import { titled, untimed } from '../lib/text.js';
import { Refusal, ask } from './api.js';
import { plainModule } from './plain.js';

/** @import { GameModule } from '../lib/types.js' */
/** @import { GameInfo } from './shapes.js' */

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
  return (listed ??= await Promise.all([ask('games', { signal }), ask('../../modules.json', { signal })]));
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
  if (!info) throw new Refusal(404, `this server has no game “${id}”${rules ? ` with rules ${rules}` : ''}`);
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
    console.error(`The module of ${info.game} failed to load, so it has the plain view.`, error);
  }
  return new Game(info, plainModule(info));
}

/** @param {URL | string | undefined} styles */
async function addStyles(styles) {
  if (styles instanceof URL) {
    await new Promise((resolve) =>
      document.head.append(html('link', { rel: 'stylesheet', href: styles.href, onload: resolve, onerror: resolve })),
    );
  } else if (styles) {
    document.adoptedStyleSheets.push(await new CSSStyleSheet().replace(styles));
  }
}
