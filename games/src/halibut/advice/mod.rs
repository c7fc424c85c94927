//! What the search should value in halibut.
//!
//! Nearly all points come from button uses: a use can turn the whole board into one large patch and
//! many small ones. Good play goes round three steps, twice a game:
//!
//! 1. **Earn** a button, with a combo of few panels.
//! 2. **Gather**: clear waste, the panels that the use will not merge.
//! 3. **Arrange** the rest, without making a patch, and use the button.
//!
//! So a position is worth its score and its best use: partly what the use could make of its
//! [`Stock`], and partly what it would make of the board as it stands.

mod children;
mod merge;
mod stock;
mod timetable;
mod why;
mod worth;

use super::{
    Halibut, State,
    input::{Input, Use},
    uses,
};
use playproof_engine::{Child, Growth, Outlook, Parent, Sight};
use std::hash::{Hash, Hasher};
use stock::Stock;
use timetable::Timetable;
use worth::{Prospect, Scales, Stage};

/// The most inputs in a fair line.
const LINE: u32 = 4;
/// A fair line is charged this many times the cost of each move, for the gain that it takes from the
/// next button. Otherwise a longer line always looks a little better, and the clear never comes.
const DELAY: f32 = 4.0;
/// The moves of a fair line that are free of that charge, when it is compared with a use at once.
const PATIENCE: f32 = 3.5;
/// Without a button, a fair line that clears nothing is charged the room of a small clear, since it
/// has one still to make. Otherwise it would rather keep its hopes than try them.
const IDLE_ROOM: f32 = 6.0;

pub struct Advice {
    scales: Scales,
    /// One use for each pair of colours and of shapes: both ways round make the same patches.
    pairs: Vec<Use>,
    pace: Pace,
}

/// What decides that it is time to use the button.
enum Pace {
    Seer(Timetable),
    /// It is used when no line improves on the `root`. To that end, `offset` rates the root itself
    /// at just what a use there would give.
    Fair {
        root: State,
        offset: f32,
    },
}

impl Advice {
    #[inline(always)]
    fn prospect_of(&self, stock: &Stock, state: &State) -> Prospect {
        match &self.pace {
            Pace::Seer(timetable) => {
                let (ripeness, has_sequel) =
                    (timetable.ripeness(state), timetable.in_first_stage(state));
                self.scales.prospect(stock, Stage { ripeness, has_sequel })
            }
            Pace::Fair { root, offset } => {
                let mut prospect =
                    self.scales.prospect(stock, Stage { ripeness: 0.0, has_sequel: true });
                let moves = f32::from(state.turn.saturating_sub(root.turn));
                prospect.base += offset - DELAY * root.next_cost() as f32 * (moves - PATIENCE);
                prospect
            }
        }
    }

    #[inline(always)]
    fn prospect(&self, game: &Halibut, state: &State, change: Use) -> Prospect {
        let mut stock = Stock::of(game, state, change);
        if let Pace::Fair { root, .. } = &self.pace
            && state.cleared == root.cleared
        {
            // `DELAY` stands for what these moves have taken from the gain.
            stock.gain = root.gain_over(root.buttonmark) as f32;
            stock.room -= if stock.has_button { 0.0 } else { IDLE_ROOM };
        }
        self.prospect_of(&stock, state)
    }

    /// What a position promises beyond its score, if it is played for this use.
    #[inline(always)]
    fn worth(&self, game: &Halibut, state: &State, change: Use) -> f32 {
        let prospect = self.prospect(game, state, change);
        prospect.base + prospect.arrangement(&state.board, change, 0)
    }

    #[inline(always)]
    fn best_use(&self, game: &Halibut, state: &State) -> (Use, f32) {
        let mut best = (self.pairs[0], f32::MIN);
        for &change in &self.pairs {
            let worth = self.worth(game, state, change);
            if worth > best.1 {
                best = (change, worth);
            }
        }
        best
    }

    /// What is still to come after a use at the `root`, to a player who cannot see the new board.
    #[inline(always)]
    fn after_use(&self, root: &State, room: f32) -> f32 {
        let gain = root.gain_over(root.buttonmark) - i64::from(root.next_cost());
        self.scales.sequel(room, gain as f32)
    }

