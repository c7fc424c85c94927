//! `hint`

use crate::{
    args::{PlaceArgs, SearchArgs, positive},
    error::Result,
    io::Output,
    view::{self, Table},
};
use playproof_api::{Catalogs, Hints};
use playproof_solver::Hint;

/// Rank the next inputs, as a player who cannot see the draws to come
///
/// The default budget is a number of positions, which takes under 100 ms on an idle core.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    place: PlaceArgs,

    #[command(flatten)]
    search: SearchArgs,

    /// How many inputs to show
    #[arg(long, value_name = "K", default_value_t = Hints::DEFAULT_TOP, value_parser = positive::<usize>)]
    top: usize,

    /// Look at the draws to come
    #[arg(long)]
    peek: bool,
}

impl Args {
    pub fn run(self, catalogs: &Catalogs, out: &mut Output) -> Result {
        let session = self.place.open(catalogs)?.session;
        let search = if self.peek { Catalogs::peek } else { Catalogs::hints };
        let mut answer = search(catalogs, &*session, &self.search.budget(), self.top)?;

        // A fair answer for a typed position owes nothing to the seed, so it shows none.
        let seed_matters = self.peek || session.replay().position().is_none();
        if out.is_json() {
            answer.seed =
                (seed_matters && self.place.draws_seed()).then(|| session.seed().to_string());
            out.json(&answer);
        } else {
            if seed_matters {
                view::heading(out, &*session);
            }
            view::board(out, &*session);
            writeln!(out);
            print(out, &answer.hints);
        }
        Ok(())
    }
}

pub fn print(out: &mut Output, hints: &[Hint]) {
    if hints.is_empty() {
        return writeln!(out, "The game is over.");
    }
    let mut table = Table::new(["input", ">value", "line", "why"]);
    for hint in hints {
        table.row([&hint.input, &format!("{:.1}", hint.value), &view::line(&hint.line), &hint.why]);
    }
    table.print(out);
    let winning: Vec<&str> =
        hints.iter().filter(|hint| hint.wins == Some(true)).map(|hint| &*hint.input).collect();
    if !winning.is_empty() {
        writeln!(out, "Seen to win: {}.", winning.join(", "));
    }
    if hints.iter().all(|hint| hint.exact) {
        let of_wins = if winning.is_empty() { "" } else { ", of a win where there is one" };
        writeln!(
            out,
            "The values are proved: each is the best final score after its input{of_wins}."
        );
    }
}
