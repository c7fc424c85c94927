//! `submit`

use super::remote::{ServerArg, escape, text};
use crate::{
    args::{Claim, REPLAY_HELP},
    error::{Error, Result},
    io::{Destination, Output},
};
use std::path::PathBuf;
use ureq::http::Method;

/// Submit a finished game to an open contest, and keep the receipt
#[derive(clap::Args)]
pub struct Args {
    #[arg(help = REPLAY_HELP)]
    replay: PathBuf,

    #[command(flatten)]
    server: ServerArg,

    /// The contest's id
    #[arg(long, value_name = "ID")]
    contest: String,

    /// Your token, from `playproof player register`
    #[arg(long, value_name = "TOKEN", env = "PLAYPROOF_TOKEN", hide_env_values = true)]
    token: String,

    /// Where to keep the receipt [default: receipt-CONTEST-RESULT.json]
    #[arg(long, short = 'o', value_name = "FILE")]
    receipt: Option<PathBuf>,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result {
        let claim = Claim::read(&self.replay)?;
        let chosen = self.receipt.map(|path| Destination::open(&path, out)).transpose()?;
        let (server, contest) = (self.server.connect(Some(self.token)), escape(&self.contest));
        // The server is the judge: it may have games that this program has not.
        let refused = |detail| Error::wrong(format!("{}: {detail}", claim.name));
        let path = format!("/contests/{contest}/submissions");
        let answer = server.parse(&server.send(Method::POST, &path, &claim.bytes, refused)?)?;
        let receipt = &answer["receipt"];
        let number =
            receipt["result"].as_u64().ok_or(Error::usage("the server gave no receipt"))?;

        if out.is_json() {
            out.json(&answer);
        } else {
            let (score, rank) = (text(&answer["score"]), text(&answer["rank"]));
            writeln!(out, "Accepted as result {number}: score {score}, your rank {rank}");
        }
        let file = match chosen {
            Some(file) => file,
            None => Destination::open(format!("receipt-{contest}-{number}.json").as_ref(), out)?,
        };
        file.write(format!("{receipt}\n").as_bytes())?;
        if !out.is_json() {
            writeln!(out, "The receipt is in {}", file.name());
        }
        Ok(())
    }
}
