//! `levels`

mod sources;

use crate::{
    args::{BudgetArgs, GameArgs, positive},
    error::{Error, Result},
    io::{Contents, Destination, ForceArg, INTERRUPTED, Output, on_interrupt, say},
    view::{self, Table},
};
use playproof_api::{Catalogs, read_seed, seed_text};
use playproof_engine::{Seed, Start};
use playproof_report::{LevelRow, Pack};
use playproof_solver::{Level, Watch, WinOutcome};
use sources::Origin;
use std::{
    io::IsTerminal,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

/// Tell of each level of a pack whether it can be won, in how few moves, and how hard it is
///
/// The budget is for one level, and by default a million positions. In a game without a goal, a level
/// gets only its par score. Ctrl-C keeps the levels that are done.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// Files or folders of levels, one a line or parted by blank lines; `-` is standard input
    #[arg(value_name = "FILE|FOLDER", required_unless_present = "dealt")]
    packs: Vec<PathBuf>,

    /// Also deal this many levels. Level i, from 1, has the seed text S-i
    #[arg(long, value_name = "N", value_parser = positive::<usize>)]
    dealt: Option<usize>,

    /// The seed of the levels' draws, and of the players' mistakes
    #[arg(long, value_name = "S", default_value = "levels", allow_negative_numbers = true)]
    seed: String,

    /// The most games by which a level's difficulty is measured; 0 leaves it out
    #[arg(long, value_name = "N", default_value_t = Level::PLAYERS)]
    games: u32,

    #[command(flatten)]
    budget: BudgetArgs,

    /// Write a page with the difficulty curve to FILE.html, or a table to FILE.csv
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    force: ForceArg,
}

static STOP: AtomicBool = AtomicBool::new(false);

impl Args {
    pub fn run(self, catalogs: &Catalogs, out: &mut Output) -> Result {
        let (info, mode) = self.game.find(catalogs)?;
        let render = self.output.as_deref().map(renderer).transpose()?;
        let (files, mut faults) = sources::files(&self.packs)?;
        let guard = self.force.guard(Contents::Levels, files.iter().map(PathBuf::as_path));
        let file =
            self.output.as_deref().map(|path| Destination::open(path, guard, out)).transpose()?;

        let mut start = Start::new(info.game, read_seed(&self.seed));
        (start.rules, start.mode) = (Some(info.rules), Some(mode.into()));
        let (typed, unreadable) = sources::read(catalogs, info, &start, &files);
        let listed = typed.len() + unreadable.len();
        faults.extend(unreadable);
        faults.iter().for_each(|fault| say(format!("error: {fault}")));
        let seed = info.draws_in_play.then(|| seed_text(&self.seed).to_owned());
        let title = format!("{}, mode {mode}", info.game);
        let mut pack = Pack { title, seed, rows: Vec::new(), faults };
        self.study(catalogs, &start, typed, listed, &mut pack.rows, out)?;

        if !out.is_json() {
            print(out, &pack);
        }
        // With nothing to show, earlier results are worth more.
        if let Some((file, render)) = file.zip(render).filter(|_| !pack.rows.is_empty()) {
            file.write(&render(&pack))?;
            if !out.is_json() {
                writeln!(out, "Saved to {}", file.name());
            }
        }
        if STOP.load(Relaxed) {
            out.flush();
            std::process::exit(INTERRUPTED);
        }
        if pack.faults.is_empty() { Ok(()) } else { Err(Error::AlreadyShown) }
    }

    /// Prints each level's JSON as it is done, and keeps its row if anything else needs it. The dealt
    /// ones come after the `listed` levels of the files.
    fn study(
        &self,
        catalogs: &Catalogs,
        start: &Start,
        typed: Vec<(Origin, Start)>,
        listed: usize,
        rows: &mut Vec<LevelRow>,
        out: &mut Output,
    ) -> Result {
        let dealt = self.dealt.unwrap_or(0);
        let deal = |index| {
            let mut start = start.clone();
            start.seed = Seed::from_text(&format!("{}-{index}", seed_text(&self.seed)));
            (Origin { source: "dealt".into(), index, place: listed + index, line: None }, start)
        };
        let bar = view::progress(Some(typed.len().saturating_add(dealt) as u64));
        if out.is_json() && std::io::stdout().is_terminal() {
            // The lines themselves show the progress.
            bar.finish_and_clear();
        }
        on_interrupt(|| STOP.store(true, Relaxed))?;
        let (starts, watch) =
            (typed.into_iter().chain((1..=dealt).map(deal)), Watch::default().stop(&STOP));
        let each = |Origin { source, index, place, line }, level, code| {
            // A level whose search was cut short would be misjudged.
            if STOP.load(Relaxed) || out.is_closed() && self.output.is_none() {
                return ControlFlow::Break(());
            }
            bar.inc(1);
            let row = LevelRow { source, index, place, line, level, code };
            if out.is_json() {
                out.json(&row);
                out.flush();
            }
            rows.extend((!out.is_json() || self.output.is_some()).then_some(row));
            ControlFlow::Continue(())
        };
        Ok(catalogs.levels(starts, &self.budget.budget(), self.games, &watch, each)?)
    }
}

fn renderer(path: &Path) -> Result<fn(&Pack) -> Vec<u8>> {
    match path.extension().map(|ending| ending.to_ascii_lowercase()) {
        Some(ending) if ending == "html" || ending == "htm" => Ok(|pack| pack.page().into()),
        Some(ending) if ending == "csv" => Ok(Pack::csv),
        _ => Err(Error::usage("`-o` takes a name that ends in .html or .csv")),
    }
}

fn print(out: &mut Output, pack: &Pack) {
    let mut table = Table::new(["source", ">index", "outcome", ">moves", ">par", ">difficulty"]);
    for LevelRow { source, index, level, .. } in &pack.rows {
        let most = if level.shortest == Some(false) { "<=" } else { "" };
        let moves = level.moves.map_or("-".into(), |moves| format!("{most}{moves}"));
        let difficulty = level.difficulty.map_or("-".into(), |figure| format!("{figure:.0}"));
        table.row([
            source,
            index,
            &level.outcome.map_or("-", WinOutcome::name),
            &moves,
            &level.par,
            &difficulty,
        ]);
    }
    if !pack.rows.is_empty() {
        table.print(out);
    }
    writeln!(out, "{}", pack.summary());
}
