//! The rules.

use crate::{Direction, Event, advice::Smooth, text};
use playproof_engine::{
    Board, Cell, Chance, Game, Illegal, Millis, Observer, Outcome, Sink, TextError,
};
use std::hint::select_unpredictable;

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

    #[inline(always)]
    fn inputs(&self, state: &State, _: Millis, each: impl FnMut(Direction)) {
        if state.turn < self.moves {
            let open = open_ways(state);
            Direction::ALL.into_iter().filter(|&way| open[way as usize]).for_each(each);
        }
    }

    #[inline(always)]
    fn apply(
        &self,
        state: &mut State,
        way: Direction,
        _: Millis,
        chance: &mut impl Chance,
        events: &mut impl Sink<Event>,
    ) -> Result<Outcome, Illegal> {
        if state.turn == self.moves {
            return Err(Illegal::OVER);
        }
        // If nothing moves, nothing has been reported either.
        let after = slide(state, way, events);
        if after.tiles == state.tiles {
            let stuck = Illegal::new("no tile can move that way");
            return Err(if self.is_over(state) { Illegal::OVER } else { stuck });
        }
        *state = after;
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
        state.turn == self.moves || open_ways(state) == [false; 4]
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

    #[inline(always)]
    fn observe(&self, state: &State, to: &mut impl Observer) {
        // Plane 0 has the empty cells, and plane n the tiles of 2^n. No tile can pass 2^20.
        let planes = to.planes("tile", 21, 4, 4);
        for (index, tile) in state.tiles.into_iter().enumerate() {
            planes[16 * (tile | 1).ilog2() as usize + index] = 1;
        }
        to.number("moves_left", self.moves - state.turn, 0..=2000);
    }
}

/// Puts a 2, or one time in ten a 4, on an empty cell.
#[inline(always)]
fn spawn(tiles: &mut [u32; 16], chance: &mut impl Chance, events: &mut impl Sink<Event>) {
    let (mut empty, mut count) = ([0; 16], 0);
    for (index, &tile) in tiles.iter().enumerate() {
        empty[count] = index;
        count += usize::from(tile == 0);
    }
    let index = empty[chance.below(count as u32) as usize];
    let tile = if chance.below(10) == 0 { 4 } else { 2 };
    tiles[index] = tile;
    events.emit(|| Event::Spawn { cell: cell(index), tile });
}

/// Pushes every tile as far as it goes. Two equal tiles merge, but none twice in one move.
#[inline(always)]
fn slide(state: &State, way: Direction, events: &mut impl Sink<Event>) -> State {
    let (mut tiles, mut score) = ([0; 16], state.score);
    for line in lines(way) {
        let (mut filled, mut unmerged) = (0, 0);
        for &from in line {
            let tile = state.tiles[from];
            let merges = (tile != 0) & (tile == unmerged);
            let to = line[filled - usize::from(merges)];
            tiles[to] = tile << u32::from(merges);
            score += i64::from(2 * tile * u32::from(merges));
            filled += usize::from((tile != 0) & !merges);
            unmerged = select_unpredictable(tile == 0, unmerged, tile * u32::from(!merges));
            if tile != 0 && to != from {
                events.emit(|| Event::Slide { from: cell(from), to: cell(to), tile });
            }
            if merges {
                events.emit(|| Event::Merge { cell: cell(to), tile: 2 * tile });
            }
        }
    }
    State { tiles, score, ..*state }
}

/// For each direction, whether some tile has a gap, or its equal, in front of it.
#[inline(always)]
fn open_ways(State { tiles, .. }: &State) -> [bool; 4] {
    let moves = |tile: u32, ahead: u32| (tile != 0) & ((ahead == 0) | (ahead == tile));
    let [mut left, mut right, mut up, mut down] = [false; 4];
    for index in 0..15 {
        let (west, east, in_one_row) = (tiles[index], tiles[index + 1], index % 4 < 3);
        left |= in_one_row & moves(east, west);
        right |= in_one_row & moves(west, east);
    }
    for index in 0..12 {
        let (north, south) = (tiles[index], tiles[index + 4]);
        up |= moves(south, north);
        down |= moves(north, south);
    }
    [left, right, up, down]
}

/// The four lines of cells along a direction, each beginning at the wall that it pushes toward.
#[inline]
pub fn lines(way: Direction) -> &'static [[usize; 4]; 4] {
    match way {
        Direction::Left => &[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11], [12, 13, 14, 15]],
        Direction::Right => &[[3, 2, 1, 0], [7, 6, 5, 4], [11, 10, 9, 8], [15, 14, 13, 12]],
        Direction::Up => &[[0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15]],
        Direction::Down => &[[12, 8, 4, 0], [13, 9, 5, 1], [14, 10, 6, 2], [15, 11, 7, 3]],
    }
}

fn cell(index: usize) -> Cell {
    Cell::new(index as u8 % 4, index as u8 / 4)
}
