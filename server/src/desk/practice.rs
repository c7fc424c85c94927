//! Games outside contests: playing, watching and studying them. Nothing is stored.

use super::Desk;
use crate::{
    error::{Error, Result},
    random,
    rules::{Story, rewind},
};
use playproof_engine::{Games, Replay, Seed, Start, text::quote};
use playproof_solver::{Budget, Review, Solution};
use playproof_verifier::Verdict;
use serde::Deserialize;
use std::time::Duration;

const SOLVE_TIME: Duration = Duration::from_secs(1);
const REVIEW_TIME: Duration = Duration::from_secs(2);
const REVIEW_MOVE_TIME: Duration = Duration::from_millis(40);
const SEARCH_MEMORY: u64 = 256 << 20;

/// A game so far.
#[derive(Deserialize, utoipa::ToSchema)]
#[schema(examples(json!({"game": "gems", "seed": "s3", "position": "GBY/RGG/BYR", "inputs": ["a1-a2"]})))]
pub struct Practice {
    game: String,
    /// By default the highest.
    rules: Option<u16>,
    /// By default the game's first.
    mode: Option<String>,
    /// By default it is drawn.
    seed: Option<String>,
    /// By default the game is dealt.
    position: Option<String>,
    #[serde(default)]
    inputs: Vec<String>,
    /// How many of the first inputs to leave out of `steps`, since they are known.
    #[serde(default)]
    known: u32,
}

impl Practice {
    fn play(self, games: &Games) -> Result<(Story, Replay)> {
        Story::check_length(self.inputs.len(), "inputs")?;
        let seed =
            self.seed.map_or_else(|| Seed::from_bytes(random::bytes()), |it| Seed::from_text(&it));
        let mut start = Start::new(self.game, seed);
        (start.rules, start.mode, start.position) = (self.rules, self.mode, self.position);
        let mut session = games.start(&start).map_err(Error::wrong)?;
        let mut steps = Vec::new();
        for (number, input) in (1..).zip(&self.inputs) {
            let played = session.apply(input.trim()).map_err(|cause| {
                Error::wrong(format!("input {number}, {}, is illegal: {cause}", quote(input)))
            })?;
            steps.extend((number > self.known).then_some(played));
        }
        Ok((Story::new(&*session, steps), session.replay()))
    }
}

impl Desk {
    pub async fn practise(&self, game: Practice) -> Result<(Story, Replay)> {
        let (catalogs, weight) = (self.catalogs.clone(), game.inputs.len() * 64);
        self.verifying.run(weight, move || game.play(&catalogs.games)).await?
    }

    /// A replay's verdict and, if it can be started, its game as far as any fault.
    pub async fn inspect(&self, bytes: Vec<u8>) -> Result<(Verdict, Option<(Story, Replay)>)> {
        let (catalogs, weight) = (self.catalogs.clone(), bytes.len());
        let look = move || {
            let verdict = catalogs.verifier.verify_bytes(&bytes);
            let (replay, last) = match &verdict {
                Ok(valid) => (valid.replay().as_bytes(), None),
                Err(invalid) => (&bytes[..], invalid.at),
            };
            let last = last.unwrap_or(usize::MAX).min(Story::MOST_INPUTS);
            let told = catalogs.games.retrace(replay, last).map(|game| {
                let whole = verdict.as_ref().map(|valid| valid.replay().clone());
                let replay = whole.unwrap_or_else(|_| game.session.replay());
                (Story::new(&*game.session, game.steps), replay)
            });
            (verdict, told)
        };
        self.verifying.run(weight, look).await
    }

    /// A stored game, however long, unless it is padded with bounces.
    pub async fn story_of(&self, replay: Replay) -> Result<Story> {
        let (catalogs, bytes) = (self.catalogs.clone(), replay.as_bytes().len());
        let tell = move || {
            let moves = rewind(&mut *catalogs.games.resume(&replay).map_err(Error::failed)?);
            Story::check_length(replay.codes().len() - moves, "bounces")?;
            let game = catalogs.games.retrace(replay.as_bytes(), usize::MAX);
            let game = game.ok_or_else(|| Error::failed("a stored game cannot be played"))?;
            Ok(Story::new(&*game.session, game.steps))
        };
        self.verifying.run(bytes, tell).await?
    }

    /// The best game that a short search finds from a replay's start.
    pub async fn solve_briefly(&self, replay: Vec<u8>) -> Result<Solution> {
        let (replay, catalogs) = (self.fit_to_study(replay).await?, self.catalogs.clone());
        let search = move || {
            let mut session = catalogs.games.resume(&replay)?;
            session.seek(0);
            catalogs.solver.solve(&session.replay(), &budget(SOLVE_TIME))
        };
        self.studying.run(0, search).await?.map_err(Error::wrong)
    }

    pub async fn review_briefly(&self, replay: Vec<u8>) -> Result<Review> {
        let (replay, catalogs) = (self.fit_to_study(replay).await?, self.catalogs.clone());
        Story::check_length(replay.codes().len(), "inputs")?;
        let time = (REVIEW_TIME / replay.codes().len().max(1) as u32).min(REVIEW_MOVE_TIME);
        let search = move || catalogs.solver.review(&replay, &budget(time));
        self.studying.run(0, search).await?.map_err(Error::wrong)
    }
}

fn budget(time: Duration) -> Budget {
    Budget::time(time).threads(1).memory(SEARCH_MEMORY)
}
