//! The protocol by which a program plays: `docs/your-own-bot.md` describes it.

use crate::{
    Catalogs, Error, Hints, Observation, Recording, Result, Scene, SearchOptions, Spec,
    StartRequest, StepResult, Which,
    json::{from_keys, read_keys},
};
use playproof_engine::{AnySession, JsonReplay, Seed, Start, StartError, text::quote};
use serde::{Deserialize, Deserializer, Serialize, de::Error as _};
use serde_json::{Map, Value};

const NO_GAME: &str = "no game has begun: send `reset` first";

/// Each op, and its keys.
const OPS: [(&str, &[&str]); 7] = [
    ("reset", &["game", "mode", "rules", "position", "seed"]),
    ("step", &["input"]),
    ("try", &["input", "game", "mode", "rules", "position", "draws"]),
    ("replay", &["player"]),
    ("spec", &["game", "mode", "rules"]),
    ("observe", &[]),
    ("hint", &["top", "goal", "nodes", "time", "width", "threads", "memory"]),
];

/// What a program may ask.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Request {
    /// Begin a game.
    Reset(StartRequest),
    /// Make an input.
    Step(Action),
    /// See what an input might do.
    Try(Trial),
    /// Give the game so far, under this name.
    Replay(String),
    /// Describe a game's actions and observations.
    Spec(StartRequest),
    /// Give the position in numbers.
    Observe,
    /// Rank the next inputs, fairly.
    Hint(SearchOptions),
}

/// An input, as a program may name it.
#[derive(Clone, Debug)]
pub enum Action {
    /// By its text.
    Text(String),
    /// By its place in the [`Spec`]'s `actions`.
    Number(i64),
}

impl<'de> Deserialize<'de> for Action {
    fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
        match Value::deserialize(from)? {
            Value::String(text) => Ok(Self::Text(text)),
            other => other.as_i64().map(Self::Number).ok_or_else(|| {
                D::Error::custom("write an input as a string, or an action's number")
            }),
        }
    }
}

impl Action {
    /// Makes it.
    ///
    /// # Errors
    /// If it is no input, or is illegal. Then nothing has changed.
    pub fn play(&self, catalogs: &Catalogs, session: &mut dyn AnySession) -> Result<StepResult> {
        let input = match self {
            Self::Text(text) => text,
            Self::Number(number) => {
                let Which { game, rules, mode } = Which::of(session);
                catalogs.spec(game, Some(rules), Some(mode))?.input(*number)?
            }
        };
        StepResult::play(session, input, Scene::of)
    }
}

/// An input in any position, under imagined draws.
#[derive(Clone, Debug, Deserialize)]
pub struct Trial {
    #[serde(flatten, deserialize_with = "StartRequest::flattened")]
    start: StartRequest,
    /// Without it, the position is only described.
    input: Option<Action>,
    /// Which imagined draws to use, if not fresh ones.
    draws: Option<u64>,
}

#[derive(Deserialize)]
struct Step {
    input: Action,
}

#[derive(Deserialize)]
struct Named {
    #[serde(default)]
    player: String,
}

/// What a program is told.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Answer {
    /// A game has begun.
    Begun {
        /// Which one.
        #[serde(flatten)]
        which: Which,
        /// How it stands.
        #[serde(flatten)]
        scene: Scene,
        /// Its seed, unless that is kept from the program.
        #[serde(skip_serializing_if = "Option::is_none")]
        seed: Option<Seed>,
    },
    /// A position was described.
    Scene(Scene),
    /// An input was made.
    Step(StepResult),
    /// The game so far.
    Replay {
        /// Its verdict and its share code.
        #[serde(flatten)]
        recording: Recording,
        /// Its JSON form.
        replay: JsonReplay,
    },
    /// A game's actions and observations.
    Spec(Spec),
    /// The position in numbers.
    Observation(Observation),
    /// The best next inputs.
    Hints {
        /// The best first.
        #[serde(flatten)]
        hints: Hints,
        /// The number of each one's input.
        actions: Vec<Option<usize>>,
    },
    /// The request was refused, and nothing has changed.
    Refused {
        /// Why.
        error: String,
    },
}

impl From<Error> for Answer {
    fn from(error: Error) -> Self {
        let key = if matches!(error, Error::Start(StartError::Position(_))) {
            "`position`: "
        } else {
            ""
        };
        Self::Refused { error: format!("{key}{error}") }
    }
}

/// The game that a program plays.
pub struct Env<'a> {
    catalogs: &'a Catalogs,
    game: Option<(Which, Box<dyn AnySession>)>,
    /// The seed of the last `reset`, from which that of the next follows.
    seed: Option<Seed>,
    /// The game's place, from 1, among those that follow from one seed.
    number: u64,
    /// The fresh draws that `try` has handed out in this game.
    trials: u64,
}

impl<'a> Env<'a> {
    /// No game has begun.
    pub fn new(catalogs: &'a Catalogs) -> Self {
        Self { catalogs, game: None, seed: None, number: 0, trials: 0 }
    }

    /// The game under way.
    ///
    /// # Errors
    /// If none has begun.
    pub fn session(&self) -> Result<&dyn AnySession> {
        Ok(&*self.game.as_ref().ok_or_else(|| Error::request(NO_GAME))?.1)
    }

