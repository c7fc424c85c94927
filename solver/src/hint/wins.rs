//! Which lines are seen to win, in a search whose goal is a win.

use super::Analysis;
use crate::{
    Goal,
    beam::input_of,
    budget::Limit,
    goal::{is_won, play_out, random_steps},
    kernel, win,
};
use playproof_engine::{Advice, Game, Sight, Stream};

/// A line that draws is seen to win if it does so under this many imagined generators.
const SAMPLES: u64 = 64;

/// The search for a win may take this share of a budget. By default it has so many nodes of its own.
const SHARE: f64 = 0.6;
const DEFAULT_NODES: u64 = 100_000;

/// Where draws are hidden, only a win that is near can be foreseen: its share, and its most inputs.
const GLANCE_SHARE: f64 = 0.01;
const GLANCE_INPUTS: usize = 12;

/// How far a hint looks for a win.
#[derive(Clone, Copy)]
pub struct Reach {
    limit: Limit,
    longest: usize,
}

impl Reach {
    /// `limit` is the hint's budget, which is the default unless one was `asked` for.
    pub fn of<G: Game>(
        game: &G,
        root: &G::State,
        sight: Sight,
        asked: Option<Limit>,
        limit: Limit,
    ) -> Self {
        // A game may never draw, though it does not say so.
        let hides_draws = sight == Sight::Fair && random_steps(game, root, 0).any(|(_, drew)| drew);
        match asked {
            _ if hides_draws => Self { limit: limit.times(GLANCE_SHARE), longest: GLANCE_INPUTS },
            Some(limit) => Self { limit: limit.times(SHARE), longest: win::UNLIMITED },
            None => Self { limit: Limit::Nodes(DEFAULT_NODES), longest: win::UNLIMITED },
        }
    }
}

impl<G: Game, A: Advice<G>> Analysis<'_, G, A> {
    /// The inputs of a win from a position, if a search of its own finds one within its reach.
    /// The meter then tells what it spent.
    pub(super) fn hunt(
        &mut self,
        from: &G::State,
        Reach { limit, longest }: Reach,
    ) -> Option<Vec<u16>> {
        self.search.meter.restart(limit);
        win::hunt(&mut self.search, &self.advice, from, self.sight, longest, 0.0)
            .win
            .map(|win| win.codes)
    }

    /// Whether a line ends the game with a win, whatever it draws.
    pub(super) fn wins(&mut self, codes: &[u16]) -> bool {
        if self.search.goal != Goal::Win {
            return false;
        }
        let end =
            codes.iter().try_fold(self.root.clone(), |state, &code| self.foreseen(&state, code));
        match end {
            Some(end) => is_won(self.search.game, &end),
            None => self.sight == Sight::Fair && self.always_wins(codes, false),
        }
    }

    /// A fair line seldom reaches the end. So that none is passed over for one that merely ends a game
    /// which is won anyway, the others are then played on at random, to see whether they win too.
    pub fn settle_wins(&mut self) {
        if self.sight == Sight::Fair && self.variations.iter().any(|variation| variation.wins) {
            for mut variation in std::mem::take(&mut self.variations) {
                variation.wins = variation.wins || self.always_wins(&variation.codes, true);
                self.insert(variation);
            }
        }
    }

    fn always_wins(&self, codes: &[u16], plays_on: bool) -> bool {
        let (game, mut stream) = (self.search.game, Stream::imagined(b"wins"));
        (0..SAMPLES).all(|sample| {
            let (mut state, mut dice) = (self.root.clone(), stream.dice(sample));
            for &code in codes {
                let at = kernel::default_time(game, &state);
                if !game.is_over(&state)
                    && game.apply(&mut state, input_of(code), at, &mut dice, &mut ()).is_err()
                {
                    return false;
                }
            }
            is_won(game, &if plays_on { play_out(game, state, sample) } else { state })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use playproof_engine::{Seed, Session};
    use playproof_games::{Carp, SameGame};

    fn reach<G: Game>(sight: Sight) -> (Limit, usize) {
        let (session, limit) =
            (Session::<G>::deal(None, Seed::from_text("far")).unwrap(), Limit::Nodes(1000));
        let reach = Reach::of(session.game(), session.state(), sight, Some(limit), limit);
        (reach.limit, reach.longest)
    }

    #[test]
    fn a_win_behind_hidden_draws_takes_next_to_nothing_from_a_hint() {
        assert_eq!(reach::<Carp>(Sight::Fair), (Limit::Nodes(10), GLANCE_INPUTS));
        assert_eq!(reach::<Carp>(Sight::Future), (Limit::Nodes(600), win::UNLIMITED));
        assert_eq!(reach::<SameGame>(Sight::Fair), reach::<Carp>(Sight::Future));
    }
}
