//! The places where a search calls into a game.
//!
//! The four hot ones are compiled twice, and pick AVX2 and BMI2 at run time. Only code that is inlined into
//! these functions gains by that.

use crate::{
    beam::{MOST_MARKS, Marks},
    key,
};
use playproof_engine::{Advice, Child, Dice, Game, Millis, Outcome, Parent, Watched};

/// The time at which a search makes a position's next input.
#[inline(always)]
pub fn default_time<G: Game>(game: &G, state: &G::State) -> Millis {
    game.clock(state).map_or(0, |clock| clock.default)
}

/// The inputs that are accepted at a time.
#[inline(never)]
pub fn legal<G: Game>(game: &G, state: &G::State, at: Millis) -> Vec<G::Input> {
    let mut legal = Vec::new();
    game.inputs(state, at, |input| legal.push(input));
    legal
}

macro_rules! vectorised {
    ($($function:item)*) => {
        $(
            #[cfg_attr(target_family = "wasm", inline(never))]
            #[cfg_attr(not(target_family = "wasm"), multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt")))]
            $function
        )*
    };
}
pub(crate) use vectorised;

vectorised! {
    /// The position after an input, and whether it drew. `None` unless the input is accepted.
    pub fn step<G: Game>(
        game: &G,
        state: &G::State,
        input: G::Input,
        at: Millis,
        dice: &Dice,
    ) -> Option<(G::State, bool)> {
        let (mut after, mut chance) = (state.clone(), Watched::new(dice.clone()));
        let outcome = game.apply(&mut after, input, at, &mut chance, &mut ());
        matches!(outcome, Ok(Outcome::Accepted)).then_some((after, chance.drew()))
    }

    /// Replaces `children` with those of a position.
    pub fn children<G: Game, A: Advice<G>>(
        advice: &A,
        game: &G,
        parent: Parent<'_, G>,
        children: &mut Vec<Child<G::Input>>,
    ) {
        children.clear();
        advice.children(game, parent, |child| children.push(child));
    }

    /// Gives a position's hashed key, and writes its marks.
    pub fn describe<G: Game, A: Advice<G>>(
        advice: &A,
        game: &G,
        state: &G::State,
        marks: &mut Marks,
    ) -> u64 {
        if A::CROWDING != 0 {
            let (mut named, mut count) = ([0; MOST_MARKS], 0);
            advice.marks(game, state, #[inline(always)] |mark| {
                if let Some(slot) = named.get_mut(count) {
                    *slot = mark;
                    count += 1;
                }
            });
            *marks = Marks::new(&named);
        }
        key::hashed(advice, game, state)
    }

    /// The advice's rating; for a finished game, its score in the same unit.
    pub fn rate<G: Game, A: Advice<G>>(advice: &A, game: &G, state: &G::State) -> i64 {
        if game.is_over(state) {
            game.score(state).saturating_mul(A::SCALE)
        } else {
            advice.rate(game, state)
        }
    }
}
