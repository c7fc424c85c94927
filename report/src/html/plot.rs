//! The plots, as SVG. Across, they are drawn in steps of an [`Axis`], so that the plotting library
//! meets only small numbers. The style sheet gives text and rules their colours, light or dark.

use super::grid::Badge;
use crate::{
    figure,
    stats::{Axis, Scores},
};
use plotters::{
    coord::types::RangedCoordf64,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

/// The widths of plots in a table.
pub const WIDE: u32 = 820;
pub const NARROW: u32 = 300;

/// Each stands out from both backgrounds, and carries white text.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0x2b, 0x6c, 0xc4),
    RGBColor(0xc2, 0x54, 0x0a),
    RGBColor(0x0f, 0x80, 0x5c),
    RGBColor(0x9a, 0x4d, 0xb5),
    RGBColor(0xc6, 0x38, 0x52),
    RGBColor(0x7d, 0x6e, 0x14),
    RGBColor(0x12, 0x7c, 0x91),
    RGBColor(0x6b, 0x72, 0x80),
];

/// The last colour, which no listed player has.
pub const GREY: usize = COLOURS.len() - 1;

/// The style sheet knows these two by their values.
const RULE: RGBColor = RGBColor(0xdd, 0xdd, 0xdd);
const INK: RGBColor = BLACK;

/// Room at each side for half of a label.
const MARGIN: u32 = 30;

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn = Result<(), Box<dyn std::error::Error>>;

/// The colours, for the style sheet.
pub fn colours() -> impl Iterator<Item = String> {
    COLOURS.iter().map(|RGBColor(red, green, blue)| format!("#{red:02x}{green:02x}{blue:02x}"))
}

/// A chart from 0 to `steps` across and from 0 to 1 up, within margins: top, right, bottom and left.
fn chart(
    size: (u32, u32),
    [top, right, bottom, left]: [u32; 4],
    steps: usize,
    draw: impl FnOnce(&mut Chart) -> Drawn,
) -> String {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    let inside = area.margin(top, bottom, left, right);
    let chart = ChartBuilder::on(&inside).build_cartesian_2d(0.0..steps as f64, 0.0..1.0);
    (chart.map_err(Box::from).and_then(|mut chart| draw(&mut chart)))
        .expect("a string takes any drawing");
    // The last tag is closed when the last area is dropped.
    drop((inside, area));
    svg
}

fn line(chart: &mut Chart, ends: [(f64, f64); 2], style: impl Into<ShapeStyle>) -> Drawn {
    Ok(chart.plotting_area().draw(&PathElement::new(ends, style))?)
}

/// Text at some pixels from a point.
fn label(chart: &mut Chart, text: String, at: (f64, f64), shift: (i32, i32), side: HPos) -> Drawn {
    let font = ("sans-serif", 16).into_font().color(&INK).pos(Pos::new(side, VPos::Center));
    Ok(chart.plotting_area().draw(&(EmptyElement::at(at) + Text::new(text, shift, font)))?)
}

fn rules(chart: &mut Chart, axis: Axis) -> Drawn {
    (0..=axis.steps)
        .try_for_each(|step| line(chart, [(step as f64, 0.0), (step as f64, 1.0)], RULE))
}

fn ticks(chart: &mut Chart, axis: Axis) -> Drawn {
    axis.ticks().enumerate().try_for_each(|(step, tick)| {
        label(chart, figure::tick(tick), (step as f64, 0.0), (0, 14), HPos::Center)
    })
}

