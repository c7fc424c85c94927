//! `games`

use crate::{App, error::Result, io::Output, view::Table};

/// List the games, with their rules versions and modes
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self, app: &App, out: &mut Output) -> Result {
        if out.is_json() {
            app.games.iter().for_each(|info| out.json(info));
            return Ok(());
        }
        let mut table = Table::new(["game", ">rules", "modes", "about"]);
        for info in app.games.iter() {
            table.row([&info.game, &info.rules, &info.modes.join(", "), &info.about]);
        }
        table.print(out);
        Ok(())
    }
}
