//! An estimate of the best possible score, from how the game's scores are known to grow with the search.

use playproof_engine::Growth;
use serde::Serialize;

/// An upper end is of use only if it is at most this many times what a longer search usually finds.
pub(crate) const MOST_SLACK: f64 = 2.0;

/// Where the best possible score probably lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Estimate {
    /// The score that was found.
    pub low: i64,
    /// What a search a hundred times as long is unlikely to beat, where that has been measured.
    /// It is no bound, unless the score is proved.
    pub high: Option<i64>,
}

impl Estimate {
    pub(crate) fn exactly(score: i64) -> Self {
        Self { low: score, high: Some(score) }
    }

    /// `start` is the score before the search, and `effort` its nodes over those of its first pass.
    pub(crate) fn from_growth(start: i64, score: i64, effort: f64, growth: Growth) -> Self {
        // A search ends a little before or after its budget, so tenths of a power are near enough.
        // libm gives the same on every machine.
        let power = (libm::log10(effort.max(1.0)) * 10.0).round() / 10.0;
        let gain_after =
            |power: f64| longer_gain(growth, power as usize, score.saturating_sub(start));
        let gain = gain_after(power.floor()).zip(gain_after(power.ceil()));
        let gain = gain.map(|(below, above)| below * libm::pow(above / below, power.fract()));
        Self {
            low: score,
            high: gain.map(|gain| start.saturating_add(gain.round() as i64).max(score)),
        }
    }
}

/// The most that a longer search is likely to gain, after one whose effort was this power of ten.
fn longer_gain(Growth { factors, usual, .. }: Growth, power: usize, gain: i64) -> Option<f64> {
    let step = match *factors {
        _ if power < factors.len() => power,
        [.., before, last] if last <= before && last <= MOST_SLACK => factors.len() - 1,
        _ => return None,
    };
    let gain = usual.get(step).map_or(gain, |&usual| gain.max(usual));
    (gain > 0 && (1.0..f64::INFINITY).contains(&factors[step]))
        .then_some(gain as f64 * factors[step])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn high(effort: f64, factors: &'static [f64]) -> Option<i64> {
        Estimate::from_growth(500, 1500, effort, Growth::new(factors)).high
    }

    #[test]
    fn the_points_gained_grow_by_the_factor_for_the_effort() {
        let highs = [1.0, 3.2, 9.5, 100.0].map(|effort| high(effort, &[8.0, 2.0, 1.5]));
        assert_eq!(highs, [8500, 4500, 2500, 2000].map(Some));
    }

    #[test]
    fn only_a_small_and_falling_factor_holds_beyond_the_table() {
        assert_eq!(high(1e6, &[3.0, 1.5]), Some(2000));
        for factors in [&[1.2, 1.5][..], &[5.0, 3.0], &[1.5], &[]] {
            assert_eq!(high(1e6, factors), None, "{factors:?}");
        }
    }

    #[test]
    fn there_is_no_upper_end_beside_a_factor_that_is_not_known() {
        for factors in [&[f64::INFINITY, 1.5], &[f64::NAN, 1.5], &[0.0, 1.5]] {
            assert_eq!(
                [1.0, 5.0, 10.0].map(|effort| high(effort, factors)),
                [None, None, Some(2000)]
            );
        }
    }

    #[test]
    fn a_search_that_gained_less_than_usual_has_as_much_to_hope_for_as_a_usual_one() {
        let high =
            |score| Estimate::from_growth(0, score, 1.0, Growth::new(&[2.0]).usual(&[100])).high;
        assert_eq!([-5, 40, 100, 150].map(high), [200, 200, 200, 300].map(Some));
    }

    #[test]
    fn a_game_that_gained_nothing_has_no_upper_end() {
        assert_eq!(Estimate::from_growth(0, -400, 1.0, Growth::new(&[2.0])).high, None);
    }
}
