//! What the search should value in SameGame. `docs/samegame-advice.md` describes the learned parts.

use super::{
    SameGame, State,
    board::{Board, COLOURS, points},
    features::Roles,
    policy::{LOGIT_UNIT, Survey, TEMPERATURE},
    text::{Click, NAMES},
    weights::Weights,
};
use playproof_engine::{Advice, Child, Growth, Outlook, Parent, Sight};
use std::{
    cmp::Reverse,
    hash::{Hash, Hasher},
    sync::LazyLock,
};

static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| Weights::read(include_bytes!("weights.bin")));

/// A colour is worth a plan if it has at most this many blocks fewer than the most numerous.
const CONTENDERS: u32 = 3;

/// With no more blocks than this beside the saved ones, every move is rated in full.
const ENDGAME: usize = 8;

/// The plan of saving one colour for one large group.
pub struct Saving {
    /// From 0.
    colour: usize,
    weights: &'static Weights,
}

impl Advice<SameGame> for Saving {
    const SCALE: i64 = 16;
    const BREADTH: usize = 6;
    const CROWDING: i64 = 20 * Self::SCALE;
    const OUTLOOK: Outlook = Outlook::new().plan(112).follow(0).planning(95).nodes(75_000);
    const GROWTH: Growth = Growth::new(3.0, 0.4);

    fn plans(_: &SameGame, root: &State, _: Sight) -> Vec<Self> {
        let counts = root.board.by_colour().map(|blocks| blocks.count());
        let mut colours: Vec<usize> = (0..COLOURS).collect();
        colours.sort_by_key(|&colour| Reverse(counts[colour]));
        let most = counts[colours[0]];
        colours.retain(|&colour| counts[colour] + CONTENDERS.min(most / 8) >= most);
        colours.into_iter().map(|colour| Self { colour, weights: &WEIGHTS }).collect()
    }

    #[inline(always)]
    fn rate(&self, _: &SameGame, state: &State) -> i64 {
        let to_come = self.weights.network.value(&state.board, self.colour);
        i64::from(state.score) * Self::SCALE + (to_come * Self::SCALE as f32) as i64
    }

    #[inline(always)]
    fn key(&self, _: &SameGame, state: &State, hasher: &mut impl Hasher) {
        state.board.planes.iter().flat_map(|plane| plane.0).for_each(|word| word.hash(hasher));
    }

    #[inline(always)]
    fn marks(&self, _: &SameGame, state: &State, each: impl FnMut(u32)) {
        state.board.each_column(each);
    }

    #[inline(always)]
    fn children(
        &self,
        game: &SameGame,
        parent: Parent<'_, SameGame>,
        mut each: impl FnMut(Child<Click>),
    ) {
        const RATING_OF_A_UNIT: f32 = LOGIT_UNIT * TEMPERATURE * Saving::SCALE as f32;
        let state = parent.state;
        let survey = Survey::new(&state.board, self.colour);
        survey.joins.each_group(
            #[inline(always)]
            |group, first| {
                let click = Click::on(state.size.cell(first));
                if survey.others > ENDGAME {
                    let change =
                        self.weights.policy.logit(&survey, group) as f32 * RATING_OF_A_UNIT;
                    let layer = u32::from(state.turn) + 1;
                    each(Child::new(click, layer, 0, parent.rating + change as i64));
                } else if let Some(after) = parent.after(game, click) {
                    each(Child::of(self, game, click, &after));
                }
            },
        );
    }

    fn why(&self, _: &SameGame, state: &State, click: Click) -> Option<String> {
        let group = state.group(click)?;
        let (before, mut after) = (state.board, state.board);
        after.remove(group);
        after.close_up();

        let colours = before.by_colour();
        let removed = colours.iter().position(|&blocks| !(blocks & group).is_empty())?;
        let first = Roles::new(&before, self.colour).blocks[0];
        let saved = colours.iter().position(|&blocks| blocks == first)?;
        let (size, name) = (group.count(), NAMES[removed]);
        let core = |board: Board| board.joins().largest_group(board.by_colour()[saved]).count();
        let (was, is) = (core(before), core(after));

        Some(if after.blocks().is_empty() {
            "clears the board".into()
        } else if !after.has_group() {
            format!("ends the game with {} on the board", blocks(after.blocks().count()))
        } else if size >= 8 {
            format!("takes {size} {name} blocks for {} points", points(size))
        } else if colours[removed] == group {
            format!("removes the last of {name}")
        } else if removed == saved {
            format!("gives up {size} {name} blocks to move the others")
        } else if is > was {
            format!("joins {} into a group of {is}", NAMES[saved])
        } else {
            format!("saves {} for one large group", NAMES[saved])
        })
    }
}

fn blocks(count: u32) -> String {
    format!("{count} block{}", if count == 1 { "" } else { "s" })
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

    #[test]
    fn says_why_in_the_words_of_the_game() {
        for (position, click, why) in [
            ("11", "a1", "clears the board"),
            ("112", "a1", "ends the game with 1 block on the board"),
            ("1111111122", "a1", "takes 8 red blocks for 36 points"),
            ("33223", "c1", "removes the last of green"),
            ("332232", "c1", "joins blue into a group of 3"),
            ("333121221", "g1", "saves blue for one large group"),
            ("3322313", "a1", "gives up 2 blue blocks to move the others"),
        ] {
            let (state, plan) =
                (SameGame.read(position).unwrap(), Saving { colour: 2, weights: &WEIGHTS });
            assert_eq!(plan.why(&SameGame, &state, click.parse().unwrap()).unwrap(), why);
        }
    }
}
