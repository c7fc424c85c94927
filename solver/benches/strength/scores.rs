//! Scores on given boards and on dealt games.

use crate::{Result, solver, split, start, typed_path, verified_score};
use playproof_solver::{Bot, Budget, Goal, Simulation};
use std::{ops::ControlFlow, path::PathBuf, time::Duration};

/// Solves each board in a folder.
#[derive(clap::Args)]
pub struct Boards {
    /// A folder with a position in each `.txt` file
    folder: PathBuf,
    #[arg(long, default_value = "samegame")]
    game: String,
    /// For each board
    #[arg(long, default_value_t = 1.0)]
    seconds: f64,
    #[arg(long, default_value_t = 1)]
    threads: usize,
}

impl Boards {
    pub fn run(self) -> Result {
        let entries = std::fs::read_dir(typed_path(&self.folder))?;
        let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        files.retain(|file| file.extension().is_some_and(|extension| extension == "txt"));
        files.sort();
        let budget = Budget::time(Duration::try_from_secs_f64(self.seconds)?).threads(self.threads);
        let (mut total, mut nodes, mut seconds, mut longest) = (0, 0, 0.0, 0.0f64);
        for file in &files {
            let solution = solver().solve(
                &start(&self.game, "boards", Some(std::fs::read_to_string(file)?))?,
                &budget,
            )?;
            (nodes, seconds, longest) =
                (nodes + solution.nodes, seconds + solution.seconds, longest.max(solution.seconds));
            let high = solution.estimate.high.map_or("unknown".to_owned(), |high| high.to_string());
            let score = verified_score(solution.replay)?;
            total += score;
            println!(
                "{}\t{score}\testimate up to {high}",
                file.file_stem().unwrap_or_default().display()
            );
        }
        let (mean, rate) = (seconds / files.len() as f64, nodes as f64 / seconds / 1e6);
        println!(
            "total\t{total}\t{mean:.2} s a board, at most {longest:.2}; {rate:.2} million positions a second"
        );
        Ok(())
    }
}

/// Lets a bot play dealt games, each on one thread.
#[derive(clap::Args)]
pub struct Dealt {
    /// Each as GAME or GAME:MODE
    #[arg(required = true)]
    games: Vec<String>,
    /// `peek` is `solve`
    #[arg(long, default_value = "peek")]
    bot: Bot,
    /// For a game of `peek`, a move of `fair`
    #[arg(long, default_value_t = 2.0)]
    seconds: f64,
    #[arg(long, default_value_t = 20)]
    count: u64,
    #[arg(long, default_value = "report")]
    seed: String,
}

impl Dealt {
    pub fn run(self) -> Result {
        let budget = Budget::time(Duration::try_from_secs_f64(self.seconds)?).goal(Goal::Score);
        for game in &self.games {
            let (id, mode) = split(game);
            let mut simulation = Simulation::new(id, &self.seed, vec![self.bot], self.count.max(1));
            simulation.mode = mode;
            let mut replays = Vec::new();
            solver().simulate(&simulation, &budget, |played| {
                replays.push(played.replay);
                ControlFlow::Continue(())
            })?;
            let mut scores = replays.into_iter().map(verified_score).collect::<Result<Vec<_>>>()?;
            scores.sort_unstable();
            let count = scores.len();
            let (mean, median) = (
                scores.iter().sum::<i64>() / count as i64,
                scores[(count - 1) / 2].midpoint(scores[count / 2]),
            );
            println!(
                "{game}\tmedian {median}\tmean {mean}\tfrom {} to {}",
                scores[0],
                scores[count - 1]
            );
        }
        Ok(())
    }
}
