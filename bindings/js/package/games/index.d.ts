// `scripts/build-js` writes this folder's files.

/** Imports the module that holds a game, by the game's id. */
export const MODULES: Map<string, () => Promise<import('../module.js').ModuleFiles>>;
