//! What an input does, in words.

use crate::eighty_eight::{
    Action, State,
    board::Board,
    groups::COLOUR_SET,
    piece::Piece,
    powers::Used,
    sets::{Kind, Scoring, Set, Sets},
};
use crate::shared::{swap::Swap, words};

const COLOURS: [&str; 4] = ["red", "blue", "green", "gold"];

/// It tells only of wave 1, which no draw has a say in.
pub fn why(state: &State, action: Action) -> String {
    let Action::Swap(swap) = action else {
        return "ends the game, as the clock has run out".into();
    };
    let mut after = State { board: state.board.swapped(swap), ..*state };
    let mut sets = Sets::none();
    let used = if state.is_ordinary(swap) {
        sets.take_all(&after.board);
        None
    } else {
        after.open_special(swap, &mut sets, &mut ())
    };

    let mut deeds: Vec<String> = used.map(|used| power_up(used, &sets)).into_iter().collect();
    deeds.extend(without_a_set(state, &after, swap, &sets));
    let listed = sets.list().filter(|set| set.kind != Kind::Bomb);
    match &listed.map(|set| name(set, &after.board)).collect::<Vec<_>>()[..] {
        [] => {}
        few @ ([_] | [_, _]) => {
            deeds.push(format!("clears {} {}", few.join(" and "), words::place(sets.all)))
        }
        many => deeds.push(format!("clears {} sets at once", many.len())),
    }
    let scoring = Scoring::new(&after.board, &sets, 0, false);
    if sets.list().any(|set| scoring.strikes(set)) {
        deeds.push("strikes the Golden Nugget".into());
    }
    if sets.list().any(|set| set.kind == Kind::Number && set.cells.count_ones() >= COLOUR_SET) {
        deeds.push("may bring in enough of one colour for a combo".into());
    }
    deeds.join(", ")
}

fn power_up(used: Used, sets: &Sets) -> String {
    let colour = |partner: u8| COLOURS[usize::from(used.mate.colour() ^ partner)];
    match used.power {
        Piece::FIVES => "starts Fives of Fury".into(),
        Piece::BOMB => format!("bombs all {} blocks ({})", colour(0), sets.all.count_ones()),
        Piece::SHUFFLER => "shuffles the blocks".into(),
        Piece::WILD if sets.all & used.cell == 0 => "spends the Wild Block".into(),
        Piece::WILD => "uses the Wild Block".into(),
        Piece::LOCK => "locks the edges' colours".into(),
        Piece::STASIS => "starts a stasis, for three free swaps".into(),
        _ => format!("paints the board {} and {}, ready for colour sets", colour(0), colour(1)),
    }
}

/// What is to be said of a swap during Fives of Fury or a stasis that is in no set.
fn without_a_set(before: &State, after: &State, swap: Swap, sets: &Sets) -> Option<String> {
    let moved = before.moved.iter().flatten().fold(swap.set(), |cells, swap| cells | swap.set());
    let deed = if before.fives > 0 && sets.is_empty() {
        "lets a move of Fives of Fury pass"
    } else if after.stasis > 0 {
        "sets up the board for the end of the stasis"
    } else if before.stasis > 0 && Sets::standing(&before.board.swapped(swap)) & moved == 0 {
        "lets the swaps of the stasis go back"
    } else {
        return None;
    };
    Some(deed.into())
}

fn name(set: Set, board: &Board) -> String {
    let block = board.get((set.cells & board.blocks()).trailing_zeros());
    let size = set.cells.count_ones();
    let count = ["two", "three", "four", "five", "six", "seven", "eight", "nine"]
        .get(size as usize - 2)
        .map_or_else(|| size.to_string(), |&word| word.into());
    match set.kind {
        Kind::Number => format!("{count} {}s", block.number()),
        Kind::Colour | Kind::Bomb => format!("{count} {}s", COLOURS[usize::from(block.colour())]),
        Kind::Fives => format!("a sum of {}", board.sum(set.cells)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eighty_eight::EightyEight;
    use playproof_engine::{Chance, Game, Seed, Session, Stream};

    /// It holds no set and no 4.
    const BOARD: &str = "r1b2g3y1r2b3g1y2/g2y3r1b2g3y1r2b3/r3b1g2y3r1b2g3y1/g1y2r3b1g2y3r1b2/\
                         r2b3g1y2r3b1g2y3/g3y1r2b3g1y2r3b1/r1b2g3y1r2b3g1y2/g2y3r1b2g3y1r2b3";

    #[test]
    fn a_swap_is_told_by_what_it_clears_and_uses() {
        for (start, fields, words) in [
            ("r4b2g4", "", "clears two 4s in row 1"),
            ("r4b2g4*N", "", "clears two 4s in row 1, strikes the Golden Nugget"),
            ("*Bb2", "", "bombs all blue blocks (16)"),
            ("r1*Wg4", "", "spends the Wild Block"),
            ("*Wb2g4", "", "uses the Wild Block, clears two 4s in row 1"),
            ("*Fb3", "", "starts Fives of Fury, clears a sum of 5 in column a"),
            ("*Cg1", "", "paints the board green and gold, ready for colour sets"),
            ("", "fives=2", "lets a move of Fives of Fury pass"),
            ("", "stasis=3", "sets up the board for the end of the stasis"),
            ("", "stasis=1 moved=g8-h8,g8-h8", "lets the swaps of the stasis go back"),
        ] {
            let position = format!("{start}{} {fields}", &BOARD[start.len()..]);
            let state = EightyEight.read(&position).unwrap();
            assert_eq!(why(&state, "a1-b1".parse().unwrap()), words, "{position}");
        }
    }

    #[test]
    fn every_input_of_a_game_has_a_reason() {
        let mut session = Session::<EightyEight>::deal(None, Seed::from_text("why")).unwrap();
        let mut dice = Stream::imagined(b"why").dice(0);
        while !session.is_over() {
            let legal = session.legal(None);
            for &action in &legal {
                assert_ne!(why(session.state(), action), "", "{action} in {}", session.position());
            }
            session.apply(legal[dice.below(legal.len() as u32) as usize], &mut ()).unwrap();
        }
    }
}
