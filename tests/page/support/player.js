// A person at the page, with a mouse or a finger.

import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { join } from 'node:path';
import { ORGANISER } from './site.js';

export class Player {
  /** The server's last word on the game, as it came over the wire. */
  scene = null;

  /** Its last answer to an input. After a sealed game's last, the page also asks for the attempt, which names none. */
  step = null;

  constructor(page, site, touch) {
    Object.assign(this, { page, site, touch, table: page.locator('.table') });
    page.on('response', async (response) => {
      if (!/\/api\/v1\/(practice|attempts\/\w+(\/inputs)?)$/.test(response.url()) || !response.ok()) return;
      this.heard = response.json().then(
        (scene) => {
          this.scene = scene;
          this.step = scene.steps?.at(-1) ?? (scene.input ? scene : this.step);
        },
        () => {},
      );
    });
  }

  async visit(address) {
    const url = `${this.site.url}/${address}`;
    if (url === this.page.url()) await this.page.reload();
    else await this.page.goto(url);
    await expect(this.page.locator('main:not([aria-busy]) h1')).toBeVisible();
  }

  /** Opens a practice game. `start` may have `mode`, `seed` and `position`. */
  async begin(game, start) {
    await this.visit(`#/new/${game}?${new URLSearchParams(start)}`);
    await this.settled(0);
  }

  /** `Normal`, `Fast` or `Off`, for the screens opened after this. Tests begin with `Off`. */
  async animate(speed) {
    await this.visit('#/me');
    await this.page.getByLabel('Animations').selectOption(speed);
  }

  /** Stops the browser's time, for the pages opened after this. */
  async freeze() {
    await this.page.clock.install({ time: 0 });
    await this.page.clock.pauseAt(3_600_000);
    this.frozen = true;
  }

  /** Keeps still until what has just appeared takes taps and keys. */
  async rest() {
    const shielded = this.page.locator('[data-shielded]');
    if (this.frozen && (await shielded.count()) > 0) await this.page.clock.fastForward(800);
    await expect(shielded).toHaveCount(0);
  }

  /** Holds back the requests that match, until the function that this gives is called. */
  async stall(pattern) {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await this.page.route(pattern, (route) => released.then(() => route.continue()));
    return release;
  }

  /** What the browser keeps, by its names without their prefix. */
  async stored(prefix = '') {
    const all = await this.page.evaluate(() => Object.entries(localStorage));
    const named = all.map(([key, text]) => [key.slice('playproof.'.length), JSON.parse(text)]);
    return Object.fromEntries(named.filter(([name]) => name.startsWith(prefix)));
  }

  /** Signs in as a player of the server's, or as a new one. */
  async signIn(who) {
    who ??= await this.site.player();
    await this.visit(`#/sign-in/${who.token}`);
    await expect(this.page.getByRole('heading', { name: `You are ${who.name}` })).toBeVisible();
    return who;
  }

  /** Signs in as the organiser, at an address below `#/organise`. */
  async organise(address = '') {
    await this.visit(`#/organise${address}`);
    await this.page.getByLabel('Organiser’s token').fill(ORGANISER);
    await this.press('Sign in');
    await expect(this.page.getByLabel('Public key')).toBeVisible();
  }

  /** The file that a button or a link gives. */
  async saved(label) {
    const [file] = await Promise.all([this.page.waitForEvent('download'), this.press(label)]);
    return file.path();
  }

  /** Waits until the table is at rest after so many inputs, and checks the board and the score against the server's. */
  async settled(inputs) {
    const resting = `.table[data-inputs="${inputs}"]:is([data-state=ready], [data-state=over])`;
    const shown = await this.page.waitForFunction((selector) => {
      const table = document.querySelector(selector);
      return table && { rows: table.dataset.drawn, score: Number(table.querySelector('[data-score]').dataset.score) };
    }, resting);
    await this.heard;
    expect(await shown.jsonValue()).toEqual({ rows: this.scene.position.split(' ')[0], score: this.scene.score });
  }

  /** Does something that makes one input, and waits until it has been shown. Gives the server's step. */
  async move(act) {
    const before = Number(await this.table.getAttribute('data-inputs'));
    await act();
    await this.settled(before + 1);
    return this.step;
  }

  /** The middle of a cell, on the screen. */
  centre(cell) {
    return this.page.evaluate((name) => {
      const square = document.querySelector(`.view [data-cell="${name}"]`);
      square.scrollIntoView({ block: 'nearest' });
      const { x, y, width, height } = square.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    }, cell);
  }

