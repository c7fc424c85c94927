// The blocks that screens are made of.

import { html } from '../../lib/dom.js';

/** @import { Child } from '../../lib/dom.js' */

/** @param {...Child} children */
export const card = (...children) => html('section', { class: 'card' }, ...children);

/** @param {...Child} children */
export const paragraph = (...children) => html('p', {}, ...children);

/** @param {...Child} children What is said by the way, or in place of an empty list. */
export const muted = (...children) => html('p', { class: 'muted' }, ...children);

/** @param {...Child} children What has gone wrong. */
export const warning = (...children) => html('p', { class: 'problem' }, ...children);

/** @param {...Child} buttons */
export const buttonRow = (...buttons) => html('p', { class: 'actions' }, ...buttons);

/** @type {(label: string, href: string, kind?: 'primary') => HTMLElement} */
export const linkButton = (label, href, kind) => html('a', { class: kind ? `button ${kind}` : 'button', href }, label);

/** @type {(label: string, kind?: 'good' | 'bad' | 'record') => HTMLElement} */
export const badge = (label, kind) => html('span', { class: kind ? `badge ${kind}` : 'badge' }, label);
