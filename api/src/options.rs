//! What a request may say of a search.

use crate::{Error, Hints, Result};
use playproof_solver::{Budget, Goal};
use serde::Deserialize;
use std::{num::NonZero, time::Duration};

/// The least `memory`. It catches a number that was not meant in bytes.
const LEAST_MEMORY: u64 = 1_000_000;

/// The options of the commands that search, for a front end that runs on its user's own machine.
#[derive(Clone, Debug, Deserialize)]
pub struct SearchOptions {
    time: Option<f64>,
    nodes: Option<NonZero<u64>>,
    width: Option<NonZero<usize>>,
    threads: Option<NonZero<usize>>,
    memory: Option<u64>,
    goal: Option<Goal>,
    top: Option<NonZero<usize>>,
    peek: Option<bool>,
}

impl SearchOptions {
    /// The budget that they ask for.
    ///
    /// # Errors
    /// If they give two limits, or one that is out of range.
    pub fn budget(&self) -> Result<Budget> {
        let budget = match (self.time, self.nodes, self.width) {
            (None, None, None) => Budget::default(),
            (Some(seconds), None, None) => {
                let time = Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero());
                let refusal = || Error::request("`time`: give a number of seconds above 0");
                Budget::time(time.ok_or_else(refusal)?)
            }
            (None, Some(nodes), None) => Budget::nodes(nodes.get()),
            (None, None, Some(width)) => Budget::width(width.get()),
            _ => return Err(Error::request("give only one of `time`, `nodes` and `width`")),
        };
        let memory = self.memory.unwrap_or(Budget::DEFAULT_MEMORY);
        if memory < LEAST_MEMORY {
            return Err(Error::Request(format!("`memory`: give {LEAST_MEMORY} bytes or more")));
        }
        let budget = budget.memory(memory).goal(self.goal);
        Ok(self.threads.into_iter().fold(budget, |budget, threads| budget.threads(threads.get())))
    }

    /// How many hints are wanted.
    pub fn top(&self) -> usize {
        self.top.map_or(Hints::DEFAULT_TOP, NonZero::get)
    }

    /// Whether hints may see the draws to come.
    pub fn peek(&self) -> bool {
        self.peek == Some(true)
    }
}
