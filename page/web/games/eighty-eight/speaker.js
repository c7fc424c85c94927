// Sound and Music: their toggles, and the audio context, which a browser allows only after a gesture.

import { button, html, recall, remember, set } from '../../lib/kit.js';
import { playEighth } from './music.js';
import { SOUNDS } from './sounds.js';
import { Synth, output } from './synth.js';

/** @import { Host } from '../../lib/types.js' */

/** Music is handed to the context this many seconds early, so that a busy page does not make it stumble. */
const AHEAD = 0.3;

export class Speaker {
  /** @type {import('./music.js').Mood | null} Null is silence. */
  mood = null;
  #on = { sound: recall('eighty-eight.sound', true), music: recall('eighty-eight.music', true) };
  /** @type {{context: AudioContext, sound: Synth, music: Synth} | null} */
  #audio = null;
  #eighths = 0;
  #due = 0;
  #signal;

  /** @param {Host} host */
  constructor({ kind, tools, signal }) {
    this.#signal = signal;
    // A replay has nowhere to put the toggles, so it is silent.
    if (kind === 'replay' || typeof AudioContext === 'undefined' || signal.aborted) return;
    tools.append(this.#toggle('sound', 'Sound'), this.#toggle('music', 'Music'));
    for (const type of ['click', 'pointerup', 'keydown', 'visibilitychange'])
      document.addEventListener(type, () => this.#wake(), { signal });
    const timer = setInterval(() => this.#playAhead(), 80);
    signal.addEventListener('abort', () => {
      clearInterval(timer);
      void this.#audio?.context.close();
      this.#audio = null;
    });
    this.#wake();
  }

  /**
   * @param {keyof typeof SOUNDS} name
   * @param {number} [height] How far a combo has climbed.
   */
  play(name, height = 0) {
    const audio = this.#audio;
    /** @type {import('./sounds.js').Sound} */
    const sound = SOUNDS[name];
    if (this.#on.sound && audio?.context.state === 'running')
      sound(audio.sound, audio.context.currentTime + 0.005, height);
  }

  /**
   * @param {'sound' | 'music'} part
   * @param {string} label
   */
  #toggle(part, label) {
    const flip = () => {
      const on = (this.#on[part] = !this.#on[part]);
      remember(`eighty-eight.${part}`, on);
      set(toggle, { 'aria-pressed': String(on) });
      this.#audio?.[part].volume.gain.setTargetAtTime(Number(on), this.#audio.context.currentTime, 0.01);
      if (part === 'sound') this.play('gift');
    };
    const toggle = button([html('i', { class: 'led' }), label], flip, { 'aria-pressed': String(this.#on[part]) });
    return set(toggle, { class: 'eighty-eight-toggle' });
  }

  /** Runs the context if there is anything to hear and anyone to hear it, and else rests it. */
  #wake() {
    if (this.#signal.aborted || !navigator.userActivation?.hasBeenActive) return;
    const wanted = (this.#on.sound || this.#on.music) && !document.hidden;
    if (wanted && !this.#audio) {
      const context = new AudioContext();
      const into = output(context);
      this.#audio = { context, sound: new Synth(into), music: new Synth(into) };
    }
    // Either is refused if the context closes first, and then there is nothing left to do.
    this.#audio?.context[wanted ? 'resume' : 'suspend']().catch(() => {});
  }

  #playAhead() {
    const audio = this.#audio;
    if (!this.mood || !this.#on.music || audio?.context.state !== 'running') return;
    const now = audio.context.currentTime;
    if (this.#due < now) this.#due = now + 0.03;
    while (this.#due < now + AHEAD) {
      this.#due += playEighth(audio.music, this.mood, this.#eighths, this.#due);
      this.#eighths += 1;
    }
  }
}
