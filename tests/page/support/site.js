// The real binary, serving from a folder of its own.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const BINARY =
  process.env.PLAYPROOF ?? join(fileURLToPath(new URL('.', import.meta.url)), '../../../target/debug/playproof');

export const ORGANISER = 'the-organisers-token';

export class Site {
  folder = mkdtempSync(join(tmpdir(), 'playproof-page-'));

  /** After a stop, it starts on the same port. */
  async start() {
    const listen = this.url ? new URL(this.url).host : '127.0.0.1:0';
    const env = { ...process.env, PLAYPROOF_ADMIN_TOKEN: ORGANISER };
    this.process = spawn(BINARY, ['serve', '--listen', listen, '--data', this.folder, '--log', 'error'], {
      env,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const [line] = await once(createInterface(this.process.stdout), 'line');
    this.url = line.split(' ').at(-1);
  }

  async stop() {
    if (this.process.kill('SIGKILL')) await once(this.process, 'exit');
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }

  /** A POST if there is a body, and else a GET. */
  async ask(path, body, token) {
    const sent =
      body === undefined ? {} : { method: 'POST', body: typeof body === 'string' ? body : JSON.stringify(body) };
    const response = await fetch(`${this.url}/api/v1/${path}`, {
      ...sent,
      headers: token ? { authorization: `Bearer ${token}` } : {},
    });
    const answer = await response.json();
    if (!response.ok) throw new Error(`${path}: ${answer.detail}`);
    return answer;
  }

  contest(options) {
    return this.ask('contests', { name: 'Test', game: 'samegame', ...options }, ORGANISER);
  }

  /** What a command prints with `--json`, if it ends well. */
  command(...words) {
    return JSON.parse(
      execFileSync(BINARY, [...words, '--json'], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] }),
    );
  }
}
