//! The rules.

use crate::{Direction, Event, advice::Smooth, text};
use playproof::{Board, Cell, Chance, Game, Illegal, Millis, Outcome, Sink, TextError};

/// The game in one of its modes.
pub struct Twenty48 {
    /// The tile that wins.
    pub(crate) goal: u32,
    pub(crate) moves: u32,
}

/// A whole position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// Row by row, from the top. 0 is an empty cell.
    pub tiles: [u32; 16],
    pub turn: u32,
    pub score: i64,
}

impl Game for Twenty48 {
    const ID: &'static str = "2048";
    const MODES: &'static [(&'static str, Self)] = &[
        ("classic", Self { goal: 2048, moves: 2000 }),
        ("sprint", Self { goal: 256, moves: 150 }),
    ];
    const ABOUT: &'static str = "Slide the tiles, and merge equal ones until one is 2048.";
    const HOW_TO_TYPE: &'static str = "Type left, right, up or down.";

    type State = State;
    type Input = Direction;
    type Event = Event;
    type Advice = Smooth;

    fn deal(&self, chance: &mut impl Chance) -> State {
        let mut state = State::default();
        for _ in 0..2 {
            spawn(&mut state.tiles, chance, &mut ());
        }
        state
    }

    fn inputs(&self, state: &State, _: Millis, each: impl FnMut(Direction)) {
        if state.turn < self.moves {
            Direction::ALL.into_iter().filter(|&way| can_slide(state, way)).for_each(each);
        }
    }

    fn apply(
        &self,
        state: &mut State,
        way: Direction,
        _: Millis,
        chance: &mut impl Chance,
        events: &mut impl Sink<Event>,
    ) -> Result<Outcome, Illegal> {
        if self.is_over(state) {
            return Err(Illegal::OVER);
        }
        if !can_slide(state, way) {
            return Err(Illegal::new("no tile can move that way"));
        }
        *state = slide(state, way, events);
        spawn(&mut state.tiles, chance, events);
        state.turn += 1;
        Ok(Outcome::Accepted)
    }

    fn turn(&self, state: &State) -> u32 {
        state.turn
    }

    fn score(&self, state: &State) -> i64 {
        state.score
    }

    fn is_over(&self, state: &State) -> bool {
        state.turn == self.moves || !Direction::ALL.into_iter().any(|way| can_slide(state, way))
    }

    fn won(&self, state: &State) -> Option<bool> {
        self.is_over(state).then(|| state.tiles.iter().any(|&tile| tile >= self.goal))
    }

    fn read(&self, text: &str) -> Result<State, TextError> {
        text::read(text, self.moves)
    }

    fn print(&self, state: &State, out: &mut String) {
        text::print(state, out);
    }

    fn board(&self, state: &State) -> Option<Board> {
        let left = self.moves - state.turn;
        Some(text::board(state).note(format!("Goal: {}. Moves left: {left}.", self.goal)))
    }
}

/// Puts a 2, or one time in ten a 4, on an empty cell.
fn spawn(tiles: &mut [u32; 16], chance: &mut impl Chance, events: &mut impl Sink<Event>) {
    let empty = || (0..16).filter(|&index| tiles[index] == 0);
    let pick = chance.below(empty().count() as u32);
    let index = empty().nth(pick as usize).expect("a slide leaves an empty cell");
    let tile = if chance.below(10) == 0 { 4 } else { 2 };
    tiles[index] = tile;
    events.emit(|| Event::Spawn { cell: cell(index), tile });
}

/// Pushes every tile as far as it goes. Two equal tiles merge, but none twice in one move.
fn slide(state: &State, way: Direction, events: &mut impl Sink<Event>) -> State {
    let mut after = State { tiles: [0; 16], ..*state };
    for line in lines(way) {
        let (mut filled, mut unmerged) = (0, None);
        for from in line.into_iter().filter(|&index| state.tiles[index] != 0) {
            let tile = state.tiles[from];
            let merges = unmerged == Some(tile);
            (filled, unmerged) = if merges { (filled, None) } else { (filled + 1, Some(tile)) };
            let to = line[filled - 1];
            after.tiles[to] += tile;
            if to != from {
                events.emit(|| Event::Slide { from: cell(from), to: cell(to), tile });
            }
            if merges {
                after.score += i64::from(2 * tile);
                events.emit(|| Event::Merge { cell: cell(to), tile: 2 * tile });
            }
        }
    }
    after
}

fn can_slide(state: &State, way: Direction) -> bool {
    slide(state, way, &mut ()).tiles != state.tiles
}

/// The four lines of cells along a direction, each beginning at the wall that it pushes toward.
pub fn lines(way: Direction) -> [[usize; 4]; 4] {
    match way {
        Direction::Left => [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11], [12, 13, 14, 15]],
        Direction::Right => [[3, 2, 1, 0], [7, 6, 5, 4], [11, 10, 9, 8], [15, 14, 13, 12]],
        Direction::Up => [[0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15]],
        Direction::Down => [[12, 8, 4, 0], [13, 9, 5, 1], [14, 10, 6, 2], [15, 11, 7, 3]],
    }
}

fn cell(index: usize) -> Cell {
    Cell::new(index as u8 % 4, index as u8 / 4)
}
