// What the page and a game's module know of each other. docs/page.md explains it.

/**
 * A game as it stands, in the server's words.
 * @typedef {object} Scene
 * @property {string} position
 * @property {string[]} legal The inputs that would be accepted. One that would bounce is not listed.
 * @property {number} score
 * @property {boolean} over
 * @property {number} [earliest] In a timed game: the earliest time of the next input.
 * @property {number} [deadline] In a timed game: when it ends, if no input is made.
 * @property {string} [closing] In a timed game: the input that ends it then.
 */

/**
 * One thing that happened in a move. The game's sheet lists the types and their keys.
 * @typedef {{type: string} & Record<string, any>} GameEvent
 */

/**
 * An input, and what it did.
 * @typedef {object} Step
 * @property {string} input In canonical spelling, perhaps with `@MS`.
 * @property {boolean} accepted False if it bounced.
 * @property {number} time
 * @property {GameEvent[]} events
 * @property {string} position The position after it.
 * @property {number} score The score after it.
 */

/**
 * A game from its start.
 * @typedef {object} Transcript
 * @property {string} mode
 * @property {string} start The position before the first input.
 * @property {Step[]} steps
 * @property {string} position The position after the last.
 * @property {number} score
 * @property {boolean | null} won Null while it is not over, or if the game has no goal.
 * @property {Record<string, number>} tallies A figure that no event has touched is missing.
 */

/** @typedef {Transcript} Story Another name for it. */

/**
 * The time of a timed game.
 * @typedef {object} GameClock
 * @property {() => number} now Milliseconds since the game began. It stands still in a pause.
 * @property {boolean} running
 */

/**
 * What the page gives a game's view.
 * @typedef {object} Host
 * @property {HTMLElement} root Where the view draws.
 * @property {HTMLElement} tools Where it may put buttons that work in a pause too, such as Sound.
 * @property {'practice' | 'open' | 'sealed' | 'replay'} kind A replay is only watched: it is never `ready`.
 * @property {string} mode
 * @property {string} start The position before the first input.
 * @property {Scene} scene The game as it stands. During `play`, still as it was before the step.
 * @property {readonly Step[]} steps The steps that led to `scene`.
 * @property {boolean} ready Whether an input would be taken now: not in an animation, a pause or at the end.
 * @property {boolean} waiting Whether the server is slow to answer an input, so that the player cannot see what it did.
 * @property {(question: string, consequence: string, label: string) => Promise<boolean>} confirm Asks before something
 *   that cannot be taken back. `label` is the button that says yes, which a double tap cannot press.
 * @property {(input: string) => Promise<boolean>} send Sends an input, without a time, and settles once it has been
 *   shown. False if it was not taken, and then the view has been told to `show` the position again.
 * @property {import('./bar.js').Bar} bar
 * @property {import('./motion.js').Motion} motion
 * @property {GameClock | null} clock
 * @property {(text: string) => void} say Shows a line under the board, until the next input.
 * @property {(text: string) => void} announce Tells a screen reader alone.
 * @property {AbortSignal} signal Aborted when the view is taken away: give it to every listener outside `root`.
 */

/**
 * A game on the screen.
 * @typedef {object} View
 * @property {(position: string) => void} show Draws a position at once, with the bar's figures, and drops any selection.
 * @property {(step: Step) => Promise<void>} play Animates a step from its events. The page sets the score afterwards.
 * @property {() => string} drawn The rows as they are drawn, spelled as in a position. The page checks them after each step.
 * @property {(input: string | null) => void} mark Shows an input on the board, as for a hint; null takes it away.
 * @property {(event: KeyboardEvent) => boolean} [key] Is offered each key while `ready`, before the page. True if it took it.
 * @property {() => void} [changed] Is called when `ready`, `waiting`, the scene or the clock's `running` has changed.
 */

/**
 * What the results say, beside the score.
 * @typedef {object} Results
 * @property {string} [headline]
 * @property {[label: string, value: string | number][]} lines
 * @property {Node} [more]
 */

/**
 * A game's module: the default export of `games/ID/index.js`.
 * @typedef {object} GameModule
 * @property {string} title
 * @property {string} tagline One sentence.
 * @property {URL | string} [styles] A style sheet's address, or its text.
 * @property {number[]} [rules] The rules versions that it can draw; by default all.
 * @property {string[]} [keys] Those of the page's keys that its view takes for itself, in lower case.
 * @property {Record<string, {name: string, about: string}>} [modes] In the order in which they are offered.
 * @property {() => Element} picture For the home page and the title, in a box 2 wide and 1 high.
 * @property {() => Node} howToPlay
 * @property {(host: Host) => View} mount
 * @property {(transcript: Transcript) => Results} [results] By default, the tallies.
 * @property {(input: string) => string} [describe] An input in words, such as "Swap c4 and c5".
 */

export {};
