//! A position of Eighty-Eight, for a terminal.

use super::{
    State,
    edges::Edges,
    piece::Piece,
    timers::{FULL_METER, Timers},
};
use crate::shared::{bits::ones, grid8};
use playproof_engine::{Board, Colour, Tile};

pub fn picture(state: &State) -> Board {
    const PAINT: [Colour; 4] = [Colour::Red, Colour::Blue, Colour::Green, Colour::Yellow];
    let standing_out = state.held() | !state.board.blocks();
    let mut picture = Board::new(8, 8, |cell| {
        let index = grid8::index(cell);
        let piece = state.board.get(index);
        let colour = piece.is_block().then(|| PAINT[usize::from(piece.colour())]);
        let tile = Tile::new(piece.to_string()).coloured(colour.unwrap_or(Colour::Purple));
        tile.marked(standing_out >> index & 1 == 1)
    });
    let edges = Edges::NAMES.iter().zip(state.edges.as_blocks());
    let edges = list(edges.map(|(name, edge)| format!("{name} {edge}")));
    picture.notes = vec![format!("Edges: {edges}."), timers(state.timers)];
    picture.notes.extend(in_force(state));
    let powers = ones(!state.board.blocks()).map(|index| state.board.get(index));
    picture.notes.extend(powers.map(|power| format!("{power} {}: {}.", power.name(), does(power))));
    picture
}

fn list(items: impl Iterator<Item = impl ToString>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn timers(timers: Timers) -> String {
    let (seconds, meter) = (timers.clock.div_ceil(1000), timers.meter / 1000);
    let (minutes, seconds, full) = (seconds / 60, seconds % 60, FULL_METER / 1000);
    let line = format!("Clock {minutes}:{seconds:02}. Meter {meter} of {full}.");
    if timers.round == 0 {
        return line;
    }
    let left = timers.round_left().div_ceil(1000);
    format!("{line} Bonus round: points x8 for {left} s, or longer if blocks are cleared.")
}

/// A line for each power-up that is in force.
fn in_force(state: &State) -> Vec<String> {
    let mut lines = Vec::new();
    if state.lock > 0 {
        lines.push(format!("The edges' colours are locked. Scoring moves left: {}.", state.lock));
    }
    if state.fives > 0 {
        lines.push(format!(
            "Fives: a swapped block clears with neighbours that make 5, 10, 15 or 20. Moves left: {}.",
            state.fives
        ));
    }
    if state.stasis > 0 {
        let or_none = |items: String| if items.is_empty() { "none".to_owned() } else { items };
        let held = or_none(list(ones(state.held()).map(grid8::cell)));
        let moved = or_none(list(state.moved.iter().flatten()));
        let left = state.stasis;
        lines.push(format!("Stasis. Free swaps left: {left}. Made: {moved}. Held: {held}."));
    }
    lines
}

fn does(power: Piece) -> &'static str {
    match power {
        Piece::FIVES => "swap it to make a sum of 5, then clear fives for 4 moves",
        Piece::BOMB => "swap it with a block to clear that colour",
        Piece::SHUFFLER => "swap it to shuffle the blocks",
        Piece::WILD => "swap it into a set, as any number and colour",
        Piece::NUGGET => "a set next to it scores more",
        Piece::LOCK => "swap it to keep the edges' colours for 3 scoring moves",
        Piece::STASIS => "swap it for 3 free swaps, which must end in a set",
        _ => "swap it to paint the board in two colours",
    }
}
