// The client, for the accounts of a maker's backend, whose tokens expire.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Site } from '../page/support/site.js';
import { PLAYPROOF, Storage, finish, install } from './support/index.js';

const { load, Client } = await install('playproof');
const game = finish((await load('gems')).start({ seed: 'cup' }));

const site = new Site(PLAYPROOF);
const tokenFor = site.trustAccounts();
await site.start();
after(() => site.remove());

const open = async () => (await site.contest({ game: 'gems', kind: 'open', seed: 'cup' })).id;
const leaders = async (id) => (await site.ask(`contests/${id}/leaderboard`)).entries.map(({ player }) => player);

test("a game outlasts its JWT, and goes with that account's next one and no other's", async () => {
  const [id, storage] = [await open(), new Storage()];
  const expired = new Client(site.url, { storage, token: tokenFor('1', 'Zoë', -3600) });
  await assert.rejects(expired.submit(id, game), { status: 401 });
  assert.deepEqual(expired.pending, [{ contest: id, code: game.code }]);

  await new Client(site.url, { storage, token: () => tokenFor('2', 'Bob') }).submit(await open(), game);
  assert.deepEqual([await leaders(id), expired.pending.length], [[], 1]);

  await new Promise((onAnswer) => new Client(site.url, { storage, token: async () => tokenFor('1', 'Zoë'), onAnswer }));
  assert.deepEqual([await leaders(id), expired.pending], [['Zoë'], []]);
});

test('a game waits for a backend that is away', async () => {
  const [id, failures] = [await open(), [new Error('offline')]];
  const token = async () => (failures.length > 0 ? Promise.reject(failures.pop()) : tokenFor('3', 'Cy'));
  assert.equal((await new Client(site.url, { token }).submit(id, game)).rank, 1);
  assert.deepEqual(await leaders(id), ['Cy']);
});

test('each request has the token of whoever is signed in then', async () => {
  let token = tokenFor('4', 'Di');
  const client = new Client(site.url, { token: () => token });
  assert.equal((await client.me()).name, 'Di');
  token = tokenFor('5', 'Ed');
  const id = await open();
  await client.submit(id, game);
  assert.deepEqual(await leaders(id), ['Ed']);
  token = null;
  await assert.rejects(client.me(), { status: 401 });
});
