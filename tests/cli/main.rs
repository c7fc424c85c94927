//! The `playproof` binary, run as its users run it. One test binary, so that it is linked once.

mod agents;
mod completions;
mod convert;
mod env;
mod every_game;
mod files;
mod guide;
mod inspect;
mod overwrite;
mod play;
mod record;
mod report;
mod search;
mod signals;
mod support;
mod terminal;
mod timed_play;
mod typed_files;
mod usage;
mod verify;
