//! `review`

use crate::{
    App,
    args::{BudgetArgs, Claim, REPLAY_HELP, resume},
    error::{Error, Result},
    io::Output,
    view::{self, Table},
};
use playproof_solver::Review;
use std::path::PathBuf;

/// Rate each move of a replay against the fair hint
///
/// The budget is for one move.
#[derive(clap::Args)]
pub struct Args {
    #[arg(help = REPLAY_HELP)]
    replay: PathBuf,

    #[command(flatten)]
    budget: BudgetArgs,
}

impl Args {
    pub fn run(self, app: &App, out: &mut Output) -> Result {
        let verified = Claim::read(&self.replay)?.verify(app)?;
        let moves = view::count(verified.replay().codes().len(), "move");
        let bar = view::progress(None).with_message(format!("rating {moves}"));
        let review =
            app.solver.review(verified.replay(), &self.budget.budget()).map_err(Error::wrong)?;
        drop(bar);

        if out.is_json() {
            out.json(&review);
        } else {
            let session = resume(app, &verified)?;
            view::heading(out, &*session);
            print_moves(out, &review);
            view::results(out, &*session);
            print_verdict(out, &review);
        }
        Ok(())
    }
}

fn print_moves(out: &mut Output, review: &Review) {
    let mut table = Table::new([">#", "input", ">loss", ">luck", "better"]);
    for (number, rated) in (1..).zip(&review.moves) {
        let better = match rated.loss > 0.0 {
            true => format!("{}: {}", rated.best, rated.why),
            false => String::new(),
        };
        let (loss, luck) = (format!("{:.1}", rated.loss), format!("{:+.1}", rated.luck));
        table.row([&number, &rated.input, &loss, &luck, &better]);
    }
    table.print(out);
}

fn print_verdict(out: &mut Output, review: &Review) {
    writeln!(out, "Accuracy {:.1}%. Luck gave {:+.1} points.", review.accuracy, review.luck);
    if !review.worst.is_empty() {
        let numbers: Vec<String> = review.worst.iter().map(usize::to_string).collect();
        writeln!(out, "The moves that lost most: {}.", numbers.join(", "));
    }
}
