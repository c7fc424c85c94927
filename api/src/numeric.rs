//! Games in numbers, for programs that learn: an action is an input's code, and an observation is
//! [`Game::observe`]'s array.

use crate::{Catalogs, Error, Result, Which};
use playproof_engine::{
    AnySession, Catalog, Game, Input, Layout, Millis, ObserveError, Outcome, Replay, Session,
    StartError,
};
use serde::Serialize;
use std::sync::OnceLock;

/// The actions and observations of one mode.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Spec {
    /// Which game it is.
    #[serde(flatten)]
    pub which: Which,
    /// The input that each action stands for. Null for a number that stands for none.
    pub actions: Vec<Option<String>>,
    /// Where everything is in an observation.
    pub observation: Layout,
}

impl Spec {
    /// That of a game in one of its modes.
    ///
    /// # Errors
    /// If the game's planes differ in size.
    pub fn of<G: Game>(mode: usize) -> std::result::Result<Self, ObserveError> {
        let (name, game) = &G::MODES[mode];
        let codes = 0..=u16::MAX >> (16 - G::Input::BITS);
        let mut actions: Vec<_> =
            codes.map(|code| G::Input::from_code(code).map(|input| input.to_string())).collect();
        while actions.pop_if(|last| last.is_none()).is_some() {}
        let which = Which { game: G::ID, rules: G::RULES, mode: name };
        Ok(Self { which, actions, observation: Layout::of(game)? })
    }

    /// The input that an action stands for.
    ///
    /// # Errors
    /// If it stands for none.
    pub fn input(&self, action: i64) -> Result<&str> {
        let input = usize::try_from(action).ok().and_then(|it| self.actions.get(it)?.as_deref());
        input.ok_or_else(|| {
            let (game, last) = (self.which.game, self.actions.len().saturating_sub(1));
            Error::Request(format!(
                "no input of `{game}` has the number {action}; the highest is {last}"
            ))
        })
    }
}

/// A position in numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Observation {
    /// As the [`Spec`] lays it out.
    pub observation: Vec<u8>,
    /// For each action, 1 if its input is legal, and else 0.
    pub action_mask: Vec<u8>,
}

/// A game, input by input. Each list holds its rows one after another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trajectory {
    /// Before each input, and after the last.
    pub observations: Vec<u8>,
    /// At the time of each input.
    pub action_masks: Vec<u8>,
    /// The inputs.
    pub actions: Vec<i64>,
    /// What each gained. The first has the start's score too, so they add up to the game's.
    pub rewards: Vec<i64>,
    /// False for a bounce.
    pub accepted: Vec<bool>,
}

/// The functions that were compiled for one game.
#[derive(Clone)]
pub(crate) struct Views {
    /// One for each mode, made when it is first wanted.
    specs: Vec<OnceLock<std::result::Result<Spec, ObserveError>>>,
    spec: fn(usize) -> std::result::Result<Spec, ObserveError>,
    observe: fn(&dyn AnySession, &Spec) -> Result<Observation>,
    trajectory: fn(&Replay, &Spec) -> Result<Trajectory>,
}

impl Views {
    pub fn add<G: Game>(catalog: &mut Catalog<Self>) {
        catalog.insert::<G>(Self {
            specs: vec![OnceLock::new(); G::MODES.len()],
            spec: Spec::of::<G>,
            observe: |session, spec| {
                let session = session.downcast::<G>().ok_or(StartError::OtherGame)?;
                observe(session.game(), session.state(), session.default_time(), spec)
            },
            trajectory: trajectory::<G>,
        });
    }
}

#[inline(never)]
fn observe<G: Game>(game: &G, state: &G::State, at: Millis, spec: &Spec) -> Result<Observation> {
    let mut observation = vec![0; spec.observation.size];
    spec.observation.write(game, state, &mut observation, &mut String::new())?;
    let mut action_mask = vec![0; spec.actions.len()];
    game.inputs(state, at, |input| action_mask[usize::from(input.code())] = 1);
    Ok(Observation { observation, action_mask })
}

fn trajectory<G: Game>(replay: &Replay, spec: &Spec) -> Result<Trajectory> {
    let mut session = Session::<G>::resume(replay)?;
    let (steps, mut rows, mut paid) = (session.steps().to_vec(), Trajectory::default(), 0);
    session.seek(0);
    for (index, step) in steps.iter().enumerate() {
        let before = observe(session.game(), session.state(), step.at, spec)?;
        session.seek(index + 1);
        rows.observations.extend(before.observation);
        rows.action_masks.extend(before.action_mask);
        rows.actions.push(step.made.input.code().into());
        rows.rewards.push(session.score().saturating_sub(paid));
        rows.accepted.push(step.outcome == Outcome::Accepted);
        paid = session.score();
    }
    let last = observe(session.game(), session.state(), session.default_time(), spec)?;
    rows.observations.extend(last.observation);
    Ok(rows)
}

impl Catalogs {
    fn view(&self, game: &str, rules: Option<u16>, mode: Option<&str>) -> Result<(&Views, &Spec)> {
        let entry = self.views.find(game, rules).map_err(StartError::from)?;
        let (views, mode) = (&entry.value, entry.info.mode(mode).map_err(StartError::from)?);
        let spec = views.specs[mode].get_or_init(|| (views.spec)(mode));
        Ok((views, spec.as_ref().map_err(Clone::clone)?))
    }

    /// The actions and observations of a game, by default in its highest rules version and first mode.
    ///
    /// # Errors
    /// If the game, version or mode is unknown.
    pub fn spec(&self, game: &str, rules: Option<u16>, mode: Option<&str>) -> Result<&Spec> {
        Ok(self.view(game, rules, mode)?.1)
    }

    /// A session's position, and its legal inputs at the default time.
    ///
    /// # Errors
    /// If its game is not one of these, or has only its text to show and that is too long.
    pub fn observe(&self, session: &dyn AnySession) -> Result<Observation> {
        let Which { game, rules, mode } = Which::of(session);
        let (views, spec) = self.view(game, Some(rules), Some(mode))?;
        (views.observe)(session, spec)
    }

    /// A replay's game, as data to learn from.
    ///
    /// # Errors
    /// As [`observe`](Self::observe), or if it cannot be played.
    pub fn trajectory(&self, replay: &Replay) -> Result<Trajectory> {
        let (views, spec) = self.view(replay.game(), Some(replay.rules()), Some(replay.mode()))?;
        (views.trajectory)(replay, spec)
    }
}
