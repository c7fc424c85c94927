//! The arguments that several commands take.

mod budget;
mod place;
mod position;
mod replay;
mod save;
mod start;

#[cfg(feature = "server")]
pub use budget::memory;
pub use budget::{BudgetArgs, SearchArgs, cores, positive, time, verifying_threads};
pub use place::{Opened, PlaceArgs};
pub use position::PositionArgs;
pub use replay::{INDEX_HELP, ReplayArgs, Unverified, has_code, resume, source};
pub use save::{Form, Save, SaveArgs};
pub use start::{GameArgs, StartArgs, draw_seed};
