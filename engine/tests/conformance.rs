//! The conformance suite passes a sound game, and names the fault of each spoiled copy of it.

use playproof_engine::{
    ByScore, Chance, Event, Game, Illegal, Input, Layout, Millis, Observer, Outcome, Replay,
    Session, Sink, TextError, conformance,
    text::{Position, push_field},
};
use std::{
    cell::Cell,
    collections::HashSet,
    fmt,
    str::FromStr,
    sync::atomic::{AtomicU32, Ordering},
    time::{Duration, UNIX_EPOCH},
};

const SOUND: u8 = 0;
const FINE_CLOCK: u8 = 1;
const CLOCK_IN_SECONDS: u8 = 2;
const HASH_ORDER_IN_A_MOVE: u8 = 3;
const HASH_ORDER_IN_THE_LIST: u8 = 4;
const UNPRINTED_FIELD: u8 = 5;
const GLOBAL_COUNTER: u8 = 6;
const THREAD_LOCAL: u8 = 7;
const WRONG_POINTS: u8 = 8;
const PANIC: u8 = 9;
const UNLISTED_INPUT: u8 = 10;
const CAPITAL_IN_THE_ID: u8 = 11;
const OBSERVED: u8 = 12;
const UNOBSERVED_TURN: u8 = 13;
const CHANGING_LAYOUT: u8 = 14;

/// Ten rolls, each of a die that the player picks.
struct Rolls<const FAULT: u8>;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct State {
    turn: u32,
    score: i64,
    secret: u32,
}

/// A die, by its sides less one.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Die(u16);

#[derive(serde::Serialize)]
#[serde(tag = "type")]
struct Rolled {
    points: i64,
}

fn now() -> Duration {
    UNIX_EPOCH.elapsed().unwrap()
}

fn in_hash_order() -> impl Iterator<Item = u16> {
    (0..8).collect::<HashSet<_>>().into_iter()
}

static MOVES_MADE: AtomicU32 = AtomicU32::new(0);

thread_local!(static BONUS: Cell<u32> = const { Cell::new(0) });

impl<const FAULT: u8> Game for Rolls<FAULT> {
    const ID: &'static str = if FAULT == CAPITAL_IN_THE_ID { "Rolls" } else { "rolls" };
    const MODES: &'static [(&'static str, Self)] = &[("plain", Self)];

    type State = State;
    type Input = Die;
    type Event = Rolled;
    type Advice = ByScore;

    fn deal(&self, _: &mut impl Chance) -> State {
        State::default()
    }

    fn inputs(&self, state: &State, _: Millis, each: impl FnMut(Die)) {
        match FAULT {
            _ if self.is_over(state) => {}
            HASH_ORDER_IN_THE_LIST => in_hash_order().map(Die).for_each(each),
            UNLISTED_INPUT => (0..7).map(Die).for_each(each),
            _ => (0..8).map(Die).for_each(each),
        }
    }

    fn apply(
        &self,
        state: &mut State,
        die: Die,
        _: Millis,
        chance: &mut impl Chance,
        events: &mut impl Sink<Rolled>,
    ) -> Result<Outcome, Illegal> {
        if self.is_over(state) {
            return Err(Illegal::OVER);
        }
        let extra = match FAULT {
            FINE_CLOCK => now().subsec_nanos(),
            CLOCK_IN_SECONDS => (now().as_secs() % 1000) as u32,
            HASH_ORDER_IN_A_MOVE => in_hash_order().next().unwrap().into(),
            GLOBAL_COUNTER => MOVES_MADE.fetch_add(1, Ordering::Relaxed) / 500,
            THREAD_LOCAL => BONUS.get(),
            PANIC if state.turn == 3 => panic!("off the board"),
            _ => 0,
        };
        let points = i64::from(1 + chance.below(u32::from(die.0) + 1) + extra);
        events.emit(|| Rolled { points });
        state.turn += 1;
        state.score += points + i64::from(FAULT == WRONG_POINTS);
        state.secret += u32::from(FAULT == UNPRINTED_FIELD && state.turn == 4);
        Ok(Outcome::Accepted)
    }

    fn turn(&self, state: &State) -> u32 {
        state.turn
    }

    fn score(&self, state: &State) -> i64 {
        state.score
    }

    fn is_over(&self, state: &State) -> bool {
        state.turn == 10
    }

    fn read(&self, text: &str) -> Result<State, TextError> {
        let mut fields = Position::split(text)?.fields;
        let turn = fields.number("turn", 0..=10, 0)?;
        Ok(State { turn, score: fields.number("score", 0..=i64::MAX, 0)?, secret: 0 })
    }

    fn print(&self, state: &State, out: &mut String) {
        out.push('.');
        push_field(out, "turn", state.turn);
        push_field(out, "score", state.score);
    }

    fn observe(&self, state: &State, to: &mut impl Observer) {
        match FAULT {
            OBSERVED => to.number("turn", state.turn, 0..=10),
            UNOBSERVED_TURN => to.number("score", state.score, 0..=100),
            CHANGING_LAYOUT => to.number("turn", state.turn, 0..=15 + i64::from(state.turn / 4)),
            _ => {}
        }
    }
}

