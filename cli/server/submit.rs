//! `submit`

use super::{
    PLAYER_TOKEN,
    connect::ServerArg,
    remote::{escape, text},
};
use crate::{
    args::ReplayArgs,
    error::{Error, Result},
    io::{Contents, Destination, ForceArg, Output},
};
use playproof_api::Catalogs;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use ureq::http::Method;

/// Submit a finished game to an open contest, and keep the receipt
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayArgs,

    #[command(flatten)]
    server: ServerArg,

    /// The contest's id
    #[arg(long, value_name = "ID")]
    contest: String,

    /// Your token, from `playproof player register`
    #[arg(long, value_name = "TOKEN", env = PLAYER_TOKEN, hide_env_values = true)]
    token: String,

    /// Where to keep the receipt [default: receipt-CONTEST-RESULT.json]
    #[arg(long, short = 'o', value_name = "FILE")]
    receipt: Option<PathBuf>,

    #[command(flatten)]
    force: ForceArg,
}

impl Args {
    pub fn run(self, catalogs: &Catalogs, out: &mut Output) -> Result {
        let claim = self.replay.read(catalogs)?;
        let guard = |keys| self.force.guard(Contents::Receipt(keys), [&*self.replay.replay]);
        let digest =
            claim.verify(catalogs).map_or(Value::Null, |valid| json!(valid)["digest"].take());
        let expected = guard(json!({"contest": self.contest, "digest": digest}));
        let chosen = self.receipt.as_deref().map(|path| Destination::open(path, expected, out));
        let stream = chosen.transpose()?.filter(Destination::is_stream);
        let (server, contest) =
            (self.server.connect(Some(self.token.clone()))?, escape(&self.contest));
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
        // Only now is the result known. If another's receipt has the name, this one takes the next.
        let stem = format!("receipt-{contest}-{number}");
        let spares = (2..100).map(|copy| format!("{stem}-{copy}.json"));
        let defaults = [format!("{stem}.json")].into_iter().chain(spares).map(PathBuf::from);
        let mut open = |path: &Path| Destination::open(path, guard(receipt.clone()), out);
        let file = stream.or_else(|| {
            self.receipt.clone().into_iter().chain(defaults).find_map(|it| open(&it).ok())
        });
        let file = file.ok_or_else(|| {
            Error::usage(format!("cannot write {stem}.json; the receipt is {receipt}"))
        })?;
        file.write(format!("{receipt}\n").as_bytes())?;
        if !out.is_json() {
            writeln!(out, "The receipt is in {}", file.name());
        }
        Ok(())
    }
}
