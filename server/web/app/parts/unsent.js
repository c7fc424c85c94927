// The results that wait to be sent, or were refused.

import { button, html } from '../../lib/dom.js';
import { number } from '../../lib/text.js';
import { deliver, discard, parcels } from '../outbox.js';
import { refresh } from '../router.js';
import { action } from './forms.js';
import { named } from './lists.js';

/** @returns {HTMLElement | null} */
export function unsent() {
  const lines = parcels().map(([id, parcel]) => {
    const forget = () => {
      discard(id);
      refresh();
    };
    return html(
      'div',
      {},
      html(
        'p',
        {},
        `Your ${number(parcel.score)} for `,
        named(parcel.name),
        parcel.refusal ? ` was refused. ${parcel.refusal}` : ' is kept here until the server takes it.',
      ),
      html(
        'p',
        { class: 'actions' },
        action('Send now', () => deliver(parcel).then(refresh)),
        parcel.refusal && button('Discard', forget),
      ),
    );
  });
  return lines.length > 0 ? html('section', { class: 'card notice' }, html('h2', {}, 'Not sent yet'), lines) : null;
}
