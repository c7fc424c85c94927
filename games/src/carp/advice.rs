//! What the search should value in carp.

use super::{Carp, State};
use playproof_engine::Sight;

pub struct Advice;

impl playproof_engine::Advice<Carp> for Advice {
    fn plans(_: &Carp, _: &State, _: Sight) -> Vec<Self> {
        vec![Self]
    }
}
