//! Transpositions: a line belongs to every first input from which another order of moves reaches it.
//!
//! The beam merges such orders and keeps one, so the others are looked for afterwards.

use super::{Analysis, Variation};
use crate::{beam::input_of, kernel, key};
use playproof_engine::{Advice, Game, Input, Sight};

/// Other orders are looked for of so many of the best lines.
const LINES: usize = 3;

impl<G: Game, A: Advice<G>> Analysis<'_, G, A> {
    pub(super) fn add_transpositions(&mut self) {
        let mut best = self.variations.clone();
        best.dedup_by_key(|variation| variation.worth());
        for line in best.iter().take(LINES) {
            let positions = self.positions_along(line);
            for index in 0..self.choices.len() {
                let known = self.through(self.choices[index].code);
                if known.is_none_or(|known| known.worth() < line.worth())
                    && let Some(variation) = self.transposed(index, line, &positions)
                {
                    let wins = line.wins && self.wins(&variation.codes);
                    self.add(Variation { wins, ..variation });
                }
            }
        }
    }

    /// The key and the score after each input of a line, as far as those are known.
    fn positions_along(&mut self, line: &Variation) -> Vec<(Vec<u8>, i64)> {
        let (game, mut state, mut positions) = (self.search.game, self.root.clone(), Vec::new());
        for &code in &line.codes {
            let Some(after) = self.foreseen(&state, code) else { break };
            let mut key = Vec::new();
            key::whole(&self.advice, game, &after, &mut key);
            positions.push((key, game.score(&after)));
            state = after;
        }
        positions
    }

    /// Makes a choice and then the line's own inputs, until that meets the line.
    fn transposed(
        &mut self,
        choice: usize,
        line: &Variation,
        positions: &[(Vec<u8>, i64)],
    ) -> Option<Variation> {
        let (game, choice) = (self.search.game, &self.choices[choice]);
        if choice.drew && self.sight == Sight::Fair {
            return None;
        }
        let (first, start, mut key) = (choice.code, choice.node.state.clone(), Vec::new());
        let mut join = |advice: &A, codes: &[u16], state: &G::State| {
            let (wanted, score) = positions.get(codes.len() - 1)?;
            key::whole(advice, game, state, &mut key);
            (key == *wanted).then(|| Variation {
                codes: [codes, &line.codes[codes.len()..]].concat(),
                value: line
                    .value
                    .saturating_add((game.score(state) - score).saturating_mul(A::SCALE)),
                exact: false,
                wins: false,
            })
        };

        // A move may have another name once pieces have moved, so for the second all are tried.
        if !G::DRAWS_IN_PLAY {
            for second in kernel::legal(game, &start, kernel::default_time(game, &start)) {
                let state = self.search.after(&start, second);
                if let joined @ Some(_) = join(&self.advice, &[first, second.code()], &state) {
                    return joined;
                }
            }
        }
        let (mut codes, mut state) = (vec![first], start);
        for &code in &line.codes[..positions.len()] {
            if let joined @ Some(_) = join(&self.advice, &codes, &state) {
                return joined;
            }
            codes.push(game.canonical(&state, input_of(code)).code());
            state = self.foreseen(&state, code)?;
        }
        None
    }
}
