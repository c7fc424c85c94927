// The page's elements, and what it remembers.

/** @type {(id: string) => HTMLElement} */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string, text: unknown) => void} */
export const say = (id, text) => void (element(id).textContent = text instanceof Error ? text.message : String(text));

/** @type {(name: string) => any} */
export const recall = (name) => JSON.parse(localStorage.getItem(`2048 ${name}`) ?? 'null');

/** @type {(name: string, value: unknown) => void} */
export const remember = (name, value) => localStorage.setItem(`2048 ${name}`, JSON.stringify(value));
