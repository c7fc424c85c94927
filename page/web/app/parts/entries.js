// The organiser's list of who has entered, more codes for latecomers, and the sheet of codes to print.

import { button, fill, html } from '../../lib/dom.js';
import { counted, number } from '../../lib/text.js';
import { path, request } from '../api.js';
import { refresh } from '../router.js';
import { codeFields, draftOf } from './contest-form.js';
import { askForm } from './dialogs.js';
import { download } from './files.js';
import { field, form } from './forms.js';
import { buttonRow, card, linkButton, muted, paragraph } from './layout.js';
import { listing, named } from './lists.js';

/** @import { EntryCode } from '../answers.js' */

const PAGE = 50;

/**
 * @param {string} address Of a contest or a series.
 * @param {{id: string, state: string}} board
 * @param {string} sheet The address of its sheet of codes.
 * @param {{token: string, signal: AbortSignal}} auth
 * @param {number} [shown] How many people.
 * @returns {Promise<HTMLElement>}
 */
export async function entriesCard(address, { id, state }, sheet, auth, shown = PAGE) {
  /** @type {EntryCode[]} */
  const all = await request(`${address}/entries`, auth);
  const unused = all.filter(({ code }) => code);
  const codes = unused.map(({ code, label }) => (label ? `${code}  ${label}\n` : `${code}\n`)).join('');
  const people = all.filter(({ label, player }) => label || player);
  const entered = all.filter(({ used }) => used).length;
  const addCodes = () =>
    askForm('Add codes', codeFields('count'), 'Add', async (values) => {
      await request(`${address}/codes`, { json: draftOf(values), token: auth.token, creates: 'codes' });
      refresh();
    });
  /** @type {(code: string, label: string) => unknown} */
  const revoke = (code, label) =>
    askForm(
      'Revoke this code?',
      [paragraph('The code of ', named(label), ' stops working, and that name is erased from the roster.')],
      'Revoke it',
      async () => {
        await request(address + path`/entries/${code}`, { method: 'DELETE', token: auth.token });
        element.replaceWith(await entriesCard(address, { id, state }, sheet, auth, shown));
      },
    );
  const [element, isOpen] = [card(), state !== 'closed'];
  /** @type {(count: number) => HTMLElement} */
  const draw = (count) => {
    shown = count;
    const rows = people.slice(0, shown).map(({ label, player, code }) => ({
      cells: [
        label ? named(label) : '–',
        player ? named(player) : html('span', { class: 'muted' }, 'Not yet'),
        code &&
          label &&
          html(
            'span',
            { class: 'actions' },
            button('Revoke', () => revoke(code, label)),
          ),
      ],
    }));
    return fill(
      element,
      html('h2', {}, 'Entries ', html('small', {}, `${number(entered)} of ${number(all.length)} have entered`)),
      isOpen && codes && field('Unused codes', html('textarea', { readonly: true, rows: 4 }, codes)),
      isOpen &&
        buttonRow(
          codes && linkButton('Sheet to print', sheet, 'primary'),
          codes && button('Download codes', () => download(`codes-${id}.txt`, codes)),
          button('Add codes', addCodes),
        ),
      rows.length > 0 && listing('Entries', ['On the roster', 'Entered as', 'Code'], rows),
      shown < people.length && buttonRow(button('Show all', () => draw(Infinity))),
    );
  };
  return draw(shown);
}

/**
 * A slip for each unused code.
 * @param {import('../router.js').Visit} visit
 * @param {string} address Of a contest or a series.
 * @param {{title: string, link: string, back: string, token: string}} about `link` is for players.
 */
export async function sheetScreen({ show, signal }, address, { title, link, back, token }) {
  /** @type {EntryCode[]} */
  const all = await request(`${address}/entries`, { token, signal });
  const { hostname, hash } = new URL(link);
  // An address of this machine is of no use to a player.
  const isLocal = /^(localhost|127\..*|\[::1])$/.test(hostname);
  const server = html('input', { type: 'url', required: true, value: isLocal ? '' : link.replace(hash, '') });
  const slips = () =>
    all
      .filter(({ code }) => code)
      .map(({ label, code }) =>
        html(
          'li',
          {},
          label && html('b', {}, named(label)),
          named(title),
          html('small', {}, 'Open this link, and enter the code. It works once.'),
          html('small', {}, server.value.replace(/\/*(#.*)?$/, '/') + hash),
          html('code', {}, code),
        ),
      );
  const [sheet, count] = [html('ul', { class: 'slips' }), slips().length];
  const draw = () => fill(sheet, server.validity.valid && slips());
  server.addEventListener('input', draw);
  show(
    `Entry codes: ${title}`,
    html(
      'div',
      { class: 'unprinted' },
      html('h1', {}, 'Entry codes'),
      paragraph(`${counted(count, 'slip')} to cut apart, one for each code that is unused.`),
      form(
        [field('The server’s address', server, 'As players reach it, such as https://games.school.example.')],
        'Print',
        () => print(),
        linkButton('Back', back),
      ),
    ),
    count > 0 ? draw() : muted('Every code is used.'),
  );
}
