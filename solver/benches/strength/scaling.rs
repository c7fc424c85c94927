//! Positions a second: one process with two threads, against two processes with one each.

use crate::{Result, solver, start};
use playproof_solver::Budget;
use std::{
    process::{Command, Stdio},
    time::Duration,
};

/// Compares two threads with two processes, and shows the time and memory that a search took.
#[derive(clap::Args)]
pub struct Scaling {
    /// Each as GAME or GAME:MODE
    #[arg(required = true)]
    games: Vec<String>,
    #[arg(long, default_value_t = 2.0)]
    seconds: f64,
    /// The cap on memory, in MiB
    #[arg(long, default_value_t = 1024)]
    memory: u64,
    /// Be one of the processes that are compared, with this many threads
    #[arg(long, hide = true)]
    worker: Option<usize>,
}

/// Positions a second, seconds, and peak memory in MiB.
type Figures = [f64; 3];

impl Scaling {
    pub fn run(self) -> Result {
        if let Some(threads) = self.worker {
            let budget = Budget::time(Duration::try_from_secs_f64(self.seconds)?)
                .threads(threads)
                .memory(self.memory << 20);
            let solution = solver().solve(&start(&self.games[0], "scaling", None)?, &budget)?;
            println!(
                "{} {} {}",
                solution.nodes as f64 / solution.seconds,
                solution.seconds,
                peak_memory().unwrap_or(f64::NAN)
            );
            return Ok(());
        }
        for game in &self.games {
            let apart = self.at_once(game, &[1, 1])?.iter().map(|figures| figures[0]).sum::<f64>();
            let [together, seconds, memory] = self.at_once(game, &[2])?[0];
            println!(
                "{game}\t{:.2} million positions a second a process; two threads see {:.0}% of two processes, in {seconds:.2} s and {memory:.0} MiB",
                apart / 2e6,
                100.0 * together / apart
            );
        }
        Ok(())
    }

    /// Runs a process for each count of threads.
    fn at_once(&self, game: &str, threads: &[usize]) -> Result<Vec<Figures>> {
        let program = std::env::current_exe()?;
        let spawn = |threads| {
            let options = [
                format!("--seconds={}", self.seconds),
                format!("--memory={}", self.memory),
                format!("--worker={threads}"),
            ];
            Command::new(&program)
                .args(["scaling", game])
                .args(options)
                .stdout(Stdio::piped())
                .spawn()
        };
        let children = threads.iter().map(spawn).collect::<std::io::Result<Vec<_>>>()?;
        let read = |child: std::process::Child| -> Result<Figures> {
            let output = String::from_utf8(child.wait_with_output()?.stdout)?;
            let figures = output
                .split_whitespace()
                .map(str::parse)
                .collect::<std::result::Result<Vec<f64>, _>>()?;
            Ok(figures.as_slice().try_into()?)
        };
        children.into_iter().map(read).collect()
    }
}

/// In MiB, where Linux tells it.
fn peak_memory() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kib: f64 = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?
        .split_whitespace()
        .next()?
        .parse()
        .ok()?;
    Some(kib / 1024.0)
}
