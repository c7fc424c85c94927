// The form that makes a contest.

import { html } from '../../lib/dom.js';
import { field, form, select } from './forms.js';

const NUMBERS = ['entrants', 'attempts', 'lag'];
const TIMES = ['opens', 'closes'];

/**
 * @param {import('../catalog.js').Game[]} games
 * @param {(draft: object) => Promise<void>} create
 * @returns {HTMLElement}
 */
export function draftForm(games, create) {
  const choices = games.flatMap((game) => game.modes.map((mode) => ({ game: game.id, mode, label: game.name(mode) })));
  /** @type {(name: string, min: number, value?: number) => HTMLElement} */
  const count = (name, min, value) => html('input', { name, type: 'number', min, value });
  const open = html(
    'fieldset',
    { class: 'fields' },
    field('Seed', html('input', { name: 'seed', placeholder: 'Drawn' })),
  );
  const sealed = html(
    'fieldset',
    { class: 'fields' },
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
  const common = html(
    'div',
    { class: 'fields' },
    field('Name', html('input', { name: 'name', required: true })),
    field(
      'Game',
      select(
        { name: 'choice' },
        choices.map(({ label }, index) => [String(index), label]),
      ),
    ),
    field('Kind', kind),
    field('Entry codes', count('entrants', 1), 'How many. Without any, anyone may play.'),
    field('Opens', html('input', { name: 'opens', type: 'datetime-local' }), 'In your time zone. Empty is now.'),
    field('Closes', html('input', { name: 'closes', type: 'datetime-local' }), 'Empty is never.'),
  );
  const level = field(
    'Made level',
    html('textarea', { name: 'position', rows: 2, spellcheck: 'false' }),
    'A position for every game to start from. Empty is a deal.',
  );
  return form([common, open, sealed, level], 'Create contest', ({ choice, ...values }) => {
    const given = Object.entries(values).filter(([, text]) => text.trim() !== '');
    const typed = given.map(([name, text]) => [
      name,
      NUMBERS.includes(name) ? Number(text) : TIMES.includes(name) ? new Date(text).toISOString() : text,
    ]);
    const { game, mode } = choices[Number(choice)] ?? {};
    return create({ game, mode, ...Object.fromEntries(typed) });
  });
}
