//! Planning: following lines of inputs as far as they can be foreseen.

use crate::{
    beam::{End, Horizon, Node, Notes, Search},
    widths::{self, Pace},
};
use playproof_engine::{Advice, Game};

/// The best lines through `starts`, which are children of the root in order of rating. It makes
/// passes of growing width until `until` is spent, and the lines of all of them count.
pub fn plan<G: Game, A: Advice<G>>(
    search: &mut Search<'_, G>,
    advice: &A,
    root: &G::State,
    starts: &[Node<G::State>],
    horizon: Horizon,
    until: f64,
) -> Vec<End<G>> {
    let (layer, mut notes) = (advice.layer(search.game, root), Notes::new(horizon));
    let for_trials = (until - search.meter.spent()) * widths::TRIAL_SHARE;
    let (mut next, mut is_last) = (Some(Pace::fixed(1, f64::INFINITY)), false);
    while let Some(pace) = next.take() {
        let width = pace.width;
        let pass = search.pass(advice, starts, layer, pace, Some(&mut notes));
        if is_last || !pass.dropped || pass.capped || search.meter.is_past(until) {
            break;
        }
        let trial = widths::next_trial(width, 1, &pass.profile, &search.meter, for_trials);
        is_last = trial.is_none();
        next = trial
            .map(|width| Pace::fixed(width, until))
            .or_else(|| widths::last_pass(width, &pass.profile, &search.meter, until));
    }
    notes.ends
}
