// All that a game's module may import. What is exported here stays for good.

export { Belt } from './belt.js';
export { ARROWS, Cursor, isPress } from './cursor.js';
export { button, define, fill, html, set, svg } from './dom.js';
export { CELL, Grid, place } from './grid.js';
export { facts, lesson, sample } from './lesson.js';
export { LineDrag, isRow, lineCells, lineName, lineThrough } from './lines.js';
export { arrow, exchange, outline, ring } from './marks.js';
export { recall, remember } from './memory.js';
export { ease } from './motion.js';
export { Pairs } from './pairs.js';
export { adjacent, cellAt, counted, minutes, number, pointOf, readPosition, signed, untimed } from './text.js';
