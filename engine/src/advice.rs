//! What a game tells the search. Unlike the rules, advice may change in any release.

use crate::{Dice, Game, Millis};
use std::hash::{Hash, Hasher};

/// What the search should value in a game. A value is one plan, made once a search.
///
/// The beam takes one [`layer`](Self::layer) at a time. It builds the layer's best
/// [`children`](Self::children), [`rate`](Self::rate)s them, merges those with one
/// [`key`](Self::key), charges those that share [`marks`](Self::marks) with better ones, and keeps the best.
///
/// Ratings are estimates of the final score, in units of `1 / SCALE` of a point. They must be the
/// same on every machine: use integers, or floats with `+ - * /` in a fixed order. Mark what is
/// hot `#[inline(always)]`, or it misses the vector instructions that the search picks at run time.
pub trait Advice<G: Game>: Sized + Send + Sync {
    /// The rating of one point.
    const SCALE: i64 = 1;

    /// A position loses `CROWDING * ln(1 + n)` for each of its marks that `n` better ones share.
    const CROWDING: i64 = 0;

    /// How a fair hint should look ahead.
    const OUTLOOK: Outlook = Outlook::new();

    /// Whether a review measures the luck of a move by the rating that its draws led to, and not
    /// by the score. Set it where draws pay only in later moves, as a roll of dice does: by the
    /// score, such a game has no luck at all.
    const RATES_LUCK: bool = false;

    /// The plans worth a beam each, the likeliest first. There is at least one.
    fn plans(game: &G, root: &G::State, sight: Sight) -> Vec<Self>;

    /// How good a position that is not over is.
    #[inline(always)]
    fn rate(&self, game: &G, state: &G::State) -> i64 {
        game.score(state).saturating_mul(Self::SCALE)
    }

    /// Positions are compared within a layer. It rises with every accepted input.
    #[inline(always)]
    fn layer(&self, game: &G, state: &G::State) -> u32 {
        game.turn(state)
    }

    /// Each niche of a layer keeps a [`width`](Self::width) of its own. 255 is taken, for finished games.
    #[inline(always)]
    fn niche(&self, _game: &G, _state: &G::State) -> u8 {
        0
    }

    /// Distinct children built and rated for each place in the beam. Raise it where
    /// [`rate`](Self::rate) knows more than [`children`](Self::children), or where there are marks.
    fn breadth(&self) -> usize {
        1
    }

    /// How many positions a niche keeps in a beam of `width`: at least one, and by default all that
    /// many. A niche that is only a fallback can do with fewer.
    fn width(&self, _niche: u8, width: usize) -> usize {
        width
    }

    /// Writes all that decides a position's future gains, which includes the turn in a game that
    /// draws in play. Of two positions with one key, the higher score stays. Proofs rest on this.
    #[inline(always)]
    fn key(&self, _game: &G, state: &G::State, hasher: &mut impl Hasher) {
        state.hash(hasher);
    }

    /// Names up to 16 parts of a position, such as its columns, always in the same order. The beam
    /// is kept varied in these. A mark of 0 stands for a part that is not there, and is never charged.
    #[inline(always)]
    fn marks(&self, _game: &G, _state: &G::State, _each: impl FnMut(u32)) {}

    /// Lists at least one accepted input of a position that is not over, each with a rating. By
    /// default that is every input, made and rated; a game may guess more cheaply, or leave some out.
    #[inline(always)]
    fn children(&self, game: &G, parent: Parent<'_, G>, mut each: impl FnMut(Child<G::Input>)) {
        game.inputs(
            parent.state,
            parent.at,
            #[inline(always)]
            |input| {
                if let Some(state) = parent.after(game, input) {
                    each(Child::of(self, game, input, &state));
                }
            },
        );
    }

    /// How the score of a dealt game grows with the search, for the estimate of the best possible
    /// score. The command `calibrate` prints it.
    fn growth(&self, _game: &G) -> Growth {
        Growth::UNKNOWN
    }

    /// Why an input is good, in the game's own words, such as "makes a bomb". It sees no draws,
    /// so it should claim only what is sure.
    fn why(&self, _game: &G, _state: &G::State, _input: G::Input) -> Option<String> {
        None
    }
}

/// Whether a search knows the draws to come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    /// It has the real generators.
    Future,
    /// It has imagined ones, so what they bring is not to be counted on.
    Fair,
}

/// A position whose children are wanted.
#[non_exhaustive]
pub struct Parent<'a, G: Game> {
    /// The position.
    pub state: &'a G::State,
    /// What [`Advice::rate`] gave it.
    pub rating: i64,
    /// The time of the next input.
    pub at: Millis,
    /// The generator of the next input.
    pub dice: &'a Dice,
}

