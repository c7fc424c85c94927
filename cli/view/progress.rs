//! A sign of life on standard error, which is only drawn on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::Duration;

/// A bar of so many steps, or else a spinner. It is wiped when it is dropped.
pub fn progress(steps: Option<u64>) -> ProgressBar {
    let template = match steps {
        Some(_) => "{elapsed:>3} {bar:24} {pos}/{len} {wide_msg}",
        None => "{elapsed:>3} {spinner} {wide_msg}",
    };
    let bar = steps
        .map_or_else(ProgressBar::no_length, ProgressBar::new)
        .with_style(ProgressStyle::with_template(template).expect("the templates are well formed"))
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}
