//! What the search should value in carp.
//!
//! A roll costs one point and a good clear pays thousands, so both plans spend rolls freely:
//! [`Build`] on many copies at each clear, and [`Hoard`] on frozen cubes for a single one.

mod build;
mod hoard;
mod lanes;
mod near;
mod why;

use super::{Carp, MOST_ROLLS, PATTERNS, State, roll::Roll};
use build::Build;
use hoard::Hoard;
use lanes::Rolls;
use playproof_engine::{Child, Growth, Outlook, Parent, Sight};
use std::hash::{Hash, Hasher};

/// Fine enough to tell apart the small promises of a fresh board.
const SCALE: i64 = 256;

/// For each of a position's free rolls, a rating; or `None` if the roll clears.
type Ratings = [Option<i64>; Roll::COUNT];

pub enum Advice {
    Build(Build),
    Hoard(Hoard),
}

impl Advice {
    /// The niche of a position with this many patterns left at this turn.
    #[inline(always)]
    fn niche_at(&self, left: u8, turn: u16) -> u8 {
        match self {
            Self::Build(build) => build.niche(left, turn),
            Self::Hoard(hoard) => hoard.niche(left, turn),
        }
    }
}

impl playproof_engine::Advice<Carp> for Advice {
    const SCALE: i64 = SCALE;

    // Nothing is drawn before a clear, so nearly all of the budget goes to finding the best one.
    const OUTLOOK: Outlook = Outlook::new().plan(12).draws(1).follow(0).planning(96).nodes(150_000);

    fn plans(game: &Carp, root: &State, sight: Sight) -> Vec<Self> {
        let hoard = (sight == Sight::Future).then(|| Hoard::new(game, root)).flatten();
        // From a deal, hoarding wins by far; but only in a wide beam, so narrow trials would misjudge it.
        let is_hoard_sure = hoard.is_some() && root.left == PATTERNS && root.turn < MOST_ROLLS / 4;
        let build = (!is_hoard_sure).then(|| Build::new(game, root, sight));
        hoard.map(Self::Hoard).into_iter().chain(build.map(Self::Build)).collect()
    }

    #[inline(always)]
    fn rate(&self, _: &Carp, state: &State) -> i64 {
        match self {
            Self::Build(build) => build.rate(state),
            Self::Hoard(hoard) => hoard.rate(state),
        }
    }

    #[inline(always)]
    fn niche(&self, _: &Carp, state: &State) -> u8 {
        self.niche_at(state.left, state.turn)
    }

    #[inline(always)]
    fn key(&self, _: &Carp, state: &State, hasher: &mut impl Hasher) {
        state.board.words().iter().for_each(|&word| hasher.write_u64(word));
        (state.turn, state.left, state.queue).hash(hasher);
    }

    /// A roll that clears nothing is rated from its tops alone, without being made.
    #[inline(always)]
    fn children(&self, game: &Carp, parent: Parent<'_, Carp>, mut each: impl FnMut(Child<Roll>)) {
        let (state, turn) = (parent.state, parent.state.turn + 1);
        let (rolls, mut ratings) = (Rolls::free(&state.board), [None; Roll::COUNT]);
        match self {
            _ if turn == MOST_ROLLS => {}
            Self::Build(build) => build.rate_rolls(state, &rolls, &mut ratings),
            Self::Hoard(hoard) => hoard.rate_rolls(state, &rolls, &mut ratings),
        }
        let niche = self.niche_at(state.left, turn);
        let mut best_guess = None;
        for (&roll, rating) in rolls.all().iter().zip(ratings) {
            if let Some(rating) = rating {
                each(Child::new(roll, turn.into(), niche, rating));
            } else if let Self::Build(build) = self
                && let Some(guess) = build.rate_clear_unseen(state, roll)
            {
                if best_guess.is_none_or(|(_, best)| guess > best) {
                    best_guess = Some((roll, guess));
                }
            } else if let Some(after) = parent.after(game, roll) {
                each(Child::of(self, game, roll, &after));
            }
        }
        // A fair line ends at its clear, so a position's lesser clears lead nowhere.
        if let Some((roll, rating)) = best_guess {
            each(Child::new(roll, turn.into(), self.niche_at(state.left - 1, turn), rating));
        }
    }

    /// From `playproof calibrate carp`. Where cubes freeze, a wider search can score a million times as much.
    fn growth(&self, game: &Carp) -> Growth {
        match game.freeze {
            0 => Growth::new(&[9.73, 6.06]).usual(&[4738, 11572]),
            _ => Growth::UNKNOWN,
        }
    }

    fn why(&self, _: &Carp, state: &State, roll: Roll) -> Option<String> {
        Some(why::why(state, roll))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use playproof_engine::{Advice as _, Chance, Game, Stream};

    /// Positions of random games in every mode, with twice as many frozen cubes as usual.
    pub fn positions() -> Vec<(Carp, State)> {
        let (mut stream, mut positions) = (Stream::imagined(b"advice"), Vec::new());
        for (number, &(_, game)) in (0..).zip(Carp::MODES) {
            let game = Carp { freeze: game.freeze * 2, ..game };
            let mut dice = stream.dice(number);
            let mut state = game.deal(&mut dice);
            while !game.is_over(&state) {
                positions.push((game, state));
                let free = Rolls::free(&state.board);
                let roll = free.all()[dice.below(free.all().len() as u32) as usize];
                game.apply(&mut state, roll, 0, &mut dice, &mut ()).unwrap();
            }
        }
        positions
    }

    #[test]
    fn children_that_are_not_made_are_placed_and_rated_as_if_they_were() {
        let dice = Stream::imagined(b"children").dice(0);
        for (game, state) in positions() {
            for advice in Advice::plans(&game, &state, Sight::Future) {
                let parent = || Parent::new(&game, &state, 0, &dice);
                let mut listed = Vec::new();
                advice.children(&game, parent(), |child| {
                    let after = parent().after(&game, child.input).unwrap();
                    let made = Child::of(&advice, &game, child.input, &after);
                    assert_eq!((child.layer, child.niche), (made.layer, made.niche));
                    match advice {
                        Advice::Hoard(_) => assert_eq!(child.rating, made.rating),
                        // The child may have a better trigger than its parent's.
                        Advice::Build(_) => assert!(child.rating <= made.rating),
                    }
                    listed.push(child.input);
                });
                assert_eq!(listed, Rolls::free(&state.board).all());
            }
        }
    }
}
