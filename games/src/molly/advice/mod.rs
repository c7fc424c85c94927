//! What the search should value in molly.
//!
//! Nearly all the points are in planks that run along both of the bend's rows, and in one plank
//! through the central square. So a position is rated by the planks that it promises there.

mod arms;
mod rating;
mod weights;
mod why;

use super::{
    Molly, State,
    board::{Board, D3},
    input::{Input, Legal},
    resolve,
};
use crate::shared::grid8;
use playproof_engine::{Child, Growth, Outlook, Parent, Sight};
use weights::{HASTE, HASTE_OVERDUE, QUICKEST_PACE, SLOWEST_PACE, STALL, USUAL_PACE};

/// The most moves that a fair line takes to lay out a plank and see it complete.
const PLAN: u8 = 14;

/// A plank of this many pieces is too long for one row, so its refill is in the bend's rows.
const TWO_ROWS: u8 = 8;

pub struct Advice {
    root: State,
    sight: Sight,
    /// What each move of a fair line is charged.
    haste: f32,
}

impl playproof_engine::Advice<Molly> for Advice {
    const SCALE: i64 = 100;
    const CROWDING: i64 = weights::CROWDING * Self::SCALE;
    // A plank is planned to its end without any draw, and little depends on the refill that follows.
    const OUTLOOK: Outlook = Outlook::new().plan(PLAN as u32).follow(0).planning(92).nodes(160_000);

    fn plans(_: &Molly, root: &State, sight: Sight) -> Vec<Self> {
        vec![Self::new(root, sight)]
    }

    #[inline(always)]
    fn rate(&self, game: &Molly, state: &State) -> i64 {
        let points = match self.sight {
            Sight::Future => rating::final_score(*game, state, false),
            Sight::Fair => {
                let has_banked = state.banked > self.root.banked;
                let moves = self.moves_to(state);
                let stalls = !has_banked && (moves >= PLAN || self.has_idled(state));
                let stall = if stalls { STALL } else { 0.0 };
                rating::final_score(*game, state, has_banked && state.last >= TWO_ROWS)
                    - self.haste * f32::from(moves)
                    - stall
            }
        };
        (points * Self::SCALE as f32) as i64
    }

    /// A promise cannot be weighed fairly against a plank that is locked, or one that is nearly
    /// complete, so each count of nails has a niche. With the future in sight, so has each count of
    /// planks made, since the turn on which a plank completes decides what its refill brings.
    #[inline(always)]
    fn niche(&self, _: &Molly, state: &State) -> u8 {
        let locked = state.planks.locked();
        let nails = if locked == 0 { 0 } else { state.planks.nails(locked) };
        if self.sight == Sight::Fair {
            return nails;
        }
        // Games at a hopeless pace are put with the nearest that is not, to take no width of their own.
        let moves = f32::from(self.moves_to(state));
        let (fewest, most) = (moves / SLOWEST_PACE, moves / QUICKEST_PACE + 1.5);
        8 * state.made.saturating_sub(self.root.made).min(most as u8).max(fewest as u8) + nails
    }

    /// The grain in the bend's rows. Positions that differ only elsewhere make the same plank.
    #[inline(always)]
    fn marks(&self, _: &Molly, state: &State, mut each: impl FnMut(u32)) {
        let (board, corner) = (&state.board, arms::corner(&state.board));
        let rows = |plane: u64| u32::from((plane >> corner) as u16);
        let grain = rows(board.low_left) << 16 | rows(board.low_right);
        each(grain ^ grain >> 15 ^ corner);
    }

    /// Of the inputs that only pass the time, one is enough.
    #[inline(always)]
    fn children(
        &self,
        game: &Molly,
        parent: Parent<'_, Molly>,
        mut each: impl FnMut(Child<Input>),
    ) {
        let mut passed = false;
        for input in Legal::of(parent.state).iter() {
            if passes_time(&parent.state.board, input) && std::mem::replace(&mut passed, true) {
                continue;
            }
            let mut state = *parent.state;
            resolve::play(*game, &mut state, input, &mut parent.dice.clone(), &mut ());
            each(Child::of(self, game, input, &state));
        }
    }

    fn breadth(&self) -> usize {
        2
    }

    /// From `playproof calibrate`, in each mode.
    fn growth(&self, game: &Molly) -> Growth {
        match game.rotting {
            ..12 => Growth::new(&[2.14, 1.4]).usual(&[1800, 2870]),
            12 => Growth::new(&[2.05, 1.31]).usual(&[1876, 3128]),
            _ => Growth::new(&[2.04, 1.31]).usual(&[1491, 2403]),
        }
    }

    fn why(&self, _: &Molly, state: &State, input: Input) -> Option<String> {
        Some(why::why(state, input))
    }
}

impl Advice {
    fn new(root: &State, sight: Sight) -> Self {
        let overdue = f32::from(root.turn) - USUAL_PACE * f32::from(root.made + 1);
        Self { root: *root, sight, haste: HASTE + HASTE_OVERDUE * overdue.clamp(0.0, USUAL_PACE) }
    }

    #[inline(always)]
    fn moves_to(&self, state: &State) -> u8 {
        state.turn.saturating_sub(self.root.turn)
    }

