//! Statistics on a pile of replays, as JSON, as a summary for a terminal, and as one HTML file; and
//! the tables and the page of a [`Pack`] of levels.
//!
//! ```
//! use playproof_report::{Options, Report};
//! use playproof_verifier::Source;
//!
//! let catalogs = playproof_stock::catalogs();
//! let replay = r#"{"game":"gems","seed":"s3","position":"GBY/RGG/BYR turn=19","inputs":["a1-a2"],"score":30}"#;
//! let sources = [Source::stream("mine", replay.as_bytes())];
//! let report = Report::new(&catalogs.games, &catalogs.verifier, sources, &Options::default(), |_| {})?;
//! assert!(playproof_report::page(&report).contains("1 game by 1 player"));
//! # Ok::<(), playproof_report::Error>(())
//! ```
//!
//! `ingest` verifies replays and sorts them on disk, by section, player and seed. Each `section`
//! reads its share once, and sorts its scores again, by seed. So no step keeps anything for every
//! seed or every player.

mod error;
mod figure;
mod html;
mod ingest;
mod levels;
mod options;
mod play;
mod player;
mod report;
mod section;
mod sorter;
mod stats;
mod summary;

pub use error::Error;
pub use html::{is_page, page};
pub use levels::{LevelRow, Pack};
pub use options::Options;
pub use report::Report;
pub use summary::{Block, summary};
