//! A progress bar that appears only on a terminal, and only once the work has proved long.

use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(400);

pub struct Bar {
    /// `None` if the bar is never to show.
    began: Option<Instant>,
    unit: &'static str,
    bar: OnceLock<ProgressBar>,
}

impl Bar {
    pub fn new(unit: &'static str) -> Self {
        Self {
            began: io::stderr().is_terminal().then(Instant::now),
            unit,
            bar: OnceLock::new(),
        }
    }

    /// Clears the bar for good, since other output to the terminal would tear it.
    pub fn hide(&self) {
        if self.began.is_none() {
            return;
        }
        let bar = self.bar.get_or_init(ProgressBar::hidden);
        if !bar.is_finished() {
            bar.finish_and_clear();
        }
    }

    /// Takes the bar off the terminal while `print` writes there.
    pub fn suspend(&self, print: impl FnOnce()) {
        match self.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// A `total` of 0 is unknown.
    pub fn show(&self, done: u64, total: u64) {
        if let Some(elapsed) = self
            .began
            .map(|began| began.elapsed())
            .filter(|&elapsed| elapsed > PATIENCE)
        {
            let bar = self.bar.get_or_init(|| self.start(total, elapsed));
            if !bar.is_finished() {
                bar.set_position(done);
            }
        }
    }

    fn start(&self, total: u64, elapsed: Duration) -> ProgressBar {
        let unit = self.unit;
        let rate = |state: &ProgressState| state.pos() as f64 / state.elapsed().as_secs_f64();
        let show_rate = move |state: &ProgressState, out: &mut dyn Write| {
            let (scale, prefix) = [(1e9, "G"), (1e6, "M"), (1e3, "k")]
                .into_iter()
                .find(|&(scale, _)| rate(state) >= scale)
                .unwrap_or((1.0, ""));
            let _ = write!(out, "{:.1}{prefix} {unit}/s", rate(state) / scale);
        };
        let show_left = move |state: &ProgressState, out: &mut dyn Write| {
            let left =
                Duration::try_from_secs_f64(total.saturating_sub(state.pos()) as f64 / rate(state));
            let _ = left.map(|left| write!(out, "{} left", indicatif::HumanDuration(left)));
        };
        let template = if total == 0 {
            "{human_pos} so far, {rate}"
        } else {
            "{bar:30} {percent:>3}%  {rate}  {left}"
        };
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let style = style
            .with_key("rate", show_rate)
            .with_key("left", show_left);
        ProgressBar::new(total)
            .with_style(style)
            .with_elapsed(elapsed)
            .with_finish(ProgressFinish::AndClear)
    }
}
