//! Teaching the policy to foresee what the network will say of a move.

use crate::{
    cells::Cells,
    critic::quantise,
    policy::{self, CUES, Cue, LENGTH, LOGIT_UNIT, Policy, SIGNS, Survey, TEMPERATURE},
    random::Random,
};
use std::array::from_fn;

const RATE: f32 = 0.003;

/// The policy, with the fractions that its integers cannot hold.
pub struct Guide {
    pub policy: Policy,
    exact: Vec<[f32; LENGTH]>,
    rate: f32,
    cues: Vec<usize>,
}

impl Guide {
    pub fn new(from: Option<&Policy>, random: &mut Random) -> Self {
        let exact: Vec<[f32; LENGTH]> = match from {
            Some(policy) => {
                policy.0.iter().map(|cue| cue.0.map(|unit| f32::from(unit) * LOGIT_UNIT)).collect()
            }
            None => (0..CUES).map(|_| from_fn(|_| 0.005 + random.within(0.05))).collect(),
        };
        let policy = Policy(Box::new(from_fn(|cue| Cue(quantise(&exact[cue], LOGIT_UNIT)))));
        Self { policy, exact, rate: RATE, cues: Vec::new() }
    }

    pub fn set_pace(&mut self, pace: f32) {
        self.rate = RATE * pace;
    }

    /// By how many points the move probably changes the estimate of the final score.
    pub fn guess(&self, survey: &Survey, group: Cells) -> f32 {
        self.policy.logit(survey, group) as f32 * LOGIT_UNIT * TEMPERATURE
    }

    /// One step of logistic regression, which cares little how bad a bad move is.
    pub fn learn(&mut self, survey: &Survey, group: Cells, change: f32) {
        let sigmoid = |logit: f32| 1.0 / (1.0 + (-logit).exp());
        let units = self.policy.hidden(survey, group);
        let guess = policy::output(&units) as f32 * LOGIT_UNIT;
        let error = self.rate * (sigmoid(change / TEMPERATURE) - sigmoid(guess));
        let step: [f32; LENGTH] =
            from_fn(|i| if units[i] > 0 { error * f32::from(SIGNS[i]) } else { 0.0 });
        self.cues.clear();
        survey.cues(group, |cue| self.cues.push(cue));
        for &cue in &self.cues {
            let row = from_fn(|i| self.exact[cue][i] + step[i]);
            (self.exact[cue], self.policy.0[cue]) = (row, Cue(quantise(&row, LOGIT_UNIT)));
        }
    }
}
