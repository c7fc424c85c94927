//! One game of an environment, by Gymnasium's conventions.

use playproof_api::Spec;
use playproof_engine::{
    Game, Input, Millis, Move, ObserveError, Outcome, Replay, Run, Seed, Session, StartError,
    limits, text::print_position,
};

/// What all the episodes of an environment share.
#[derive(Clone, Copy)]
pub struct Settings {
    pub spec: &'static Spec,
    /// In a timed game, how long after its earliest time an input is made. `None` is the game's default.
    pub pace: Option<Millis>,
    /// So many actions in a row that are not accepted truncate an episode.
    pub patience: u32,
    /// So many actions in all do too.
    pub most_steps: Option<u32>,
}

impl Settings {
    /// The time of the next input, unless it is the default. However slow the pace, the game can be closed.
    #[inline(always)]
    fn time<G: Game>(&self, game: &G, state: &G::State) -> Option<Millis> {
        let clock = game.clock(state)?;
        Some(clock.earliest.saturating_add(self.pace?).min(clock.deadline))
    }
}

/// How an episode stands after a step.
#[derive(Clone, Copy, Default)]
pub struct Status {
    pub reward: f64,
    pub terminated: bool,
    pub truncated: bool,
}

pub struct Episode<G: Game> {
    /// With the usual batch of generators, most of a step would be a wait for memory.
    run: Run<G, 4>,
    seed: Seed,
    typed: Option<G::State>,
    /// The inputs that were accepted or bounced. Its room is kept for the next episode.
    codes: Vec<u16>,
    /// The sum of the rewards. It begins at 0, so that the first has any score of the start.
    paid: i64,
    steps: u32,
    /// The actions since the last that was accepted.
    idle: u32,
    pub has_ended: bool,
}

impl<G: Game> Episode<G> {
    #[inline(always)]
    pub fn new(game: &'static G, seed: Seed, typed: Option<G::State>) -> Self {
        let run = Run::batched(game, seed, typed.clone());
        Self { run, seed, typed, codes: Vec::new(), paid: 0, steps: 0, idle: 0, has_ended: false }
    }

    pub fn next_seed(&self) -> Seed {
        self.seed.following()
    }

    #[inline(always)]
    pub fn restart(&mut self, game: &'static G, seed: Seed, typed: Option<G::State>) {
        let mut codes = std::mem::take(&mut self.codes);
        codes.clear();
        *self = Self { codes, ..Self::new(game, seed, typed) };
    }

    /// Makes an action, and gives its reward. One that is illegal, or no input at all, changes nothing.
    #[inline(always)]
    pub fn act(&mut self, game: &G, settings: &Settings, action: u16) -> f64 {
        (self.steps, self.idle) = (self.steps.saturating_add(1), self.idle.saturating_add(1));
        let at = settings.time(game, self.run.state());
        if self.codes.len() < limits::INPUTS
            && let Some(input) = G::Input::from_code(action)
            && let Ok(step) = self.run.play(Move { input, at }, &mut ())
        {
            self.codes.push(action);
            if step.outcome == Outcome::Accepted {
                self.idle = 0;
            }
        }
        let score = game.score(self.run.state());
        score.saturating_sub(std::mem::replace(&mut self.paid, score)) as f64
    }

    /// Writes the observation and the mask, whose bytes are all 0, and gives whether the game is over.
    #[inline(always)]
    pub fn observe(
        &self,
        game: &G,
        settings: &Settings,
        observation: &mut [u8],
        mask: &mut [i8],
        text: &mut String,
    ) -> Result<bool, ObserveError> {
        let (state, mut can_move) = (self.run.state(), false);
        settings.spec.observation.write(game, state, observation, text)?;
        let at = settings.time(game, state).unwrap_or(self.run.default_time());
        if G::Input::BITS <= 4 {
            // Gathered as bits, a few inputs are listed without a branch.
            let mut legal = 0_u16;
            game.inputs(
                state,
                at,
                #[inline(always)]
                |input| legal |= 1 << input.code(),
            );
            mask.iter_mut().zip(0..16).for_each(|(byte, code)| *byte = (legal >> code & 1) as i8);
            can_move = legal != 0;
        } else {
            game.inputs(
                state,
                at,
                #[inline(always)]
                |input| (mask[usize::from(input.code())], can_move) = (1, true),
            );
        }
        Ok(!can_move && game.is_over(state))
    }

    #[inline(always)]
    pub fn is_cut_short(&self, settings: &Settings) -> bool {
        self.idle >= settings.patience
            || self.codes.len() >= limits::INPUTS
            || settings.most_steps.is_some_and(|most| self.steps >= most)
    }

    /// Plays the episode so far again, in a session.
    pub fn replay(&self, game: &G, settings: &Settings) -> Result<Replay, StartError> {
        let position = self.typed.as_ref().map(|state| print_position(game, state));
        let mode = Some(settings.spec.which.mode);
        let mut session = Session::<G>::new(mode, self.seed, position.as_deref())?;
        for (number, input) in
            (1..).zip(self.codes.iter().filter_map(|&it| G::Input::from_code(it)))
        {
            let made = Move { input, at: settings.time(game, session.state()) };
            session.apply(made, &mut ()).map_err(|cause| StartError::Input { number, cause })?;
        }
        Ok(session.replay())
    }
}

impl<G: Game> Clone for Episode<G> {
    fn clone(&self) -> Self {
        Self {
            run: self.run.clone(),
            typed: self.typed.clone(),
            codes: self.codes.clone(),
            ..*self
        }
    }
}
