//! The rules of contests, as plain functions: no SQL, no HTTP, and the time as an argument.

mod attempt;
mod contest;
mod draft;
mod entry;
pub mod job;
mod mend;
pub mod names;
mod record;
pub mod review;
mod standing;
mod story;
mod terms;

pub use attempt::{Advance, Attempt, Scene};
pub use contest::{Contest, Phase};
pub use draft::{Draft, Kind};
pub use entry::{Entry, board_of, rewind};
pub use mend::{Act, Mend};
pub use record::{Fact, Flags, Head, Record};
pub use standing::Standing;
pub use story::Story;
pub use terms::{Play, Ranking, Sealed, Secret, Seeds, Terms};

/// Someone who has a name and a token.
#[derive(Clone, Debug, serde::Serialize, utoipa::ToSchema)]
pub struct Player {
    pub id: String,
    pub name: String,
    /// A blocked player's token is refused.
    pub blocked: bool,
}
