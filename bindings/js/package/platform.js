// What differs between a browser and Node.

/** @import { Message, ModuleFiles, Task } from './module.js' */

/**
 * One of Node's own modules, or undefined in a browser. A bundler would try to follow an `import`.
 * @type {(name: string) => any}
 */
const builtin = (name) => /** @type {any} */ (globalThis).process?.getBuiltinModule?.(name);

export const threads = builtin('node:worker_threads');

/**
 * @param {URL} url
 * @returns {Promise<WebAssembly.Module>}
 */
export async function compile(url) {
  if (threads) return WebAssembly.compile(await builtin('node:fs/promises').readFile(url));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
  // Streaming would need the host to know the media type of `.wasm`, and many do not.
  return WebAssembly.compile(await response.arrayBuffer());
}

/**
 * @typedef {object} Thread
 * @property {(task: Task) => void} send
 * @property {() => void} idle Lets Node exit while it has no task.
 * @property {() => void} stop
 */

/**
 * @param {ModuleFiles} files
 * @param {(message: Message) => void} onMessage
 * @param {(error: Error) => void} onError
 * @returns {Thread}
 */
export function spawn(files, onMessage, onError) {
  if (!threads) {
    const worker = files.worker();
    worker.addEventListener('message', ({ data }) => onMessage(data));
    worker.addEventListener('error', ({ message }) =>
      onError(new Error(`the search's worker failed: ${message || 'its script cannot be loaded'}`)),
    );
    return { send: (task) => worker.postMessage(task), idle() {}, stop: () => worker.terminate() };
  }
  // Some of the program's own options, such as `--input-type`, would keep a worker from starting.
  const worker = new threads.Worker(new URL(files.wasm.href.replace(/wasm$/, 'worker.js')), { execArgv: [] });
  worker.on('message', onMessage).on('error', onError);
  return {
    send(task) {
      worker.ref();
      worker.postMessage(task);
    },
    idle: () => worker.unref(),
    stop: () => void worker.terminate(),
  };
}
