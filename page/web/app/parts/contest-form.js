// The form that makes a contest, and its groups of fields.

import { html } from '../../lib/dom.js';
import { counted } from '../../lib/text.js';
import { ApiError } from '../api.js';
import { checkbox, field, form, select } from './forms.js';
import { readRoster } from './roster.js';

/** @import { Game } from '../catalog.js' */

/** @type {Record<string, ((text: string) => unknown) | undefined>} How each field is read that is not text. */
const READERS = {
  entrants: Number,
  count: Number,
  attempts: Number,
  lag: Number,
  opens: (text) => new Date(text).toISOString(),
  closes: (text) => new Date(text).toISOString(),
  private: Boolean,
  hints: Boolean,
  points: readPoints,
  roster: readRoster,
};

/** @param {string} text */
function readPoints(text) {
  if (/\b0\d/.test(text)) throw new ApiError(422, 'write the points as in 1000, 500, with no mark inside a number');
  return text.match(/\d+/g)?.map(Number);
}

/**
 * What will be made of a roster, so that a title or a header that was taken for a person shows.
 * @param {string} text
 */
function describeRoster(text) {
  try {
    const names = readRoster(text);
    const shown = names.length > 4 ? [...names.slice(0, 3), '…', names.at(-1)] : names;
    return names.length > 0 ? `${counted(names.length, 'code')}: ${shown.join(' · ')}` : '';
  } catch {
    // The form says what is wrong when it is sent.
    return '';
  }
}

/**
 * @param {Record<string, string>} values
 * @returns {Record<string, unknown>} The fields that are filled in, as the server takes them.
 */
export function draftOf(values) {
  const given = Object.entries(values).flatMap(([name, text]) => (text.trim() ? [[name, text.trim()]] : []));
  const { choice, ...draft } = Object.fromEntries(given.map(([name, text]) => [name, READERS[name]?.(text) ?? text]));
  return { ...(typeof choice === 'string' && JSON.parse(choice)), ...draft };
}

/** @type {(name: string, min: number, value?: number) => HTMLInputElement} */
export const count = (name, min, value) => html('input', { name, type: 'number', min, value });

/** @param {...import('../../lib/dom.js').Child} children */
export const fields = (...children) => html('fieldset', { class: 'fields' }, ...children);

/**
 * @param {Game[]} games
 * @returns {HTMLSelectElement} A game and one of its modes.
 */
export function gameChoice(games) {
  /** @type {(game: Game, mode: string) => [string, string]} */
  const option = (game, mode) => [JSON.stringify({ game: game.id, mode }), game.name(mode)];
  const options = games.flatMap((game) => game.modes.map((mode) => option(game, mode)));
  return select({ name: 'choice' }, options);
}

export function nameFields() {
  const id = html('input', { name: 'id', pattern: '[a-z0-9\\-]+', placeholder: 'Drawn', autocapitalize: 'off' });
  return [
    field('Name', html('input', { name: 'name', required: true })),
    field('Id', id, 'For its link: a to z, digits and -.'),
  ];
}

/**
 * @param {boolean} hasSeed A series has none: its rounds would be one game, which the first close makes public.
 * @returns {{kind: HTMLElement, options: HTMLElement[]}} The choice of a kind, and the options that follow it.
 */
export function kindFields(hasSeed) {
  const open = fields(
    hasSeed && field('Seed', html('input', { name: 'seed', placeholder: 'Drawn' })),
    field(
      'What counts',
      select({ name: 'goal' }, [
        ['', 'Every finished game'],
        ['win', 'Only a win'],
      ]),
    ),
    checkbox('Allow hints and reviews', html('input', { name: 'hints' })),
  );
  const sealed = fields(
    field('Attempts', count('attempts', 1, 1)),
    field(
      'Ranking',
      select({ name: 'ranking' }, [
        ['best', 'The best attempt'],
        ['sum', 'All attempts added'],
      ]),
    ),
    field(
      'Seeds',
      select({ name: 'seeds' }, [
        ['private', 'Private: one for each attempt'],
        ['shared', 'Shared: the same for all'],
      ]),
    ),
    field('Lag forgiven', count('lag', 0, 500), 'Milliseconds a move, in a timed game.'),
  );
  const showKind = () => {
    open.hidden = open.disabled = kind.value !== 'open';
    sealed.hidden = sealed.disabled = kind.value === 'open';
  };
  const kind = select({ name: 'kind', onchange: showKind }, [
    ['sealed', 'Sealed: played on the server'],
    ['open', 'Open: one known seed'],
  ]);
  showKind();
  return { kind: field('Kind', kind), options: [open, sealed] };
}

/**
 * A number of codes, or a roster in its place.
 * @param {string} name The number's.
 * @param {(wanted: boolean) => void} [changed] Is told whether there are to be any codes.
 */
export function codeFields(name, changed) {
  const [number, roster] = [count(name, 1), html('textarea', { name: 'roster', rows: 3, spellcheck: 'false' })];
  const preview = html('small', { class: 'roster-preview' });
  const follow = () => {
    preview.textContent = describeRoster(roster.value);
    number.disabled = roster.value.trim() !== '';
    changed?.(number.disabled || number.value !== '');
  };
  for (const input of [number, roster]) input.addEventListener('input', follow);
  return [
    field('Entry codes', number, changed ? 'How many. Without any, anyone may play.' : 'How many.'),
    field('Roster', roster, 'Or a person on each line: each gets a code. Only you see this list.'),
    preview,
  ];
}

/** Who may play and look, and how equal scores rank. */
export function entryFields() {
  const hidden = html('input', { name: 'private', disabled: true });
  // Where there are codes there are named people, so it is ticked until the organiser says otherwise.
  const codes = codeFields('entrants', (wanted) => {
    if (hidden.disabled === wanted) [hidden.disabled, hidden.checked] = [!wanted, wanted];
  });
  const ties = select({ name: 'ties' }, [
    ['', 'The earlier is ahead'],
    ['shared', 'They share a rank'],
  ]);
  return fields(
    codes,
    checkbox('Private', hidden, 'Only you and those who enter with a code can see it.'),
    field('Equal scores', ties),
  );
}

export function timeFields() {
  return [
    field('Opens', html('input', { name: 'opens', type: 'datetime-local' }), 'In your time zone. Empty is now.'),
    field('Closes', html('input', { name: 'closes', type: 'datetime-local' }), 'Empty is never.'),
  ];
}

/**
 * @param {Game[]} games
 * @param {(draft: object) => Promise<void>} create
 * @returns {HTMLElement}
 */
export function contestForm(games, create) {
  const { kind, options } = kindFields(true);
  const common = fields(nameFields(), field('Game', gameChoice(games)), kind, timeFields());
  const level = field(
    'Made level',
    html('textarea', { name: 'position', rows: 2, spellcheck: 'false' }),
    'A position for every game to start from. Empty is a deal.',
  );
  return form([common, options, entryFields(), level], 'Create contest', (values) => create(draftOf(values)));
}
