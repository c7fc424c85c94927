//! SameGame: remove groups of a colour, the larger the better. `docs/games/samegame.md` has the rules.

mod advice;
mod bits;
mod blocks;
mod board;
mod cells;
mod events;
mod features;
mod import;
mod memo;
mod network;
mod observe;
mod reorder;
mod text;
mod weights;
mod why;

use board::{Board, COLOURS, points};
use cells::SIDE;
use events::Event;
use playproof_engine::{
    Cell, Chance, Game, Illegal, Millis, Observer, Outcome, Reorder, Sink, TextError,
};
use text::Click;

/// The game `samegame`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SameGame;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    board: Board,
    /// Reading allows 1,000,000,000 either way, and a game changes it by at most 50,729.
    score: i32,
    turn: u16,
    size: Size,
    over: bool,
}

/// Cells are named from the top, while the board counts its levels from the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Size {
    columns: u8,
    rows: u8,
}

impl Size {
    /// The column and level of a cell, if it is on the board.
    #[inline(always)]
    fn place(self, cell: Cell) -> Option<(usize, usize)> {
        (cell.column < self.columns && cell.row < self.rows)
            .then(|| (cell.column.into(), (self.rows - 1 - cell.row).into()))
    }

    #[inline(always)]
    fn cell(self, (x, level): (usize, usize)) -> Cell {
        Cell::new(x as u8, self.rows - 1 - level as u8)
    }
}

impl State {
    /// The group that a click would remove.
    #[inline(always)]
    fn group(&self, click: Click) -> Option<cells::Cells> {
        let (x, level) = self.size.place(click.cell())?;
        let group = self.board.group_at(x, level);
        (group.count() >= 2).then_some(group)
    }
}

impl Game for SameGame {
    const ID: &'static str = "samegame";
    const MODES: &'static [(&'static str, Self)] = &[("standard", Self)];
    const ABOUT: &'static str =
        "Remove groups of blocks of one colour, the larger the better, and try to clear the board.";
    const HOW_TO_TYPE: &'static str = "Type any cell of a group to remove it, such as c14.";
    const DRAWS_IN_PLAY: bool = false;

    type State = State;
    type Input = Click;
    type Event = Event;
    type Advice = advice::Saving;

    #[inline(always)]
    fn deal(&self, chance: &mut impl Chance) -> State {
        let board = Board::filled(|| 1 + chance.below(COLOURS as u32) as u8);
        let size = Size { columns: SIDE as u8, rows: SIDE as u8 };
        State { board, score: 0, turn: 0, size, over: !board.has_group() }
    }

    #[inline(always)]
    fn inputs(&self, state: &State, _: Millis, mut each: impl FnMut(Click)) {
        state.board.joins().each_group(
            #[inline(always)]
            |_, first| each(Click::on(state.size.cell(first))),
        );
    }

    #[inline(always)]
    fn apply(
        &self,
        state: &mut State,
        click: Click,
        _: Millis,
        _: &mut impl Chance,
        events: &mut impl Sink<Event>,
    ) -> Result<Outcome, Illegal> {
        let Some(group) = state.group(click) else { return Err(text::refusal(state, click)) };
        let State { board, score, turn, size, over } = state;

        *score += points(group.count());
        events.emit(|| Event::remove(board, *size, group));
        events::falls(board, *size, group, events);
        board.remove(group);
        events::slides(board, *size, events);
        board.close_up();

        *turn += 1;
        *over = !board.has_group();
        if *over {
            *score += board.ending();
            events.emit(|| Event::ending(board));
        }
        Ok(Outcome::Accepted)
    }

    #[inline(always)]
    fn canonical(&self, state: &State, click: Click) -> Click {
        match state.group(click) {
            Some(group) => {
                group.top_left().map_or(click, |first| Click::on(state.size.cell(first)))
            }
            None => click,
        }
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> u32 {
        state.turn.into()
    }

    #[inline(always)]
    fn score(&self, state: &State) -> i64 {
        state.score.into()
    }

    #[inline(always)]
    fn is_over(&self, state: &State) -> bool {
        state.over
    }

    fn read(&self, text: &str) -> Result<State, TextError> {
        text::read(text)
    }

    fn import(&self, text: &str) -> Result<Option<String>, TextError> {
        import::import(text)
    }

    #[inline(always)]
    fn print(&self, state: &State, out: &mut String) {
        text::print(state, out);
    }

    #[inline(always)]
    fn observe(&self, state: &State, to: &mut impl Observer) {
        observe::observe(state, to);
    }

    fn board(&self, state: &State) -> Option<playproof_engine::Board> {
        Some(text::picture(state))
    }

    fn reorder(&self, start: &State) -> Option<impl Reorder<Self>> {
        Some(reorder::ByBlocks::new(start))
    }
}
