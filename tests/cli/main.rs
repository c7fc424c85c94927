//! The `playproof` binary, run as its users run it. One test binary, so that it is linked once.

mod convert;
mod record;
mod support;
