//! The commands of `playproof`.
