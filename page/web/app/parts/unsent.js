// The results that wait to be sent, or were refused.

import { button, fill, html } from '../../lib/dom.js';
import { number } from '../../lib/text.js';
import { isAnothers, player } from '../account.js';
import { isRefusal, path } from '../api.js';
import { deliver, discard, outbox, pendingSubmissions } from '../outbox.js';
import { confirm } from './dialogs.js';
import { action } from './forms.js';
import { buttonRow, paragraph } from './layout.js';
import { named } from './lists.js';

/** @import { PendingSubmission } from '../outbox.js' */

/**
 * @param {AbortSignal} signal
 * @returns {HTMLElement} It follows the outbox, in this tab and in others.
 */
export function unsent(signal) {
  const element = html('div');
  const draw = () => {
    const all = pendingSubmissions();
    const [waiting, refused] = [all.filter((it) => !it.refusal), all.filter((it) => it.refusal)];
    fill(element, notice('Not sent yet', waiting), notice('Refused by the server', refused));
  };
  outbox.addEventListener('change', draw, { signal });
  addEventListener('storage', ({ key }) => key?.includes('.outbox.') && draw(), { signal });
  draw();
  return element;
}

/**
 * @param {string} title
 * @param {PendingSubmission[]} all
 */
function notice(title, all) {
  return all.length > 0 && html('section', { class: 'card notice' }, html('h2', {}, title), all.map(line));
}

/** @param {PendingSubmission} pending */
function line(pending) {
  const { contest, name, score, refusal, token } = pending;
  const me = player();
  // Where it is not known whose a refused result is, only the player can say that it is theirs.
  const claimed = refusal && !pending.player && me && me.token !== token ? me : null;
  // A refusal draws the card again, with its reason.
  const send = () =>
    deliver({ ...pending, ...(claimed && { player: claimed.id }) }).catch((error) => {
      if (!isRefusal(error)) throw error;
    });
  const forget = async () =>
    (await confirm('Discard this result?', 'It will not be sent again.', 'Discard')) && discard(pending);
  return html(
    'div',
    {},
    paragraph(
      `${isAnothers(pending) ? 'Another player’s' : 'Your'} ${number(score)} for `,
      html('a', { href: path`#/contest/${contest}` }, named(name)),
      refusal ? ` does not count. ${refusal}` : ' is kept here until the server takes it.',
    ),
    buttonRow(
      action(claimed ? `Send as ${claimed.name}` : refusal ? 'Send again' : 'Send now', send),
      refusal && button('Discard', forget),
    ),
  );
}
