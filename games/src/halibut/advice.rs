//! What the search should value in halibut.

use super::{Halibut, State};
use playproof_engine::Sight;

pub struct Advice;

impl playproof_engine::Advice<Halibut> for Advice {
    fn plans(_: &Halibut, _: &State, _: Sight) -> Vec<Self> {
        vec![Self]
    }
}
