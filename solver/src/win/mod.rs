//! The search for a win: wider passes until one wins, then for a shorter win, or a proof that there is none.

mod clues;
mod pass;
mod player;
mod select;

pub(crate) use pass::UNLIMITED;
pub(crate) use player::efforts;

use crate::{
    Estimate, Solution, WinOutcome,
    beam::{Line, Search},
    budget::{Budget, Limit, Watch},
    exact,
    goal::is_won,
    graph::MoveGraph,
    meter::Meter,
    solve::play_line,
    widths::{self, Pace, Profile},
    workers::Workers,
};
use pass::{Sweep, Swept};
use playproof_engine::{Advice, Game, Replay, Session, Sight, StartError, Stream};

/// The shares of the budget that a pass which drops nothing may take: where the game looks small enough
/// for it, and where it does not. Games in which positions come again are far smaller than they look.
const PROOF_SHARE: f64 = 0.6;
const LONG_SHOT_SHARE: f64 = 0.15;

/// What a search for a win has found.
pub struct Hunt {
    pub win: Option<Line>,
    /// Whether it is proved that there is no shorter win; or, without one, none within the limit of length.
    pub is_settled: bool,
}

/// Searches for a win of at most `longest` inputs until the meter's budget is spent; once it has a win, only until this share of it is.
pub fn hunt<G: Game, A: Advice<G>>(
    search: &mut Search<'_, G>,
    advice: &A,
    root: &G::State,
    sight: Sight,
    longest: usize,
    shortening: f64,
) -> Hunt {
    let game = search.game;
    if game.is_over(root) {
        let win = is_won(game, root).then(|| Line { score: game.score(root), codes: Vec::new() });
        return Hunt { win, is_settled: true };
    }
    let mut hunter = Hunter {
        search,
        advice,
        root,
        sight,
        longest,
        shortening,
        passes: 0,
        hunt: Hunt { win: None, is_settled: false },
    };
    hunter.widen();
    hunter.hunt
}

struct Hunter<'s, 'a, G: Game, A> {
    search: &'s mut Search<'a, G>,
    advice: &'s A,
    root: &'s G::State,
    sight: Sight,
    longest: usize,
    shortening: f64,
    passes: u64,
    hunt: Hunt,
}

impl<G: Game, A: Advice<G>> Hunter<'_, '_, G, A> {
    /// `None` once there is nothing more to do.
    fn widen(&mut self) -> Option<()> {
        let (before, mut width) = (self.search.meter.spent(), 1);
        let mut last = self.pass(Pace::fixed(width, f64::INFINITY), false)?;
        let first_pass = self.search.meter.spent() - before;
        while let Some(wider) = self.next_trial(width, &last.profile).filter(|_| !last.capped) {
            width = wider;
            last = self.pass(Pace::fixed(width, self.until()), false)?;
        }

        let meter = &self.search.meter;
        let whole = exact::whole_budget(meter, first_pass).min(self.until());
        let is_small = exact::looks_small(self.search, self.root, self.sight, PROOF_SHARE * whole);
        let allowed = whole * if is_small { PROOF_SHARE } else { LONG_SHOT_SHARE };
        let until = self.until().min(self.search.meter.spent() + allowed);
        self.pass(Pace::fixed(UNLIMITED, until), true)?;

        // A pass that wins, or finds its layers narrower than it could afford, leaves room for another.
        loop {
            let pace = widths::last_pass(width, &last.profile, &self.search.meter, self.until())?;
            if let Limit::Width(_) = self.search.meter.limit {
                width = pace.width;
            }
            last = self.pass(pace, false)?;
        }
    }

    fn until(&self) -> f64 {
        match self.hunt.win {
            Some(_) if self.shortening == 0.0 => 0.0,
            Some(_) => self.search.meter.total() * self.shortening,
            None => self.search.meter.total(),
        }
    }

    fn next_trial(&self, width: usize, profile: &Profile) -> Option<usize> {
        widths::next_trial(
            width,
            1,
            profile,
            &self.search.meter,
            self.until() * widths::TRIAL_SHARE,
        )
    }

    /// `None` if no other pass should follow.
    fn pass(&mut self, pace: Pace, is_exhaustive: bool) -> Option<Swept> {
        let longest = self.hunt.win.as_ref().map_or(self.longest, |win| win.codes.len() - 1);
        let (salt, sight) = (self.passes, self.sight);
        let sweep = Sweep { pace, is_exhaustive, longest, salt, overlooks: None, sight };
        let mut swept = pass::pass(self.search, self.advice, self.root, sweep);
        if let Some(win) = swept.win.take() {
            self.search.meter.best = Some(win.score);
            self.hunt.win = Some(win);
        }
        self.hunt.is_settled = !swept.dropped;
        self.passes += 1;
        // A pass that kept all that it could foresee would be the same at any width.
        let could_widen = swept.narrowed || is_exhaustive;
        (swept.dropped && could_widen && !self.search.meter.is_past(0.97 * self.until()))
            .then_some(swept)
    }
}

/// A search for a win from the end of a replay. Without one, the solution's game is the replay as it was.
pub(crate) fn solve<G: Game, A: Advice<G>>(
    from: &Replay,
    limit: Limit,
    shortening: f64,
    budget: &Budget,
    watch: &Watch<'_>,
) -> Result<Solution, StartError> {
    let mut session = Session::<G>::resume(from)?;
    let (game, root) = (session.game(), session.state().clone());
    let (stream, workers) = (Stream::new(G::ID, from.seed()), Workers::new(budget.thread_count()));
    let mut search =
        Search::new(game, &root, stream, budget.memory, &workers, Meter::start(limit, *watch));
    let advice = A::plans(game, &root, Sight::Future).swap_remove(0);
    let mut found = Hunt { win: None, is_settled: false };
    workers.run(&mut || {
        found = hunt(&mut search, &advice, &root, Sight::Future, UNLIMITED, shortening)
    });

    let outcome = match found {
        Hunt { win: Some(_), .. } => WinOutcome::Won,
        Hunt { is_settled: true, .. } => WinOutcome::Impossible,
        Hunt { .. } => WinOutcome::Unknown,
    };
    let codes = found.win.map(|win| win.codes).unwrap_or_default();
    let graph = watch.graph.then(|| {
        let mut graph = MoveGraph::default();
        graph.add_line(&mut search, &advice, &root, &codes);
        graph.dot::<G::Input>(&codes)
    });
    let inputs = play_line(&mut session, &codes)?;
    Ok(Solution {
        score: session.score(),
        inputs,
        optimal: false,
        estimate: Estimate { low: session.score(), high: None },
        outcome: Some(outcome),
        shortest: (outcome == WinOutcome::Won).then_some(found.is_settled),
        nodes: search.meter.nodes,
        seconds: search.meter.elapsed().as_secs_f64(),
        replay: session.replay(),
        graph,
        won: session.won(),
    })
}
