// Chromium and Firefox, and a host of static files for them.

import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { launch } from 'puppeteer-core';
import { onPath } from '../../page/support/programs.js';

const patience = { timeout: 120_000, protocolTimeout: 300_000 };

export const BROWSERS = {
  Chromium: () =>
    launch({
      executablePath: process.env.CHROMIUM ?? onPath('chromium', 'chromium-browser', 'google-chrome'),
      args: ['--no-sandbox', '--disable-gpu', '--disable-quic', '--disable-component-update'],
      ...patience,
    }),
  Firefox: () =>
    launch({
      browser: 'firefox',
      executablePath: process.env.FIREFOX ?? onPath('firefox-esr', 'firefox'),
      ...patience,
    }),
};

/** Like many hosts, it does not know the type of `.wasm`. */
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/** It forbids caching, so what works without it does not work by luck. */
export class Host {
  requests = [];

  constructor(folder) {
    this.server = createServer(async (request, response) => {
      const path = new URL(request.url, this.url).pathname.replace(/\/$/, '/index.html');
      this.requests.push(path);
      const body = await readFile(join(folder, path)).catch(() => null);
      const type = TYPES[extname(path)] ?? 'application/octet-stream';
      response.writeHead(body ? 200 : 404, { 'content-type': type, 'cache-control': 'no-store' }).end(body);
    });
  }

  /** After a stop, it starts on the same port. */
  async start() {
    await once(this.server.listen(this.port ?? 0, '127.0.0.1'), 'listening');
    this.port = this.server.address().port;
    this.url = `http://127.0.0.1:${this.port}`;
    return this;
  }

  stop() {
    this.server.close().closeAllConnections();
  }
}

/** Waits until an element's text fits a pattern, and gives that text. */
export async function sees(page, selector, pattern) {
  const fits = (query, source) => new RegExp(source).test(document.querySelector(query)?.textContent ?? '');
  const text = () => page.$eval(selector, (element) => element.textContent);
  await page.waitForFunction(fits, { timeout: 90_000, polling: 50 }, selector, pattern.source).catch(async (cause) => {
    throw new Error(`${selector} has "${await text()}", not ${pattern}`, { cause });
  });
  return text();
}
