//! `games`

use crate::{error::Result, io::Output, view::Table};
use playproof_api::Catalogs;

/// List the games, with their rules versions and modes
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self, catalogs: &Catalogs, out: &mut Output) -> Result {
        if out.is_json() {
            catalogs.games.iter().for_each(|info| out.json(info));
            return Ok(());
        }
        let mut table = Table::new(["game", ">rules", "modes", "about"]);
        for info in catalogs.games.iter() {
            table.row([&info.game, &info.rules, &info.modes.join(", "), &info.about]);
        }
        table.print(out);
        Ok(())
    }
}
