//! What an input does, in a player's words.

use super::arms;
use crate::{
    molly::{
        MOVES, State,
        board::{Board, D3},
        events::{Event, Summary},
        input::Input,
        resolve,
    },
    shared::{bits::ones, grid8},
};

pub fn why(state: &State, input: Input) -> String {
    let (mut events, mut moved) = (Vec::new(), state.board);
    resolve::until_refill(&mut { *state }, input, &mut events);
    moved.make(input);
    let mut deeds: Vec<String> = events.iter().filter_map(deed).collect();
    let locks = |event: &Event| {
        matches!(event, Event::Made { .. } | Event::Extended { .. } | Event::Merged { .. })
    };
    if !events.iter().any(locks) {
        deeds.insert(0, preparation(state, input, &moved).to_owned());
    }
    deeds.join(", and ")
}

fn deed(event: &Event) -> Option<String> {
    let described = |plank: &Summary| {
        let turned = if plank.turned { " round the bend" } else { "" };
        format!("{} pieces{turned}, worth {}", plank.pieces, plank.value)
    };
    Some(match event {
        Event::Made { plank } => format!("makes a plank of {}", described(plank)),
        Event::Extended { plank, .. } => format!("extends a plank to {}", described(plank)),
        Event::Merged { plank, .. } => format!("joins two planks into {}", described(plank)),
        Event::Completed { plank, .. } => format!("banks {}", plank.value),
        Event::CentralUsed { percent } => format!("earns the central square's {percent:+}%"),
        Event::CentralWasted { percent } => format!("wastes the central square, for {percent}%"),
        Event::CentralCleared { .. } => "loses the central square for four new nails".to_owned(),
        _ => return None,
    })
}

/// The point of an input that locks nothing, and leads to the board `after`.
fn preparation(state: &State, input: Input, after: &Board) -> &'static str {
    let (before, rows) = (&state.board, arms::rows(&state.board));
    let lessens = |measure: &dyn Fn(&Board) -> u32| measure(after) < measure(before);
    let broken_in =
        |cells: u64| move |board: &Board| (arms::broken_links(board) & cells).count_ones();
    let upper = arms::corner(before) / 8;
    let rows_away =
        |index: u32| upper.saturating_sub(index / 8) + (index / 8).saturating_sub(upper + 1);

    if input == Input::WAIT {
        "waits for the nails, since nothing can move"
    } else if state.turn + 1 == MOVES {
        "uses the last move"
    } else if input.is_slide() {
        "slides the bend, to build in other rows"
    } else if lessens(&|board| ones(board.bonus).map(rows_away).sum()) {
        "brings a bonus piece toward the bend's rows"
    } else if lessens(&|board| (board.rotting & rows).count_ones()) {
        "takes a rotting piece out of the bend's rows"
    } else if before.has_central_square() && lessens(&broken_in(grid8::row_of(D3))) {
        "lines up the grain for a plank through the central square"
    } else if lessens(&broken_in(rows)) {
        "lines up the grain for a plank round the bend"
    } else if state.planks.locked() != 0 && super::passes_time(before, input) {
        "spends a move while the nails go in"
    } else if super::passes_time(before, input) {
        "leaves the bend's rows as they are"
    } else {
        "moves a piece into place for a later switch"
    }
}
