// The inside of a worker: one search at a time.

import { Instance, openSession } from './instance.js';
import { threads } from './platform.js';

/** @import { Bind, Message, Report, Task } from './module.js' */

/** A search reports after each layer of its beam, which is far more often than a page can show. */
const REPORT_EVERY_MS = 50;

/** @param {Bind} bind */
export function serve(bind) {
  const port = threads?.parentPort ?? globalThis;
  /** @type {(message: Message) => void} */
  const say = (message) => port.postMessage(message);

  let nextReport = 0;
  /** @type {Report} */
  const report = (score, width, nodes, spent) => {
    const now = performance.now();
    if (now < nextReport) return;
    nextReport = now + REPORT_EVERY_MS;
    say({ type: 'progress', progress: { score: score ?? null, width, nodes, spent: spent ?? null } });
  };

  /** @type {Instance | undefined} */
  let instance;
  port.addEventListener('message', (/** @type {{data: Task}} */ { data: { module, search, place, options } }) => {
    instance ??= new Instance(bind, module, report);
    nextReport = 0;
    try {
      const json = instance.call(({ engine }) => {
        const session = openSession(engine, place);
        try {
          const answer = engine[search](session, options);
          session.free();
          return answer;
        } catch (thrown) {
          if (typeof thrown === 'string') session.free();
          throw thrown;
        }
      });
      say({ type: 'answer', json });
    } catch (error) {
      say({ type: 'error', message: /** @type {Error} */ (error).message });
    }
  });
  say({ type: 'ready' });
}
