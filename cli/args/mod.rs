//! The arguments that several commands take.

mod budget;
mod place;
mod replay;
mod save;
mod start;

#[cfg(feature = "server")]
pub use budget::memory;
pub use budget::{BudgetArgs, cores, positive, time};
pub use place::{Opened, PlaceArgs};
pub use replay::{Claim, REPLAY_HELP, resume, source};
pub use save::{Form, Save, SaveArgs};
pub use start::{GameArgs, StartArgs, draw_seed};
