//! `audit`

use crate::{
    error::{Error, Result},
    io::{self, Output},
    view::{Table, count},
};
use playproof_api::Catalogs;
use playproof_engine::text::printable;
use playproof_server::{Audit, Found};
use serde_json::json;
use std::{
    fs::File,
    io::{Read, Write},
    path::{Path, PathBuf},
};

/// Check an exported contest or series, offline: every replay, every seed and the ranking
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
    pub fn run(self, catalogs: &Catalogs, out: &mut Output) -> Result {
        match self.check(catalogs) {
            Ok((audit, found)) if out.is_json() => {
                let mut summary = json!(audit);
                summary["valid"] = json!(true);
                summary["signer_checked"] = json!(self.checks_signer());
                summary["receipts"] = json!(found);
                // The standings may be millions, so they are printed one by one.
                let summary = json_text(&summary);
                write!(out, r#"{},"standings":["#, &summary[..summary.len() - 1]);
                for (place, line) in audit.standings().enumerate() {
                    write!(out, "{}{}", if place > 0 { "," } else { "" }, json_text(&line));
                }
                writeln!(out, "]}}");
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

    /// Anyone can sign a file. A key that was announced, or a receipt, shows who did.
    fn checks_signer(&self) -> bool {
        self.key.is_some() || !self.receipt.is_empty()
    }

    fn check(&self, catalogs: &Catalogs) -> Result<(Audit, Vec<Found>)> {
        let fault = |path: &Path, error| Error::wrong(format!("{}: {error}", io::name_of(path)));
        let receipts = self.receipt.iter().map(|path| Ok((path, io::read_text(path)?)));
        let receipts: Vec<_> = receipts.collect::<Result<_>>()?;
        let audit = playproof_server::audit(&catalogs.verifier, open_export(&self.export)?)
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
        if let Some(series) = &audit.series {
            let rounds = count(series.rounds, "round");
            writeln!(out, "The table is of {rounds}; {} more not in the export", series.pending);
            let points: Vec<_> = series.points.iter().map(u32::to_string).collect();
            let rule = format!("{} {}", series.table, points.join(","));
            writeln!(out, "Its terms: table {}; ties {}", rule.trim_end(), series.ties);
        }
        if audit.running {
            writeln!(out, "It was still running, so more results may have come since");
        }
        let (results, players) =
            (count(audit.results - audit.erased, "result"), count(audit.ranked, "player"));
        writeln!(out, "{results} played again, {} struck out; {players} ranked", audit.struck);
        if audit.erased > 0 {
            let (results, players) =
                (count(audit.erased, "result"), count(audit.erased_players, "player"));
            writeln!(out, "{results} of {players} erased");
        }
        writeln!(out, "{} by the organiser in the log", count(audit.changes, "change"));
        writeln!(out, "Signed by the key with fingerprint {}", audit.fingerprint);
        if !self.checks_signer() {
            writeln!(
                out,
                "Anyone can sign a file: give `--key` or `--receipt` to check whose key that is"
            );
        }
        for Found { result, player, score, rank, struck, erased, .. } in found {
            let player = if *erased { "an erased player" } else { player };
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

/// JSON as [`Output::json`] prints it, without the line's end.
fn json_text(value: &impl serde::Serialize) -> String {
    let mut line = Vec::new();
    io::push_json_line(&mut line, value);
    String::from_utf8_lossy(line.trim_ascii_end()).into_owned()
}

/// An export is read twice, so one that comes through a pipe is put in a file first. It has no limit
/// on its size, but one that does not even begin as JSON is read no further.
fn open_export(path: &Path) -> Result<File> {
    let open = || {
        if path != "-" && path.is_file() {
            return File::open(path);
        }
        let (mut source, mut file, mut head) = (io::open(path)?, tempfile::tempfile()?, Vec::new());
        source.by_ref().take(4096).read_to_end(&mut head)?;
        file.write_all(&head)?;
        if head.contains(&b'{') {
            std::io::copy(&mut source, &mut file)?;
        }
        Ok(file)
    };
    open().map_err(|error| Error::io("read", &io::name_of(path), &error))
}
