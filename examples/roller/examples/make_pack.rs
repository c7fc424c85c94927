//! Prints `pack.txt`: 200 dealt levels, as a hasty designer might ship them. They are in order of size,
//! and allow fewer moves than their carving took, so not all can be won.

use playproof_engine::{Chance, Game, Stream, text::print_position};
use roller::Roller;

fn main() {
    let mut dice = Stream::imagined(b"pack").dice(0);
    let mut levels: Vec<_> = (0..200).map(|_| Roller.deal(&mut dice)).collect();
    levels.sort_by_key(|level| level.floor.count_ones());
    for mut level in levels {
        level.moves = level.moves * (25 + dice.below(30) as u16) / 100;
        println!("{}", print_position(&Roller, &level).trim_end_matches(" turn=0 score=0"));
    }
}
