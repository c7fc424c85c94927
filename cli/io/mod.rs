//! Standard output, and the files that commands read and write.

mod destination;
mod interrupt;
mod json;
mod output;
mod source;

pub use destination::Destination;
pub use interrupt::{INTERRUPTED, on_interrupt};
pub use json::push_json_line;
pub use output::Output;
#[cfg(feature = "server")]
pub use source::open;
pub use source::{name_of, read_bytes, read_text};

/// The name that stands for standard input or output.
const STANDARD: &str = "-";
