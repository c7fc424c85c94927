//! What the search should value in molly.

use super::{Molly, State};
use playproof_engine::Sight;

pub struct Advice;

impl playproof_engine::Advice<Molly> for Advice {
    fn plans(_: &Molly, _: &State, _: Sight) -> Vec<Self> {
        vec![Self]
    }
}