    /// Reads a request. What it leaves out is as in the game under way.
    ///
    /// # Errors
    /// If it is no request.
    pub fn read(&self, line: &[u8]) -> Result<Request> {
        let mut keys = read_keys(line)?;
        let op = check_op(&mut keys)?;
        keys.retain(|_, value| !value.is_null());
        // A `try` that names a game and no position is left without one, for `try_step` to refuse.
        if op == "try"
            && !["game", "mode", "rules", "position"].iter().any(|key| keys.contains_key(*key))
        {
            keys.insert("position".into(), self.session()?.position().into());
        }
        if matches!(op, "reset" | "try" | "spec") && !keys.contains_key("game") {
            let no_game = || Error::request("no game has begun, so the request needs a `game`");
            let (which, _) = self.game.as_ref().ok_or_else(no_game)?;
            keys.insert("game".into(), which.game.into());
            keys.entry("rules").or_insert(which.rules.into());
            keys.entry("mode").or_insert(which.mode.into());
        }
        Ok(match op {
            "reset" => Request::Reset(from_keys(keys)?),
            "step" => Request::Step(from_keys::<Step>(keys)?.input),
            "try" => Request::Try(from_keys(keys)?),
            "spec" => Request::Spec(from_keys(keys)?),
            "observe" => Request::Observe,
            "hint" => Request::Hint(from_keys(keys)?),
            _ => Request::Replay(from_keys::<Named>(keys)?.player),
        })
    }

    /// Carries out a request. `draw` gives the seed of a first `reset` that names none.
    ///
    /// # Errors
    /// If it is refused. Then nothing has changed.
    pub fn answer(&mut self, request: Request, draw: impl FnOnce() -> Seed) -> Result<Answer> {
        match request {
            Request::Reset(start) => {
                let number = if start.seed.is_some() { 1 } else { self.number + 1 };
                let start = start.or_draw(|| self.seed.map_or_else(draw, Seed::following));
                self.begin(&start, Some(start.seed), number)
            }
            Request::Step(input) => self.step(&input).map(Answer::Step),
            Request::Try(trial) => self.try_step(trial),
            Request::Replay(player) => {
                let recording = self.catalogs.record(self.session()?, &player)?;
                Ok(Answer::Replay {
                    replay: self.catalogs.to_json(&recording.verified)?,
                    recording,
                })
            }
            Request::Spec(StartRequest { game, rules, mode, .. }) => {
                Ok(Answer::Spec(self.catalogs.spec(&game, rules, mode.as_deref())?.clone()))
            }
            Request::Observe => self.catalogs.observe(self.session()?).map(Answer::Observation),
            Request::Hint(options) => self.hint(&options),
        }
    }

    fn hint(&self, options: &SearchOptions) -> Result<Answer> {
        let session = self.session()?;
        let hints = self.catalogs.hints(session, &options.budget()?, options.top())?;
        let Which { game, rules, mode } = Which::of(session);
        let inputs = &self.catalogs.spec(game, Some(rules), Some(mode))?.actions;
        let number = |input: &str| inputs.iter().position(|it| it.as_deref() == Some(input));
        let actions = hints.hints.iter().map(|hint| number(&hint.input)).collect();
        Ok(Answer::Hints { hints, actions })
    }

    /// Begins game `number` of a run, whose seed the program is not told.
    ///
    /// # Errors
    /// If it cannot be started.
    pub fn deal(&mut self, start: &Start, number: u64) -> Result<Answer> {
        self.begin(start, None, number)
    }

    fn begin(&mut self, start: &Start, seed: Option<Seed>, number: u64) -> Result<Answer> {
        let session = self.catalogs.start(start)?;
        let (which, scene) = (Which::of(&*session), Scene::of(&*session));
        (self.game, self.seed, self.number, self.trials) =
            (Some((which, session)), seed, number, 0);
        Ok(Answer::Begun { which, scene, seed })
    }

    /// Makes an input in the game.
    ///
    /// # Errors
    /// If no game has begun, or the input is illegal.
    pub fn step(&mut self, input: &Action) -> Result<StepResult> {
        let (_, session) = self.game.as_mut().ok_or_else(|| Error::request(NO_GAME))?;
        input.play(self.catalogs, &mut **session)
    }

    /// Plays in a session of its own, whose seed is made of counts and the text of the game's first
    /// position. So the answer tells nothing of the real seed that the program has not seen.
    fn try_step(&mut self, Trial { start, input, draws }: Trial) -> Result<Answer> {
        if start.position.is_none() {
            return Err(Error::request(
                "`try` needs a `position` to go with `game`, `mode` or `rules`",
            ));
        }
        // Neither text ends in a digit, as those of a simulation's seeds do.
        let label = match draws {
            Some(number) => format!("playproof try: {number} chosen"),
            None => {
                let first = self.session().map(AnySession::start).unwrap_or_default();
                format!("playproof try: game {}, from {first}, {} fresh", self.number, self.trials)
            }
        };
        let mut session = self.catalogs.start(&start.or_draw(|| Seed::from_text(&label)))?;
        let Some(input) = input else { return Ok(Answer::Scene(Scene::of(&*session))) };
        let step = input.play(self.catalogs, &mut *session)?;
        self.trials += u64::from(draws.is_none());
        Ok(Answer::Step(step))
    }
}

/// Takes the op out of a request, and refuses any key that it does not have.
fn check_op(keys: &mut Map<String, Value>) -> Result<&'static str> {
    let asked = keys.remove("op").unwrap_or_default();
    let Some(&(op, known)) = OPS.iter().find(|(op, _)| asked == *op) else {
        let fault = match asked.as_str() {
            Some(op) => format!("no op {}", quote(op)),
            None => "the request has no `op`".into(),
        };
        return Err(Error::Request(format!(
            "{fault}; the ops are {}",
            OPS.map(|op| op.0).join(", ")
        )));
    };
    match keys.keys().find(|key| !known.contains(&key.as_str())) {
        Some(key) => Err(Error::Request(format!(
            "`{op}` has no key {}; it takes {}",
            quote(key),
            if known.is_empty() { "none".into() } else { known.join(", ") }
        ))),
        None => Ok(op),
    }
}
