//! The server and its commands, end to end: the real binary, on a real database.
//!
//! That is SQLite, unless `PLAYPROOF_TEST_POSTGRES` is the URL of a PostgreSQL server, on which each
//! test then makes a database of its own. `scripts/with-postgres COMMAND` sets it, and has a server
//! for as long as the command runs. The tests that need PostgreSQL, nginx or PgBouncer are ignored: add `--include-ignored`.

mod accounts;
mod amendments;
mod chaos;
mod commands;
mod copies;
mod damage;
mod docs;
mod durability;
mod erasure;
mod failover;
mod front_ends;
mod guards;
mod idempotency;
mod issuer;
mod jobs;
mod leaderboard;
mod leagues;
mod levels;
mod limits;
mod nodes;
mod open;
mod organising;
mod postgres;
mod practice;
mod privacy;
mod proxies;
mod relay;
mod sealed;
mod series;
mod stories;
mod strictness;
mod study;
mod support;
mod tables;
mod transport;
