//! A progress bar that appears only on a terminal, and only once the work has proved long.

use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

/// How long work must have gone on before its progress bar appears.
const DELAY: Duration = Duration::from_millis(400);

/// The prefixes with which a rate is shown, each with the factor that it stands for, largest first.
const RATE_PREFIXES: [(f64, &str); 3] = [(1e9, "G"), (1e6, "M"), (1e3, "k")];

/// A progress bar on standard error.
pub struct Bar {
    /// When the work began. `None` if standard error is no terminal, so that the bar never shows.
    began: Option<Instant>,
    /// What is being counted, in the plural, such as `cells`.
    unit: &'static str,
    /// The bar on the terminal, which is made only when it is first shown or hidden.
    bar: OnceLock<ProgressBar>,
}

impl Bar {
    /// A bar for work that begins now, and is counted in `unit`s.
    pub fn new(unit: &'static str) -> Self {
        let began = if io::stderr().is_terminal() {
            Some(Instant::now())
        } else {
            None
        };
        Self {
            began,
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

    /// Shows that `done` units of `total` are done, if the work has gone on for long enough. A
    /// `total` of 0 means that it is unknown.
    pub fn show(&self, done: u64, total: u64) {
        let Some(began) = self.began else { return };
        let elapsed = began.elapsed();
        if elapsed <= DELAY {
            return;
        }
        let bar = self.bar.get_or_init(|| self.start(total, elapsed));
        if !bar.is_finished() {
            bar.set_position(done);
        }
    }

    /// Makes the bar on the terminal, for work of `total` units that began `elapsed` ago.
    fn start(&self, total: u64, elapsed: Duration) -> ProgressBar {
        let template = if total == 0 {
            "{human_pos} so far, {rate}"
        } else {
            "{bar:30} {percent:>3}%  {rate}  {left}"
        };
        let unit = self.unit;
        let rate = move |state: &ProgressState, out: &mut dyn Write| write_rate(state, unit, out);
        let left =
            move |state: &ProgressState, out: &mut dyn Write| write_time_left(state, total, out);
        let style = ProgressStyle::with_template(template)
            .unwrap_or_else(|_| ProgressStyle::default_bar())
            .with_key("rate", rate)
            .with_key("left", left);
        ProgressBar::new(total)
            .with_style(style)
            .with_elapsed(elapsed)
            .with_finish(ProgressFinish::AndClear)
    }
}

/// The average rate of the work since it began, in units a second.
fn units_per_second(state: &ProgressState) -> f64 {
    state.pos() as f64 / state.elapsed().as_secs_f64()
}

/// Writes the rate of the work for a progress bar, such as `1.5M cells/s`.
fn write_rate(state: &ProgressState, unit: &str, out: &mut dyn Write) {
    let rate = units_per_second(state);
    let prefix = RATE_PREFIXES.into_iter().find(|&(scale, _)| rate >= scale);
    let (scale, prefix) = prefix.unwrap_or((1.0, ""));
    let _ = write!(out, "{:.1}{prefix} {unit}/s", rate / scale);
}

/// Writes how long the rest of `total` units will take at the rate so far. It writes nothing while
/// there is no rate.
fn write_time_left(state: &ProgressState, total: u64, out: &mut dyn Write) {
    let units_left = total.saturating_sub(state.pos());
    let seconds = units_left as f64 / units_per_second(state);
    if let Ok(left) = Duration::try_from_secs_f64(seconds) {
        let _ = write!(out, "{} left", indicatif::HumanDuration(left));
    }
}
