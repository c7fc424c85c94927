// The names of a roster, as they are typed or pasted from a spreadsheet.

import { ApiError } from '../api.js';

const HEAD = /^((first|given|last|family|full|pupil|student|player)?(fore|sur)?names?|pupils?|students?|players?)$/;

/** @type {(cell: string) => boolean} */
const isHead = (cell) => HEAD.test(cell.toLowerCase().replaceAll(/[^a-z]/g, ''));

/**
 * Nothing but names may be sent, so several columns are taken only if each is headed as a name.
 * @param {string} text
 * @returns {string[]}
 */
export function readRoster(text) {
  const lines = text.split('\n').filter((line) => !line.startsWith('# '));
  // The comma of `Byron, Ada` divides no columns.
  const cells = lines.map((line) => line.split(/[\t;]|,(?! [^,@\d]*$)/).filter((cell) => cell.trim()));
  const filled = cells.filter((row) => row.length > 0);
  const heads = filled[0]?.every(isHead) ? filled[0] : undefined;
  // Lists that were joined have the header again.
  const rows = filled.filter((row) => row.join() !== heads?.join());
  const wide = rows.find((row) => row.length > (heads?.length ?? 1));
  if (wide) throw new ApiError(422, `the roster’s line “${wide.join(' ')}” has several columns: paste only the names`);
  const isFamilyFirst = /last|family|sur/i.test(heads?.[0] ?? '');
  return rows.map((row) => (isFamilyFirst ? row.toReversed() : row).join(' ').replaceAll(/\s+/g, ' ').trim());
}
