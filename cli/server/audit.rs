//! `audit`

use crate::{
    App,
    error::{Error, Result},
    io::{self, Output},
    view::{Table, count},
};
use playproof_engine::text::printable;
use playproof_server::{Audit, Found};
use serde_json::json;
use std::{
    io::Read,
    path::{Path, PathBuf},
};

/// Check an exported contest, offline: every replay, every seed and the ranking
#[derive(clap::Args)]
pub struct Args {
    /// The export's file, or `-` for standard input
    export: PathBuf,

    /// A receipt that the export must bear out; may be given several times
    #[arg(long, value_name = "FILE")]
    receipt: Vec<PathBuf>,

    /// The key that must have signed it: the contest's `public_key`, or its fingerprint
    #[arg(long, value_parser = key)]
    key: Option<String>,
}

fn key(text: &str) -> std::result::Result<String, &'static str> {
    let is_key = matches!(text.len(), 32 | 64) && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_key.then(|| text.to_owned()).ok_or("a key is 64 hex digits, and a fingerprint 32")
}

impl Args {
    pub fn run(self, app: &App, out: &mut Output) -> Result {
        match self.check(app) {
            Ok((audit, found)) if out.is_json() => {
                let mut summary = json!(audit);
                (summary["valid"], summary["receipts"]) = (json!(true), json!(found));
                summary["standings"] = json!(audit.standings().collect::<Vec<_>>());
                out.json(&summary);
            }
            Ok((audit, found)) => self.print(&audit, &found, out),
            Err(Error::Wrong(message)) if out.is_json() => {
                out.json(&json!({"valid": false, "message": message}));
                return Err(Error::Wrong(message));
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn check(&self, app: &App) -> Result<(Audit, Vec<Found>)> {
        let fault = |path: &Path, error| Error::wrong(format!("{}: {error}", io::name_of(path)));
        let receipts = self.receipt.iter().map(|path| Ok((path, io::read_text(path)?)));
        let receipts: Vec<_> = receipts.collect::<Result<_>>()?;
        let audit = playproof_server::audit(&app.verifier, &read_whole(&self.export)?)
            .map_err(|error| fault(&self.export, error))?;
        if let Some(key) = &self.key {
            audit.check_key(key).map_err(|error| fault(&self.export, error))?;
        }
        let found = receipts
            .iter()
            .map(|(path, text)| audit.find(text.as_bytes()).map_err(|error| fault(path, error)));
        let found = found.collect::<Result<_>>()?;
        Ok((audit, found))
    }

    fn print(&self, audit: &Audit, found: &[Found], out: &mut Output) {
        let mut leaders = Table::new([">rank", "player", ">score", ">finished"]);
        for line in audit.standings().take(10) {
            leaders.row([&line.rank, &printable(&line.player), &line.score, &line.finished]);
        }
        leaders.print(out);
        let (name, id) = (printable(&audit.name), printable(&audit.contest));
        writeln!(out, "\n{name} ({id}), revision {}, passes the audit", audit.revision);
        let (results, players) = (count(audit.results, "result"), count(audit.ranked, "player"));
        writeln!(out, "{results} played again, {} struck out; {players} ranked", audit.struck);
        writeln!(out, "{} by the organiser in the log", count(audit.changes, "change"));
        writeln!(out, "Signed by the key with fingerprint {}", audit.fingerprint);
        if self.key.is_none() && found.is_empty() {
            writeln!(
                out,
                "Anyone can sign a file: give `--key` or `--receipt` to check whose key that is"
            );
        }
        for Found { result, player, score, rank, struck, .. } in found {
            let rank = rank.map_or("not ranked".into(), |rank| format!("rank {rank}"));
            writeln!(
                out,
                "Receipt found: result {result}, score {score}, by {} ({rank})",
                printable(player)
            );
            if let Some(reason) = struck {
                writeln!(out, "  The organiser struck it out: {}", printable(reason));
            }
        }
    }
}

/// An export has no limit on its size, but one that does not even begin as JSON is read no further.
fn read_whole(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let mut source = io::open(path)?;
        let mut bytes = Vec::new();
        source.by_ref().take(4096).read_to_end(&mut bytes)?;
        if bytes.trim_ascii_start().starts_with(b"{") {
            source.read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    };
    read().map_err(|error| Error::io("read", &io::name_of(path), &error))
}
