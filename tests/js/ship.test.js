// docs/ship-a-game.md, run as it is printed, but for the port. `.ci/js` has built what its first block builds.

import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { ROOT, TWENTY48, guideBlocks, scratch } from './support/index.js';

test('the guide goes from accounts to an audited weekly board', async (t) => {
  const [, serve, ...commands] = guideBlocks('sh', 'ship-a-game');
  const cwd = scratch();
  cpSync(join(ROOT, 'examples/twenty48/web/site/engine'), join(cwd, 'engine'), { recursive: true });
  const env = {
    ...process.env,
    PATH: dirname(TWENTY48) + delimiter + process.env.PATH,
    PLAYPROOF_DATABASE: process.env.PLAYPROOF_TEST_POSTGRES ?? '',
  };
  const script = serve.replace('twenty48 serve', 'exec twenty48 serve --listen 127.0.0.1:0 --log error');
  const server = spawn('sh', ['-ec', script], { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });
  t.after(() => server.kill('SIGKILL') && once(server, 'exit'));
  const [line] = await once(createInterface(server.stdout), 'line');
  env.PLAYPROOF_SERVER = line.split(' ').at(-1);

  for (const source of guideBlocks('js', 'ship-a-game')) {
    const [, name] = /^\/\/ (\S+)/.exec(source);
    writeFileSync(join(cwd, name), source.replace('http://127.0.0.1:8080', env.PLAYPROOF_SERVER));
  }
  const { status, stdout, stderr } = spawnSync('sh', ['-ec', commands.join('')], { cwd, env, encoding: 'utf8' });
  assert.equal(status, 0, stdout + stderr);
  for (const part of [
    /This week \[ '1\. \w+ \d+', '2\. \w+ \d+' \]/,
    /All time \[.*Ada/,
    /Friends \[ '\d\. Bob \d+' \]/,
    /History \[ 'level-1', 'weekly-\d{4}-/,
    /\(weekly\).* passes the audit/,
    /Receipt found: result 1/,
    /\(level-1\).* passes the audit/,
  ])
    assert.match(stdout, part);
  const after = stdout.slice(stdout.search(/^erased +true/m));
  assert.match(after, /Receipt found: result 1/);
  assert.doesNotMatch(after, /Bob/);
});