  /** Clicks or taps a cell. */
  async tap(cell, options) {
    const { x, y } = await this.centre(cell);
    await (this.touch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y, options));
  }

  /** Clicks or taps where an element is, whether or not it is ready for that. */
  async tapOn(element) {
    await element.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await element.boundingBox();
    const middle = [x + width / 2, y + height / 2];
    await (this.touch ? this.page.touchscreen.tap(...middle) : this.page.mouse.click(...middle));
  }

  /** Clicks or taps a button or a link, by its name. */
  async press(name, within = this.page) {
    const [button, link] = ['button', 'link'].map((role) => within.getByRole(role, { name, exact: true }));
    if (this.frozen)
      await button
        .or(link)
        .waitFor()
        .then(() => this.rest());
    await button.or(link)[this.touch ? 'tap' : 'click']();
  }

  /** Removes a group of SameGame, the game with which the other screens are tested. */
  async remove(cell) {
    await this.tap(cell);
    if (this.touch) await this.tap(cell);
  }

  /** Answers the dialog that asks for a name. */
  async takeName(name) {
    await this.page.getByRole('dialog').getByLabel('Name').fill(name);
    await this.press('Take this name');
    await this.press('Continue');
  }

  /** Drags through cells or points, with a finger or these mouse buttons. */
  async drag(places, buttons = ['left']) {
    const points = [];
    for (const place of places) points.push(typeof place === 'string' ? await this.centre(place) : place);
    const [first, ...rest] = points;
    if (this.touch) {
      this.fingers ??= await this.page.context().newCDPSession(this.page);
      const touch = (type, touchPoints) => this.fingers.send('Input.dispatchTouchEvent', { type, touchPoints });
      await touch('touchStart', [first]);
      for (const point of rest) await touch('touchMove', [point]);
      // A finger lifted in motion starts a fling, and Chromium spends the next tap on stopping that.
      await this.page.waitForTimeout(100);
      return touch('touchEnd', []);
    }
    const { mouse } = this.page;
    await mouse.move(first.x, first.y);
    for (const button of buttons) await mouse.down({ button });
    for (const { x, y } of rest) await mouse.move(x, y);
    for (const button of buttons) await mouse.up({ button });
  }

  /** Plays to the end. `make` makes an input by the game's controls; `choose` picks it, by default from all over the list. */
  async playOut(make, choose = ({ legal }, count) => legal[(count * 7) % legal.length]) {
    for (let count = 0; !this.scene.over; count += 1) {
      const input = await choose(this.scene, count);
      const step = await this.move(() => make(input));
      expect(step.input.split('@')[0]).toBe(input);
    }
  }

  /** Plays SameGame to its end. */
  async clear() {
    await this.playOut((cell) => this.remove(cell));
    await expect(this.page.locator('[data-final]')).toBeVisible();
  }

  /** Checks the results of a practice game: the replay that it offers must verify at the score that it shows. */
  async checkResults() {
    const results = this.page.getByRole('region', { name: 'Results' });
    const shown = Number((await results.locator('[data-final]').innerText()).replaceAll(',', '').replace('−', '-'));
    expect(shown).toBe(this.scene.score);
    await expect(results.getByText('Verified at')).toBeVisible();
    // The solver's line moves the buttons down when it comes.
    await expect(results.locator('[data-solver]')).toBeVisible();
    const [file] = await Promise.all([this.page.waitForEvent('download'), this.press('Download replay')]);
    expect(this.site.command('verify', await file.path())).toMatchObject({ valid: true, over: true, score: shown });
    return results;
  }

  /** Checks that the screen is accessible and fits its width. With SCREENSHOTS, a folder, it also takes a picture. */
  async inspect(name) {
    if (process.env.SCREENSHOTS)
      await this.page.screenshot({
        path: join(process.env.SCREENSHOTS, `${name}-${this.touch ? 'phone' : 'desktop'}.png`),
        fullPage: true,
      });
    expect(await this.page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      this.page.viewportSize().width,
    );
    const { violations } = await new AxeBuilder({ page: this.page }).setLegacyMode().analyze();
    expect(
      violations.map(
        ({ id, nodes }) => `${id}: ${nodes.map((node) => `${node.html} ${node.failureSummary}`).join('\n')}`,
      ),
    ).toEqual([]);
  }
}
