//! Studying a pack of levels.

use crate::{Catalogs, Result};
use playproof_engine::Start;
use playproof_solver::{Budget, Level, Watch};
use std::ops::ControlFlow;

impl Catalogs {
    /// Studies levels, each on one thread, and hands them over in order: each one's tag, what was found, and
    /// the share code of its verified game. The budget is for one level, and `players` measure its difficulty.
    ///
    /// # Errors
    /// If a level cannot be started, or its game does not verify.
    pub fn levels<T: Send>(
        &self,
        starts: impl Iterator<Item = (T, Start)> + Send,
        budget: &Budget,
        players: u32,
        watch: &Watch<'_>,
        mut each: impl FnMut(T, Level, String) -> ControlFlow<()>,
    ) -> Result<()> {
        let study = |(tag, start): (T, Start), alone: &Budget| {
            let level =
                self.solver.level(&self.games.start(&start)?.replay(), alone, players, watch)?;
            Ok((tag, self.check(level.replay.clone())?.code, level))
        };
        budget.side_by_side(starts, &study, |(tag, code, level)| each(tag, level, code))
    }
}
