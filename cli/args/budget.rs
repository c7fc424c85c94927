//! BUDGET: how much a search may spend.

use bytesize::ByteSize;
use playproof_solver::{Budget, Goal};
use std::time::Duration;

#[derive(clap::Args)]
pub struct BudgetArgs {
    /// Search for this long, such as 20ms, 1.5s or 2m
    #[arg(long, value_name = "TIME", group = "limit", value_parser = time)]
    time: Option<Duration>,

    /// Rate about this many positions; the answer is the same on any machine
    #[arg(long, value_name = "N", group = "limit", value_parser = positive::<u64>)]
    nodes: Option<u64>,

    /// Use a beam of this width; the answer is the same on any machine
    #[arg(long, value_name = "W", group = "limit", value_parser = positive::<usize>)]
    width: Option<usize>,

    /// The threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = positive::<usize>)]
    threads: Option<usize>,

    /// The most memory for a search, such as 256MB or 4GiB [default: 1GiB]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    memory: Option<u64>,
}

impl BudgetArgs {
    pub fn budget(&self) -> Budget {
        let budget = (self.time.map(Budget::time))
            .or(self.nodes.map(Budget::nodes))
            .or(self.width.map(Budget::width))
            .unwrap_or_default()
            .memory(self.memory.unwrap_or(Budget::DEFAULT_MEMORY));
        match self.threads {
            Some(threads) => budget.threads(threads),
            None => budget,
        }
    }
}

/// BUDGET, and what it is spent on.
#[derive(clap::Args)]
pub struct SearchArgs {
    /// `score` or `win` [default: `score` for solve; otherwise `win`, in a game that has a goal]
    #[arg(long, value_name = "GOAL")]
    goal: Option<Goal>,

    #[command(flatten)]
    budget: BudgetArgs,
}

impl SearchArgs {
    pub fn budget(&self) -> Budget {
        self.budget.budget().goal(self.goal)
    }
}

/// The threads that were asked for, or else all cores. But glibc's allocator reserves address space
/// for each, so under `ulimit -v` too many would make an allocation fail.
pub fn verifying_threads(asked: Option<usize>) -> usize {
    let threads = asked.unwrap_or_else(cores);
    #[cfg(target_os = "linux")]
    if let Ok((cap, _)) = nix::sys::resource::getrlimit(nix::sys::resource::Resource::RLIMIT_AS) {
        const RESERVED_MIB: usize = 128;
        return threads.min(((cap >> 20) as usize / RESERVED_MIB).saturating_sub(1).max(1));
    }
    threads
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// A whole number from 1, whose digits may be grouped with `_`.
pub fn positive<T: TryFrom<u64>>(text: &str) -> Result<T, &'static str> {
    let number = text.replace('_', "").parse::<u64>().ok().filter(|&number| number > 0);
    number.and_then(|number| number.try_into().ok()).ok_or("give a whole number, 1 or more")
}

/// A number without a unit is seconds.
pub fn time(text: &str) -> Result<Duration, &'static str> {
    let time = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(&text.to_lowercase()).ok(),
    };
    time.filter(|time| !time.is_zero()).ok_or("give a time above 0, such as 20ms, 1.5s or 2m")
}

/// The floor catches `--memory 256`, which was surely not meant in bytes.
pub fn memory(text: &str) -> Result<u64, &'static str> {
    let size = text.parse().ok().filter(|&size| size >= ByteSize::mb(1));
    size.map(|size: ByteSize| size.as_u64()).ok_or("give 1MB or more with its unit, such as 256MB")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_has_a_unit_or_is_in_seconds() {
        for (text, millis) in [("1.5s", 1500), ("20ms", 20), ("2m", 120_000), ("0.25", 250)] {
            assert_eq!(time(text), Ok(Duration::from_millis(millis)), "{text}");
        }
        for text in ["", "0s", "-1", "nan", "inf", "1e99", "soon"] {
            assert!(time(text).is_err(), "{text}");
        }
    }

    #[test]
    fn memory_needs_its_unit() {
        assert_eq!(memory("64MiB"), Ok(64 << 20));
        assert_eq!(memory("1.5g"), Ok(1_500_000_000));
        assert!(memory("256").is_err());
    }
}
