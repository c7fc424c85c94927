// The form that makes a series.

import { button, html } from '../../lib/dom.js';
import { count, draftOf, entryFields, fields, gameChoice, kindFields, nameFields, timeFields } from './contest-form.js';
import { field, form, localTime, select } from './forms.js';
import { buttonRow } from './layout.js';
import { TABLES } from './series.js';

/** @import { Game } from '../catalog.js' */

/**
 * @param {Game[]} games
 * @param {(draft: object) => Promise<void>} create
 * @returns {HTMLElement}
 */
export function seriesForm(games, create) {
  const { kind, options } = kindFields(false);
  const zones = new Set([
    new Intl.DateTimeFormat().resolvedOptions().timeZone,
    'UTC',
    ...Intl.supportedValuesOf('timeZone'),
  ]);
  const scheduled = fields(
    field('Game', gameChoice(games)),
    field(
      'Time zone',
      select(
        { name: 'zone' },
        [...zones].map((zone) => [zone, zone]),
      ),
    ),
    field('Grace', count('grace', 0), 'The minutes for which a round still takes results after its day or week.'),
  );
  const rounds = html('div');
  const addRound = () => rounds.append(nextRound(games, rounds));
  const removeRound = () => rounds.children.length > 1 && rounds.lastElementChild?.remove();
  const listed = html(
    'fieldset',
    {},
    rounds,
    buttonRow(button('Add a round', addRound), button('Remove the last', removeRound)),
  );
  const showRounds = () => {
    listed.hidden = listed.disabled = every.value !== '';
    scheduled.hidden = scheduled.disabled = every.value === '';
  };
  const every = select({ name: 'every', onchange: showRounds }, [
    ['', 'Listed here'],
    ['day', 'One each day'],
    ['week', 'One each week, from Monday'],
  ]);
  addRound();
  showRounds();
  const points = html('input', { name: 'points', pattern: '[\\d, ]+', placeholder: '100, 99, 98 …', disabled: true });
  const showPoints = () => (points.disabled = table.value !== 'points');
  const table = select({ name: 'table', onchange: showPoints }, Object.entries(TABLES));
  const common = fields(
    nameFields(),
    field('Table', table),
    field('Points', points, 'For first place, second, and so on.'),
    field('Rounds', every),
  );
  const [play, entry] = [html('div', {}, fields(kind), options), entryFields()];
  return form([common, listed, scheduled, play, entry], 'Create series', () => {
    const series = { ...draftIn(common), ...draftIn(entry) };
    if (every.value === '')
      return create({ ...series, rounds: [...rounds.children].map((it) => ({ ...draftIn(play), ...draftIn(it) })) });
    const { zone, grace = 0, ...round } = draftIn(scheduled);
    return create({ ...series, zone, grace: 60 * Number(grace), round: { ...draftIn(play), ...round } });
  });
}

/** @type {(group: Element) => (HTMLInputElement | HTMLSelectElement)[]} */
const controlsIn = (group) => /** @type {HTMLInputElement[]} */ ([...group.querySelectorAll('[name]:enabled')]);

/** @param {Element} group Rounds have fields of the same names, so each group is read by itself. */
function draftIn(group) {
  const given = controlsIn(group).filter((it) => !it.matches('[type=checkbox]:not(:checked)'));
  return draftOf(Object.fromEntries(given.map(({ name, value }) => [name, value])));
}

/**
 * A round's fields, filled in as the last one's, a week later.
 * @param {Game[]} games
 * @param {HTMLElement} rounds
 */
function nextRound(games, { children, lastElementChild: last }) {
  const legend = html('legend', {}, `Round ${children.length + 1}`);
  const round = fields(legend, field('Game', gameChoice(games)), timeFields());
  if (!last) return round;
  const [game, opens, closes] = controlsIn(last);
  // After a round that opens now and has an end, the next does not open now too.
  const times = [opens.value || (closes.value && localTime(new Date())), closes.value];
  const later = times.map((value) => {
    const time = new Date(value);
    return value && localTime(new Date(time.setDate(time.getDate() + 7)));
  });
  for (const [index, control] of controlsIn(round).entries()) control.value = [game.value, ...later][index];
  return round;
}
