//! What an input does, in the game's own words.

use super::merge::{Merged, triples};
use crate::halibut::{
    State,
    board::{Board, Layer},
    input::{Input, Use},
    patches::Patches,
    uses,
};
use crate::shared::words;

/// `planned` is the use that the position is played for.
pub fn why(state: &State, input: Input, planned: Use) -> String {
    let board = match input {
        Input::Shift(shift) => state.board.shifted(shift),
        Input::Use(change) => state.board.changed(change),
    };
    let patches = board.patches();
    let mut after = State { board, ..*state };
    after.pay_for_move();
    after.score += patches.value() as i32;
    after.cleared += patches.cells.count_ones() as u8;
    let deed = match input {
        Input::Use(change) => {
            format!("spends the button on {}, and sews {}", turning(change), sewn(&patches))
        }
        Input::Shift(_) if patches.count > 0 || after.is_over() => {
            format!("sews {}", sewn(&patches))
        }
        Input::Shift(_) => return arranges(&state.board, &board),
    };
    let has_button = board.button() != 0;
    let waste = patches.cells & !Merged::of(&board, planned).cells();
    match input {
        _ if after.is_over() => format!("{deed}, which ends the game"),
        Input::Shift(_) if !has_button && after.button_chance() > 0 => {
            format!("{deed}, with a chance of a button")
        }
        Input::Shift(_) if has_button && 2 * waste.count_ones() > patches.cells.count_ones() => {
            format!("{deed}, clearing panels that {} would leave", turning(planned))
        }
        _ => deed,
    }
}

/// Such as "turning trousers into hats".
fn turning(Use { layer, from, to }: Use) -> String {
    let names = match layer {
        Layer::Colours => ["light cloth", "medium cloth", "dark cloth", "checked cloth"],
        Layer::Shapes => ["shirts", "trousers", "hats", "socks"],
    };
    format!("turning {} into {}", names[usize::from(from)], names[usize::from(to)])
}

fn sewn(patches: &Patches) -> String {
    match patches.count {
        0 => "nothing".to_owned(),
        1 => format!(
            "a patch of {} {} for {}",
            patches.cells.count_ones(),
            words::place(patches.cells),
            patches.value()
        ),
        count => format!("a combo of {count} patches for {}", patches.value()),
    }
}

/// A shift that sews nothing.
fn arranges(before: &Board, after: &Board) -> String {
    let value = |board: &Board, change| board.changed(change).patches().value();
    let best = uses(after).min_by_key(|&change| std::cmp::Reverse(value(after, change)));
    match best.map(|change| (turning(change), value(before, change), value(after, change))) {
        Some((name, was, now)) if now > was => {
            format!("arranges for the button: {name} would score {now}, up from {was}")
        }
        _ if triples(after).count_ones() > triples(before).count_ones() => {
            "brings like panels together for a later patch".to_owned()
        }
        Some((name, _, now @ 1..)) => {
            format!("keeps the button, with which {name} would score {now}")
        }
        _ => "moves panels for a later patch".to_owned(),
    }
}