    /// Whether moves have been made with no nail to drive in, and have changed nothing that matters.
    #[inline(always)]
    fn has_idled(&self, state: &State) -> bool {
        let (then, now) = (&self.root.board, &state.board);
        let changed = (then.low_left ^ now.low_left)
            | (then.low_right ^ now.low_right)
            | (then.bonus ^ now.bonus)
            | (then.rotting ^ now.rotting)
            | (then.bend ^ now.bend);
        state.turn > self.root.turn
            && state.planks.locked() == 0
            && changed & cells_that_matter(then) == 0
    }
}

/// Whether an input switches two like pieces, or two that are far from any good plank.
#[inline(always)]
fn passes_time(board: &Board, input: Input) -> bool {
    let named = input.set();
    let differ = |plane: u64| (plane & named).count_ones() == 1;
    let differ = differ(board.low_left)
        | differ(board.low_right)
        | differ(board.bonus)
        | differ(board.rotting);
    !input.is_slide() && (!differ || named & cells_that_matter(board) == 0)
}

#[inline(always)]
fn cells_that_matter(board: &Board) -> u64 {
    let central_row = if board.has_central_square() { grid8::row_of(D3) } else { 0 };
    arms::rows(board) | central_row | board.bonus
}

#[cfg(test)]
mod tests {
    use super::*;
    use playproof_engine::{Advice as _, Game, Stream};

    const GAME: Molly = Molly::MODES[1].1;
    /// `c1-d2` makes `a1-d1`.
    const NEARLY: &str = "HHDDDDD/DDDHDDD/DDD.DDD/DDDDDDh/DDDDDDh";

    fn advised(position: &str, sight: Sight) -> (Advice, State) {
        let root = GAME.read(position).unwrap();
        (Advice::new(&root, sight), root)
    }

    fn rating(position: &str) -> i64 {
        let (advice, state) = advised(position, Sight::Future);
        advice.rate(&GAME, &state)
    }

    #[test]
    fn moves_cost_even_while_the_score_is_0() {
        assert!(rating(&format!("{NEARLY} turn=1")) > rating(&format!("{NEARLY} turn=2")));
        assert!(
            rating(&format!("{NEARLY} made=9 turn=98"))
                > rating(&format!("{NEARLY} made=9 turn=99"))
        );
    }

    #[test]
    fn a_bonus_piece_is_worth_more_the_nearer_it_is_to_the_bend() {
        let ratings = [0, 8, 16, 29].map(|at| {
            let mut position = NEARLY.to_owned();
            position.insert(at + 1, '+');
            rating(&position)
        });
        assert!(ratings.is_sorted_by(|farther, nearer| farther < nearer), "{ratings:?}");
    }

    #[test]
    fn the_highest_typed_score_is_rated_near_that_score() {
        let rating = rating(&format!("{NEARLY} banked=1000000 last=4 percent=35 turn=99"));
        assert!((133_000..135_000).contains(&(rating / Advice::SCALE)), "{rating}");
    }

    #[test]
    fn one_input_stands_for_all_that_pass_the_time() {
        let (advice, state) = advised(NEARLY, Sight::Future);
        let (dice, mut inputs) = (Stream::imagined(b"any").dice(0), Vec::new());
        advice.children(&GAME, Parent::new(&GAME, &state, 0, &dice), |child| {
            inputs.push(child.input.to_string());
        });
        assert_eq!(inputs, ["a1-b2", "g3-g4"]);
    }

    #[test]
    fn a_fair_rating_does_not_count_on_an_imagined_refill() {
        let position = "HHHHHHh/HHHHHHh/DDD.DDD/DDDDDDD/DDDDDDD planks=a1-a2:1 made=2 last=4";
        let ratings = |sight| {
            let (advice, root) = advised(position, sight);
            let rate = |number| {
                let dice = Stream::imagined(b"refill").dice(number);
                let after =
                    Parent::new(&GAME, &root, 0, &dice).after(&GAME, "a4-b5".parse().unwrap());
                advice.rate(&GAME, &after.unwrap())
            };
            [0, 1].map(rate)
        };
        let ([one, other], [seen, other_seen]) = (ratings(Sight::Fair), ratings(Sight::Future));
        assert_eq!(one, other);
        assert_ne!(seen, other_seen);
    }

    #[test]
    fn a_hint_says_what_an_input_does() {
        let last_nail = "HHHDDDD/DDDDDDD/DDD.DDD/DDDDDDh/DDDDDDh planks=a1-d1:1";
        let central = "DDDDDDD/DDDDDDD/DDDDDDD/DDDDDDh/DDDDDDh last=10 switches=5";
        for (position, input, words) in [
            (NEARLY, "c1-d2", "makes a plank of 4 pieces, worth 400"),
            (NEARLY, "g3-g4", "slides the bend, to build in other rows"),
            (last_nail, "a4-b5", "spends a move while the nails go in, and banks 400"),
            (central, "b2-c3", "wastes the central square, for -50%"),
            ("D+DDDDDD/DDDDDDD/DDD.DDD/DDDDDDh/DDDDDDh", "a1-b2", "brings a bonus piece"),
            ("DDDDDDD/DDDDDDD/DDD.DDD/D~DDDDDh/DDDDDDh", "b3-a4", "takes a rotting piece"),
            ("DDDDDDD/DDDDDDD/DUD.DDD/DDDDDDh/DDDDDDh", "b3-c4", "lines up the grain"),
        ] {
            let why = why::why(&GAME.read(position).unwrap(), input.parse().unwrap());
            assert!(why.contains(words), "{input}: {why}");
        }
    }
}
