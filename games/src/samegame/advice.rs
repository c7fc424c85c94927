//! What the search should value in SameGame. `docs/samegame-advice.md` describes the learned parts.

use super::{
    SameGame, State,
    board::{CLEARING_BONUS, COLOURS},
    cells::{Cells, SIDE},
    features::Census,
    memo::Memo,
    network::Network,
    text::Click,
    weights,
    why::why,
};
use playproof_engine::{Advice, Child, Growth, Outlook, Parent, Sight};
use std::{cell::Cell, cmp::Reverse, hash::Hasher, sync::LazyLock};

static NETWORK: LazyLock<Network> = LazyLock::new(|| weights::read(include_bytes!("weights.bin")));

thread_local! {
    static MEMO: Cell<Option<Memo>> = const { Cell::new(None) };
}

/// The price of a joker, in points. Early on the search has many moves in which to do without one.
const FIRST_PRICE: i32 = 70;
const LAST_PRICE: i32 = 200;
const PRICE_RISE: i32 = 2;

/// A colour is worth a plan if it is rated at most this many points below the best.
const CONTENDERS: i64 = 300;

/// The niches: lines that still save the colour, that have taken it, and that took it too soon.
const SAVING: u8 = 0;
const TAKEN: u8 = 1;
const HASTY: u8 = 2;

/// It is too soon while more blocks than this would be left.
const ENDGAME: u32 = 60;

/// The plan of saving one colour for one large group.
pub struct Saving {
    /// From 0.
    colour: usize,
    /// The blocks that it had when the plan was made.
    blocks: u32,
    /// The price of a joker at turn 0. It goes by turns, so that a layer has one price.
    price: i32,
}

impl Saving {
    fn new(root: &State, colour: usize) -> Self {
        // A typed position may have any turn, so its blocks tell how far the game is. Two moves take
        // about seven.
        let moves = (SIDE * SIDE - root.board.blocks().count() as usize) as i32 * 2 / 7;
        let price = FIRST_PRICE + PRICE_RISE * (moves - i32::from(root.turn));
        Self { colour, blocks: root.board.by_colour()[colour].count(), price }
    }

    /// Lines that have taken the large group have a niche of their own. They rate worse than those
    /// that still hope for a larger one, but are what is left if that hope fails.
    #[inline(always)]
    fn niche_with(&self, saved: Cells, blocks: Cells) -> u8 {
        match 2 * saved.count() < self.blocks {
            false => SAVING,
            true if blocks.count() > ENDGAME => HASTY,
            true => TAKEN,
        }
    }
}

impl Advice<SameGame> for Saving {
    const SCALE: i64 = 16;
    const CROWDING: i64 = 32 * Self::SCALE;
    const OUTLOOK: Outlook = Outlook::new().nodes(300_000);

    fn plans(game: &SameGame, root: &State, _: Sight) -> Vec<Self> {
        // A colour that is too scarce to be saved would only repeat the plan of another.
        let in_earnest = |&colour: &usize| Census::of(&root.board, colour).saved == colour;
        let plans = (0..COLOURS).filter(in_earnest).map(|colour| Self::new(root, colour));
        let mut plans: Vec<_> = plans.map(|plan| (plan.rate(game, root), plan)).collect();
        plans.sort_by_key(|&(rating, _)| Reverse(rating));
        let least = plans[0].0 - CONTENDERS * Self::SCALE;
        plans.into_iter().filter(|&(rating, _)| rating >= least).map(|(_, plan)| plan).collect()
    }

    #[inline(always)]
    fn niche(&self, _: &SameGame, state: &State) -> u8 {
        self.niche_with(state.board.by_colour()[self.colour], state.board.blocks())
    }

    fn width(&self, niche: u8, width: usize) -> usize {
        if niche == HASTY { width / 16 } else { width }
    }

    #[inline(always)]
    fn rate(&self, _: &SameGame, state: &State) -> i64 {
        // What runs inside `LocalKey::with` is not inlined, and would miss the vector instructions.
        let mut memo = MEMO.take().unwrap_or_else(Memo::new);
        let census = Census::of(&state.board, self.colour);
        let units = memo.units(&NETWORK, &state.board, &census);
        MEMO.set(Some(memo));
        let price = LAST_PRICE.min(self.price + PRICE_RISE * i32::from(state.turn));
        let to_come = NETWORK.worth(&units, &census, price as f32) * Self::SCALE as f32;
        i64::from(state.score + CLEARING_BONUS) * Self::SCALE + to_come as i64
    }

