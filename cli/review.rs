//! `review`

use crate::{
    args::{ReplayArgs, SearchArgs, resume},
    error::Result,
    io::Output,
    view::{self, Table},
};
use playproof_api::Catalogs;
use playproof_solver::{Grade, Review, Watch};

/// Rate each move of a replay against the fair hint
///
/// The budget is for one move. The default is a number of positions, so a review repeats.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayArgs,

    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub fn run(self, catalogs: &Catalogs, out: &mut Output) -> Result {
        let verified = self.replay.read(catalogs)?.verify(catalogs)?;
        let moves = view::count(verified.replay().codes().len(), "move");
        let bar = view::progress(None).with_message(format!("rating {moves}"));
        let review =
            catalogs.review(verified.replay(), &self.search.budget(), &Watch::default())?;
        drop(bar);

        if out.is_json() {
            out.json(&review);
        } else {
            let session = resume(catalogs, &verified)?;
            view::heading(out, &*session);
            print_moves(out, &review);
            view::results(out, &*session);
            print_verdict(out, &review);
        }
        Ok(())
    }
}

fn print_moves(out: &mut Output, review: &Review) {
    let mut table = Table::new([">#", "input", "grade", ">loss", ">luck", "better"]);
    for (number, rated) in (1..).zip(&review.moves) {
        let better = match (rated.lost_win, rated.loss > 0.0) {
            (true, _) => format!("{}: is seen to win", rated.best),
            (false, true) => format!("{}: {}", rated.best, rated.why),
            (false, false) => String::new(),
        };
        let (loss, luck) = (format!("{:.1}", rated.loss), format!("{:+.1}", rated.luck));
        let grade = if rated.accepted { rated.grade.map_or("", Grade::name) } else { "bounce" };
        table.row([&number, &rated.input, &grade, &loss, &luck, &better]);
    }
    table.print(out);
}

fn print_verdict(out: &mut Output, review: &Review) {
    if let Some(accuracy) = review.accuracy {
        writeln!(out, "Accuracy {accuracy:.1}%. Luck gave {:+.1} points.", review.luck);
    }
    if !review.worst.is_empty() {
        let numbers: Vec<String> = review.worst.iter().map(usize::to_string).collect();
        writeln!(out, "The moves that lost most: {}.", numbers.join(", "));
    }
}
