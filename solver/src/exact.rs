//! Proofs: a search of every input of every position, which owes the advice nothing but its key.

use crate::{
    Goal,
    beam::{Line, Search, input_of},
    budget::Limit,
    goal::is_won,
    kernel, key,
    meter::Meter,
};
use playproof_engine::{Advice, Chance, Game, Input, Sight, Stream};

/// The share of the budget that goes first to a proof, in a game that looks small enough for one.
const PROOF_SHARE: f64 = 0.5;

/// Random games by which the size of a game is judged.
const PROBES: u64 = 8;

/// Orders of moves meet, so a game of `n` lines has far fewer distinct moves: about `n` to this power.
const MERGING: f64 = 2.0 / 3.0;

/// A proof rates no position, so this many of its moves count as one node.
pub const MOVES_A_NODE: u64 = 4;

/// What the table may take for a position besides its key, also while it grows.
const ENTRY_BYTES: u64 = 128;

/// About how many moves there are for each position in the table.
const MOVES_AN_ENTRY: u64 = 8;

/// The best that is still to be had in a position, and the input that leads to it.
#[derive(Clone, Copy)]
struct Future {
    /// Always false, unless a win is the goal.
    wins: bool,
    gain: i64,
    code: u16,
}

/// The future of every unfinished position that can be reached from one.
pub struct Proof(key::Table<Future>);

impl Proof {
    /// The best game from one of those positions.
    pub fn line<G: Game, A: Advice<G>>(
        &self,
        search: &mut Search<'_, G>,
        advice: &A,
        mut state: G::State,
    ) -> Line {
        let (mut codes, mut key) = (Vec::new(), Vec::new());
        loop {
            write_key(search, advice, &state, &mut key);
            let Some(future) = self.0.get(&key[..]) else {
                return Line { score: search.game.score(&state), codes };
            };
            state = search.after(&state, input_of(future.code));
            codes.push(future.code);
        }
    }
}

fn write_key<G: Game, A: Advice<G>>(
    search: &Search<'_, G>,
    advice: &A,
    state: &G::State,
    key: &mut Vec<u8>,
) {
    match search.goal {
        Goal::Score => key::whole(advice, search.game, state, key),
        Goal::Win => key::of_state(state, key),
    }
}

/// A budget as a cost. One of width is worth so many passes of width 1.
pub fn whole_budget(meter: &Meter<'_>, first_pass: f64) -> f64 {
    match meter.limit {
        Limit::Width(width) => first_pass * width as f64,
        Limit::Time(_) | Limit::Nodes(_) => meter.total(),
    }
}

/// Whether a proof may fit in a cost and in memory, by Knuth's estimate: a game has about as many lines
/// as the product of the choices along a random one.
pub fn looks_small<G: Game>(
    search: &mut Search<'_, G>,
    root: &G::State,
    sight: Sight,
    cost: f64,
) -> bool {
    let nodes = cost * search.meter.nodes as f64 / search.meter.spent().max(f64::MIN_POSITIVE);
    let fitting = (search.memory / 2 / ENTRY_BYTES * MOVES_AN_ENTRY) as f64;
    let most = libm::log(fitting.min(nodes * MOVES_A_NODE as f64)) / MERGING;
    let (game, mut picks, mut sum) = (search.game, Stream::imagined(b"probe").dice(0), 0.0);
    for probe in 1..=PROBES {
        let mut state = root.clone();
        while !game.is_over(&state) {
            let legal = kernel::legal(game, &state, kernel::default_time(game, &state));
            sum += libm::log(legal.len() as f64);
            let pick = legal.get(picks.below(legal.len() as u32) as usize);
            match pick.and_then(|&input| known_step(search, &state, input, sight)) {
                Some(after) if sum <= most * (probe + 1).min(PROBES) as f64 => state = after,
                _ => return false,
            }
        }
    }
    true
}

/// The position after an input, unless it cannot be known. Where the rules read the time it never
/// can, since another pace would score otherwise.
#[inline]
fn known_step<G: Game>(
    search: &mut Search<'_, G>,
    state: &G::State,
    input: G::Input,
    sight: Sight,
) -> Option<G::State> {
    let (after, drew) = search.step(state, input)?;
    (search.game.clock(state).is_none() && !(drew && sight == Sight::Fair)).then_some(after)
}

/// A position whose inputs are being tried.
struct Frame<G: Game> {
    state: G::State,
    key: Box<[u8]>,
    /// The input that led here.
    code: u16,
    untried: std::vec::IntoIter<G::Input>,
    best: Option<Future>,
}

impl<G: Game> Frame<G> {
    fn new(game: &G, state: G::State, key: &[u8], code: u16) -> Self {
        let untried = kernel::legal(game, &state, kernel::default_time(game, &state)).into_iter();
        Self { state, key: key.into(), code, untried, best: None }
    }

    /// Takes note of the end that an input can lead to.
    fn note(&mut self, game: &G, code: u16, wins: bool, score: i64) {
        let gain = score - game.score(&self.state);
        if self.best.is_none_or(|best| (wins, gain) > (best.wins, best.gain)) {
            self.best = Some(Future { wins, gain, code });
        }
    }
}

/// A proof, if the game looks small enough for its share of the budget, and is. `first_pass` is the cost of that.
pub fn prove_if_small<G: Game, A: Advice<G>>(
    search: &mut Search<'_, G>,
    advice: &A,
    root: &G::State,
    sight: Sight,
    first_pass: f64,
) -> Option<Proof> {
    let allowed = PROOF_SHARE * whole_budget(&search.meter, first_pass);
    let until = search.meter.spent() + allowed;
    looks_small(search, root, sight, allowed).then(|| prove(search, advice, root, sight, until))?
}

/// `None` if memory or the budget runs out first, or if some line cannot be known.
pub fn prove<G: Game, A: Advice<G>>(
    search: &mut Search<'_, G>,
    advice: &A,
    root: &G::State,
    sight: Sight,
    until: f64,
) -> Option<Proof> {
    let (game, mut futures, mut key) = (search.game, key::Table::default(), Vec::new());
    write_key(search, advice, root, &mut key);
    let mut stack = vec![Frame::new(game, root.clone(), &key, 0)];
    let (mut moves, mut bytes) = (0_u64, 0);
    while let Some(top) = stack.last_mut() {
        let Some(input) = top.untried.next() else {
            let Frame { state, key, code, best, .. } = stack.pop()?;
            futures.extend(best.map(|best| (key, best)));
            if let Some(parent) = stack.last_mut() {
                let (wins, gain) = best.map_or((false, 0), |best| (best.wins, best.gain));
                parent.note(game, code, wins, game.score(&state) + gain);
            }
            continue;
        };
        moves += 1;
        search.meter.nodes += u64::from(moves.is_multiple_of(MOVES_A_NODE));
        if moves.is_multiple_of(256) && (search.meter.is_past(until) || bytes > search.memory / 2) {
            return None;
        }
        if moves.is_multiple_of(1 << 14) {
            search.meter.report(1);
        }
        let after = known_step(search, &top.state, input, sight)?;
        if game.is_over(&after) {
            let wins = search.goal == Goal::Win && is_won(game, &after);
            top.note(game, input.code(), wins, game.score(&after));
            continue;
        }
        write_key(search, advice, &after, &mut key);
        if let Some(known) = futures.get(&key[..]) {
            top.note(game, input.code(), known.wins, game.score(&after) + known.gain);
        } else {
            bytes += key.len() as u64 + ENTRY_BYTES;
            stack.push(Frame::new(game, after, &key, input.code()));
        }
    }
    Some(Proof(futures))
}
