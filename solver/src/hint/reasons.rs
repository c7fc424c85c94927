//! Why an input is hinted, and what tells it from a better one that has the same reason.

use super::{Analysis, Variation, points};
use crate::{beam::input_of, kernel};
use playproof_engine::{Advice, Game, Stream};

/// Imagined draws over which an input's gain is averaged.
const SAMPLES: u64 = 32;

impl<G: Game, A: Advice<G>> Analysis<'_, G, A> {
    pub fn reason(&self, code: u16) -> String {
        self.reason_at(self.root, input_of(code))
    }

    /// The advice's words, or else what the input scores.
    fn reason_at(&self, state: &G::State, input: G::Input) -> String {
        let game = self.search.game;
        self.advice.why(game, state, input).unwrap_or_else(|| {
            let (at, mut stream) = (kernel::default_time(game, state), Stream::imagined(b"why"));
            let afters = (0..SAMPLES)
                .filter_map(|number| kernel::step(game, state, input, at, &stream.dice(number)));
            gain_in_words(
                &afters
                    .map(|(after, _)| game.score(&after) - game.score(state))
                    .collect::<Vec<_>>(),
            )
        })
    }

    /// A reason for each variation, no two alike. A better one's owes nothing to those after it.
    pub fn reasons(&mut self, variations: &[Variation]) -> Vec<String> {
        let mut reasons: Vec<String> = Vec::new();
        for (place, variation) in variations.iter().enumerate() {
            let reason = self.reason(variation.first());
            let payoff = reasons.contains(&reason).then(|| self.payoff(variation)).flatten();
            let behind = points(variations[0].value.saturating_sub(variation.value), A::SCALE);
            let equals = variations[..place]
                .iter()
                .filter(|other| other.worth() == variation.worth())
                .count();
            let standing = match equals {
                0 if variations[0].wins && !variation.wins => "is not seen to win".to_owned(),
                0 => format!("promises {behind} less than the best move"),
                1 => "is as good as the move above".to_owned(),
                equals => format!("is as good as the {equals} moves above"),
            };
            let longer = [
                payoff.map(|payoff| format!("{reason}; {payoff}")),
                Some(format!("{reason}, and {standing}")),
            ];
            let mut choices = std::iter::once(reason.clone()).chain(longer.into_iter().flatten());
            let distinct = choices.find(|choice| !reasons.contains(choice));
            reasons.push(distinct.unwrap_or_else(|| {
                format!("{reason}, and {standing}, at {behind} behind the best")
            }));
        }
        reasons
    }

    /// What a line's last input does, if no hidden draw comes before it.
    fn payoff(&mut self, variation: &Variation) -> Option<String> {
        let (&last, earlier) =
            variation.codes.split_last().filter(|(_, earlier)| !earlier.is_empty())?;
        let before = earlier
            .iter()
            .try_fold(self.root.clone(), |state, &code| self.foreseen(&state, code))?;
        let deed = self.advice.why(self.search.game, &before, input_of(last))?;
        Some(match earlier.len() {
            1 => format!("the next move {deed}"),
            moves => format!("{moves} moves later, its line {deed}"),
        })
    }
}

fn gain_in_words(gains: &[i64]) -> String {
    let mean = gains.iter().map(|&gain| gain as f64).sum::<f64>() / gains.len() as f64;
    match gains {
        [first, rest @ ..] if rest.iter().any(|gain| gain != first) && mean >= 0.5 => {
            format!("scores about {mean:.0} on average")
        }
        [first, ..] if mean >= 0.5 => format!("scores {first}"),
        _ => "prepares a later move".to_owned(),
    }
}
