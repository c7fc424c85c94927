// What the package answers to the project's cases. It runs as it is in Node and in a browser.

export async function answers(load, { corpus, vectors, searches }) {
  const all = { verdicts: [], games: [], found: [] };
  for (const { game, bytes } of corpus) all.verdicts.push((await load(game)).verify(new Uint8Array(bytes)));
  for (const vector of vectors) all.games.push(play(await load(vector.game), vector));
  for (const { game, search, from, options } of searches)
    all.found.push(await (await load(game))[search](from, options));
  return JSON.stringify(all);
}

function play(engine, { mode, seed, position, inputs, illegal = [] }) {
  const game = engine.start({ mode, seed, position });
  const start = game.position;
  const steps = inputs.map((input) => game.step(input));
  const isRefused = (input) => {
    try {
      return !game.step(input);
    } catch (error) {
      return error.message.includes('is illegal');
    }
  };
  return {
    start,
    positions: steps.map((step) => step.position),
    scores: steps.map((step) => step.score),
    illegal: illegal.filter(isRefused),
    end: game.position,
    over: game.over,
  };
}