    /// The offset of [`Pace::Fair`]; until it is known, `self` has 0.
    fn offset(&self, game: &Halibut, root: &State) -> f32 {
        let (change, room) = (self.best_use(game, root).0, stock::room(root));
        let given = |change| {
            let patches = root.board.changed(change).patches();
            patches.value() as f32 + self.after_use(root, room - patches.cells.count_ones() as f32)
        };
        let Some(best) = uses(&root.board).map(given).reduce(f32::max) else {
            // With no button in reach, groups of three are worth only the clear that they lead to.
            let gain = root.gain_over(root.buttonmark) as f32;
            let triples = self.prospect(game, root, change).arrangement(&root.board, change, 0);
            return (self.scales.reach(room - IDLE_ROOM, gain) - 1.0) * triples;
        };
        best - self.worth(game, root, change) + DELAY * root.next_cost() as f32 * PATIENCE
    }
}

impl playproof_engine::Advice<Halibut> for Advice {
    const CROWDING: i64 = 20;
    const OUTLOOK: Outlook = Outlook::new().plan(LINE).follow(0).planning(85).nodes(180_000);

    fn plans(game: &Halibut, root: &State, sight: Sight) -> Vec<Self> {
        let pairs =
            Use::all().filter(|pair| pair.from < pair.to && pair.to < game.values(pair.layer));
        let pace = match sight {
            Sight::Future => Pace::Seer(Timetable::new(root)),
            Sight::Fair => Pace::Fair { root: *root, offset: 0.0 },
        };
        let mut advice = Self { scales: Scales::new(game, sight), pairs: pairs.collect(), pace };
        if sight == Sight::Fair {
            advice.pace = Pace::Fair { root: *root, offset: advice.offset(game, root) };
        }
        vec![advice]
    }

    #[inline(always)]
    fn rate(&self, game: &Halibut, state: &State) -> i64 {
        let worth = match &self.pace {
            // A new button may have come at once, but then the mark has moved.
            Pace::Fair { root, .. }
                if root.board.button() != 0
                    && (state.board.button() == 0 || state.buttonmark != root.buttonmark) =>
            {
                self.after_use(root, stock::room(state))
            }
            _ => self.best_use(game, state).1,
        };
        i64::from(state.score) + worth as i64
    }

    /// The rules read the score only as a gain over the two marks.
    #[inline(always)]
    fn key(&self, _: &Halibut, state: &State, hasher: &mut impl Hasher) {
        let gains = (state.gain_over(state.wildmark), state.gain_over(state.buttonmark));
        (state.board, gains, state.turn, state.cleared).hash(hasher);
    }

    /// Each layer, and how many there are of each colour and shape. The counts are marked twice,
    /// since they decide what a line can come to, and only a clear changes them.
    #[inline(always)]
    fn marks(&self, _: &Halibut, state: &State, mut each: impl FnMut(u32)) {
        let mut mark = |word: u64| each((word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32);
        let mut counts = 0;
        for planes in [state.board.colours, state.board.shapes] {
            mark(planes[0] ^ planes[1].rotate_left(7) ^ planes[2].rotate_left(29));
            counts =
                planes.iter().fold(counts, |all, plane| all << 8 | u64::from(plane.count_ones()));
        }
        mark(counts);
        mark(counts);
    }

    #[inline(always)]
    fn children(
        &self,
        game: &Halibut,
        parent: Parent<'_, Halibut>,
        each: impl FnMut(Child<Input>),
    ) {
        children::Family::new(self, game, parent).each(each);
    }

    fn breadth(&self) -> usize {
        2
    }

    /// From `playproof calibrate`, in each mode.
    fn growth(&self, game: &Halibut) -> Growth {
        match game.shapes {
            2 => Growth::new(&[1.4, 1.29]).usual(&[12029, 13597]),
            3 => Growth::new(&[2.13, 1.49]).usual(&[7143, 10949]),
            _ => Growth::new(&[5.7, 2.81]).usual(&[1845, 4261]),
        }
    }

    fn why(&self, game: &Halibut, state: &State, input: Input) -> Option<String> {
        Some(why::why(state, input, self.best_use(game, state).0))
    }
}
