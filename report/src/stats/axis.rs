//! Round numbers across a span.

/// Equal steps of 1, 2 or 5 times a power of ten. Its numbers are wide, as it may reach past any score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    pub start: i128,
    pub step: i128,
    pub steps: usize,
}

impl Axis {
    /// The finest that holds both numbers in at most so many steps, which must be 2 or more.
    pub fn around(low: i128, high: i128, most_steps: usize) -> Self {
        let sizes = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)));
        let mut axes = sizes.filter_map(|step| {
            let (first, last) = (low.div_euclid(step), -(-high).div_euclid(step));
            let steps = usize::try_from(last - first).ok().filter(|steps| *steps <= most_steps)?;
            Some(Self { start: first * step, step, steps: steps.max(1) })
        });
        axes.next().expect("the sizes have no end")
    }

    pub fn tick(self, index: usize) -> i128 {
        self.start + self.step * index as i128
    }

    pub fn ticks(self) -> impl Iterator<Item = i128> {
        (0..=self.steps).map(move |index| self.tick(index))
    }

    /// Where a number lies, in steps from the start.
    pub fn place(self, number: f64) -> f64 {
        (number - self.start as f64) / self.step as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_holds_its_span_in_round_steps() {
        let ticks = |low, high| Axis::around(low, high, 5).ticks().collect::<Vec<_>>();
        assert_eq!(ticks(730, 2410), [500, 1000, 1500, 2000, 2500]);
        assert_eq!(ticks(-21, 15), [-30, -20, -10, 0, 10, 20]);
        assert_eq!(ticks(7, 7), [7, 8]);
        assert_eq!(ticks(i64::MIN.into(), i64::MAX.into())[4], 10_i128.pow(19));
    }
}
