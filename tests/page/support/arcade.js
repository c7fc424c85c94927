// Eighty-Eight's player, whose time passes only when a test says so.

import { expect } from '@playwright/test';
import { worked } from './worked.js';

export const eventOf = (step, type) => step.events.find((event) => event.type === type);

export class Arcade {
  constructor(player) {
    const { page } = player;
    Object.assign(this, { player, page, time: page.locator('[data-figure=Time] b'), said: page.locator('.said') });
  }

  /** Opens a worked case. Gives its inputs, without their times. */
  async begin(name) {
    const { start, inputs } = worked('eighty-eight', name);
    await this.player.begin('eighty-eight', { seed: start.seed, position: start.position });
    return inputs.map((input) => input.split('@')[0]);
  }

  pass(ms) {
    return this.page.clock.fastForward(ms);
  }

  async tapBoth(input) {
    for (const cell of input.split('-')) await this.player.tap(cell);
  }

  /** Does something that makes one input, and gives its step as soon as that is drawn. */
  async make(act) {
    const { player } = this;
    const before = Number(await player.table.getAttribute('data-inputs'));
    await act();
    await expect(player.table).toHaveAttribute('data-inputs', String(before + 1));
    await player.heard;
    return player.scene.steps.at(-1);
  }

  /** With animations on: makes a swap, and gives its step once that has begun, which takes a hint away. */
  async start(input) {
    await this.player.press('Hint');
    await expect(this.said).toContainText('Swap');
    await this.tapBoth(input);
    await expect(this.said).toBeEmpty();
    await this.player.heard;
    return this.player.scene.steps.at(-1);
  }

  /** Makes an input, and lets its `wait` pass. */
  move(act) {
    return this.player.move(async () => {
      const step = await this.make(act);
      await this.pass(this.player.scene.earliest - step.time);
    });
  }

  swap(input) {
    return this.move(() => this.tapBoth(input));
  }

  /** What the clock and the meter show. */
  gauges() {
    return this.page.evaluate(() => ({
      clock: document.querySelector('[data-figure=Time] b').textContent,
      meter: Math.round(document.querySelector('.meter .level').style.getPropertyValue('--level') * 88_000),
      bonus: document.querySelector('.meter .times').checkVisibility(),
    }));
  }

  /** The values of an attribute, on all the elements that have it. */
  all(attribute) {
    const read = (nodes, name) => nodes.map((node) => node.getAttribute(name));
    return this.page.locator(`.view [${attribute}]`).evaluateAll(read, attribute);
  }
}
