//! What a roll does, in words. Nothing here sees a draw.

use super::{
    lanes::{Rolls, alone},
    near::Gauge,
};
use crate::carp::{Clear, MOST_ROLLS, State, board::Board, pattern::Pattern, roll::Roll};

pub fn why(state: &State, roll: Roll) -> String {
    let (lead, before) = (state.lead(), &state.board);
    if let Some(clear) = Clear::first(before, lead, roll) {
        return format!("clears {}", describe(&clear));
    }
    if state.turn + 1 == MOST_ROLLS {
        return "uses the last roll, and clears nothing".to_owned();
    }
    let mut after = *before;
    after.roll(roll);
    let (name, on_offer) = (lead.name(), best_clear(before, lead).map(|(_, clear)| clear.points()));
    match best_clear(&after, lead) {
        Some((next, clear)) if Some(clear.points()) > on_offer => {
            format!("prepares to clear {}, by rolling {}", describe(&clear), next.in_words())
        }
        _ if nearly(&after, lead) > nearly(before, lead) => {
            format!("brings more of the board close to a {name}")
        }
        Some(_) => format!("keeps a {name} one roll away, to build more copies first"),
        None => format!("rearranges {} on the way to a {name}", roll.line_name()),
    }
}

fn best_clear(board: &Board, lead: Pattern) -> Option<(Roll, Clear)> {
    let clear = |&roll| Some((roll, Clear::first(board, lead, roll)?));
    Rolls::free(board).all().iter().filter_map(clear).min_by_key(|(_, clear)| -clear.points())
}

/// The places that are one fault from a copy.
fn nearly(board: &Board, lead: Pattern) -> u32 {
    Gauge::new(lead, board).near(alone(board.tops()))[1].0[0].count_ones()
}

/// Such as "2 crates with 1 frozen cube for 288 (Reflected)".
fn describe(clear: &Clear) -> String {
    let (name, points) = (clear.pattern.name(), clear.points());
    let frozen = match clear.frozen {
        0 => String::new(),
        1 => " with 1 frozen cube".to_owned(),
        count => format!(" with {count} frozen cubes"),
    };
    match clear.copies() {
        1 => format!("a {name}{frozen} for {points}"),
        count => format!("{count} {name}s{frozen} for {points} ({})", clear.bonuses().join(" ")),
    }
}

#[cfg(test)]
mod tests {
    use crate::carp::text::read;

    fn why(position: &str, roll: &str) -> String {
        super::why(&read(position).unwrap(), roll.parse().unwrap())
    }

    #[test]
    fn a_clear_is_told_with_its_copies_frozen_cubes_and_points() {
        let position = "rygbpo/ygbpro/bproyg/roygbp/bpOogg/pboogg left=1 queue=crate";
        assert_eq!(why(position, "L1"), "clears 2 crates with 1 frozen cube for 288 (Reflected)");
    }

    #[test]
    fn a_roll_that_prepares_a_clear_names_the_roll_to_follow() {
        let position = "rrygbp/ygrrpo/bpgoyg/goygbp/ygbpro/bproyg left=1 queue=crate";
        assert_eq!(why(position, "L2"), "prepares to clear a crate for 12, by rolling row 2 left");
        assert_eq!(
            why(&format!("{position} turn=399"), "L2"),
            "uses the last roll, and clears nothing"
        );
        assert_eq!(why(position, "R6"), "rearranges row 6 on the way to a crate");
    }
}
