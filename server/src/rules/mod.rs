//! The rules of contests, as plain functions: no SQL, no HTTP, and the time as an argument.

mod amendment;
mod attempt;
mod contest;
mod draft;
pub mod entrants;
mod entry;
pub mod job;
pub mod names;
mod record;
mod redaction;
pub mod review;
mod schedule;
mod seeding;
mod series;
mod standing;
pub mod table;
mod terms;

pub use amendment::{Act, Amendment};
pub use attempt::{Advance, Attempt};
pub use contest::{Contest, Phase};
pub use draft::{ContestKind, Draft};
pub use entry::{Entry, MOST_BOUNCES, board_hash, bounces};
pub use record::{ChainHead, Exported, Flags, Record, SignedResult, link};
pub use redaction::Redactor;
pub use schedule::{Every, RoundOptions, Schedule};
pub use seeding::{Secret, Seeding};
pub use series::{Round, Series, SeriesDraft};
pub use standing::{Leaderboard, Standing, Ties};
pub use table::{RoundPin, SeriesTerms, Table};
pub use terms::{Play, Ranking, Sealed, Seeds, Terms};

/// Someone who has a name and a token.
#[derive(Clone, Debug, serde::Serialize, utoipa::ToSchema)]
pub struct Player {
    pub id: String,
    pub name: String,
    /// A blocked player's token is refused.
    pub blocked: bool,
}
