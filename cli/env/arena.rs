//! The game that a program plays, and all that it is shown of it. No answer here holds the seed.

use super::{
    Answer,
    request::{Place, Trial},
};
use crate::{App, view::merged};
use playproof_engine::{AnySession, GameInfo, Seed, Start, StartError, text::quote};
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, String>;

pub struct Arena<'a> {
    app: &'a App,
    game: Option<(GameInfo, Box<dyn AnySession>)>,
    /// The fresh draws that `try` has handed out in this game.
    trials: u64,
}

impl<'a> Arena<'a> {
    pub fn new(app: &'a App) -> Self {
        Self { app, game: None, trials: 0 }
    }

    pub fn session(&self) -> Result<&dyn AnySession> {
        Ok(&*self.game.as_ref().ok_or(NO_GAME)?.1)
    }

    /// Begins a game, and says which it is.
    pub fn reset(&mut self, place: Place, seed: Seed) -> Answer {
        let session = self.start(place, seed)?;
        let info = session.info();
        let which = json!({ "game": info.game, "mode": session.mode(), "rules": info.rules });
        let answer = merged(which, scene(&*session));
        (self.game, self.trials) = (Some((info, session)), 0);
        Ok(answer)
    }

    pub fn step(&mut self, input: &str) -> Answer {
        step(&mut *self.game.as_mut().ok_or(NO_GAME)?.1, input)
    }

    /// Plays in a session of its own, which is made of a position's text and a count. So nothing in
    /// the answer can follow from the real seed.
    pub fn imagine(&mut self, Trial { mut place, input, draws }: Trial) -> Answer {
        if place.position.is_none() {
            if place.game.is_some() || place.mode.is_some() || place.rules.is_some() {
                return Err("`try` needs a `position` to go with `game`, `mode` or `rules`".into());
            }
            place.position = Some(self.session()?.position());
        }
        // Neither text ends in a digit, as those of a simulation's seeds do.
        let label = match draws {
            Some(number) => format!("playproof try: {number} chosen"),
            None => format!("playproof try: {} fresh", self.trials),
        };
        let mut session = self.start(place, Seed::from_text(&label))?;
        let Some(input) = input else { return Ok(scene(&*session)) };
        let answer = step(&mut *session, &input)?;
        self.trials += u64::from(draws.is_none());
        Ok(answer)
    }

    fn start(&self, place: Place, seed: Seed) -> Result<Box<dyn AnySession>> {
        let Place { game, mode, rules, position } = place;
        let mut start = match (game, &self.game) {
            (Some(game), _) => Start::new(game, seed),
            (None, Some((info, session))) => {
                let mut start = Start::new(info.game, seed);
                (start.rules, start.mode) = (Some(info.rules), Some(session.mode().into()));
                start
            }
            (None, None) => return Err("no game has begun, so the request needs a `game`".into()),
        };
        (start.rules, start.mode) = (rules.or(start.rules), mode.or(start.mode));
        start.position = position;
        self.app.games.start(&start).map_err(|error| match error {
            StartError::Position(error) => format!("`position`: {error}"),
            error => error.to_string(),
        })
    }
}

const NO_GAME: &str = "no game has begun: send `reset` first";

fn step(session: &mut dyn AnySession, input: &str) -> Answer {
    let before = session.score();
    let illegal = |cause| format!("{} is illegal: {cause}", quote(input));
    let played = session.apply(input.trim()).map_err(illegal)?;
    let mut answer = scene(session);
    answer["gain"] = session.score().saturating_sub(before).into();
    answer["input"] = played.input.into();
    answer["accepted"] = played.accepted.into();
    answer["events"] = played.events.into();
    Ok(answer)
}

fn scene(session: &dyn AnySession) -> Value {
    let mut scene = json!({
        "position": session.position(),
        "legal": session.legal(None),
        "score": session.score(),
        "over": session.is_over(),
        "turn": session.turn(),
    });
    if let Some(won) = session.won() {
        scene["won"] = won.into();
    }
    if let Some(clock) = session.clock().filter(|_| !session.is_over()) {
        scene["earliest"] = clock.earliest.into();
        scene["default_time"] = clock.default.into();
        scene["deadline"] = clock.deadline.into();
    }
    scene
}
