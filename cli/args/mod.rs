//! The arguments that several commands take.

mod replay;
mod save;
mod start;

pub use replay::{Claim, REPLAY_HELP, resume};
pub use save::{Form, Save, SaveArgs};
pub use start::StartArgs;
