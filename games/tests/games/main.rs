//! Each game against its vectors, the conformance suite, its playthroughs and its refusals.

mod support;

mod carp;
mod eighty_eight;
mod gems;
mod halibut;
mod molly;
mod samegame;
