//! What the search should value in gems.

use super::{Gems, State};
use playproof_engine::Sight;

pub struct Advice;

impl playproof_engine::Advice<Gems> for Advice {
    fn plans(_: &Gems, _: &State, _: Sight) -> Vec<Self> {
        vec![Self]
    }
}
