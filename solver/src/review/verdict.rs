//! From the losses to the grades and the accuracy. Nothing here knows the game.

use super::{
    Grade, Review, ReviewedMove,
    judge::{Judgement, Valued},
};
use crate::{hint::points, rank::best_first};

/// Moves named in [`Review::worst`].
const WORST: usize = 5;

/// The part of the accuracy that a win stands for.
const A_WIN: f64 = 50.0;

/// The least loss of each grade, as a share of what an aimless move loses on average.
const GRADES: [(f64, Grade); 3] =
    [(2.0, Grade::Blunder), (0.75, Grade::Mistake), (0.25, Grade::Inaccuracy)];

/// What a game lost, and what aimless play would have lost, in points.
pub struct Ledger {
    pub lost: f64,
    pub aimless_loss: f64,
    /// Whether a win was the goal, and was reached.
    pub is_won: bool,
    /// The rating of one point.
    pub scale: i64,
    /// Whether a bad grade needs a move to have been checked.
    pub needs_checks: bool,
}

impl Ledger {
    /// `inputs` has each input and whether it was accepted. The next two have an item for each that was.
    /// `last_hint` is for bounces that no move follows.
    pub fn review(
        &self,
        inputs: Vec<(String, bool)>,
        judgements: &[Judgement],
        lucks: &[f64],
        last_hint: Option<&Valued>,
    ) -> Review {
        // Play that is worse than aimless is its own measure.
        let stake = self.aimless_loss.max(self.lost);
        let (mut moves, mut turn) = (Vec::new(), 0);
        for (input, accepted) in inputs {
            // A bounce is shown the hint of the move that follows it.
            let judgement = judgements.get(turn);
            if accepted {
                let Some(judgement) = judgement else { break };
                moves.push(self.accepted(
                    input,
                    judgement,
                    lucks[turn],
                    stake / judgements.len() as f64,
                ));
                turn += 1;
            } else {
                moves.push(bounce(input, judgement.map(|next| &next.hinted).or(last_hint)));
            }
        }

        let fault = |number: &usize| (moves[number - 1].lost_win, moves[number - 1].loss);
        let is_known_bad =
            |number: &usize| fault(number) > (false, 0.0) && moves[number - 1].grade.is_some();
        let bad = (1..=moves.len()).filter(is_known_bad).collect();
        // No loss is negative, so their bits are in their order.
        let by_loss = best_first(bad, |number| fault(number).1.to_bits().cast_signed());
        let mut worst = best_first(by_loss, |number| fault(number).0.into());
        worst.truncate(WORST);
        let accuracy = match worst.is_empty() && moves.iter().all(|rated| rated.grade.is_some()) {
            true => 100.0,
            false => {
                let lost_a_win = worst.first().is_some_and(|worst| fault(worst).0);
                to_tenths(self.accuracy(lost_a_win)).min(99.9)
            }
        };
        let ungraded = moves.iter().filter(|rated| rated.grade.is_none()).count();
        let note = (ungraded > 0).then(|| {
            format!("The budget is too little to judge every move, so {ungraded} with smaller losses have no grade. {REMEDY}")
        });
        let luck = to_tenths(lucks[..turn].iter().sum());
        Review { moves, accuracy: Some(accuracy), luck, worst, note }
    }

    fn accuracy(&self, lost_a_win: bool) -> f64 {
        let kept =
            if self.lost > 0.0 { 1.0 - self.lost / self.aimless_loss.max(self.lost) } else { 1.0 };
        // Where aimless play loses no points, the score tells nothing of skill, and the win decides.
        match (self.aimless_loss > 0.0, lost_a_win) {
            (true, true) => A_WIN * kept,
            (false, true) => 0.0,
            (false, false) if self.is_won => A_WIN.max(100.0 * kept),
            (_, false) => 100.0 * kept,
        }
    }

    /// `unit` is what an aimless move loses on average.
    fn accepted(&self, input: String, judgement: &Judgement, luck: f64, unit: f64) -> ReviewedMove {
        let Judgement { hinted, played, line, exact, is_checked } = judgement;
        let loss = points(judgement.loss(), self.scale);
        let (lost_win, is_sure) =
            (judgement.throws_a_win_away(), *is_checked || !self.needs_checks);
        let grade = match GRADES.iter().find(|(share, _)| loss >= share * unit) {
            _ if lost_win => is_sure.then_some(Grade::Blunder),
            _ if loss == 0.0 => Some(Grade::Best),
            Some(&(_, grade)) => is_sure.then_some(grade),
            None => Some(Grade::Good),
        };
        let best = if played.worth() > hinted.worth() { played } else { hinted };
        ReviewedMove {
            input,
            accepted: true,
            best: best.input.clone(),
            why: best.why.clone(),
            line: if loss > 0.0 || lost_win { line.clone() } else { Vec::new() },
            loss,
            lost_win,
            exact: *exact,
            grade,
            luck: to_tenths(luck),
        }
    }
}

fn bounce(input: String, hint: Option<&Valued>) -> ReviewedMove {
    let (best, why) = hint.map(|hint| (hint.input.clone(), hint.why.clone())).unwrap_or_default();
    let (line, grade) = (Vec::new(), Some(Grade::Good));
    ReviewedMove {
        input,
        accepted: false,
        best,
        why,
        line,
        loss: 0.0,
        lost_win: false,
        exact: false,
        grade,
        luck: 0.0,
    }
}

const REMEDY: &str = "The command `review` has no such limit.";

impl Review {
    pub(super) fn unjudged(moves: usize, luck: f64) -> Self {
        let note = format!(
            "The budget is too little to judge {moves} moves by, so none is graded. {REMEDY}"
        );
        Self {
            moves: Vec::new(),
            accuracy: None,
            luck: to_tenths(luck),
            worst: Vec::new(),
            note: Some(note),
        }
    }
}

/// Adding 0 turns -0 into 0.
fn to_tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0 + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_win_decides_the_accuracy_where_the_score_does_not_follow_the_goal() {
        let accuracy = |lost, aimless_loss, is_won: bool| {
            Ledger { lost, aimless_loss, is_won, scale: 1, needs_checks: false }.accuracy(!is_won)
        };
        assert_eq!([accuracy(0.0, 0.0, false), accuracy(0.0, -5.0, false)], [0.0, 0.0]);
        assert_eq!(accuracy(1.0, -5.0, true), 50.0);
        assert_eq!([accuracy(10.0, 40.0, true), accuracy(10.0, 40.0, false)], [75.0, 37.5]);
    }
}
