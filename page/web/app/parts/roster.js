// The names of a roster, as they are typed or pasted from a spreadsheet.

import { ApiError } from '../api.js';

const PERSON = '(pupil|student|player)s?';
const HEAD = new RegExp(`^((first|given|last|family|full|${PERSON})?(fore|sur)?names?(of${PERSON})?|${PERSON})$`);

/** @type {(cell: string) => boolean} `Pupil 1` is a person. */
const isHead = (cell) => HEAD.test(cell.toLowerCase().replaceAll(/[^\p{L}\p{N}]/gu, ''));

/** A cell in quotes, or else up to a separator. The comma of `Byron, Ada` is none. */
const CELL = / *"((?:[^"]|"")*)" *(?=[\t;,]|$)|(?:[^\t;,，、]|,(?= [^,@\d"]*$))+/g;

/** @param {string} line */
function cellsOf(line) {
  const cells = [...line.matchAll(CELL)].map(([bare, quoted]) => quoted?.replaceAll('""', '"') ?? bare);
  return cells.map((cell) => cell.replaceAll(/\s+/g, ' ').trim()).filter(Boolean);
}

/**
 * Nothing but names may be sent, so two columns are taken only if they are headed as the parts of a name.
 * @param {string} text
 * @returns {string[]}
 */
export function readRoster(text) {
  const lines = text.split('\n').filter((line) => !line.startsWith('# '));
  const filled = lines.map(cellsOf).filter((row) => row.length > 0);
  const first = filled[0]?.flatMap((cell) => cell.split(','));
  const heads = first?.every(isHead) ? first : [];
  // Lists that were joined have the header again.
  const rows = filled.filter((row) => heads.length === 0 || row.join() !== filled[0].join());
  const [given, family] = [/first|given|fore/i, /last|family|sur/i].map((it) =>
    heads.findIndex((head) => it.test(head)),
  );
  const hasParts = heads.length === 2 && given + family === 1;
  return rows.map((row) => {
    const parts = hasParts && row.length === 1 ? row[0].split(', ') : row;
    if (parts.length > (hasParts ? 2 : 1))
      throw new ApiError(422, `the roster’s line “${row.join(' ')}” has several columns: paste only the names`);
    return (family === 0 ? parts.toReversed() : parts).join(' ');
  });
}
