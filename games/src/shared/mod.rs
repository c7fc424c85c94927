//! What more than one game needs.

pub mod bits;
pub mod events;
pub mod grid8;
pub mod swap;
pub mod words;
