//! What the server does: each operation reads the store, asks the rules, and writes the store.
//!
//! Nothing that matters is kept in memory, so any number of desks can share a database.

mod attempts;
mod calendar;
mod contests;
mod exports;
mod in_play;
mod jobs;
mod leaderboard;
mod mends;
mod operations;
mod players;
mod practice;
mod results;
mod submissions;
mod tools;
mod writer;

pub use attempts::Seen;
pub use in_play::{IN_PLAY, is_in_play};
pub use leaderboard::Window;
pub use mends::{ContestChange, PlayerChange};
pub use players::Caller;
pub use practice::Practice;
pub use writer::Writer;

use crate::{
    Catalogs,
    metrics::Metrics,
    pool::Pool,
    proof::Signer,
    store::{Store, queue::Queue},
};
use results::record;
use std::{io, num::NonZero, sync::Arc, thread};

pub struct Desk {
    pub catalogs: Arc<Catalogs>,
    pub signer: Signer,
    organiser: blake3::Hash,
    store: Store,
    writer: Writer,
    queue: Queue,
    pub metrics: Metrics,
    /// A pool for each kind of work, so that no flood of one holds up another.
    verifying: Pool,
    hinting: Pool,
    studying: Pool,
    playing: Pool,
    exports: exports::Cache,
}

impl Desk {
    pub fn new(
        catalogs: Catalogs,
        (store, writer, queue): (Store, Writer, Queue),
        signer: Signer,
        token: &str,
    ) -> io::Result<Self> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let searches = cores.div_ceil(2);
        Ok(Self {
            catalogs: Arc::new(catalogs),
            signer,
            organiser: blake3::hash(token.as_bytes()),
            store,
            writer,
            queue,
            metrics: Metrics::default(),
            verifying: Pool::new("verify", cores, 1024)?,
            hinting: Pool::new("hint", searches, 16 * searches)?,
            studying: Pool::new("study", searches, 8 * searches)?,
            playing: Pool::new("play", cores, 4096)?,
            exports: exports::Cache::default(),
        })
    }
}
