//! How wide each pass of the beam is: narrow ones first, then one that spends what is left.

use crate::{budget::Limit, meter::Meter};

/// Each trial pass is this many times as wide as the last.
const GROWTH: usize = 4;

/// No round of trial passes takes more than this share of the budget.
pub const TRIAL_SHARE: f64 = 1.0 / 14.0;

/// The first of a whole game may take more, since it shows whether a wider beam plays on for longer.
pub const FIRST_TRIAL_SHARE: f64 = 1.0 / 5.0;

/// What each layer of a pass cost, for each place in the beam.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    layers: Vec<(u32, f64, usize)>,
    /// The share by which a wider pass is expected to be longer.
    longer: f64,
}

impl Profile {
    pub fn add(&mut self, layer: u32, cost: f64, width: usize) {
        self.layers.push((layer, cost / width as f64, width));
    }

    /// Takes note of how much longer this pass was than a narrower one before it.
    pub fn follow(&mut self, earlier: &Self) {
        self.longer = if !earlier.layers.is_empty() && self.usual_width() > earlier.usual_width() {
            (self.layers.len() as f64 / earlier.layers.len() as f64 - 1.0).clamp(0.0, 2.0)
        } else {
            earlier.longer
        };
    }

    /// The median width of the layers. A steered pass may have been far wider for a moment.
    fn usual_width(&self) -> usize {
        let mut widths: Vec<usize> = self.layers.iter().map(|entry| entry.2).collect();
        widths.sort_unstable();
        widths.get(widths.len() / 2).copied().unwrap_or(1)
    }

    /// The cost of one place in the beam, from a layer to the end.
    pub fn from(&self, layer: u32) -> f64 {
        let first = self.layers.partition_point(|entry| entry.0 < layer);
        self.layers[first..].iter().map(|entry| entry.1).sum()
    }

    /// What is held back for a place, since a game may outlast the profile. One that has done so
    /// by `overrun` is expected to do so by as much again.
    fn reserve(&self, overrun: f64) -> f64 {
        let whole = self.from(0);
        (whole * self.longer - overrun).max(overrun + whole / 40.0)
    }
}

/// The width of one pass, layer by layer.
#[derive(Clone, Debug)]
pub struct Pace {
    /// The width to begin with.
    pub width: usize,
    /// Once this much is spent, the pass is finished at width 1.
    pub until: f64,
    steering: Option<Steering>,
}

#[derive(Clone, Debug)]
struct Steering {
    profile: Profile,
    /// What the profile foresaw for the layers so far and what they cost, the latest counting most.
    foreseen: f64,
    cost: f64,
    /// What a place has cost since the profile ended.
    overrun: f64,
    last: Option<(u32, usize, f64)>,
}

impl Pace {
    pub fn fixed(width: usize, until: f64) -> Self {
        Self { width, until, steering: None }
    }

    /// A pass from `layer` on that widens and narrows so as to end at `until`.
    pub fn steered(profile: &Profile, layer: u32, meter: &Meter<'_>, until: f64) -> Self {
        let left = (until - meter.spent()).max(0.0);
        let ahead = (profile.from(layer) + profile.reserve(0.0)).max(f64::MIN_POSITIVE);
        let width = ((left / ahead) as usize).clamp(1, usize::MAX / 4);
        let steering = Steering {
            profile: profile.clone(),
            foreseen: left / 16.0,
            cost: left / 16.0,
            overrun: 0.0,
            last: None,
        };
        Self { width, until, steering: Some(steering) }
    }

    /// The width of a layer, at most `cap`.
    pub fn width_at(&mut self, layer: u32, cap: usize, meter: &Meter<'_>) -> usize {
        if meter.is_past(self.until) {
            return 1;
        }
        let Some(steering) = &mut self.steering else { return self.width.min(cap) };
        let (spent, ahead) = (meter.spent(), steering.profile.from(layer));
        if let Some((before, width, spent_before)) = steering.last {
            let (foreseen, cost) = (steering.profile.from(before) - ahead, spent - spent_before);
            if foreseen == 0.0 && ahead == 0.0 {
                steering.overrun += cost / width as f64;
            } else {
                steering.foreseen = 0.9 * steering.foreseen + foreseen * width as f64;
                steering.cost = 0.9 * steering.cost + cost;
            }
        }
        let ahead = ahead + steering.profile.reserve(steering.overrun);
        let dearer = (steering.cost / steering.foreseen).clamp(0.25, 4.0);
        let width = (((self.until - spent) / (ahead * dearer)) as usize)
            .clamp(1, (2 * self.width).min(cap));
        steering.last = Some((layer, width, spent));
        width
    }
}

/// The width of the trial pass after one of `width`, if one for each of `plans` costs at most `allowed`.
pub fn next_trial(
    width: usize,
    plans: usize,
    profile: &Profile,
    meter: &Meter<'_>,
    allowed: f64,
) -> Option<usize> {
    match meter.limit {
        // Counted back from the last pass, which is eight times as wide as the last trial.
        Limit::Width(last) => std::iter::successors(Some(last / 8), |wider| Some(wider / 8))
            .take_while(|&trial| trial > width)
            .last(),
        Limit::Time(_) | Limit::Nodes(_) => {
            let next = width.checked_mul(GROWTH)?;
            (profile.from(0) * next as f64 * plans as f64 <= allowed).then_some(next)
        }
    }
}

/// The pace of the pass after the trials, if it would be wider than `width`.
pub fn last_pass(width: usize, profile: &Profile, meter: &Meter<'_>, until: f64) -> Option<Pace> {
    let pace = match meter.limit {
        Limit::Width(last) => Pace::fixed(last, until),
        Limit::Time(_) | Limit::Nodes(_) => Pace::steered(profile, 0, meter, until),
    };
    (pace.width > width && !meter.is_past(until)).then_some(pace)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Watch;

    /// A pass in which each place costs one node a layer.
    fn profile(layers: u32, width: usize) -> Profile {
        let mut profile = Profile::default();
        (0..layers).for_each(|layer| profile.add(layer, width as f64, width));
        profile
    }

    /// The width of each layer of such a pass, steered to spend 100,000 nodes.
    fn widths(profile: &Profile, layers: u32) -> Vec<usize> {
        let mut meter = Meter::start(Limit::Nodes(100_000), Watch::default());
        let mut pace = Pace::steered(profile, 0, &meter, meter.total());
        let width = |layer| {
            let width = pace.width_at(layer, usize::MAX, &meter);
            meter.nodes += width as u64;
            width
        };
        (0..layers).map(width).collect()
    }

    #[test]
    fn a_pass_as_long_as_its_trial_spends_the_budget_evenly() {
        assert!(widths(&profile(100, 4), 100).iter().all(|width| (950..=1000).contains(width)));
    }

    #[test]
    fn a_game_that_grew_longer_with_the_width_is_given_room_to_do_so_again() {
        let mut trial = profile(100, 4);
        trial.follow(&profile(50, 1));
        let widths = widths(&trial, 200);
        assert!(
            widths[..150].iter().all(|&width| width >= 450) && widths[199] >= 100,
            "{widths:?}"
        );
    }

    #[test]
    fn a_game_that_outlasts_its_trial_unforeseen_is_not_cut_to_one_line() {
        assert!(widths(&profile(100, 4), 120).iter().all(|&width| width > 4));
    }
}
