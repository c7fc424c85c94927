//! A game with its history.

use crate::{
    Game, Illegal, Input, Millis, Move, Replay, Run, Seed, Sink, StartError, Step, Tallies,
    catalog, limits, replay::Contents, text,
};
use std::fmt;

/// A game with its history: a start, and the inputs so far.
///
/// Every position is a fold over those inputs, so undoing, seeking and resuming cannot drift from
/// live play. Inputs beyond the [`cursor`](Self::cursor) are kept until another one is made.
pub struct Session<G: Game> {
    mode: &'static (&'static str, G),
    seed: Seed,
    start: G::State,
    typed: bool,
    steps: Vec<Step<G::Input>>,
    /// One for each whole stretch of `steps`.
    checkpoints: Vec<u16>,
    cursor: usize,
    run: Run<G>,
}

impl<G: Game> Session<G> {
    /// A dealt game, in the named mode or else the first.
    ///
    /// # Errors
    /// If the game has no such mode.
    pub fn deal(mode: Option<&str>, seed: Seed) -> Result<Self, StartError> {
        Self::new(mode, seed, None)
    }

    /// A game that starts from a position, if one is given, and else from a deal. The text goes
    /// straight to [`Game::read`].
    ///
    /// # Errors
    /// If the game has no such mode, or the position cannot be read.
    pub fn new(mode: Option<&str>, seed: Seed, position: Option<&str>) -> Result<Self, StartError> {
        let mode = &G::MODES[catalog::find_mode(G::ID, G::MODES.iter().map(|mode| mode.0), mode)?];
        let typed = position.map(|position| text::parse_position(&mode.1, position)).transpose()?;
        let run = Run::new(&mode.1, seed, typed);
        Ok(Self {
            mode,
            seed,
            start: run.state().clone(),
            typed: position.is_some(),
            steps: Vec::new(),
            checkpoints: Vec::new(),
            cursor: 0,
            run,
        })
    }

    /// The game that a replay holds, after its last input. Its claims are not checked: the verifier does that.
    ///
    /// # Errors
    /// If the replay is of another game, or cannot be played.
    pub fn resume(replay: &Replay) -> Result<Self, StartError> {
        if (replay.game(), replay.rules()) != (G::ID, G::RULES) {
            return Err(StartError::OtherGame);
        }
        let mut session = Self::new(Some(replay.mode()), replay.seed(), replay.position())?;
        for (index, (code, at)) in replay.codes().enumerate() {
            G::Input::from_code(code)
                .ok_or_else(|| Illegal::new(format!("no input has the code {code}")))
                .and_then(|input| session.apply(Move { input, at }, &mut ()))
                .map_err(|cause| StartError::Input { number: index + 1, cause })?;
        }
        Ok(session)
    }

