//! The server and its commands, end to end: the real binary, on a real database.
//!
//! That is SQLite, unless `PLAYPROOF_TEST_POSTGRES` is the URL of a PostgreSQL server, on which each
//! test then makes a database of its own. `scripts/with-postgres COMMAND` sets it, and has a server
//! for as long as the command runs.

mod chaos;
mod commands;
mod copies;
mod docs;
mod durability;
mod guards;
mod jobs;
mod leaderboard;
mod mends;
mod nodes;
mod open;
mod postgres;
mod practice;
mod sealed;
mod study;
mod support;
