//! Planning: following lines of inputs as far as they can be foreseen.

use crate::{
    beam::{End, Horizon, Node, Notes, Path, Search},
    kernel,
    rank::best_first,
    widths::{self, Pace},
};
use playproof_engine::{Advice, Game, Input, Millis};

pub struct Plan<G: Game> {
    /// The best lines, best first, and every line of one input.
    pub ends: Vec<End<G>>,
    /// Every legal input, and how far behind the best it was when the beam last held it.
    pub lags: Vec<(G::Input, i64)>,
}

pub fn plan<G: Game, A: Advice<G>>(
    search: &mut Search<'_, G>,
    advice: &A,
    root: &G::State,
    at: Millis,
    horizon: Horizon,
    until: f64,
) -> Plan<G> {
    // Every legal input is tried, whatever the advice would leave out, so that each gets a rating.
    let game = search.game;
    search.reach(game.turn(root));
    let (mut ends, mut starts, mut ratings) = (Vec::new(), Vec::new(), Vec::new());
    game.inputs(root, at, |input| {
        let Some((state, drew)) = kernel::step(game, root, input, at, search.dice(root)) else {
            return;
        };
        let (rating, path) =
            (kernel::rate(advice, game, &state), Path::ROOT.then(input.code(), drew));
        ratings.push((input, rating));
        if game.is_over(&state) || horizon.stops(path) {
            ends.push(End { first: input.code(), before: root.clone(), input, at, rating });
        } else {
            starts.push(Node { state, rating, path });
        }
    });
    search.meter.nodes += ratings.len() as u64;
    let starts = best_first(starts, |node| node.rating);

    let mut notes = Notes::new(horizon);
    if !starts.is_empty() {
        widen(search, advice, &starts, advice.layer(game, root), &mut notes, until);
    }
    let top = ratings.iter().map(|&(_, rating)| rating).max().unwrap_or(0);
    let lag =
        |input: G::Input, rating| notes.lag(input.code()).unwrap_or(top.saturating_sub(rating));
    let lags = ratings.into_iter().map(|(input, rating)| (input, lag(input, rating))).collect();
    ends.append(&mut notes.ends);
    Plan { ends: best_first(ends, |end| end.rating), lags }
}

/// Passes of growing width. The lines of all count, but only the last one's lags.
fn widen<G: Game, A: Advice<G>>(
    search: &mut Search<'_, G>,
    advice: &A,
    starts: &[Node<G::State>],
    layer: u32,
    notes: &mut Notes<G>,
    until: f64,
) {
    let (mut next, mut is_last) = (Some(Pace::fixed(1, f64::INFINITY)), false);
    while let Some(pace) = next.take() {
        let width = pace.width;
        notes.forget_lags();
        let pass = search.pass(advice, starts, layer, pace, Some(notes));
        if is_last || !pass.dropped || pass.capped || search.meter.is_past(until) {
            return;
        }
        let trial =
            widths::next_trial(width, 1, &pass.profile, &search.meter, until * widths::TRIAL_SHARE);
        is_last = trial.is_none();
        next = trial
            .map(|width| Pace::fixed(width, until))
            .or_else(|| widths::last_pass(width, &pass.profile, &search.meter, until));
    }
}
