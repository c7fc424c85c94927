//! Aimless play, which is the zero of accuracy: random inputs, under imagined draws.

use super::judge::Turn;
use crate::kernel;
use playproof_engine::{Chance, Game, Input, Millis, Stream, limits};

/// The mean score is over so many games, or fewer if those have more than so many moves together.
const GAMES: usize = 128;
const MOVES: usize = 100_000;

pub struct Player<'a, G: Game> {
    game: &'a G,
    start: &'a G::State,
    /// In a timed game, how much later than the default time each input is made.
    delay: i64,
}

impl<'a, G: Game> Player<'a, G> {
    pub fn new(game: &'a G, start: &'a G::State, delay: i64) -> Self {
        Self { game, start, delay }
    }

    pub fn mean_score(&self) -> f64 {
        let (mut scores, mut moves) = (Vec::new(), 0);
        while scores.len() < GAMES && moves < MOVES {
            scores.push(self.play(scores.len(), limits::INPUTS, &mut |_| moves += 1));
        }
        scores.iter().map(|&score| score as f64).sum::<f64>() / scores.len() as f64
    }

    /// The first moves of one game.
    pub fn turns(&self, most: usize) -> Vec<Turn<G>> {
        let mut turns = Vec::new();
        self.play(0, most, &mut |turn| turns.push(turn));
        turns
    }

    /// Gives the score after at most so many moves.
    fn play(&self, number: usize, most: usize, each: &mut dyn FnMut(Turn<G>)) -> i64 {
        let (game, mut state) = (self.game, self.start.clone());
        let mut stream = Stream::imagined(format!("aimless {number}").as_bytes());
        for turn in 0..most as u64 {
            let at = game.clock(&state).map_or(0, |clock| {
                (i64::from(clock.default) + self.delay)
                    .clamp(clock.earliest.into(), Millis::MAX.into()) as Millis
            });
            let (legal, mut dice) = (kernel::legal(game, &state, at), stream.dice(turn));
            let Some(&input) = legal.get(dice.below(legal.len() as u32) as usize) else { break };
            let Some((after, _)) = kernel::step(game, &state, input, at, &dice) else { break };
            each(Turn { before: std::mem::replace(&mut state, after), code: input.code() });
        }
        game.score(&state)
    }
}
