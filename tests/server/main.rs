//! The server and its commands, end to end: the real binary, on a real database.

mod commands;
mod docs;
mod durability;
mod guards;
mod leaderboard;
mod mends;
mod open;
mod practice;
mod sealed;
mod support;
