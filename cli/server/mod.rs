//! The commands that run a server, look after its data, talk to one, or check what one has exported.

mod audit;
mod board;
mod codes;
mod connect;
mod contest;
mod copy;
mod create;
mod log;
mod node;
mod player;
mod remote;
mod reverify;
mod roster;
mod rows;
mod series;
mod serve;
mod submit;
mod worker;

use crate::{error::Result, io::Output};
use playproof_api::Catalogs;

/// Where `serve` keeps its data unless told otherwise.
const DATA: &str = "playproof-data";

const ADMIN_TOKEN: &str = "PLAYPROOF_ADMIN_TOKEN";
const PLAYER_TOKEN: &str = "PLAYPROOF_TOKEN";

#[derive(clap::Subcommand)]
pub enum Command {
    Serve(serve::Args),
    Worker(worker::Args),
    Backup(copy::Backup),
    Import(copy::Import),
    Submit(submit::Args),
    Contest(Box<contest::Args>),
    Series(Box<series::Args>),
    Player(player::Args),
    Audit(audit::Args),
}

impl Command {
    pub fn run(self, catalogs: &Catalogs, out: &mut Output) -> Result {
        match self {
            Self::Serve(args) => args.run(catalogs, out),
            Self::Worker(args) => args.run(catalogs, out),
            Self::Backup(args) => args.run(out),
            Self::Import(args) => args.run(out),
            Self::Submit(args) => args.run(catalogs, out),
            Self::Contest(args) => args.run(catalogs, out),
            Self::Series(args) => args.run(catalogs, out),
            Self::Player(args) => args.run(out),
            Self::Audit(args) => args.run(catalogs, out),
        }
    }
}
