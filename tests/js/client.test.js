// The client, against the real server, through a line that can lose answers.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { after, beforeEach, test } from 'node:test';
import { ORGANISER, Site } from '../page/support/site.js';
import { PLAYPROOF, Storage, finish, install } from './support/index.js';

const { load, Client, ServerError } = await install('playproof');
const gems = await load('gems');

const site = new Site(PLAYPROOF);
await site.start();

/** What becomes of each of the next `POST`s: `lost` is carried out and not answered, and the others never arrive. */
let fates = [];
let posts = [];
const line = createServer(async (request, response) => {
  const { method, url } = request;
  const body = method === 'POST' ? await buffer(request) : null;
  const fate = body && (posts.push(request.headers['idempotency-key']), fates.shift());
  if (fate === 'portal') return response.end('<h1>Welcome to the hotel</h1>');
  if (fate === 'stranger') return response.end('{}');
  const headers = Object.entries(request.headers).filter(([name]) => /^(authorization|idempotency-key)$/.test(name));
  const answer = await fetch(site.url + url, { method, headers, ...(body && { body }) });
  const text = await answer.text();
  return fate === 'lost' ? response.destroy() : response.writeHead(answer.status).end(text);
});
await once(line.listen(0, '127.0.0.1'), 'listening');
const url = `http://127.0.0.1:${line.address().port}`;

beforeEach(() => ([fates, posts] = [[], []]));
after(() => (line.close().closeAllConnections(), site.remove()));

const open = (options) => site.contest({ game: 'gems', kind: 'open', seed: 'cup', ...options });
const finished = () => finish(gems.start({ seed: 'cup' }));
const results = async ({ id }) => (await site.ask(`contests/${id}`)).results;

/** The client of a later visit, and the first outcome that it hears. */
function revisit(storage) {
  let client;
  const outcome = new Promise((onAnswer) => (client = new Client(url, { storage, onAnswer })));
  return { client, outcome };
}

test('a game is sent until it is answered, and counts once', async () => {
  const [contest, game, client] = [await open(), finished(), new Client(`${url}/`, await site.player())];
  fates = ['portal', 'stranger', 'lost'];
  const submissions = [client.submit(contest.id, game), client.submit(contest.id, game.code)];
  assert.deepEqual(client.pending, [{ contest: contest.id, code: game.code }]);
  const [first, second] = await Promise.all(submissions);
  assert.deepEqual([first.score, first.rank, second, client.pending], [game.score, 1, first, []]);
  assert.match(posts[0], /^[0-9a-f]{32}$/);
  assert.deepEqual([posts, await results(contest)], [Array(4).fill(posts[0]), 1]);
  const { entries } = await client.leaderboard(contest.id, { limit: 5, around: undefined });
  assert.equal(entries[0].score, game.score);
});

test('a game that was kept is sent by the next visit, as whoever played it', async () => {
  const [contest, storage] = [await open(), new Storage()];
  const [first, ada] = [new Client(url, { storage }), 'Ada Lovelace'];
  await first.register(ada);
  first.close();
  await assert.rejects(first.submit(contest.id, finished()), { name: 'AbortError' });

  const { token } = await site.player();
  const { answer } = await new Promise((onAnswer) => new Client(url, { storage, token, onAnswer }));
  assert.equal(answer.rank, 1);
  const later = new Client(url, { storage });
  assert.deepEqual([later.pending, (await later.leaderboard(contest.id)).entries[0].player], [[], ada]);
});

test('a game that was played before there was a player is sent after registering', async () => {
  const [contest, storage] = [await open(), new Storage()];
  await assert.rejects(new Client(url, { storage }).submit(contest.id, finished()), /the game is kept/);
  const { client, outcome } = revisit(storage);
  const { id } = await client.register('Grace');
  assert.equal((await outcome).answer.receipt.player, id);
});

test('a game is sent though the storage is full', async () => {
  const storage = Object.assign(new Storage(), { setItem: () => assert.fail('full') });
  const client = new Client(url, { storage, token: (await site.player()).token });
  assert.equal((await client.submit((await open()).id, finished())).rank, 1);
});

