//! A game for tests, whose goal has nothing to do with its score: SameGame's groups, in which the
//! marked blocks must be cleared in so many moves. Capitals are marked.

use playproof_engine::{
    ByInput, ByScore, Chance, Game, Illegal, Input, Millis, Outcome, Reorder, Sink, TextError,
    serde::Serialize,
    text::{Position, push_field},
};
use std::{fmt, str::FromStr};

const SIDE: usize = 8;

/// With `BONUS`, a win scores more than anything else, and nothing is annealed.
pub struct Marks<const BONUS: bool = false>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct State {
    /// Columns from the floor, of letters and then dots.
    columns: [[u8; SIDE]; SIDE],
    left: u32,
    turn: u32,
    score: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Click(u8);

impl Input for Click {
    const BITS: u8 = 6;

    fn code(self) -> u16 {
        self.0.into()
    }

    fn from_code(code: u16) -> Option<Self> {
        (code < 64).then_some(Self(code as u8))
    }
}

impl fmt::Display for Click {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Click {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        text.parse().ok().and_then(Self::from_code).ok_or_else(|| TextError::new("no cell"))
    }
}

#[derive(Serialize)]
#[serde(crate = "playproof_engine::serde")]
pub struct Points(i64);

impl playproof_engine::Event for Points {
    fn points(&self) -> i64 {
        self.0
    }
}

impl State {
    /// The blocks that have their like above them, and to their right. A column is a byte.
    fn joins(&self) -> (u64, u64) {
        let cells = self.columns.as_flattened();
        let alike = |step: usize| {
            let joined = |&at: &usize| {
                cells[at] != b'.' && cells[at].eq_ignore_ascii_case(&cells[at + step])
            };
            (0..64 - step).filter(joined).fold(0, |set, at| set | 1 << at)
        };
        (alike(1) & 0x7f7f_7f7f_7f7f_7f7f, alike(SIDE))
    }

    fn is_cleared(&self) -> bool {
        !self.columns.as_flattened().iter().any(u8::is_ascii_uppercase)
    }
}

fn flood((above, right): (u64, u64), cell: u32) -> u64 {
    let grow = |set: &u64| {
        let more = set
            | (set & above) << 1
            | set >> 1 & above
            | (set & right) << SIDE
            | set >> SIDE & right;
        (more != *set).then_some(more)
    };
    std::iter::successors(Some(1 << cell), grow).last().unwrap()
}

impl<const BONUS: bool> Game for Marks<BONUS> {
    const ID: &'static str = "marks";
    const MODES: &'static [(&'static str, Self)] = &[("only", Self)];
    const DRAWS_IN_PLAY: bool = false;

    type State = State;
    type Input = Click;
    type Event = Points;
    type Advice = ByScore;

    fn deal(&self, chance: &mut impl Chance) -> State {
        let (side, mut columns) = (4 + chance.below(5) as usize, [[b'.'; SIDE]; SIDE]);
        for cell in columns[..side].iter_mut().flat_map(|column| &mut column[..side]) {
            *cell = chance.below(4) as u8 + if chance.below(5) == 0 { b'A' } else { b'a' };
        }
        State { columns, left: side as u32 + chance.below(10), turn: 0, score: 0 }
    }

    fn inputs(&self, state: &State, _: Millis, mut each: impl FnMut(Click)) {
        let joins = state.joins();
        let mut rest = if self.is_over(state) { 0 } else { joins.0 | joins.1 };
        while rest != 0 {
            each(Click(rest.trailing_zeros() as u8));
            rest &= !flood(joins, rest.trailing_zeros());
        }
    }

    fn apply(
        &self,
        state: &mut State,
        click: Click,
        _: Millis,
        _: &mut impl Chance,
        events: &mut impl Sink<Points>,
    ) -> Result<Outcome, Illegal> {
        let group = flood(state.joins(), click.0.into());
        if state.left == 0 || state.is_cleared() || group.count_ones() < 2 {
            return Err(Illegal::new("no group"));
        }
        for (column, gone) in
            state.columns.iter_mut().zip(group.to_le_bytes()).filter(|it| it.1 != 0)
        {
            let old = *column;
            let mut kept = (0..SIDE).filter(|level| gone >> level & 1 == 0).map(|level| old[level]);
            column.fill_with(|| kept.next().unwrap_or(b'.'));
        }
        let points = i64::from(group.count_ones().pow(2))
            + i64::from(BONUS && state.is_cleared()) * 1_000_000;
        events.emit(|| Points(points));
        (state.left, state.turn, state.score) =
            (state.left - 1, state.turn + 1, state.score + points);
        Ok(Outcome::Accepted)
    }

    fn turn(&self, state: &State) -> u32 {
        state.turn
    }

    fn score(&self, state: &State) -> i64 {
        state.score
    }

    fn is_over(&self, state: &State) -> bool {
        state.left == 0 || state.is_cleared() || state.joins() == (0, 0)
    }

    fn won(&self, state: &State) -> Option<bool> {
        self.is_over(state).then(|| state.is_cleared())
    }

    fn read(&self, text: &str) -> Result<State, TextError> {
        let (mut position, mut columns) = (Position::split(text)?, [[b'.'; SIDE]; SIDE]);
        for (column, row) in columns.iter_mut().zip(&position.rows) {
            column.iter_mut().zip(row.text().bytes()).for_each(|(cell, letter)| *cell = letter);
        }
        let fields = &mut position.fields;
        let (left, turn) = (fields.number("left", 0..=99, 9)?, fields.number("turn", 0..=99, 0)?);
        Ok(State { columns, left, turn, score: fields.number("score", 0..=i64::MAX, 0)? })
    }

    fn reorder(&self, start: &State) -> Option<impl Reorder<Self>> {
        (!BONUS).then(|| ByInput::new(self, start, 20.0))
    }

    /// A column is printed as a row.
    fn print(&self, state: &State, out: &mut String) {
        for (x, column) in state.columns.iter().enumerate() {
            out.extend((x > 0).then_some('/'));
            out.push_str(str::from_utf8(column).unwrap());
        }
        push_field(out, "left", state.left);
        push_field(out, "turn", state.turn);
        push_field(out, "score", state.score);
    }
}
