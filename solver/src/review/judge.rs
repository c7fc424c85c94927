//! The value of each move that was made, beside that of the fair hint.

use crate::{
    Budget, Watch,
    beam::input_of,
    hint::{Analysis, Variation, spelled},
    workers::Workers,
};
use playproof_engine::{Advice, Game};

/// Of the moves that followed one without a draw, at most so many count as its line.
const LONGEST_RUN: usize = 64;

/// An accepted input, and the position in which it was made.
pub struct Turn<G: Game> {
    pub before: G::State,
    pub code: u16,
}

/// An input, and the value of the best line known through it.
pub struct Valued {
    pub input: String,
    pub why: String,
    pub value: i64,
    pub wins: bool,
}

/// The worth of an input through which no line is known.
const UNKNOWN: (bool, i64) = (false, i64::MIN);

impl Valued {
    fn of<G: Game, A: Advice<G>>(
        analysis: &Analysis<'_, G, A>,
        code: u16,
        (wins, value): (bool, i64),
    ) -> Self {
        let input = input_of::<G::Input>(code).to_string();
        Self { input, why: analysis.reason(code), value, wins }
    }

    /// Higher is better.
    pub fn worth(&self) -> (bool, i64) {
        (self.wins, self.value)
    }
}

pub struct Judgement {
    pub hinted: Valued,
    pub played: Valued,
    /// The hint's line, if the move lost something.
    pub line: Vec<String>,
    pub exact: bool,
    /// Whether the default budget has been spent on it, after a smaller one.
    pub is_checked: bool,
}

impl Judgement {
    pub fn loss(&self) -> i64 {
        let is_behind = self.played.worth() < self.hinted.worth();
        if is_behind { self.hinted.value.saturating_sub(self.played.value).max(0) } else { 0 }
    }

    /// Whether the hint is seen to win, and the move is not.
    pub fn throws_a_win_away(&self) -> bool {
        self.hinted.wins && !self.played.wins
    }
}

pub struct Judge<'a, G: Game, A> {
    game: &'a G,
    turns: &'a [Turn<G>],
    /// If the game is over: whether it was won, where that is the goal, and its score.
    end: Option<(bool, i64)>,
    workers: Workers,
    watch: Watch<'a>,
    judgements: Vec<Judgement>,
    /// The best line known through the move that was judged last.
    line: Vec<u16>,
    advice: std::marker::PhantomData<A>,
}

impl<'a, G: Game, A: Advice<G>> Judge<'a, G, A> {
    pub fn new(
        game: &'a G,
        turns: &'a [Turn<G>],
        end: Option<(bool, i64)>,
        budget: &Budget,
        watch: Watch<'a>,
    ) -> Self {
        let workers = Workers::new(if turns.is_empty() { 1 } else { budget.thread_count() });
        Self {
            game,
            turns,
            end,
            workers,
            watch,
            judgements: Vec::new(),
            line: Vec::new(),
            advice: std::marker::PhantomData,
        }
    }

    /// Judges the next move, if the game has so many. A search that was stopped judges nothing.
    pub fn judge(&mut self, index: usize, budget: &Budget) {
        if index < self.turns.len() {
            let judgement = self.judgement(index, budget);
            self.judgements.extend((!self.watch.is_stopped()).then_some(judgement));
        }
    }

    /// The hint of a position in which no move was made.
    pub fn hint(&self, state: &G::State, budget: &Budget) -> Option<Valued> {
        let analysis =
            Analysis::<G, A>::new(self.game, state, None, budget, &self.workers, &self.watch);
        analysis.best().map(|best| Valued::of(&analysis, best.first(), best.worth()))
    }

    /// Judges a move again.
    pub fn check(&mut self, index: usize, budget: &Budget) {
        self.line.clear();
        let judgement = self.judgement(index, budget);
        if !self.watch.is_stopped() {
            self.judgements[index] = Judgement { is_checked: true, ..judgement };
        }
    }

    /// The move that seems to have lost most, of those that were not checked.
    pub fn worst_unchecked(&mut self) -> Option<usize> {
        self.back_up();
        let open = self.judgements.iter().enumerate().filter(|(_, it)| !it.is_checked);
        let faults = open.map(|(index, it)| ((it.throws_a_win_away(), it.loss()), index));
        faults.filter(|(fault, _)| *fault > (false, 0)).max().map(|(_, index)| index)
    }

    pub fn finish(mut self) -> Vec<Judgement> {
        self.back_up();
        self.judgements
    }

    /// The hint's search is that of `hint` itself. All further search is for the move that was made,
    /// so the hint's own move never loses.
    fn judgement(&mut self, index: usize, budget: &Budget) -> Judgement {
        let Turn { before, code } = &self.turns[index];
        let mut analysis =
            Analysis::<G, A>::new(self.game, before, None, budget, &self.workers, &self.watch);
        let hinted = analysis.best().cloned();

        if hinted.as_ref().is_some_and(|hinted| hinted.first() != *code) {
            let run: Vec<u16> =
                self.turns[index..].iter().take(LONGEST_RUN).map(|turn| turn.code).collect();
            let planned = &run[..run.len().min(A::OUTLOOK.plan as usize)];
            let intended = self.line.get(1..).unwrap_or_default();
            // A line of one input has been valued already.
            for line in
                [&run[..], planned, intended].into_iter().filter(|line| line.first() == Some(code))
            {
                if let Some(variation) = analysis.appraise(line).filter(|it| it.codes.len() > 1) {
                    analysis.add(variation);
                }
            }
            // Where nothing is drawn, the hint of the next position is a search through this move.
            analysis.settle_wins();
            let is_behind = analysis.through(*code).map(Variation::worth)
                < hinted.as_ref().map(Variation::worth);
            let has_sequel = !G::DRAWS_IN_PLAY && index + 1 < self.turns.len();
            if is_behind && !(has_sequel && analysis.through(*code).is_some()) {
                analysis.deepen(*code);
                analysis.settle_wins();
            }
        }

        let played = analysis.through(*code).cloned();
        let valued = |code, worth| Valued::of(&analysis, code, worth);
        // An input that is accepted only at another time, such as the one that closes a game, has no rival.
        let hinted = hinted.filter(|_| analysis.is_legal(*code));
        self.line = played.as_ref().map(|played| played.codes.clone()).unwrap_or_default();
        Judgement {
            hinted: hinted
                .as_ref()
                .map_or_else(|| valued(*code, UNKNOWN), |it| valued(it.first(), it.worth())),
            played: valued(*code, played.as_ref().map_or(UNKNOWN, Variation::worth)),
            line: hinted
                .as_ref()
                .filter(|it| it.first() != *code)
                .map(|it| spelled::<G::Input>(&it.codes))
                .unwrap_or_default(),
            exact: analysis.is_exact(),
            is_checked: false,
        }
    }

    /// Where nothing is drawn, every line from a later position is a line through the moves before
    /// it, and so is the game itself. The losses then add up to no more than the best game known less the score.
    fn back_up(&mut self) {
        if !G::DRAWS_IN_PLAY {
            let mut known =
                self.end.map_or(UNKNOWN, |(won, score)| (won, score.saturating_mul(A::SCALE)));
            for Judgement { hinted, played, .. } in self.judgements.iter_mut().rev() {
                (played.wins, played.value) = played.worth().max(known);
                known = played.worth().max(hinted.worth());
            }
        }
    }
}