impl Event for Rolled {
    fn points(&self) -> i64 {
        self.points
    }
}

impl Input for Die {
    const BITS: u8 = 3;

    fn code(self) -> u16 {
        self.0
    }

    fn from_code(code: u16) -> Option<Self> {
        (code < 8).then_some(Self(code))
    }
}

impl FromStr for Die {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        text.parse().ok().and_then(Self::from_code).ok_or(TextError::new("type 0 to 7"))
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[track_caller]
fn fails<const FAULT: u8>(words: &str) -> String {
    let cause = std::panic::catch_unwind(conformance::check::<Rolls<FAULT>>).unwrap_err();
    let message = *cause.downcast::<String>().unwrap();
    assert!(message.contains(words), "{message}");
    message
}

#[test]
fn a_sound_game_passes() {
    conformance::check::<Rolls<SOUND>>();
}

#[test]
fn a_clock_is_caught_even_if_it_counts_whole_seconds() {
    fails::<FINE_CLOCK>("read a clock");
    fails::<CLOCK_IN_SECONDS>("read a clock");
}

#[test]
fn hash_order_is_caught() {
    fails::<HASH_ORDER_IN_A_MOVE>("the order of a `HashMap`");
    fails::<HASH_ORDER_IN_THE_LIST>("must list the same inputs, in the same order");
}

#[test]
fn hidden_state_is_caught_wherever_it_is_kept() {
    fails::<UNPRINTED_FIELD>("something that `print` or `read` leaves out");
    fails::<GLOBAL_COUNTER>("a value outside the state");
    BONUS.set(5);
    fails::<THREAD_LOCAL>("the same seed and inputs must give the same game, but input 1");
}

#[test]
fn a_slip_in_the_rules_is_named() {
    fails::<WRONG_POINTS>("events must add up to the score, but those of `0` give 1, not 2");
    fails::<UNLISTED_INPUT>("accepted inputs must be listed, but `7` is not");
    fails::<CAPITAL_IN_THE_ID>("but `Rolls` is not");
}

#[test]
fn an_observation_may_leave_out_only_what_does_not_bear_on_play() {
    conformance::check::<Rolls<OBSERVED>>();
    fails::<UNOBSERVED_TURN>("must have different observations, but `. turn=");
    fails::<CHANGING_LAYOUT>("the same planes and numbers for every position");
}

#[test]
fn a_game_without_a_numeric_view_is_observed_as_its_text() {
    let layout = Layout::of(&Rolls::<SOUND>).unwrap();
    let write =
        |out: &mut [u8]| layout.write(&Rolls::<SOUND>, &State::default(), out, &mut String::new());
    let mut bytes = vec![0; layout.size];
    write(&mut bytes).unwrap();
    assert_eq!((layout.text, layout.size), (true, 256));
    assert!(bytes.starts_with(b". turn=0 score=0\0"));
    assert!(write(&mut [0; 8]).unwrap_err().to_string().contains("has 16 bytes"));
}

#[test]
fn a_panic_is_told_with_its_position() {
    let message = fails::<PANIC>("must not panic, but they did: off the board");
    assert!(message.contains("position: . turn=3"), "{message}");
}

#[test]
fn the_code_in_a_failure_repeats_it() {
    let message = fails::<UNPRINTED_FIELD>("`rolls`, mode `plain`, breaks a law");
    let (_, code) = message.split_once("cargo run -- inspect ").unwrap();
    let replay = Replay::from_code(code).unwrap();
    let session = Session::<Rolls<UNPRINTED_FIELD>>::resume(&replay).unwrap();
    assert_eq!(session.cursor(), 4);
    assert_eq!(conformance::play(session, []).unwrap_err().to_string(), message);
}
