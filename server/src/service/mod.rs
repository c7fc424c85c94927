//! What the server does: each operation reads the store, asks the rules, and writes the store.
//!
//! Nothing that matters is kept in memory, so any number of services can share a database.

mod accounts;
mod amendments;
mod attempts;
mod calendar;
mod contests;
mod downloads;
mod entries;
mod erasure;
mod exports;
mod files;
mod idempotency;
mod in_play;
mod jobs;
mod leaderboard;
mod operations;
mod players;
mod practice;
mod results;
mod scrubbing;
mod search;
mod series;
mod start;
mod submissions;
mod tables;
mod writer;

pub use accounts::Admission;
pub use amendments::{ContestChange, PlayerChange};
pub use attempts::AttemptView;
pub use downloads::Download;
pub use entries::Entrant;
pub use files::Format;
pub use idempotency::{IdempotencyKey, Once};
pub use in_play::{IN_PLAY, is_in_play};
pub use leaderboard::{Page, Window};
pub use players::Caller;
pub use series::SeriesView;
pub use writer::Writer;

use crate::{
    Catalogs,
    metrics::Metrics,
    pool::Pool,
    proof::Signer,
    store::{Store, queue::Queue},
};
use results::record;
use std::{io, num::NonZero, path::PathBuf, sync::Arc, thread};
use tokio::sync::Mutex;

pub struct Service {
    pub catalogs: Arc<Catalogs>,
    pub signer: Signer,
    organiser: blake3::Hash,
    pub admission: Admission,
    store: Store,
    writer: Writer,
    queue: Queue,
    pub metrics: Metrics,
    /// A pool for each kind of work, so that no flood of one holds up another.
    verifying: Pool,
    hinting: Pool,
    studying: Pool,
    playing: Pool,
    downloads: downloads::Downloads,
    /// Held for a write that takes long, so that the requests which all need it do not each ask for it.
    long_write: Mutex<()>,
    last_probe: operations::LastProbe,
    last_scrub: Mutex<scrubbing::LastScrub>,
}

impl Service {
    /// `scratch` is the folder for the files that are made to be downloaded.
    pub fn new(
        catalogs: Catalogs,
        (store, writer, queue): (Store, Writer, Queue),
        signer: Signer,
        token: &str,
        admission: Admission,
        scratch: PathBuf,
    ) -> io::Result<Self> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let searches = cores.div_ceil(2);
        Ok(Self {
            catalogs: Arc::new(catalogs),
            signer,
            organiser: blake3::hash(token.as_bytes()),
            admission,
            store,
            writer,
            queue,
            metrics: Metrics::default(),
            verifying: Pool::new("verify", cores, 1024)?,
            hinting: Pool::new("hint", searches, 16 * searches)?,
            studying: Pool::new("study", searches, 8 * searches)?,
            playing: Pool::new("play", cores, 4096)?,
            downloads: downloads::Downloads::new(scratch),
            long_write: Mutex::default(),
            last_probe: Mutex::default(),
            last_scrub: Mutex::default(),
        })
    }
}
