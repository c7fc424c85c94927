//! The whole process `playproof verify` on a million random games of gems.
//!
//! ```sh
//! cargo build --release
//! cargo bench -p playproof-verifier --bench process -- "$PWD/target/release/playproof" [FLOOR]
//! ```
//!
//! FLOOR is a program that only plays such games again, with no decoding and no hashes, and prints
//! its moves a second as its last line. Every figure is the best of several rounds. `REPLAYS=N` in
//! the environment sets another number of games.

mod support;

use playproof_games::Gems;
use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::Path,
    process::{Command, ExitCode, Stdio},
    time::Instant,
};
use wait4::Wait4;

const ROUNDS: usize = 5;

/// Processes that run side by side on one file.
struct Trial<'a> {
    name: &'a str,
    processes: usize,
    options: &'a str,
    file: &'a Path,
    moves: usize,
    seconds: f64,
    peak_bytes: u64,
}

impl Trial<'_> {
    fn time_a_round(&mut self, playproof: &str) -> io::Result<()> {
        let mut command = Command::new(playproof);
        command.arg("verify").args(self.options.split(' ')).arg(self.file);
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let start = Instant::now();
        let children: io::Result<Vec<_>> = (0..self.processes).map(|_| command.spawn()).collect();
        for child in children? {
            let ended = child.wait4()?;
            assert!(ended.status.success(), "{command:?} ended with {}", ended.status);
            self.peak_bytes = self.peak_bytes.max(ended.rusage.maxrss);
        }
        self.seconds = self.seconds.min(start.elapsed().as_secs_f64());
        Ok(())
    }

    fn moves_a_second(&self) -> f64 {
        (self.processes * self.moves) as f64 / self.seconds
    }
}

/// Writes the first `count` games to one file, and gives their number of moves.
fn write_games(path: &Path, count: usize) -> io::Result<usize> {
    let (mut file, mut moves) = (BufWriter::new(File::create(path)?), 0);
    for replay in support::random_games::<Gems>("classic").take(count) {
        moves += replay.codes().len();
        file.write_all(replay.as_bytes())?;
    }
    file.into_inner()?.sync_all()?;
    Ok(moves)
}

fn run_floor(floor: &str) -> io::Result<f64> {
    let output = String::from_utf8_lossy(&Command::new(floor).output()?.stdout).into_owned();
    output.lines().last().unwrap_or_default().parse().map_err(io::Error::other)
}

fn main() -> io::Result<ExitCode> {
    let arguments = support::arguments();
    let [playproof, floors @ ..] = &arguments[..] else {
        eprintln!(
            "give the full path of the `playproof` binary, and that of the floor if there is one"
        );
        return Ok(ExitCode::from(2));
    };
    let replays = std::env::var("REPLAYS").map_or(Ok(1_000_000), |text| text.parse());
    let replays: usize = replays.map_err(io::Error::other)?;
    let folder = tempfile::tempdir()?;
    let (all, tenth) = (folder.path().join("all"), folder.path().join("tenth"));
    let all = (all.as_path(), write_games(&all, replays)?);
    let tenth = (tenth.as_path(), write_games(&tenth, replays / 10)?);

    let mut trials = [
        ("one thread", 1, "--threads 1 --quiet", all),
        ("one thread, a tenth of the replays", 1, "--threads 1 --quiet", tenth),
        ("one thread, --json", 1, "--threads 1 --json", all),
        ("two threads", 1, "--threads 2 --quiet", all),
        ("two processes", 2, "--threads 1 --quiet", all),
        ("64 threads, --json", 1, "--threads 64 --json", all),
    ]
    .map(|(name, processes, options, (file, moves))| Trial {
        name,
        processes,
        options,
        file,
        moves,
        seconds: f64::MAX,
        peak_bytes: 0,
    });
    let mut floor = None;
    for _ in 0..ROUNDS {
        if let Some(program) = floors.first() {
            floor = Some(run_floor(program)?.max(floor.unwrap_or(0.0)));
        }
        trials.iter_mut().try_for_each(|trial| trial.time_a_round(playproof))?;
    }

    println!(
        "{:36}{:>8}{:>16}{:>10}",
        format!("{replays} replays"),
        "seconds",
        "moves a second",
        "peak MB"
    );
    for trial in &trials {
        let (speed, megabytes) = (trial.moves_a_second(), trial.peak_bytes as f64 / 1e6);
        println!("{:36}{:>8.3}{speed:>16.0}{megabytes:>10.1}", trial.name, trial.seconds);
    }
    let [one, tenth, _, threads, processes, _] = &trials;
    if let Some(floor) = floor {
        println!("{:44}{floor:>16.0}", "the floor");
        println!("one thread against the floor: {:.0}%", 100.0 * one.moves_a_second() / floor);
    }
    let scaling = threads.moves_a_second() / processes.moves_a_second();
    println!("two threads against two processes: {:.0}%", 100.0 * scaling);
    println!("ten times the replays take {:.1} times as long", one.seconds / tenth.seconds);
    Ok(ExitCode::SUCCESS)
}