    #[inline(always)]
    fn key(&self, _: &SameGame, state: &State, hasher: &mut impl Hasher) {
        for plane in &state.board.planes {
            plane.0.iter().for_each(|&word| hasher.write_u64(word));
        }
    }

    #[inline(always)]
    fn marks(&self, _: &SameGame, state: &State, each: impl FnMut(u32)) {
        state.board.column_hashes().into_iter().for_each(each);
    }

    /// Many children that rate badly are kept for variety, so no guess would spare their rating. All
    /// are listed alike, and the breadth has room for them.
    #[inline(always)]
    fn children(
        &self,
        _: &SameGame,
        parent: Parent<'_, SameGame>,
        mut each: impl FnMut(Child<Click>),
    ) {
        let State { board, size, turn, .. } = parent.state;
        let (saved, blocks) = (board.by_colour()[self.colour], board.blocks());
        board.joins().each_group(
            #[inline(always)]
            |group, first| {
                let (click, niche) =
                    (Click::on(size.cell(first)), self.niche_with(saved & !group, blocks ^ group));
                each(Child::new(click, u32::from(*turn) + 1, niche, 0));
            },
        );
    }

    fn breadth(&self) -> usize {
        48
    }

    /// From `playproof calibrate samegame`.
    fn growth(&self, _: &SameGame) -> Growth {
        Growth::new(&[2.78, 1.66, 1.3]).usual(&[1323, 2289, 3473])
    }

    fn why(&self, _: &SameGame, state: &State, click: Click) -> Option<String> {
        why(state, click, Census::of(&state.board, self.colour).saved)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use playproof_engine::{Game, Seed, Stream};

    fn plans(state: &State) -> Vec<Saving> {
        Saving::plans(&SameGame, state, Sight::Future)
    }

    fn deal(seed: &str) -> State {
        SameGame.deal(&mut Stream::new(SameGame::ID, Seed::from_text(seed)).dice(0))
    }

    #[test]
    fn a_mirrored_board_with_other_colours_has_the_same_rating() {
        let rating = |position| {
            let state = SameGame.read(position).unwrap();
            plans(&state)[0].rate(&SameGame, &state)
        };
        assert_eq!(rating("1.1./1123/2132"), rating(".5.5/1455/4154"));
        assert_ne!(rating("1.1./1123/2132"), rating("1.1./1123/2312"));
    }

    #[test]
    fn a_child_is_listed_in_the_layer_and_niche_of_the_position_that_it_leads_to() {
        let (state, dice) =
            (SameGame.read("11122/11133").unwrap(), Stream::imagined(b"unused").dice(0));
        let (plan, parent) = (Saving::new(&state, 0), || Parent::new(&SameGame, &state, 0, &dice));
        let mut niches = Vec::new();
        plan.children(&SameGame, parent(), |child| {
            let after = parent().after(&SameGame, child.input).unwrap();
            let made = Child::of(&plan, &SameGame, child.input, &after);
            assert_eq!((child.layer, child.niche), (made.layer, made.niche));
            niches.push(child.niche);
        });
        assert_eq!(niches, [1, 0, 0]);
    }

    #[test]
    fn what_the_memo_holds_does_not_change_a_rating() {
        let states: Vec<State> = (0..1000).map(|number| deal(&format!("memo-{number}"))).collect();
        let rate =
            |state: &State| [0, 1].map(|colour| Saving::new(state, colour).rate(&SameGame, state));
        let afresh = |state| {
            MEMO.take();
            rate(state)
        };
        let expected: Vec<_> = states.iter().step_by(50).map(afresh).collect();
        assert!(states.iter().map(rate).collect::<Vec<_>>().iter().step_by(50).eq(&expected));
        assert!(expected.iter().any(|[one, other]| one != other));
    }

    #[test]
    fn the_best_rated_moves_score_far_more_than_saving_a_colour_blindly() {
        let dice = Stream::imagined(b"unused").dice(0);
        let play = |number| {
            let mut state = deal(&format!("greedy-{number}"));
            let plan = plans(&state).remove(0);
            while !state.over {
                let (parent, mut children) = (Parent::new(&SameGame, &state, 0, &dice), Vec::new());
                SameGame.inputs(&state, 0, |click| children.extend(parent.after(&SameGame, click)));
                let rating = |child: &State| Child::of(&plan, &SameGame, (), child).rating;
                state = children.into_iter().max_by_key(rating).unwrap();
            }
            state.score
        };
        // Random moves that spare the most numerous colour make about 500.
        assert!((0..12).map(play).sum::<i32>() / 12 > 900);
    }
}
