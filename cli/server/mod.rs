//! The commands that run a server, look after its data, talk to one, or check what one has exported.

mod audit;
mod contest;
mod copy;
mod create;
mod node;
mod player;
mod remote;
mod reverify;
mod serve;
mod submit;
mod worker;

use crate::{App, error::Result, io::Output};

/// Where `serve` keeps its data unless told otherwise.
const DATA: &str = "playproof-data";

const ADMIN_TOKEN: &str = "PLAYPROOF_ADMIN_TOKEN";

#[derive(clap::Subcommand)]
pub enum Command {
    Serve(serve::Args),
    Worker(worker::Args),
    Backup(copy::Backup),
    Import(copy::Import),
    Submit(submit::Args),
    Contest(Box<contest::Args>),
    Player(player::Args),
    Audit(audit::Args),
}

impl Command {
    pub fn run(self, app: &App, out: &mut Output) -> Result {
        match self {
            Self::Serve(args) => args.run(app, out),
            Self::Worker(args) => args.run(app, out),
            Self::Backup(args) => args.run(out),
            Self::Import(args) => args.run(out),
            Self::Submit(args) => args.run(out),
            Self::Contest(args) => args.run(app, out),
            Self::Player(args) => args.run(out),
            Self::Audit(args) => args.run(app, out),
        }
    }
}
