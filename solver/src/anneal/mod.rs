//! The second stage of a search: simulated annealing of the order of a finished game's moves.
//!
//! A population of chains cools together, round by round. After each round, copies of the best chains
//! take the place of the worst.

mod chain;

use crate::{
    beam::{Line, Search, input_of},
    budget::Limit,
    kernel,
    meter::Meter,
    rank::best_first,
};
use chain::{Chain, Heat};
use playproof_engine::{Game, Input, Reorder, Stream};

/// The first temperature over the last.
const COOLING: f32 = 6.5;

/// The percentage of the chains that is replaced after a round, if there are [`ROUNDS`] of them.
const CULLED: usize = 10;
const ROUNDS: usize = 50;

/// A round gives a chain at least about this many tries.
const FEWEST_TRIES: f64 = 40.0;

/// Tries between two looks at the budget.
const BATCH: u32 = 32;

/// What to anneal.
pub struct Annealing<'a> {
    /// Finished games, of which there is at least one.
    pub lines: &'a [Vec<u16>],
    /// An input to be made first, in place of the lines' own.
    pub first: Option<u16>,
    /// How far it has cooled at its start, from 0 to 1. Begin cool to keep what is good in the lines.
    pub cooled: f32,
    /// The cost at which it should end.
    pub until: f64,
}

/// Whether the search can anneal games from this position.
pub fn is_possible<G: Game>(game: &G, root: &G::State) -> bool {
    !G::DRAWS_IN_PLAY && game.reorder(root).is_some()
}

/// The best game that annealing finds, by the rules themselves.
pub fn anneal<G: Game>(
    search: &mut Search<'_, G>,
    root: &G::State,
    annealing: &Annealing<'_>,
) -> Option<Line> {
    let game = search.game;
    let (mut codes, mut state) =
        (cool(search, game.score(root), &game.reorder(root)?, annealing), root.clone());
    for code in &mut codes {
        let input = game.canonical(&state, input_of(*code));
        (*code, state) = (input.code(), search.step(&state, input)?.0);
    }
    game.is_over(&state).then(|| Line { score: game.score(&state), codes })
}

/// A chain, and the best game that it has met in this round.
struct Runner<G: Game, R: Reorder<G>> {
    chain: Chain<G, R>,
    found: Option<Line>,
}

fn cool<G: Game, R: Reorder<G>>(
    search: &mut Search<'_, G>,
    start_score: i64,
    names: &R,
    &Annealing { lines, first, cooled, until }: &Annealing<'_>,
) -> Vec<u16> {
    let (meter, length) = (&mut search.meter, lines[0].len().max(1) as u64);
    // Under a budget of time this is a guess at first, from the beam, whose nodes are dearer.
    let mut nodes_a_cost = match meter.limit {
        Limit::Time(_) => (4.0 * meter.nodes as f64 / meter.spent()).clamp(1e5, 1e8),
        _ => 1.0,
    };
    // A try makes about a third of a game.
    let tries = (until - meter.spent()).max(0.0) * nodes_a_cost * 3.0 / length as f64;
    let fitting = search.memory / 2 / (length * Chain::<G, R>::BYTES_A_MOVE);
    let threads =
        if let Limit::Time(_) = meter.limit { search.workers.threads_for(usize::MAX) } else { 2 };
    let size = population(tries, threads).min(fitting.max(1) as usize);
    let rounds = ((tries / FEWEST_TRIES) as usize / size).clamp(1, ROUNDS.max(2 * size));

    let mut stream = Stream::imagined(b"anneal");
    let runner = |(number, codes): (usize, &Vec<u16>)| {
        let inputs: Vec<G::Input> = codes.iter().map(|&code| input_of(code)).collect();
        let chain = Chain::new(names, first.map(input_of), &inputs, stream.dice(number as u64));
        let found = Some(Line { score: chain.gain(names), codes: chain.codes(names) });
        Runner { chain, found }
    };
    let mut runners: Vec<_> = lines.iter().cycle().take(size).enumerate().map(runner).collect();
    let mut best = Line { score: i64::MIN, codes: Vec::new() };
    collect(&mut runners, &mut best, meter);

    for round in 0..rounds {
        let (meter, spent, nodes) = (&search.meter, search.meter.spent(), search.meter.nodes);
        if meter.is_past(until) || !runners.iter().any(|runner| runner.chain.is_free()) {
            break;
        }
        let quota = (until - spent) * nodes_a_cost / ((rounds - round) * size) as f64;
        let cooled = cooled + (1.0 - cooled) * (round as f32 + 0.5) / rounds as f32;
        let heat =
            Heat { temperature: names.temperature() as f32 / libm::powf(COOLING, cooled), cooled };
        search.workers.share(size, runners.iter_mut(), &|runner| {
            run(runner, names, heat, quota as u64, best.score, &|| meter.is_past(until));
        });

        let meter = &mut search.meter;
        collect(&mut runners, &mut best, meter);
        if let Limit::Time(_) = meter.limit {
            nodes_a_cost = (meter.nodes - nodes) as f64 / (meter.spent() - spent).max(1e-6);
        }
        meter.best = meter.best.max(Some(start_score.saturating_add(best.score)));
        meter.report(size);

        runners = best_first(runners, |runner| runner.chain.worth());
        let culled =
            |rounds_done| size * CULLED * ROUNDS * rounds_done / (100 * rounds.max(ROUNDS));
        let (better, worse) =
            runners.split_at_mut(size - (culled(round + 1) - culled(round)).min(size / 2));
        worse
            .iter_mut()
            .zip(&*better)
            .for_each(|(worse, better)| worse.chain.follow(&better.chain));
    }
    best.codes
}

/// More chains make a search steadier and each of them hastier, so they grow slowly with the budget.
/// Where there are several, they share out evenly among the threads.
fn population(tries: f64, threads: usize) -> usize {
    match (libm::cbrt(tries) / 7.0) as usize {
        0 | 1 => 1,
        chains => chains.min(4096).next_multiple_of(threads),
    }
}

/// Counts the chains' moves, and keeps the best of their finds.
fn collect<G: Game, R: Reorder<G>>(
    runners: &mut [Runner<G, R>],
    best: &mut Line,
    meter: &mut Meter<'_>,
) {
    for Runner { chain, found } in runners {
        meter.nodes += std::mem::take(&mut chain.moves);
        if let Some(found) = found.take().filter(|found| found.score > best.score) {
            *best = found;
        }
    }
}

kernel::vectorised! {
    /// Tries until about `quota` moves are made, and notes any game that gains more than `record`.
    fn run<G: Game, R: Reorder<G>>(
        runner: &mut Runner<G, R>,
        names: &R,
        heat: Heat,
        quota: u64,
        record: i64,
        is_late: &dyn Fn() -> bool,
    ) {
        let (Runner { chain, found }, mut record, mut tries) = (runner, record, 0_u32);
        chain.warm(names, heat);
        while chain.is_free() && chain.moves <= quota && !(tries % BATCH == BATCH - 1 && is_late()) {
            tries = tries.wrapping_add(1);
            if chain.try_once(names, heat) && chain.worth() > record && chain.gain(names) > record {
                record = chain.gain(names);
                *found = Some(Line { score: record, codes: chain.codes(names) });
            }
        }
    }
}
