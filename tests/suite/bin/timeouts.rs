//! A timeout bounds all the work. No test here reads a clock: each job has no time at all, or
//! would take minutes.

use std::process::{Command, Stdio};
use std::time::Duration;

use tilehop::{Advice, Builder, Error, Request, Shape};

use crate::checker;
use crate::games::Random;
use crate::support::*;

/// A square shape that holds each cell with a chance of `percent` in 100.
fn noise(side: u32, percent: usize) -> Shape {
    let mut random = Random::new(3);
    Shape::from_fn(size(side, side), |_| random.below(100) < percent).unwrap()
}

#[test]
fn a_builders_timeout_stops_fitting_rocks_and_mixing() {
    for request in [
        Request::of_shape(noise(300, 30)).fit(true),
        Request::new(size(300, 300)).rocks(50_000),
        Request::new(size(300, 300)).mix(true),
    ] {
        let built = Builder::new(&request).timeout(Duration::ZERO).build(0);
        let Err(Error::GaveUp(message)) = built else {
            panic!("{request:?} was not stopped")
        };
        assert!(message.advice().eq([Advice::Timeout]));
    }
}

#[test]
fn a_builder_that_ran_out_of_time_can_be_given_more() {
    let request = Request::of_shape(noise(40, 90)).fit(true);
    let builder = Builder::new(&request).timeout(Duration::ZERO);
    assert!(builder.changes().is_err());
    let tour = checked_with_holes(builder.timeout(Duration::from_secs(600)).build(0).unwrap());
    assert_eq!(tour.tour, request.build().unwrap());
}

#[test]
fn a_batch_ends_after_a_whole_tour() {
    // A busy machine may finish no tour in the shortest time, which would leave nothing to check.
    for seconds in ["0.3", "3", "30"] {
        let args = format!("tour 20 --mix -n 100000000 --timeout {seconds} --threads 1");
        let ran = run(&args, "");
        ran.assert_failed(3, "the time ran out");
        for grid in ran.out.split_terminator("\n\n") {
            assert_eq!(checker::check(20, &numbers(grid)).len(), 400);
        }
        if !ran.out.is_empty() {
            return;
        }
    }
    panic!("no tour was written before the time ran out");
}

#[test]
fn work_that_cannot_look_at_the_clock_is_ended_too() {
    for command in [&["tour"][..], &["at", "--step", "1"]] {
        let mut child = Command::new(BINARY)
            .args(command)
            .args(["--shape", "-", "--timeout", "0"])
            .stdin(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        // The binary waits for a shape for as long as its input stays open.
        let _input = child.stdin.take();
        assert_eq!(child.wait().unwrap().code(), Some(3));
    }
}

#[test]
fn a_file_that_ran_out_of_time_is_not_left_behind() {
    let folder = tempfile::tempdir().unwrap();
    let args = "tour 20 --mix -n 100000 --timeout 0.2 -o tours.txt";
    let output = Command::new(BINARY)
        .args(args.split(' '))
        .current_dir(&folder)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
}
