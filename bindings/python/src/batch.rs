//! Many episodes of one game. Their loop is compiled for that game, and is the one path that does not go
//! through `api`.

use crate::{
    episode::{Episode, Settings, Status},
    raise,
    threads::Threads,
};
use multiversion::multiversion;
use playproof_engine::{Catalog, Game, ObserveError, Registry, Replay, Seed, StartError, text};
use pyo3::{exceptions::PyMemoryError, prelude::*};

/// The episodes that a thread takes at a time.
pub const CHUNK: usize = 32;

/// What a call writes: a row of each for each episode.
pub struct Rows<'a> {
    pub observations: &'a mut [u8],
    pub masks: &'a mut [i8],
    pub statuses: &'a mut [Status],
}

/// What a call does with each episode before it is observed.
#[derive(Clone, Copy)]
pub enum Work<'a> {
    Nothing,
    /// Each action is in range. With `autoreset`, an episode that has ended gives way to the next instead.
    Step {
        actions: &'a [u16],
        autoreset: bool,
    },
}

/// The episodes of any game.
pub trait AnyBatch: Send + Sync {
    /// The position from which episodes start, where they would be dealt.
    fn set_start(&mut self, position: &str) -> Result<(), StartError>;

    /// Begins these episodes, each with its seed or else the one that follows its last. `position` is for them alone.
    fn restart(
        &mut self,
        seeds: &[(usize, Option<Seed>)],
        position: Option<&str>,
    ) -> Result<(), StartError>;

    fn run(
        &mut self,
        work: Work<'_>,
        rows: Rows<'_>,
        threads: &mut Threads,
    ) -> Result<(), ObserveError>;

    fn replay(&self, index: usize) -> Result<Replay, StartError>;

    fn duplicate(&self) -> Box<dyn AnyBatch>;
}

type Open = fn(usize, Settings, usize) -> PyResult<Box<dyn AnyBatch>>;

/// The games of which a module has Gymnasium environments.
#[derive(Default)]
pub struct Environments(Catalog<Open>);

impl Registry for Environments {
    fn game<G: Game>(mut self) -> Self {
        self.0.insert::<G>(|mode, settings, count| {
            let (game, mut episodes) = (&G::MODES[mode].1, Vec::new());
            episodes
                .try_reserve_exact(count)
                .map_err(|it| PyMemoryError::new_err(it.to_string()))?;
            episodes.resize(count, Episode::new(game, Seed::from_bytes([0; 16]), None));
            Ok(Box::new(Batch { shared: Shared { game, settings, start: None }, episodes }))
        });
        self
    }
}

impl Environments {
    pub(crate) fn open(&self, settings: Settings, count: usize) -> PyResult<Box<dyn AnyBatch>> {
        let which = settings.spec.which;
        let unknown = |error| raise(StartError::Unknown(error));
        let entry = self.0.find(which.game, Some(which.rules)).map_err(unknown)?;
        (entry.value)(entry.info.mode(Some(which.mode)).map_err(unknown)?, settings, count)
    }
}

struct Shared<G: Game> {
    game: &'static G,
    settings: Settings,
    start: Option<G::State>,
}

struct Batch<G: Game> {
    shared: Shared<G>,
    episodes: Vec<Episode<G>>,
}

impl<G: Game> AnyBatch for Batch<G> {
    fn set_start(&mut self, position: &str) -> Result<(), StartError> {
        self.shared.start = Some(text::parse_position(self.shared.game, position)?);
        Ok(())
    }

    fn restart(
        &mut self,
        seeds: &[(usize, Option<Seed>)],
        position: Option<&str>,
    ) -> Result<(), StartError> {
        let Shared { game, start, .. } = &self.shared;
        let typed = position.map(|position| text::parse_position(*game, position)).transpose()?;
        for &(index, seed) in seeds {
            let episode = &mut self.episodes[index];
            let seed = seed.unwrap_or_else(|| episode.next_seed());
            episode.restart(game, seed, typed.as_ref().or(start.as_ref()).cloned());
        }
        Ok(())
    }

    fn run(
        &mut self,
        work: Work<'_>,
        rows: Rows<'_>,
        threads: &mut Threads,
    ) -> Result<(), ObserveError> {
        let (shared, spec) = (&self.shared, self.shared.settings.spec);
        let chunks = (self.episodes.chunks_mut(CHUNK).zip(rows.statuses.chunks_mut(CHUNK)))
            .zip(rows.observations.chunks_mut(CHUNK * spec.observation.size))
            .zip(rows.masks.chunks_mut(CHUNK * spec.actions.len()));
        threads.share(
            chunks.enumerate(),
            |(number, (((episodes, statuses), observations), masks))| {
                run_chunk(
                    shared,
                    episodes,
                    CHUNK * number,
                    work,
                    Rows { observations, masks, statuses },
                )
            },
        )
    }

    fn replay(&self, index: usize) -> Result<Replay, StartError> {
        self.episodes[index].replay(self.shared.game, &self.shared.settings)
    }

    fn duplicate(&self) -> Box<dyn AnyBatch> {
        let shared = Shared { start: self.shared.start.clone(), ..self.shared };
        Box::new(Self { shared, episodes: self.episodes.clone() })
    }
}

// Only inlined code gains the instructions that are picked here, at run time.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn run_chunk<G: Game>(
    shared: &Shared<G>,
    episodes: &mut [Episode<G>],
    first: usize,
    work: Work<'_>,
    rows: Rows<'_>,
) -> Result<(), ObserveError> {
    let Shared { game, settings, start } = shared;
    let (size, width) = (settings.spec.observation.size, settings.spec.actions.len());
    let mut text = String::new();
    // All act before any is observed: a position is slow to read just after it was written.
    let mut rewards = [None; CHUNK];
    if let Work::Step { actions, autoreset } = work {
        for ((episode, reward), &action) in
            episodes.iter_mut().zip(&mut rewards).zip(&actions[first..])
        {
            if autoreset && episode.has_ended {
                episode.restart(game, episode.next_seed(), start.clone());
            } else {
                *reward = Some(episode.act(game, settings, action));
            }
        }
    }
    rows.observations.fill(0);
    rows.masks.fill(0);
    for (index, (episode, reward)) in episodes.iter_mut().zip(rewards).enumerate() {
        let observation = &mut rows.observations[index * size..][..size];
        let mask = &mut rows.masks[index * width..][..width];
        let is_over = episode.observe(game, settings, observation, mask, &mut text)?;
        // Only an action ends an episode, even one whose start is over.
        rows.statuses[index] = match reward {
            Some(reward) => {
                let truncated = !is_over && episode.is_cut_short(settings);
                episode.has_ended = is_over || truncated;
                Status { reward, terminated: is_over, truncated }
            }
            None => Status::default(),
        };
    }
    Ok(())
}