    /// The rules, in this session's mode.
    pub fn game(&self) -> &'static G {
        &self.mode.1
    }

    /// The name of the mode.
    pub fn mode(&self) -> &'static str {
        self.mode.0
    }

    /// The seed.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The position before the first input.
    pub fn start(&self) -> &G::State {
        &self.start
    }

    /// The position at the cursor.
    pub fn state(&self) -> &G::State {
        self.run.state()
    }

    /// The text of the position at the cursor.
    pub fn position(&self) -> String {
        text::print_position(self.game(), self.state())
    }

    /// The score at the cursor.
    pub fn score(&self) -> i64 {
        self.game().score(self.state())
    }

    /// Whether the game is over at the cursor.
    pub fn is_over(&self) -> bool {
        self.game().is_over(self.state())
    }

    /// Whether the game was won, if it is over at the cursor and has a goal.
    pub fn won(&self) -> Option<bool> {
        self.game().won(self.state())
    }

    /// The time that the next input has if it gives none.
    pub fn default_time(&self) -> Millis {
        self.run.default_time()
    }

    /// The inputs that would be accepted at a time, or else at the default time.
    pub fn legal(&self, at: Option<Millis>) -> Vec<G::Input> {
        let mut legal = Vec::new();
        self.game()
            .inputs(self.state(), at.unwrap_or(self.default_time()), |input| legal.push(input));
        legal
    }

    /// All inputs made, those beyond the cursor too.
    pub fn steps(&self) -> &[Step<G::Input>] {
        &self.steps
    }

    /// How many inputs lead to the present position.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// Makes an input at the cursor, in place of any that lay beyond it.
    ///
    /// # Errors
    /// If it is illegal, or the game has all the inputs that a replay can hold. Then nothing has changed.
    pub fn apply(
        &mut self,
        input: impl Into<Move<G::Input>>,
        events: &mut impl Sink<G::Event>,
    ) -> Result<Step<G::Input>, Illegal> {
        if self.cursor >= limits::INPUTS {
            return Err(Illegal::new(format!("a game has at most {} inputs", limits::INPUTS)));
        }
        let step = play(&mut self.run, input.into(), events)?;
        self.forget_future();
        self.steps.push(step);
        self.cursor += 1;
        if self.cursor.is_multiple_of(Replay::CHECKPOINT_EVERY) {
            self.checkpoints.push(Replay::checkpoint_of(&self.position()));
        }
        Ok(step)
    }

    /// Takes back the input before the cursor, with any beyond it. False if there is none.
    pub fn undo(&mut self) -> bool {
        let Some(before) = self.cursor.checked_sub(1) else { return false };
        self.seek(before);
        self.forget_future();
        true
    }

    /// Moves the cursor to the position after `inputs` inputs, or after all if there are fewer.
    pub fn seek(&mut self, inputs: usize) {
        let target = inputs.min(self.steps.len());
        if target < self.cursor {
            (self.run, self.cursor) = (self.restart(), 0);
        }
        for step in &self.steps[self.cursor..target] {
            repeat(&mut self.run, step, &mut ());
        }
        self.cursor = target;
    }

    /// The figures of a results screen, up to the cursor.
    pub fn tallies(&self) -> Tallies {
        let (mut run, mut tallies, mut events) = (self.restart(), Tallies::default(), Vec::new());
        for step in &self.steps[..self.cursor] {
            repeat(&mut run, step, &mut events);
            events.drain(..).for_each(|event| tallies.emit(|| event));
        }
        tallies
    }

    /// The game up to the cursor, as a replay.
    pub fn replay(&self) -> Replay {
        self.record(None)
    }

    /// The same, under a player's name. An empty name is none.
    ///
    /// # Errors
    /// If the name is longer than [`limits::NAME_BYTES`].
    pub fn replay_by(&self, player: &str) -> Result<Replay, crate::ReadError> {
        crate::replay::within("the player's name", player.len(), limits::NAME_BYTES, "bytes")?;
        Ok(self.record(Some(player).filter(|name| !name.is_empty())))
    }

    fn record(&self, player: Option<&str>) -> Replay {
        let steps = &self.steps[..self.cursor];
        let timed = steps.iter().any(|step| step.made.at.is_some());
        Replay::write(&Contents {
            game: G::ID,
            rules: G::RULES,
            mode: self.mode(),
            seed: self.seed,
            position: self.typed_start().as_deref(),
            player,
            score: self.score(),
            bits: G::Input::BITS,
            codes: steps.iter().map(|step| step.made.input.code()).collect(),
            checkpoints: &self.checkpoints[..self.cursor / Replay::CHECKPOINT_EVERY],
            times: timed.then(|| steps.iter().map(|step| step.at).collect()),
            last_position: &self.position(),
        })
    }

    pub(crate) fn typed_start(&self) -> Option<String> {
        self.typed.then(|| text::print_position(self.game(), &self.start))
    }

    fn forget_future(&mut self) {
        self.steps.truncate(self.cursor);
        self.checkpoints.truncate(self.cursor / Replay::CHECKPOINT_EVERY);
    }

    fn restart(&self) -> Run<G> {
        Run::new(self.game(), self.seed, Some(self.start.clone()))
    }
}

impl<G: Game> Clone for Session<G> {
    fn clone(&self) -> Self {
        Self {
            start: self.start.clone(),
            steps: self.steps.clone(),
            checkpoints: self.checkpoints.clone(),
            run: self.run.clone(),
            ..*self
        }
    }
}

/// Leaves the seed out, which a server may have to keep from its log.
impl<G: Game> fmt::Debug for Session<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session")
            .field("game", &G::ID)
            .field("mode", &self.mode())
            .field("position", &self.position())
            .finish_non_exhaustive()
    }
}

/// One copy of the rules for each sink, however many places play.
#[inline(never)]
fn play<G: Game>(
    run: &mut Run<G>,
    asked: Move<G::Input>,
    events: &mut impl Sink<G::Event>,
) -> Result<Step<G::Input>, Illegal> {
    run.play(asked, events)
}

fn repeat<G: Game>(run: &mut Run<G>, step: &Step<G::Input>, events: &mut impl Sink<G::Event>) {
    play(run, step.made, events)
        .expect("the rules are deterministic, so what was legal once is legal again");
}
