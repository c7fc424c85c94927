//! What the search should value in Eighty-Eight.

use super::{EightyEight, State};
use playproof_engine::Sight;

pub struct Advice;

impl playproof_engine::Advice<EightyEight> for Advice {
    fn plans(_: &EightyEight, _: &State, _: Sight) -> Vec<Self> {
        vec![Self]
    }
}
