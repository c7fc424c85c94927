//! `backup` and `import`

use super::node::DataArgs;
use crate::{
    error::{Error, Result},
    io::{Output, on_interrupt},
    view::count,
};
use playproof_engine::text::printable;
use serde_json::json;
use std::{
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

/// Copy a server's data into a new folder, while it runs
///
/// The copy is a data folder, from SQLite and PostgreSQL alike. To restore it, give it as --data to
/// `serve` or to `import`. It holds the signing key: keep it private.
#[derive(clap::Args)]
pub struct Backup {
    /// The folder to make
    #[arg(value_name = "FOLDER")]
    to: PathBuf,

    #[command(flatten)]
    from: DataArgs,
}

impl Backup {
    pub fn run(self, out: &mut Output) -> Result {
        static STOP: AtomicBool = AtomicBool::new(false);
        on_interrupt(|| STOP.store(true, Relaxed))?;
        let rows = playproof_server::backup(&self.from.options(), &self.to, &STOP);
        report(out, rows.map_err(Error::usage)?, &printable(&self.to.to_string_lossy()));
        Ok(())
    }
}

/// Copy a data folder into a new PostgreSQL database
///
/// Stop its server first. Tokens, receipts and attempts under way stay good, and the folder stays
/// as it is.
#[derive(clap::Args)]
pub struct Import {
    #[command(flatten)]
    places: DataArgs,
}

impl Import {
    pub fn run(self, out: &mut Output) -> Result {
        let rows = playproof_server::import(&self.places.options());
        report(out, rows.map_err(Error::usage)?, "PostgreSQL");
        Ok(())
    }
}

fn report(out: &mut Output, rows: u64, place: &str) {
    if out.is_json() {
        out.json(&json!({ "rows": rows }));
    } else {
        writeln!(out, "Copied {} and the signing key into {place}.", count(rows as usize, "row"));
    }
}
