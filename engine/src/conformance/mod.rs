//! The laws that every [`Game`] must keep, and a suite that tries them.
//!
//! In a test, one line is the whole of it:
//!
//! ```
//! # use playproof_games::Gems as MyGame;
//! playproof_engine::conformance::check::<MyGame>();
//! ```
//!
//! | Of | The laws |
//! |---|---|
//! | Repeating | The same seed and inputs give the same positions and events: at once, and a second later on another thread. So the rules read no clock, no hash order and nothing outside the state |
//! | Positions | A position prints as one line, and reads back as itself. So it hides nothing |
//! | Inputs | Each is one word, and reads back from its text and its code. Those that are listed are exactly those that are accepted, and there are none exactly when the game is over |
//! | Moves | An accepted input adds 1 to the turn. A bounce keeps the turn and draws nothing. An illegal input changes, draws and reports nothing. None panics |
//! | Events | Each is a JSON object with a `type`. Their points add up to the move's gain, and listening changes nothing |
//! | Endings | Every game ends within [`limits::INPUTS`](crate::limits::INPUTS). In a timed one, the closing input does so at the deadline |
//! | Observations | All of a mode have one layout. Two positions that differ by a character or a field, and have the same observation, play alike to the end |
//! | Advice | It has a plan, rates alike each time, and gives at least one listed input, in a higher layer |
//!
//! The suite plays at random, so it cannot see a fault that only good play reaches, nor rules that read
//! the date. For the first, hand a solved or typed game to [`play`]. For the second, keep a replay in a test.

mod history;
mod names;
mod observation;
mod position;

use crate::{Chance, Game, Seed, Session, Stream};
use std::{
    panic::{self, AssertUnwindSafe},
    thread,
    time::Duration,
};

/// Games dealt in each mode.
const GAMES: u32 = 6;

/// Long enough for a clock that counts whole seconds to move.
const PAUSE: Duration = Duration::from_secs(1);

/// The usual causes, wherever two tries of one thing differ.
const IMPURE: &str = "Does the code read a clock, the order of a `HashMap` or `HashSet`, or a value outside the state?";

/// A law that a game broke. Its message has the law, the position, and a command that leads there.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Broken(String);

impl Broken {
    fn at<G: Game>(session: &Session<G>, law: String) -> Self {
        let (game, mode, seed, inputs) = (G::ID, session.mode(), session.seed(), session.cursor());
        let (position, code) = (session.position(), session.replay().to_code());
        Self(format!(
            "`{game}`, mode `{mode}`, breaks a law: {law}\n  \
             position: {position}\n  \
             seed: {seed}\n  \
             inputs made: {inputs}\n  \
             to get there again: cargo run -- inspect {code}"
        ))
    }
}

/// Plays random games in every mode, and checks every law at every position. They are the same
/// games on every run.
///
/// # Panics
/// At the first law broken, with the message of a [`Broken`].
#[track_caller]
pub fn check<G: Game>() {
    if let Err(law) = guarded(names::check::<G>) {
        panic!("`{}` breaks a law: {law}", G::ID);
    }
    if let Err(broken) = check_dealt_games::<G>() {
        panic!("{broken}");
    }
}

fn check_dealt_games<G: Game>() -> Result<(), Broken> {
    let mut played = Vec::new();
    for (mode, _) in G::MODES {
        for number in 0..GAMES {
            let seed = Seed::from_text(&format!("conformance-{number}"));
            let mut dice = Stream::imagined(&seed.bytes()).dice(0);
            let picks = std::iter::repeat_with(|| dice.below(1 << 16) as u16);
            let mut session =
                Session::<G>::deal(Some(mode), seed).expect("the game lists this mode");
            let history = guarded(|| history::play_on(&mut session, picks))
                .map_err(|law| Broken::at(&session, law))?;
            played.push((session, history));
        }
    }

    thread::sleep(PAUSE);
    let repeat_all = || {
        played.iter().rev().try_for_each(|(session, history)| {
            guarded(|| history.repeat(session)).map_err(|law| Broken::at(session, law))
        })
    };
    let joined = thread::scope(|scope| scope.spawn(repeat_all).join());
    joined.unwrap_or_else(|cause| panic::resume_unwind(cause))
}

/// Plays on from a session until the game or the `picks` end, and checks every law on the way. Unlike
/// [`check`] it never waits, so it suits a fuzzer or a property test.
///
/// A pick chooses among the listed inputs; one in eight stands for any code, legal or not.
///
/// # Errors
/// The first law broken.
pub fn play<G: Game>(
    mut session: Session<G>,
    picks: impl IntoIterator<Item = u16>,
) -> Result<(), Broken> {
    let played = guarded(|| history::play_on(&mut session, picks.into_iter()));
    played.map(drop).map_err(|law| Broken::at(&session, law))
}

/// Makes a broken law of a panic, so that it too is told with its position.
fn guarded<T>(checks: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(checks)).unwrap_or_else(|cause| {
        let text = cause.downcast_ref::<String>().map(String::as_str);
        let text = text.or(cause.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Err(format!("the rules must not panic, but they did: {text}"))
    })
}

type Law = Result<(), String>;

macro_rules! law {
    ($holds:expr, $($broken:tt)+) => {
        if !$holds {
            return Err(format!($($broken)+));
        }
    };
}
use law;