test('a name is not lost with its answer', async () => {
  const storage = new Storage();
  fates = ['lost', 'stranger'];
  while (fates.length > 0)
    await assert.rejects(new Client(url, { storage }).register('Edsger'), { status: 0, transient: true });
  const { token } = await new Client(url, { storage }).register('Edsger');
  assert.equal((await site.ask('me', undefined, token)).name, 'Edsger');
  await assert.rejects(new Client(url).register('Edsger'), { status: 409, transient: false });
});

test('a game that was refused stays, and goes again only when it is submitted again', async () => {
  const [contest, game, storage] = [await open({ entrants: 1 }), finished(), new Storage()];
  const { token } = await site.player();
  await assert.rejects(new Client(url, { storage, token }).submit(contest.id, game), ServerError);
  const client = new Client(url, { storage, token });
  assert.match(client.pending[0].refusal, /code/);
  await client.enter(contest.id, contest.codes[0]);
  assert.equal((await client.submit(contest.id, game)).rank, 1);
  assert.deepEqual([client.pending, posts.length], [[], 3]);

  await assert.rejects(client.submit(contest.id, gems.start({ seed: 'cup' })), { status: 422 });
  client.discard(client.pending[0]);
  assert.deepEqual(client.pending, []);
});

test('a sealed attempt survives lost answers and a reload', async () => {
  const contest = await site.contest({ game: 'gems', kind: 'sealed', attempts: 2 });
  const player = await site.player();
  const client = new Client(url, player);
  fates = ['lost', 'stranger', 'lost'];
  await assert.rejects(client.attempt(contest.id), { status: 0 });
  const first = await client.attempt(contest.id);
  const step = first.step(first.legal[0]);
  await assert.rejects(first.step(first.legal[0]), /no answer yet/);
  assert.equal((await step).turn, 1);
  await assert.rejects(first.step('a1-c1'), { status: 422 });

  const again = await new Client(url, player).attempt(contest.id);
  assert.deepEqual([again.id, again.position], [first.id, first.position]);
  while (!again.over) await again.step(again.legal[0]);
  assert.deepEqual([again.receipt.attempt, again.receipt.score], [1, again.score]);
  assert.notEqual((await client.attempt(contest.id)).id, first.id);
});

test("a private board opens to a code, and gives friends' ranks, the page above and a history", async () => {
  const { id, codes } = await open({ entrants: 3, private: true });
  const clients = [];
  for (const code of codes) {
    const client = new Client(url, await site.player());
    await assert.rejects(client.contest(id), { status: 404 });
    await client.enter(id, code);
    await client.submit(id, finished());
    clients.push(client);
  }
  const [last, ids] = [clients[2], await Promise.all(clients.map(async (it) => (await it.me()).id))];
  const ranks = async (query) => (await last.leaderboard(id, query)).entries.map(({ rank }) => rank);
  assert.deepEqual([await ranks({ players: [ids[2], ids[0]] }), await ranks({ players: [] })], [[1, 3], []]);
  const { previous } = await last.leaderboard(id, { around: ids[2], limit: 1 });
  assert.deepEqual(await ranks({ before: previous, limit: 1 }), [2]);
  const [own] = await last.results();
  assert.deepEqual([own.contest, own.result, await last.results({ after: own.cursor })], [id, 3, []]);
});

test('one code enters every round of a series, whose table adds them up', async () => {
  const round = { game: 'gems', kind: 'open', seed: 'cup' };
  const draft = { name: 'League', table: 'sum', rounds: [round, round], entrants: 1, private: true };
  const [{ id, codes }, game] = [await site.ask('series', draft, ORGANISER), finished()];
  const client = new Client(url, await site.player());
  await client.enterSeries(id, codes[0]);
  assert.ok((await client.allSeries()).some((it) => it.id === id));
  for (const contest of (await client.series(id)).rounds) await client.submit(contest, game);
  assert.equal((await client.seriesLeaderboard(id)).entries[0].score, 2 * game.score);
});

test('a player who is erased leaves nothing on the board or in the storage', async () => {
  const [contest, storage] = [await open(), new Storage()];
  const client = new Client(site.url, { storage });
  await client.register('Forgotten');
  await client.submit(contest.id, finished());
  await assert.rejects(client.submit(contest.id, gems.start({ seed: 'cup' })), { status: 422 });
  await client.erase();
  assert.deepEqual([storage.size, client.token, (await client.leaderboard(contest.id)).total], [0, undefined, 0]);
});
