//! The laws of a whole game: it ends, and it can be played again.

use super::{IMPURE, Law, law, position};
use crate::{Game, Input, Millis, Move, Replay, Session, Stream, limits, text::print_position};
use serde_json::Value;

/// What live play showed, for later plays of the same inputs to be held to.
pub struct History {
    /// The inputs that were made before the suite's own.
    first: usize,
    /// The position in which the suite began, then each input's events and position.
    moments: Vec<(Vec<Value>, String)>,
}

pub fn play_on<G: Game>(
    session: &mut Session<G>,
    mut picks: impl Iterator<Item = u16>,
) -> Result<History, String> {
    let mut stream = Stream::new(G::ID, session.seed());
    let mut history =
        History { first: session.cursor(), moments: vec![(Vec::new(), session.position())] };
    loop {
        let legal = position::check(session, &mut stream)?;
        let Some(pick) = picks.next().filter(|_| !legal.is_empty()) else { break };
        law!(
            session.cursor() < limits::INPUTS,
            "games must end, but this one has {} inputs",
            limits::INPUTS
        );
        let asked = choose(session, &legal, pick);
        if let Some(events) = make(session, asked)? {
            history.moments.push((events, session.position()));
        }
    }
    history.repeat(session)?;
    history.check_replay(session)?;
    Ok(history)
}

fn choose<G: Game>(session: &Session<G>, legal: &[G::Input], pick: u16) -> Move<G::Input> {
    let any = G::Input::from_code((pick / 8) & (u16::MAX >> (16 - G::Input::BITS)))
        .filter(|_| pick.is_multiple_of(8));
    let input = any.unwrap_or(legal[usize::from(pick / 8) % legal.len()]);
    // Some inputs are made at a time of their own.
    let clock = session.game().clock(session.state());
    let earliest = clock.map_or(session.default_time(), |clock| clock.earliest);
    let at = pick.is_multiple_of(5).then(|| earliest.saturating_add(Millis::from(pick % 4000)));
    Move { input, at }
}

/// Makes an input, and gives its events unless it was illegal.
fn make<G: Game>(
    session: &mut Session<G>,
    asked: Move<G::Input>,
) -> Result<Option<Vec<Value>>, String> {
    let mut events = Vec::new();
    if session.apply(asked, &mut events).is_err() {
        return Ok(None);
    }
    let events = events.iter().map(serde_json::to_value).collect::<Result<Vec<_>, _>>();
    let events = events.map_err(|error| format!("events must have a JSON form, but: {error}"))?;
    for json in &events {
        law!(
            json["type"].is_string(),
            "an event is an object with a `type`, as `#[serde(tag = \"type\")]` makes it, but {json} is not"
        );
    }
    Ok(Some(events))
}

impl History {
    /// Plays the session's inputs again from its start.
    pub fn repeat<G: Game>(&self, session: &Session<G>) -> Law {
        let typed = session.typed_start();
        let mut again = Session::<G>::new(Some(session.mode()), session.seed(), typed.as_deref())
            .map_err(|error| {
            format!("a typed start must read back as printed, but: {error}")
        })?;
        law!(
            again.start() == session.start(),
            "the same seed must deal the same game, but it dealt `{}` and then `{}`. {IMPURE}",
            print_position(session.game(), session.start()),
            again.position()
        );
        const SAME: &str = "the same seed and inputs must give the same game";
        for (number, step) in (1..).zip(&session.steps()[..session.cursor()]) {
            let input = step.made;
            let events = make(&mut again, input)?;
            law!(
                again.steps().get(number - 1) == Some(step),
                "{SAME}, but input {number}, `{input}`, was taken otherwise the second time. {IMPURE}"
            );
            if number <= self.first {
                continue;
            }
            let ((live_events, live), position) =
                (&self.moments[number - self.first], again.position());
            law!(
                &position == live,
                "{SAME}, but input {number}, `{input}`, led to `{live}` and then to `{position}`. {IMPURE}"
            );
            law!(
                events.as_ref() == Some(live_events),
                "{SAME}, but input {number}, `{input}`, had other events the second time. {IMPURE}"
            );
        }
        Ok(())
    }

    fn check_replay<G: Game>(&self, session: &Session<G>) -> Law {
        let replay = session.replay();
        law!(
            Replay::from_code(&replay.to_code()).as_ref() == Ok(&replay),
            "a replay must read back from its code"
        );
        let mut resumed = Session::<G>::resume(&replay)
            .map_err(|error| format!("a replay must play again, but: {error}. {IMPURE}"))?;
        law!(
            resumed.state() == session.state() && resumed.replay() == replay,
            "a replay must lead where live play did. {IMPURE}"
        );
        let count = self.moments.len();
        for index in [count / 2, 0, count / 3, count - 1] {
            resumed.seek(self.first + index);
            law!(
                resumed.position() == self.moments[index].1,
                "seeking must agree with live play, but at input {} it does not. {IMPURE}",
                self.first + index
            );
        }
        Ok(())
    }
}
