// The real binary, serving from a folder of its own.

import { execFileSync, spawn } from 'node:child_process';
import { generateKeyPairSync, sign } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const BINARY =
  process.env.PLAYPROOF ?? join(fileURLToPath(new URL('.', import.meta.url)), '../../../target/debug/playproof');

export const ORGANISER = 'the-organisers-token';

export class Site {
  folder = mkdtempSync(join(tmpdir(), 'playproof-page-'));

  /** More arguments for `serve`. */
  options = [];

  constructor(binary = BINARY) {
    this.binary = binary;
  }

  /** After a stop, it starts on the same port. */
  async start(organiser = ORGANISER, data = this.folder) {
    const listen = this.url ? new URL(this.url).host : '127.0.0.1:0';
    const env = { ...process.env, PLAYPROOF_ADMIN_TOKEN: organiser };
    this.process = spawn(
      this.binary,
      ['serve', '--listen', listen, '--data', data, '--log', 'error', '--no-rate-limit', ...this.options],
      {
        env,
        stdio: ['ignore', 'pipe', 'inherit'],
      },
    );
    const [line] = await once(createInterface(this.process.stdout), 'line');
    this.url = line.split(' ').at(-1);
  }

  /** Before the start, makes it trust a maker's backend. Gives a function that signs a player's JWT. */
  trustAccounts() {
    const [{ publicKey, privateKey }, file] = [generateKeyPairSync('ed25519'), join(this.folder, 'issuer.pem')];
    writeFileSync(file, publicKey.export({ type: 'spki', format: 'pem' }));
    this.options = ['--issuer', 'maker', '--issuer-key', file];
    return (sub, name, seconds = 3600) => {
      const claims = { iss: 'maker', aud: 'playproof', sub, name, exp: Math.floor(Date.now() / 1000) + seconds };
      const signed = [{ alg: 'EdDSA' }, claims].map((it) => Buffer.from(JSON.stringify(it)).toString('base64url'));
      return [...signed, sign(null, Buffer.from(signed.join('.')), privateKey).toString('base64url')].join('.');
    };
  }

  async stop() {
    if (this.process.kill('SIGKILL')) await once(this.process, 'exit');
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }

  /** By default a POST if there is a body, and else a GET. */
  async ask(path, body, token, method = 'POST') {
    const sent = body === undefined ? {} : { method, body: typeof body === 'string' ? body : JSON.stringify(body) };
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

  /** A new player, with their token. Names are taken for good, so each gets a number. */
  player(name = 'Player') {
    return this.ask('players', { name: `${name} ${(this.players = (this.players ?? 0) + 1)}` });
  }

  /** A game of at most `moves` inputs. `choose` picks each from the legal ones, by default the first. */
  async record(start, moves = Infinity, choose = (legal) => legal[0]) {
    let played = await this.ask('practice', start);
    while (!played.over && played.steps.length < moves) {
      const inputs = [...played.steps.map((step) => step.input), choose(played.legal)];
      played = await this.ask('practice', { ...start, inputs });
    }
    return played;
  }

  /** Plays a game of an open contest for a player, and submits it. */
  async submit({ id, game, seed, position }, { token }) {
    return this.ask(`contests/${id}/submissions`, (await this.record({ game, seed, position })).replay, token);
  }

  /** Plays a sealed attempt to its end for a player. */
  async attempt({ id }, { token }) {
    const attempt = await this.ask(`contests/${id}/attempts`, {}, token);
    for (let [scene, index] = [attempt, 0]; !scene.over; index += 1)
      scene = await this.ask(`attempts/${attempt.id}/inputs`, { index, input: scene.legal[0] }, token);
  }

  /** What a command prints with `--json`, if it ends well. */
  command(...words) {
    return JSON.parse(
      execFileSync(this.binary, [...words, '--json'], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] }),
    );
  }
}
