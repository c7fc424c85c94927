//! `hint`

use crate::{
    App,
    args::{BudgetArgs, PlaceArgs, positive},
    error::{Error, Result},
    io::Output,
    view::{self, Table},
};
use playproof_engine::AnySession;
use playproof_solver::{Budget, Hint, Place};
use serde_json::json;

pub const DEFAULT_TOP: usize = 3;

/// Rank the next inputs, as a player who cannot see the draws to come
///
/// The default budget takes under 100 ms.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    place: PlaceArgs,

    #[command(flatten)]
    budget: BudgetArgs,

    /// How many inputs to show
    #[arg(long, value_name = "K", default_value_t = DEFAULT_TOP, value_parser = positive::<usize>)]
    top: usize,

    /// Look at the draws to come
    #[arg(long)]
    peek: bool,
}

impl Args {
    pub fn run(self, app: &App, out: &mut Output) -> Result {
        let session = self.place.open(app)?.session;
        let (replay, budget) = (session.replay(), self.budget.budget());
        let hints = match self.peek {
            true => app.solver.peek(&replay, &budget, self.top).map_err(Error::wrong)?,
            false => fair(app, &*session, &budget, self.top)?,
        };

        // A fair answer for a typed position owes nothing to the seed, so it shows none.
        let seed_matters = self.peek || replay.position().is_none();
        if out.is_json() {
            let mut object = json!({ "hints": hints, "position": session.position() });
            if seed_matters && self.place.draws_seed() {
                object["seed"] = json!(session.seed());
            }
            out.json(&object);
        } else {
            if seed_matters {
                view::heading(out, &*session);
            }
            view::board(out, &*session);
            writeln!(out);
            print(out, &hints);
        }
        Ok(())
    }
}

/// The solver is handed the position alone, never the seed.
pub fn fair(app: &App, session: &dyn AnySession, budget: &Budget, top: usize) -> Result<Vec<Hint>> {
    let info = session.info();
    let mut place = Place::new(info.game, session.position());
    (place.rules, place.mode) = (Some(info.rules), Some(session.mode().into()));
    app.solver.hint(&place, budget, top).map_err(Error::wrong)
}

pub fn print(out: &mut Output, hints: &[Hint]) {
    if hints.is_empty() {
        return writeln!(out, "The game is over.");
    }
    let mut table = Table::new(["input", ">value", "why"]);
    for hint in hints {
        table.row([&hint.input, &format!("{:.1}", hint.value), &hint.why]);
    }
    table.print(out);
}
