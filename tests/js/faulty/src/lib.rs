//! A count to five. Input 1 adds the rules version, 2 panics, and 3 overflows the stack.

use playproof_engine::{
    ByScore, Chance, Game, Illegal, Input, Millis, Outcome, Sink, TextError, serde::Serialize,
};
use std::{fmt, hint::black_box, str::FromStr};

playproof_js::export!(Faulty<1>, Faulty<2>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Number(u16);

impl Input for Number {
    const BITS: u8 = 2;

    fn code(self) -> u16 {
        self.0
    }

    fn from_code(code: u16) -> Option<Self> {
        (1..=3).contains(&code).then_some(Self(code))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Number {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        text.parse().ok().and_then(Self::from_code).ok_or_else(|| TextError::new("type 1, 2 or 3"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(crate = "playproof_engine::serde")]
struct Nothing;

impl playproof_engine::Event for Nothing {
    fn points(&self) -> i64 {
        0
    }
}

struct Faulty<const VERSION: u16>;

impl<const VERSION: u16> Game for Faulty<VERSION> {
    const ID: &'static str = "faulty";
    const RULES: u16 = VERSION;
    const MODES: &'static [(&'static str, Self)] = &[("only", Self)];
    const ABOUT: &'static str = "Count to five.";
    const HOW_TO_TYPE: &'static str = "Type 1.";

    type State = u32;
    type Input = Number;
    type Event = Nothing;
    type Advice = ByScore;

    fn deal(&self, _: &mut impl Chance) -> u32 {
        0
    }

    /// Only from 3 on can a search go on without meeting the panic.
    fn inputs(&self, &count: &u32, _: Millis, each: impl FnMut(Number)) {
        (1..=[2, 2, 2, 1, 1, 0][count as usize]).map(Number).for_each(each);
    }

    fn apply(
        &self,
        count: &mut u32,
        input: Number,
        _: Millis,
        _: &mut impl Chance,
        _: &mut impl Sink<Nothing>,
    ) -> Result<Outcome, Illegal> {
        if self.is_over(count) {
            return Err(Illegal::OVER);
        }
        *count += 1;
        match input.0 {
            2 => panic!("the rules have a bug"),
            3 => *count = descend(u32::MAX),
            _ => {}
        }
        Ok(Outcome::Accepted)
    }

    fn turn(&self, &count: &u32) -> u32 {
        count
    }

    fn score(&self, &count: &u32) -> i64 {
        i64::from(count) * i64::from(VERSION)
    }

    fn is_over(&self, &count: &u32) -> bool {
        count == 5
    }

    fn read(&self, text: &str) -> Result<u32, TextError> {
        text.parse().ok().filter(|&count| count <= 5).ok_or_else(|| TextError::new("type 0 to 5"))
    }

    fn print(&self, count: &u32, out: &mut String) {
        out.push_str(&count.to_string());
    }
}

fn descend(depth: u32) -> u32 {
    if depth == 0 { 0 } else { black_box(descend(black_box(depth - 1))) }
}