impl<'a, G: Game> Parent<'a, G> {
    /// A position whose next input is made at its default time.
    #[inline(always)]
    pub fn new(game: &G, state: &'a G::State, rating: i64, dice: &'a Dice) -> Self {
        Self { state, rating, at: game.clock(state).map_or(0, |clock| clock.default), dice }
    }

    /// The position after an input, if that is accepted.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn after(&self, game: &G, input: G::Input) -> Option<G::State> {
        let mut state = self.state.clone();
        let outcome = game.apply(&mut state, input, self.at, &mut self.dice.clone(), &mut ());
        matches!(outcome, Ok(crate::Outcome::Accepted)).then_some(state)
    }
}

/// An input, rated before its position is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Child<I> {
    /// The input.
    pub input: I,
    /// The layer in which it competes, above its parent's.
    pub layer: u32,
    /// The niche in which it competes.
    pub niche: u8,
    /// Higher is built sooner.
    pub rating: i64,
}

impl<I> Child<I> {
    /// The niche of finished games, whose rating is their score.
    pub const FINISHED: u8 = u8::MAX;

    /// A child rated without being made.
    #[inline(always)]
    pub fn new(input: I, layer: u32, niche: u8, rating: i64) -> Self {
        Self { input, layer, niche, rating }
    }

    /// The child that `input` has led to, as `advice` sees it.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn of<G: Game, A: Advice<G>>(advice: &A, game: &G, input: I, state: &G::State) -> Self {
        let layer = advice.layer(game, state);
        if game.is_over(state) {
            Self::new(input, layer, Self::FINISHED, game.score(state).saturating_mul(A::SCALE))
        } else {
            Self::new(input, layer, advice.niche(game, state), advice.rate(game, state))
        }
    }
}

/// How a fair hint looks ahead.
///
/// It first plans: a beam follows lines of inputs as far as they can be foreseen. Then it samples:
/// the last input of each of the best lines is made under many imagined generators, followed by a
/// few more that [`Advice::children`] picks, and the ratings reached are averaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outlook {
    /// The most inputs in a planned line.
    pub plan: u32,
    /// A line ends with its input that draws for this time: 1 never builds on an imagined draw.
    pub draws: u32,
    /// The inputs that follow a line in a sample.
    pub follow: u32,
    /// The percentage of the budget that planning may take.
    pub planning: u32,
    /// The default budget, in positions. It should take about 30 ms.
    pub nodes: u64,
}

impl Outlook {
    /// Plans up to four inputs ahead, as far as the first draw, and follows a line with one more.
    pub const fn new() -> Self {
        Self { plan: 4, draws: 1, follow: 1, planning: 60, nodes: 50_000 }
    }

    /// Sets [`plan`](field@Self::plan).
    #[must_use]
    pub const fn plan(self, plan: u32) -> Self {
        Self { plan, ..self }
    }

    /// Sets [`draws`](field@Self::draws).
    #[must_use]
    pub const fn draws(self, draws: u32) -> Self {
        Self { draws, ..self }
    }

    /// Sets [`follow`](field@Self::follow).
    #[must_use]
    pub const fn follow(self, follow: u32) -> Self {
        Self { follow, ..self }
    }

    /// Sets [`planning`](field@Self::planning).
    #[must_use]
    pub const fn planning(self, planning: u32) -> Self {
        Self { planning, ..self }
    }

    /// Sets [`nodes`](field@Self::nodes).
    #[must_use]
    pub const fn nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }
}

impl Default for Outlook {
    fn default() -> Self {
        Self::new()
    }
}

/// How a game's score grows with the search, on all but the luckiest seeds. `calibrate` measures it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Growth {
    /// How many times as many points a search a hundred times as long gains, after one that took as
    /// long as a beam of 1, of 10, of 100 and so on. An infinite factor stands for one that is not known.
    ///
    /// The last holds for longer searches too, if it is at most 2 and no more than the one before.
    pub factors: &'static [f64],
    /// The points that the shorter search usually gains, for each factor. One that gained fewer
    /// may only have been unlucky, so the factor is then applied to these.
    pub usual: &'static [i64],
}

impl Growth {
    /// Nothing has been measured, so an estimate has no upper end.
    pub const UNKNOWN: Self = Self::new(&[]);

    /// Growth by these [`factors`](Self::factors).
    pub const fn new(factors: &'static [f64]) -> Self {
        Self { factors, usual: &[] }
    }

    /// Sets [`usual`](field@Self::usual).
    #[must_use]
    pub const fn usual(self, usual: &'static [i64]) -> Self {
        Self { usual, ..self }
    }
}

/// The advice that any game can take: a higher score is better.
#[derive(Clone, Copy, Debug, Default)]
pub struct ByScore;

impl<G: Game> Advice<G> for ByScore {
    fn plans(_: &G, _: &G::State, _: Sight) -> Vec<Self> {
        vec![Self]
    }
}
