//! Numbers and names, as people read them.

use crate::stats::Estimate;
use playproof_engine::text::printable;

/// What stands for a figure that there is not.
pub const NONE: &str = "-";

/// `-12,345`
pub fn whole(number: impl Into<i128>) -> String {
    let number: i128 = number.into();
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "-" } else { "" });
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1,000 games`
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", whole(number), if number == 1 { "" } else { "s" })
}

/// With decimals only where it is small.
pub fn number(number: f64) -> String {
    match number.abs() {
        0.0 => "0".into(),
        ..0.0005 => format!("{number:.0e}"),
        ..0.0995 => format!("{number:.3}"),
        ..9.995 => format!("{number:.2}"),
        ..99.95 => format!("{number:.1}"),
        _ => whole(number.round() as i128),
    }
}

pub fn signed(value: f64) -> String {
    format!("{}{}", if value > 0.0 { "+" } else { "" }, number(value))
}

/// It is 0% only for none, and 100% only for all.
pub fn percent(share: f64) -> String {
    match (share * 100.0).round() {
        0.0 if share > 0.0 => "<1%".into(),
        100.0 if share < 1.0 => ">99%".into(),
        rounded => format!("{rounded}%"),
    }
}

/// `1,200 to 1,300`, or nothing if there is no interval.
pub fn interval(estimate: Estimate, show: fn(f64) -> String) -> String {
    estimate
        .interval
        .map(|[low, high]| format!("{} to {}", show(low), show(high)))
        .unwrap_or_default()
}

/// `2.5M`, for an axis: short where that loses nothing.
pub fn tick(tick: i128) -> String {
    let units = [(1_000_000_000_000, 'T'), (1_000_000_000, 'G'), (1_000_000, 'M')];
    let fitting =
        units.into_iter().find(|(unit, _)| tick.abs() >= *unit && tick % (unit / 100) == 0);
    fitting
        .map_or_else(|| whole(tick), |(unit, mark)| format!("{}{mark}", tick as f64 / unit as f64))
}

pub fn name(player: Option<&str>) -> String {
    player.map_or("(no name)".into(), |name| printable(&shortened(name)))
}

/// A long name keeps its end too, which is where two commands differ.
fn shortened(name: &str) -> String {
    const KEPT: usize = 16;
    let head = name.char_indices().nth(KEPT).map(|(at, _)| at);
    let tail = name.char_indices().nth_back(KEPT - 1).map(|(at, _)| at);
    match head.zip(tail).filter(|_| name.chars().count() > 2 * KEPT + 1) {
        Some((head, tail)) => format!("{}…{}", &name[..head], &name[tail..]),
        None => name.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_loses_its_middle() {
        assert_eq!(shortened(&"é".repeat(33)), "é".repeat(33));
        let command = "exec:python3 bots/clever/agent.py --depth 2";
        assert_eq!(shortened(command), "exec:python3 bot…ent.py --depth 2");
    }

    #[test]
    fn figures_are_short_and_never_mislead() {
        assert_eq!([-1_234_567, 999, 1000].map(whole), ["-1,234,567", "999", "1,000"]);
        let numbers = [-0.0, 0.0002, 0.012, 1.5, -10.04, 99.96, 1382.6].map(number);
        assert_eq!(numbers, ["0", "2e-4", "0.012", "1.50", "-10.0", "100", "1,383"]);
        assert_eq!(
            [0.0, 0.001, 0.34, 0.999, 1.0].map(percent),
            ["0%", "<1%", "34%", ">99%", "100%"]
        );
        assert_eq!(
            [0, 500_000, -2_500_000, 1_000_001].map(tick),
            ["0", "500,000", "-2.5M", "1,000,001"]
        );
    }
}
