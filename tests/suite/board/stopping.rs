//! A program can stop long work, with a watch or with a budget.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use tilehop::{
    Board, Count, Error, Format, Library, Outcome, Output, Request, Selection, Setter, Simulation,
    Solver, Watch,
};

use crate::support::*;

/// Runs `job` under a watch that cancels it at its sixth check, and asserts that it was cancelled.
#[track_caller]
fn assert_cancels<T>(job: impl FnOnce(Watch<'_>) -> Result<T, Error>) {
    let checks = AtomicU32::new(0);
    let is_cancelled = || checks.fetch_add(1, Ordering::Relaxed) >= 5;
    let outcome = job(Watch::new().cancel_if(&is_cancelled));
    assert!(matches!(outcome, Err(Error::Cancelled)));
}

#[test]
fn long_work_can_be_cancelled_midway() {
    assert_cancels(|watch| {
        let setter = Setter::new(size(20, 20))?.grade(tilehop::Grade::Hard);
        setter.watch(watch).make(0)
    });
    assert_cancels(|watch| Count::new(size(7, 7)).watch(watch).exact());
    assert_cancels(|watch| Count::new(size(20, 20)).watch(watch).composed());
    assert_cancels(|watch| Count::new(size(10, 10)).watch(watch).estimate(None));
    assert_cancels(|watch| {
        let simulation = Simulation::new(size(10, 10)).games(1 << 39);
        simulation.watch(watch).run()
    });
    assert_cancels(|watch| Selection::new(size(5, 7)).watch(watch).gather());
    assert_cancels(|watch| {
        let selection = Selection::new(size(9, 9)).per_pair(90);
        selection.watch(watch).gather()
    });
    assert_cancels(|watch| {
        let selection = Selection::new(size(5, 5)).games(4_000_000);
        selection.watch(watch).gather()
    });
    assert_cancels(|watch| {
        let output = Output::new(Format::Csv).watch(watch);
        output.write_library(Library::builtin(), std::io::sink())
    });
    assert_cancels(|watch| {
        let giant = Request::new(size(1_000_000, 1_000_000));
        let output = Output::default().watch(watch);
        output.write_tours(&giant, 1, std::io::sink())
    });
    // The solver reports a cancelled count as one that is not exact.
    assert_cancels(|watch| {
        let solver = Solver::new().timeout(Duration::MAX).watch(watch);
        let counted = solver.count(&Board::new(size(20, 20))?, None)?;
        if counted.exact {
            Ok(())
        } else {
            Err(Error::Cancelled)
        }
    });
}

#[test]
fn a_budget_cuts_a_search_off_at_the_same_point_every_time() {
    let game: Board = data("puzzles/game-15x15-12.txt").parse().unwrap();
    let within = |budget| {
        let solver = Solver::new().timeout(Duration::MAX).budget(budget);
        solver.solve(&game).unwrap()
    };
    let cut_off = within(50_000);
    assert_eq!(cut_off.outcome(), Outcome::Unknown);
    assert_eq!(within(50_000), cut_off);
    assert_eq!(within(u64::MAX).outcome(), Outcome::Impossible);
}
