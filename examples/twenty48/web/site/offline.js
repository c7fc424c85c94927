// The service worker. A page is served from one whole download of the site, since the files of two releases do not
// fit together. Each visit downloads the site again for the next, so there is no version to raise.

/** @type {any} tsc cannot have the types of a page and of a service worker at once. */
const worker = self;

/** @type {string} */
const scope = worker.registration.scope;

const PAGE = ['./', 'style.css', 'icon.svg', 'main.js', 'board.js', 'contest.js', 'page.js', 'settings.js'];

/** @type {(file: string) => Request} The host is asked whether it has changed. */
const newest = (file) => new Request(file, { cache: 'no-cache' });

/** Makes a cache, which stays empty until it has every file. */
async function download() {
  /** @type {{files: string[]}} */
  const { files } = await (await fetch(newest('engine/package.json'))).json();
  const engine = files.filter((file) => /\.(js|wasm)$/.test(file)).map((file) => `engine/${file}`);
  const cache = await caches.open(`${scope} ${crypto.randomUUID()}`);
  await cache.addAll([...PAGE, ...engine].map(newest));
}

/** Deletes all but the latest whole download. Caches are listed, and searched, from the oldest. */
async function moveOn() {
  const names = (await caches.keys()).filter((name) => name.startsWith(`${scope} `));
  const pages = await Promise.all(names.map((cacheName) => caches.match(scope, { cacheName })));
  const latest = pages.findLastIndex(Boolean);
  await Promise.all(names.map((name, index) => index === latest || caches.delete(name)));
}

/** @param {any} event */
async function respond(event) {
  const { mode, url } = event.request;
  if (mode === 'navigate') {
    await moveOn();
    // Offline it fails, and the last download stays.
    event.waitUntil(download().catch(() => {}));
  }
  return (await caches.match(url.replace(/(index\.html)?([?#].*)?$/, ''))) ?? fetch(event.request);
}

worker.addEventListener('install', (/** @type {any} */ event) =>
  event.waitUntil(download().then(() => worker.skipWaiting())),
);
worker.addEventListener('activate', (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener('fetch', (/** @type {any} */ event) => {
  if (event.request.method === 'GET' && event.request.url.startsWith(scope)) event.respondWith(respond(event));
});
