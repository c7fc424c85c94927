//! How strong the solver is. `docs/performance.md` has the commands and their results.
//!
//! Every score is that of a replay that the verifier has accepted.

mod plot;
mod reviews;
mod scaling;
mod scores;

use clap::Parser;
use playproof_engine::{Replay, Seed, Start};
use playproof_solver::Solver;
use std::path::{Path, PathBuf};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// Cargo passes this.
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    Boards(scores::Boards),
    Dealt(scores::Dealt),
    Scaling(scaling::Scaling),
    Reviews(reviews::Reviews),
    Plot(plot::Plot),
}

fn main() -> Result {
    match Args::parse().command {
        Some(Command::Boards(boards)) => boards.run(),
        Some(Command::Dealt(dealt)) => dealt.run(),
        Some(Command::Scaling(scaling)) => scaling.run(),
        Some(Command::Reviews(reviews)) => reviews.run(),
        Some(Command::Plot(plot)) => plot.run(),
        None => Ok(<Args as clap::CommandFactory>::command().print_help()?),
    }
}

fn solver() -> Solver {
    playproof_stock::catalogs().solver
}

/// A game of no inputs. `game` may name a mode after a colon.
fn start(game: &str, seed: &str, position: Option<String>) -> Result<Replay> {
    let (id, mode) = split(game);
    let mut start = Start::new(id, Seed::from_text(seed));
    (start.mode, start.position) = (mode, position);
    Ok(playproof_stock::catalogs().games.start(&start)?.replay())
}

fn split(game: &str) -> (&str, Option<String>) {
    game.split_once(':').map_or((game, None), |(id, mode)| (id, Some(mode.to_owned())))
}

fn verified_score(replay: Replay) -> Result<i64> {
    let verified = playproof_stock::catalogs().verifier.verify(replay)?;
    verified.is_over().then(|| verified.score()).ok_or_else(|| "the game is not finished".into())
}

/// Cargo runs a benchmark in its package's folder, but paths are typed in the workspace's.
fn typed_path(path: &Path) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}
