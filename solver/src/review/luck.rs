//! What the real draws of a move gave, beyond the usual.

use crate::kernel;
use playproof_engine::{Advice, Game, Sight, Step, Stream};

/// Imagined draws over which a move's usual gain is averaged.
const SAMPLES: u32 = 256;

/// The worth of where a move led, less the mean of where it leads under imagined draws, in points.
pub fn luck<G: Game, A: Advice<G>>(
    game: &G,
    before: &G::State,
    step: &Step<G::Input>,
    reached: &G::State,
) -> f64 {
    let advice = A::RATES_LUCK.then(|| A::plans(game, before, Sight::Fair).swap_remove(0));
    let worth = |state: &G::State| {
        i128::from(
            advice
                .as_ref()
                .map_or_else(|| game.score(state), |advice| kernel::rate(advice, game, state)),
        )
    };
    let (real, point) = (worth(reached), if A::RATES_LUCK { A::SCALE } else { 1 });
    let mut stream = Stream::imagined(b"luck");
    let afters = (0..SAMPLES).filter_map(|number| {
        kernel::step(game, before, step.made.input, step.at, &stream.dice(number.into()))
    });
    let above: i128 =
        afters.take_while(|&(_, drew)| drew).map(|(after, _)| real - worth(&after)).sum();
    above as f64 / f64::from(SAMPLES) / point as f64
}
