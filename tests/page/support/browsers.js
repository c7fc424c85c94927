// Firefox and WebKit as the system has them, behind the few actions that both of their drivers offer.

import { expect } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { launch } from 'puppeteer-core';
import { onPath } from './programs.js';

/** Playwright drives only its own build of Firefox; Puppeteer drives any. */
async function openFirefox() {
  const executablePath = process.env.FIREFOX ?? onPath('firefox-esr', 'firefox');
  const defaultViewport = { width: 1100, height: 800 };
  const browser = await launch({ browser: 'firefox', executablePath, defaultViewport, timeout: 120_000 });
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    run: (script, value) => page.evaluate(script, value),
    type: (text) => page.keyboard.type(text),
    async stroke([first, ...rest]) {
      await page.mouse.move(first.x, first.y);
      await page.mouse.down();
      for (const { x, y } of rest) await page.mouse.move(x, y);
      await page.mouse.up();
    },
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** WebKitGTK has no headless mode, so it gets a display of its own. It speaks W3C WebDriver. */
async function openWebKit() {
  const port = await freePort();
  const driver = spawn('xvfb-run', ['-a', '-s', '-screen 0 1280x960x24', 'WebKitWebDriver', `--port=${port}`], {
    env: { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: '1' },
    stdio: 'ignore',
    detached: true,
  });
  let url = `http://127.0.0.1:${port}`;
  const call = async (path, body, method = body ? 'POST' : 'GET') => {
    const { value } = await (await fetch(url + path, { method, ...(body && { body: JSON.stringify(body) }) })).json();
    if (value?.error) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  const stop = () => process.kill(-driver.pid);
  try {
    await expect(() => call('/status')).toPass({ timeout: 60_000 });
    url += `/session/${(await call('/session', { capabilities: {} })).sessionId}`;
  } catch (error) {
    stop();
    throw error;
  }
  const act = (source) => call('/actions', { actions: [{ id: source.type, ...source }] });
  const moveTo = ({ x, y }) => ({ type: 'pointerMove', x: Math.round(x), y: Math.round(y) });
  const button = (type) => ({ type, button: 0 });
  const stroke = (value) => ['keyDown', 'keyUp'].map((type) => ({ type, value }));
  return {
    goto: (address) => call('/url', { url: address }),
    run: (script, value = null) => call('/execute/sync', { script: `return (${script})(arguments[0])`, args: [value] }),
    type: (text) => act({ type: 'key', actions: [...text].flatMap(stroke) }),
    stroke: ([first, ...rest]) =>
      act({
        type: 'pointer',
        actions: [moveTo(first), button('pointerDown'), ...rest.map(moveTo), button('pointerUp')],
      }),
    close: () => call('', null, 'DELETE').finally(stop),
  };
}

export const BROWSERS = { Firefox: openFirefox, WebKit: openWebKit };

/** A person with a mouse at one of those. */
export class Visitor {
  constructor(browser) {
    this.browser = browser;
  }

  /** Loads the page, and notes its errors from then on. */
  async open(site) {
    await this.browser.goto(`${site.url}/#/watch`);
    await this.sees('h1', 'Watch a replay');
    await this.browser.run(() => {
      const errors = (window.errors = []);
      addEventListener('error', (event) => errors.push(event.message));
      addEventListener('unhandledrejection', (event) => errors.push(String(event.reason)));
      console.error = (...parts) => errors.push(parts.join(' '));
    });
  }

  errors() {
    return this.browser.run(() => window.errors.splice(0));
  }

  go(address) {
    return this.browser.run((hash) => void (location.hash = hash), address);
  }

  /** Waits until there is such an element, with this in its text. */
  sees(selector, text = '') {
    const read = (query) => document.querySelector(`main:not([aria-busy]) ${query}`)?.textContent ?? null;
    return expect.poll(() => this.browser.run(read, selector), selector).toEqual(expect.stringContaining(text));
  }

  /** Clicks a button or a link, as soon as a click would reach it. */
  async press(label) {
    const reach = (text) => {
      const within = document.querySelector('dialog[open]') ?? document;
      const target = [...within.querySelectorAll('a, button')].find((it) => (it.ariaLabel ?? it.textContent) === text);
      if (!target || document.querySelector('.deferred > .muted')) return null;
      target.scrollIntoView({ block: 'nearest' });
      const { x, y, width, height } = target.getBoundingClientRect();
      const middle = { x: x + width / 2, y: y + height / 2 };
      return target.contains(document.elementFromPoint(middle.x, middle.y)) ? middle : null;
    };
    let point;
    await expect.poll(async () => (point = await this.browser.run(reach, label)), label).not.toBeNull();
    await this.browser.stroke([point]);
  }

  /** Makes a move, once the board is ready: `a1 b1` is two clicks, and `a1>b1` a drag. */
  async move(gestures) {
    await this.sees('.table[data-state=ready]');
    const before = await this.browser.run(() => Number(document.querySelector('.table').dataset.inputs));
    const middles = (cells) =>
      cells.map((cell) => {
        const { x, y, width, height } = document.querySelector(`.view [data-cell=${cell}]`).getBoundingClientRect();
        return { x: x + width / 2, y: y + height / 2 };
      });
    for (const gesture of gestures.split(' '))
      await this.browser.stroke(await this.browser.run(middles, gesture.split('>')));
    await this.sees(`.table[data-inputs="${before + 1}"]`);
  }
}
