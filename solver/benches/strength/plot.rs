//! SameGame totals against time, beside published results.

use crate::{Result, typed_path};
use plotters::{
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};
use std::path::PathBuf;

/// Totals of the standard twenty boards. `docs/performance.md` gives their sources.
const PUBLISHED: [(&str, f64); 5] = [
    ("SP-MCTS 2008, 2 hours a board", 73_998.0),
    ("NMCS", 77_934.0),
    ("Selective NRPA", 80_030.0),
    ("Best published beam search", 84_414.0),
    ("Records, 2016", 87_858.0),
];

/// Draws measured totals as an SVG file.
#[derive(clap::Args)]
pub struct Plot {
    output: PathBuf,
    /// Playproof's totals, each as SECONDS=TOTAL
    #[arg(required = true, value_parser = point)]
    ours: Vec<(f64, f64)>,
    /// NRPA's total on the same machine, as SECONDS=TOTAL
    #[arg(long, value_parser = point)]
    nrpa: Option<(f64, f64)>,
}

fn point(text: &str) -> std::result::Result<(f64, f64), String> {
    let read = || {
        text.split_once('=')
            .and_then(|(seconds, total)| seconds.parse().ok().zip(total.parse().ok()))
    };
    read().ok_or_else(|| "write SECONDS=TOTAL".into())
}

impl Plot {
    pub fn run(self) -> Result {
        const OURS: RGBColor = RGBColor(0x1f, 0x5f, 0xbf);
        const OTHERS: RGBColor = RGBColor(0x66, 0x66, 0x66);
        let (first, last) = (0.05, 300.0);
        let path = typed_path(&self.output);
        let page = SVGBackend::new(&path, (760, 480)).into_drawing_area();
        page.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&page)
            .margin(16)
            .x_label_area_size(44)
            .y_label_area_size(68)
            .build_cartesian_2d((first..last).log_scale(), 45_000.0..92_000.0)?;
        chart
            .configure_mesh()
            .disable_mesh()
            .label_style(("sans-serif", 15))
            .x_desc("Seconds a board")
            .y_desc("Total of the twenty boards")
            .x_label_formatter(&|seconds| format!("{seconds}"))
            .y_label_formatter(&|total| format!("{total:.0}"))
            .draw()?;

        let font = |colour: &RGBColor, across, down| {
            ("sans-serif", 15).into_font().color(colour).pos(Pos::new(across, down))
        };
        for (name, total) in PUBLISHED {
            chart.draw_series(LineSeries::new([(first, total), (last, total)], OTHERS.mix(0.4)))?;
            // Our line rises from the left, and each name keeps out of its way.
            let (at, side) =
                if total > 82_000.0 { (first * 1.1, HPos::Left) } else { (last, HPos::Right) };
            let style = font(&OTHERS, side, VPos::Bottom);
            chart.draw_series([Text::new(name, (at, total + 200.0), style)])?;
        }
        chart.draw_series(LineSeries::new(self.ours.iter().copied(), OURS.stroke_width(3)))?;
        let ours = self.ours.iter().map(|&point| ("Playproof", point, OURS));
        for (name, point, colour) in ours.chain(self.nrpa.map(|point| ("NRPA", point, OTHERS))) {
            let label = Text::new(
                format!("{name} {}", point.1),
                (0, -9),
                font(&colour, HPos::Center, VPos::Bottom),
            );
            chart.draw_series([EmptyElement::at(point)
                + Circle::new((0, 0), 5, colour.filled())
                + label])?;
        }
        Ok(page.present()?)
    }
}
