//! Estimates and random play, held to figures that are known.

use tilehop::{Cell, Count, Simulation};

use crate::games::{checked_path, place};
use crate::support::*;

#[test]
fn intervals_cover_the_exact_count_about_as_often_as_they_claim() {
    let corner = Count::new(size(5, 5)).start(Cell::new(1, 1));
    for (count, exact) in [
        (Count::new(size(5, 5)), 12_400.0),
        (Count::new(size(6, 6)), 8_250_272.0),
        (Count::new(size(7, 7)), 8_642_871_600.0),
        (Count::new(size(6, 6)).closed(true), 945_936.0),
        (Count::new(size(4, 10)), 407_804.0),
        (corner, 552.0),
        (corner.end(Cell::new(1, 2)), 31.0),
    ] {
        let estimates = (0..200).map(|seed| count.seed(seed).estimate(3200).unwrap());
        let covering = estimates
            .filter(|found| (found.low..=found.high).contains(&exact))
            .count();
        // The intervals claim 95%, which is 190 of these 200.
        assert!((178..200).contains(&covering), "{count:?}: {covering}");
    }
    let without_loops = Count::new(size(4, 8)).closed(true);
    assert_eq!(without_loops.estimate(None).unwrap().high, 0.0);
}

#[test]
fn random_play_wins_5x5_at_the_exact_rate() {
    const GAMES: u64 = 4_000_000;
    let tally = Simulation::new(size(5, 5)).games(GAMES).run().unwrap();
    assert_eq!(tally.games(), GAMES);

    let exact_rate: f64 = 869.0 / 19_200.0;
    let standard_error = (exact_rate * (1.0 - exact_rate) / GAMES as f64).sqrt();
    let rate = tally.wins() as f64 / GAMES as f64;
    assert!((rate - exact_rate).abs() < 4.0 * standard_error);
    assert!((tally.mean() - 19.03).abs() < 0.02);

    let every_cell: Vec<_> = cells(size(5, 5)).map(place).collect();
    checked_path(tally.best_board(), &every_cell);
}

/// The mean on 6x6 is sensitive to any leaning towards one hop. Its standard error here is 0.003.
#[test]
fn random_play_has_the_mean_of_a_plain_simulation() {
    let mean = Simulation::new(size(6, 6))
        .games(4_000_000)
        .run()
        .unwrap()
        .mean();
    assert!((mean - 22.245).abs() < 0.012, "{mean}");
}

#[test]
fn a_seed_gives_the_same_games_on_any_number_of_threads() {
    let simulation = Simulation::new(size(10, 10)).games(200_003).seed(9);
    let tally = simulation.threads(1).run().unwrap();
    assert_eq!(tally.games(), 200_003);
    assert!((tally.mean() - 55.48).abs() < 0.15);
    for threads in [2, 5] {
        assert_eq!(simulation.threads(threads).run().unwrap(), tally);
    }
    assert_ne!(simulation.seed(10).run().unwrap(), tally);
}
