//! The verifier against the corpus, damaged and oversized replays, joined files and ordinary text.

mod batches;
mod corpus;
mod damage;
mod limits;
mod streams;
mod support;
mod text;
mod versions;
