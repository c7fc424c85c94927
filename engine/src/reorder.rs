//! Moves whose names outlive a change of order, which lets the search anneal a finished game.

use crate::{Chance, Game, Outcome, Stream};

/// How the moves of one game are named, so that they can be made in another order.
///
/// Inputs such as "click c4" mean something else once the moves before them have changed. "Remove
/// the group of that block" does not. [`Game::reorder`] makes a value of this trait for one start.
/// Where inputs are such names already, [`ByInput`] will do.
///
/// Like [`Advice`](crate::Advice), it is no part of the rules, and may change in any release. The
/// search plays what it finds by [`Game::apply`] before it believes it.
pub trait Reorder<G: Game>: Sync {
    /// A position, in any form. Two that are equal have the same future, so the less it holds
    /// besides, such as the score, the sooner a changed game is seen to meet the old one again.
    type Position: Clone + PartialEq + Send + Sync;
    /// A named move.
    type Move: Copy + Send + Sync;

    /// The position for which this was made.
    fn start(&self) -> Self::Position;

    /// A loss, in points, that is often worth taking on the way to a better game. Annealing begins
    /// at this temperature.
    fn temperature(&self) -> f64;

    /// The name of a legal input.
    fn name(&self, position: &Self::Position, input: G::Input) -> Self::Move;

    /// The input that made a move, as [`make`](Self::make) left it, in the position before.
    fn input(&self, position: &Self::Position, made: &Self::Move) -> G::Input;

    /// Makes a move if it can. It may rename the move, after what was really made or is waited for.
    fn make(
        &self,
        position: &mut Self::Position,
        named: &mut Self::Move,
        chance: &mut impl Chance,
    ) -> Made;

    /// Any move that can be made; `None` if the game is over.
    fn random(&self, position: &Self::Position, chance: &mut impl Chance) -> Option<Self::Move>;

    /// What the end of a game scores besides its moves, such as a bonus.
    #[inline(always)]
    fn ending(&self, _position: &Self::Position) -> i64 {
        0
    }

    /// Credit for an end that nearly gained a bonus, which lets annealing cross such games on its way
    /// to one. `cooled` rises from 0 to 1 as the temperature falls.
    #[inline(always)]
    fn near_miss(&self, _position: &Self::Position, _cooled: f32) -> i64 {
        0
    }

    /// Points that a position has in store, such as for pieces that are being saved. A changed game is
    /// given up when it is far behind the old one in points and promise together.
    #[inline(always)]
    fn promise(&self, _position: &Self::Position) -> i64 {
        0
    }
}

/// What came of a named move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Made {
    /// It was made, and scored these points.
    Whole(i64),
    /// A part of it was made, and scored these points. The same name is tried again for the rest.
    Part(i64),
    /// It cannot be made yet, and is tried again after each move.
    Later,
    /// It can no longer be made.
    Never,
}

/// Names each move by its input. It suits a game in which an input keeps its meaning, as "play the
/// seven of clubs" does.
pub struct ByInput<'a, G: Game> {
    game: &'a G,
    start: G::State,
    temperature: f64,
    dice: crate::Dice,
}

impl<'a, G: Game> ByInput<'a, G> {
    /// For games from `start`, at this [`temperature`](Reorder::temperature).
    pub fn new(game: &'a G, start: &G::State, temperature: f64) -> Self {
        Self { game, start: start.clone(), temperature, dice: Stream::imagined(b"unused").dice(0) }
    }

    fn time(&self, state: &G::State) -> crate::Millis {
        self.game.clock(state).map_or(0, |clock| clock.default)
    }
}

impl<G: Game> Reorder<G> for ByInput<'_, G> {
    type Position = G::State;
    type Move = G::Input;

    fn start(&self) -> G::State {
        self.start.clone()
    }

    fn temperature(&self) -> f64 {
        self.temperature
    }

    fn name(&self, _: &G::State, input: G::Input) -> G::Input {
        input
    }

    fn input(&self, _: &G::State, made: &G::Input) -> G::Input {
        *made
    }

    #[inline(always)]
    fn make(&self, state: &mut G::State, input: &mut G::Input, _: &mut impl Chance) -> Made {
        // A bounce may change the state.
        let (game, mut after) = (self.game, state.clone());
        match game.apply(&mut after, *input, self.time(state), &mut self.dice.clone(), &mut ()) {
            Ok(Outcome::Accepted) => {
                let before = std::mem::replace(state, after);
                Made::Whole(game.score(state) - game.score(&before))
            }
            _ if game.is_over(state) => Made::Never,
            _ => Made::Later,
        }
    }

    #[inline(always)]
    fn random(&self, state: &G::State, chance: &mut impl Chance) -> Option<G::Input> {
        let (mut picked, mut count) = (None, 0);
        self.game.inputs(state, self.time(state), |input| {
            count += 1;
            picked = if chance.below(count) == 0 { Some(input) } else { picked };
        });
        picked
    }
}