/// A tick as a score. An axis may reach past the widest.
fn score(tick: i128) -> i64 {
    tick.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

/// The axis of a column of plots.
pub fn ruler(axis: Axis, width: u32) -> String {
    chart((width, 26), [0, MARGIN, 24, MARGIN], axis.steps, |chart| ticks(chart, axis))
}

/// For each player, the share of games that reach each score.
pub fn reach(axis: Axis, players: &[(&Badge, &Scores)], targets: &[i64]) -> String {
    const POINTS_A_STEP: i128 = 80;
    chart((1000, 400), [14, MARGIN, 52, 52], axis.steps, |chart| {
        let width = axis.steps as f64;
        rules(chart, axis)?;
        ticks(chart, axis)?;
        label(chart, "Target score".into(), (width / 2.0, 0.0), (0, 38), HPos::Center)?;
        for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
            line(chart, [(0.0, share), (width, share)], RULE)?;
            label(chart, figure::percent(share), (0.0, share), (-8, 0), HPos::Right)?;
        }
        for x in targets.iter().map(|&target| axis.place(target as f64)) {
            if (0.0..=width).contains(&x) {
                chart.draw_series(DashedLineSeries::new([(x, 0.0), (x, 1.0)], 6, 4, INK.into()))?;
            }
        }
        for (badge, scores) in players {
            let share = |score| scores.reaching(score) as f64 / scores.reaching(i64::MIN) as f64;
            let points = (0..=axis.steps as i128 * POINTS_A_STEP).map(|point| {
                // Between two whole scores, it takes the higher to reach a target.
                let target = axis.start + (point * axis.step + POINTS_A_STEP - 1) / POINTS_A_STEP;
                (point as f64 / POINTS_A_STEP as f64, share(score(target)))
            });
            chart.draw_series(LineSeries::new(points, COLOURS[badge.colour].stroke_width(3)))?;
        }
        // Each badge has a height of its own, so that close curves can be told apart.
        for (place, (badge, scores)) in (1..).zip(players) {
            let (some, all) = (place, players.len() as u64 + 1);
            let x = axis.place(scores.reached_by(some, all) as f64).clamp(0.0, width);
            let middle = Pos::new(HPos::Center, VPos::Center);
            let font = ("sans-serif", 15, FontStyle::Bold).into_font().color(&WHITE).pos(middle);
            let disc = EmptyElement::at((x, some as f64 / all as f64))
                + Circle::new((0, 0), 11, COLOURS[badge.colour].filled())
                + Text::new(badge.mark.clone(), (0, 1), font);
            chart.plotting_area().draw(&disc)?;
        }
        Ok(())
    })
}

/// A histogram, and under it the quartiles and the median.
pub fn spread(axis: Axis, colour: usize, scores: &Scores, middle: [f64; 3]) -> String {
    const FLOOR: f64 = 0.24;
    let bins = Axis::around(axis.start, axis.tick(axis.steps), 72);
    let reaching: Vec<_> = bins.ticks().map(|tick| scores.reaching(score(tick))).collect();
    let counts: Vec<_> = reaching.windows(2).map(|edges| edges[0] - edges[1]).collect();
    let most = counts.iter().copied().max().unwrap_or(0);
    chart((WIDE, 76), [0, MARGIN, 0, MARGIN], axis.steps, |chart| {
        rules(chart, axis)?;
        let across = |score: f64| axis.place(score).clamp(0.0, axis.steps as f64);
        let bars =
            counts.iter().enumerate().filter(|(_, count)| **count > 0).map(|(bin, count)| {
                let [left, right] = [bin, bin + 1].map(|edge| across(bins.tick(edge) as f64));
                let top = FLOOR + 0.02 + 0.66 * *count as f64 / most as f64;
                let mut bar =
                    Rectangle::new([(left, top), (right, FLOOR)], COLOURS[colour].filled());
                bar.set_margin(0, 0, 0, 1);
                bar
            });
        chart.draw_series(bars)?;
        whisker(chart, middle.map(across), FLOOR / 2.0, INK)
    })
}

/// A difference with its interval, and a line at 0.
pub fn lead(axis: Axis, colour: usize, interval: [f64; 3]) -> String {
    chart((NARROW, 52), [0, MARGIN, 0, MARGIN], axis.steps, |chart| {
        rules(chart, axis)?;
        line(chart, [(axis.place(0.0), 0.0), (axis.place(0.0), 1.0)], INK)?;
        whisker(chart, interval.map(|lead| axis.place(lead)), 0.5, COLOURS[colour])
    })
}

fn whisker(chart: &mut Chart, [low, middle, high]: [f64; 3], y: f64, colour: RGBColor) -> Drawn {
    line(chart, [(low, y), (high, y)], colour.stroke_width(2))?;
    Ok(chart.plotting_area().draw(&Circle::new((middle, y), 4, colour.filled()))?)
}

/// One bar, in parts that each have a colour and a share.
pub fn shares(parts: impl Iterator<Item = (usize, f64)>) -> String {
    chart((1000, 30), [0; 4], 1, |chart| {
        let bars = parts.scan(0.0, |left: &mut f64, (colour, share)| {
            let from = std::mem::replace(left, *left + share);
            Some(Rectangle::new([(from, 1.0), (*left, 0.0)], COLOURS[colour].filled()))
        });
        chart.draw_series(bars)?;
        Ok(())
    })
}
