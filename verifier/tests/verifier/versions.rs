//! A replay is judged by the rules under which it was played.

use crate::support::{MALFORMED, all, gems, message, one};
use playproof_engine::{
    ByScore, Chance, Game, Illegal, Input, Millis, Outcome, Registry, Seed, Session, Sink,
    TextError,
};
use playproof_verifier::{Reason, Verifier};
use std::{fmt, str::FromStr};

/// Three rolls of a die. From version 2 on, a roll counts that many times.
struct Die<const VERSION: u16>;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Roll;

#[derive(serde::Serialize)]
struct Rolled(i64);

impl<const VERSION: u16> Game for Die<VERSION> {
    const ID: &'static str = "die";
    const RULES: u16 = VERSION;
    const MODES: &'static [(&'static str, Self)] = &[("plain", Self)];

    type State = (u32, i64);
    type Input = Roll;
    type Event = Rolled;
    type Advice = ByScore;

    fn deal(&self, _: &mut impl Chance) -> Self::State {
        (0, 0)
    }

    fn inputs(&self, state: &Self::State, _: Millis, each: impl FnMut(Roll)) {
        (!self.is_over(state)).then_some(Roll).into_iter().for_each(each);
    }

    fn apply(
        &self,
        state: &mut Self::State,
        _: Roll,
        _: Millis,
        chance: &mut impl Chance,
        events: &mut impl Sink<Rolled>,
    ) -> Result<Outcome, Illegal> {
        if self.is_over(state) {
            return Err(Illegal::OVER);
        }
        let points = i64::from(VERSION) * i64::from(1 + chance.below(6));
        events.emit(|| Rolled(points));
        *state = (state.0 + 1, state.1 + points);
        Ok(Outcome::Accepted)
    }

    fn turn(&self, state: &Self::State) -> u32 {
        state.0
    }

    fn score(&self, state: &Self::State) -> i64 {
        state.1
    }

    fn is_over(&self, state: &Self::State) -> bool {
        state.0 == 3
    }

    fn read(&self, _: &str) -> Result<Self::State, TextError> {
        Err(TextError::new("every game is dealt"))
    }

    fn print(&self, state: &Self::State, out: &mut String) {
        out.push_str(&format!("turn={} score={}", state.0, state.1));
    }
}

impl playproof_engine::Event for Rolled {
    fn points(&self) -> i64 {
        self.0
    }
}

impl Input for Roll {
    const BITS: u8 = 1;

    fn code(self) -> u16 {
        0
    }

    fn from_code(code: u16) -> Option<Self> {
        (code == 0).then_some(Self)
    }
}

impl FromStr for Roll {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        text.eq_ignore_ascii_case("roll").then_some(Self).ok_or(TextError::new("type `roll`"))
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("roll")
    }
}

fn played<const VERSION: u16>() -> playproof_engine::Replay {
    let mut session = Session::<Die<VERSION>>::deal(None, Seed::from_text("same")).unwrap();
    while session.apply(Roll, &mut ()).is_ok() {}
    session.replay()
}

#[test]
fn each_replay_gets_its_own_rules() {
    let verifier = Verifier::new().game::<Die<2>>().game::<Die<1>>();
    let old = verifier.verify(played::<1>()).unwrap().score();
    assert_eq!(verifier.verify(played::<2>()).unwrap().score(), 2 * old);

    let claim = |rules: &str, score: i64| {
        let text = format!(
            r#"{{"game":"die",{rules}"seed":"same","inputs":["roll","roll","roll"],"score":{score}}}"#
        );
        verifier.verify_bytes(text.as_bytes()).map(|it| it.replay().rules()).map_err(|it| it.reason)
    };
    assert_eq!(claim("", old), Ok(1));
    assert_eq!(claim(r#""rules":2,"#, 2 * old), Ok(2));
    assert_eq!(claim("", 2 * old), Err(Reason::ScoreMismatch));
}

#[test]
fn later_rules_say_upgrade() {
    let invalid = Verifier::new().game::<Die<1>>().verify(played::<2>()).unwrap_err();
    assert_eq!(invalid.reason, Reason::UnknownRules);
    assert!(invalid.message.contains("upgrade"), "{invalid}");
}

#[test]
fn a_later_format_says_upgrade_whatever_else_it_holds() {
    let next = gems("next");
    for later in [&b"\x89PPR\x02\xff\xff anything"[..], br#"{"format": 2, "moves": {"a": 1}}"#] {
        assert!(message(later).contains("upgrade"));
        let stream = [later, next.as_bytes()].concat();
        assert_eq!(all(stream), [Err(Reason::UnknownFormat), Ok(next.clone())]);
    }
    assert_eq!(one(b"\x89PPR\0"), MALFORMED);
}
