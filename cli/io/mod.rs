//! Standard output, and the files that commands read and write.

mod destination;
mod interrupt;
mod json;
mod output;
mod overwrite;
mod source;

pub use destination::Destination;
pub use interrupt::{INTERRUPTED, on_interrupt};
pub use json::push_json_line;
pub use output::{Output, say};
pub use overwrite::{Contents, ForceArg, Guard};
pub use source::{name_of, open, read_bytes, read_text};

/// The name that stands for standard input or output.
pub const STANDARD: &str = "-";
