//! A fallible player, by whose effort the difficulty of a level is measured.

use super::pass::{Sweep, UNLIMITED, pass};
use crate::{
    Budget, Watch, beam::Search, budget::Limit, meter::Meter, widths::Pace, workers::Workers,
};
use playproof_engine::{Advice, Chance, Game, Replay, Session, Sight, StartError, Stream};

/// It overlooks one move in so many.
const OVERLOOKS: u64 = 10;

/// The moves that each of up to `players` tried before it won. They play one after another, while the
/// limit lasts. If it stops the first, that one is taken to need twice what it had.
pub(crate) fn efforts<G: Game, A: Advice<G>>(
    from: &Replay,
    players: u32,
    limit: Limit,
    budget: &Budget,
    watch: &Watch<'_>,
) -> Result<Vec<u64>, StartError> {
    let session = Session::<G>::resume(from)?;
    let (game, root) = (session.game(), session.state());
    if session.is_over() {
        return Ok(vec![0]);
    }
    let (stream, workers) = (Stream::new(G::ID, from.seed()), Workers::new(budget.thread_count()));
    let mut search =
        Search::new(game, root, stream, budget.memory, &workers, Meter::start(limit, *watch));
    let advice = A::plans(game, root, Sight::Future).swap_remove(0);
    let (until, mut dice) = (search.meter.total(), Stream::imagined(&from.seed().bytes()).dice(0));

    let (mut efforts, mut moves, mut width) = (Vec::new(), 0, 1);
    while efforts.len() < players as usize
        && (moves == 0 && efforts.is_empty() || !search.meter.is_past(until))
    {
        let (pace, salt) = (Pace::fixed(width, until), dice.below(u32::MAX).into());
        let overlooks = Some(OVERLOOKS);
        let sweep = Sweep {
            pace,
            is_exhaustive: false,
            longest: UNLIMITED,
            salt,
            overlooks,
            sight: Sight::Future,
        };
        let swept = pass(&mut search, &advice, root, sweep);
        // A pass whose first move was overlooked counts too.
        search.meter.nodes += 1;
        (moves, width) = (moves + swept.moves + 1, (width + width.div_ceil(2)).min(UNLIMITED));
        if swept.win.is_some() {
            efforts.push(moves);
            (moves, width) = (0, 1);
        }
    }
    Ok(if efforts.is_empty() { vec![2 * moves] } else { efforts })
}
