// Files to keep: replays and receipts.

import { button, html } from '../../lib/dom.js';

const BASE32 = 'abcdefghijklmnopqrstuvwxyz234567';

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  html('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} code A share code, as the server spells it.
 * @returns {Uint8Array<ArrayBuffer>} The replay's binary form.
 */
function bytesOf(code) {
  const bytes = [];
  let [bits, count] = [0, 0];
  for (const letter of code.slice('pp:'.length)) {
    [bits, count] = [((bits << 5) | BASE32.indexOf(letter)) & 0xfff, count + 5];
    if (count >= 8) bytes.push((bits >> (count -= 8)) & 0xff);
  }
  return new Uint8Array(bytes);
}

/**
 * @param {{game: string, score: number, replay: string}} played
 * @returns {HTMLButtonElement}
 */
export function replayButton({ game, score, replay }) {
  return button('Download replay', () => download(`${game}-${score}.replay`, bytesOf(replay)));
}

/**
 * @param {import('../answers.js').Receipt} receipt
 * @returns {HTMLButtonElement}
 */
export function receiptButton(receipt) {
  return button('Download receipt', () =>
    download(`receipt-${receipt.contest}-${receipt.result}.json`, `${JSON.stringify(receipt, null, 2)}\n`),
  );
}
