//! What a click does, in a player's words. All of it can be seen on the next board.

use super::{
    State,
    board::{Board, COLOURS, points},
    cells::SIDE,
    text::{Click, NAMES},
};
use crate::shared::words;

/// `saved` is the colour that the position is played for.
pub fn why(state: &State, click: Click, saved: usize) -> Option<String> {
    let group = state.group(click)?;
    let (before, mut after) = (state.board, state.board);
    after.remove(group);
    after.close_up();
    if after.blocks().is_empty() {
        return Some("clears the board".into());
    }
    if !after.has_group() {
        let left = after.blocks().count();
        let blocks = if left == 1 { "block" } else { "blocks" };
        return Some(format!("ends the game with {left} {blocks} on the board"));
    }

    let colour = before.by_colour().iter().position(|&blocks| !(blocks & group).is_empty())?;
    let (size, name) = (group.count(), NAMES[colour]);
    let columns = words::columns((0..SIDE as u8).filter(|&x| group.column(x.into()) != 0));
    let last = if before.by_colour()[colour] == group { "the last " } else { "" };
    let deed = format!("takes {last}{size} {name} blocks {columns}");

    let largest = |board: &Board, colour: usize| {
        board.joins().largest_group(board.by_colour()[colour]).count()
    };
    let has_grown = |&colour: &usize| largest(&after, colour) > largest(&before, colour);
    let joined = (0..COLOURS)
        .filter(has_grown)
        .max_by_key(|&colour| (colour == saved, largest(&after, colour)));
    Some(match (joined, largest(&after, saved)) {
        _ if size >= 8 => format!("{deed} for {} points", points(size)),
        (Some(colour), _) => format!(
            "{deed}, which joins {} into a group of {}",
            NAMES[colour],
            largest(&after, colour)
        ),
        (None, kept @ 3..) if kept == largest(&before, saved) => {
            format!("{deed}, and keeps a {} group of {kept}", NAMES[saved])
        }
        _ => deed,
    })
}

#[cfg(test)]
mod tests {
    use crate::SameGame;
    use playproof_engine::Game;

    #[test]
    fn says_what_is_taken_and_what_comes_of_it() {
        for (position, click, why) in [
            ("11", "a1", "clears the board"),
            ("112", "a1", "ends the game with 1 block on the board"),
            ("1111111122", "a1", "takes the last 8 red blocks in columns a to h for 36 points"),
            (
                "332232",
                "c1",
                "takes 2 green blocks in columns c and d, which joins blue into a group of 3",
            ),
            (
                "333121221",
                "g1",
                "takes 2 green blocks in columns g and h, which joins red into a group of 2",
            ),
            (
                "3331422/4521541",
                "f1",
                "takes 2 green blocks in columns f and g, and keeps a blue group of 3",
            ),
            ("322/313", "a1", "takes 2 blue blocks in column a"),
        ] {
            let state = SameGame.read(position).unwrap();
            assert_eq!(super::why(&state, click.parse().unwrap(), 2).unwrap(), why);
        }
    }
}
