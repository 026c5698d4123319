//! What a program needs to write a game: play, conversions, serde, and cancelling.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use serde_json::{from_str, to_string};
use tilehop::{
    Board, Cell, Count, Error, FaultKind, Format, Game, Library, Order, Outcome, Output, Puzzle,
    Request, Selection, Setter, Simulation, Size, Solver, Square, Watch,
};

use crate::checker::is_hop;
use crate::games::{Random, board, checked_path, place};
use crate::support::*;

#[test]
fn a_game_allows_exactly_the_legal_hops() {
    for seed in 0..100 {
        let mut random = Random::new(seed);
        let cells = random.shape(6, 7, 10);
        let (empty, path) = (board(6, 7, &cells, []), random.game(&cells));
        let mut game = Game::from_board(empty.clone()).unwrap();
        for (played, &(row, col)) in path.iter().enumerate() {
            let is_legal = |&&cell: &&_| {
                !path[..played].contains(&cell) && (played == 0 || is_hop(path[played - 1], cell))
            };
            assert!(
                game.legal_hops()
                    .map(place)
                    .eq(cells.iter().filter(is_legal).copied())
                    && !game.is_stuck()
            );
            assert!(
                size(7, 8).iter().all(|cell| game.clone().play(cell).is_ok()
                    == game.legal_hops().any(|hop| hop == cell))
            );
            game.play(Cell::new(row as u32, col as u32)).unwrap();
        }
        assert!(game.is_won() == (path.len() == cells.len()) && game.is_stuck() != game.is_won());
        assert_eq!(
            game,
            Game::from_board(board(6, 7, &cells, (1..).zip(path.iter().copied()))).unwrap()
        );
        assert!(
            std::iter::from_fn(|| game.undo())
                .map(place)
                .eq(path.into_iter().rev())
        );
        assert_eq!(game.board(), &empty);
    }
}

#[test]
fn a_refused_hop_has_its_kind() {
    let mut game = Game::from_board("1 . . x\n. . . .\n. . . .".parse().unwrap()).unwrap();
    let mut kind = |row, col| game.play(Cell::new(row, col)).unwrap_err().kind();
    assert!(
        matches!(kind(1, 1), FaultKind::Revisit { earlier: 1, .. })
            && kind(1, 4) == FaultKind::Hole
    );
    assert!(matches!(kind(1, 2), FaultKind::IllegalHop { from, .. } if from == Cell::new(1, 1)));
}

#[test]
fn a_puzzle_takes_exactly_the_numbers_that_break_no_rule_and_keeps_its_clues() {
    let tour = built(&Request::new(size(5, 6))).path;
    for seed in 0..40 {
        let mut random = Random::new(seed);
        let cells = random.shape(5, 6, 0);
        let (clues, mut own) = (random.clues(&tour, 6), Vec::new());
        let mut game = Game::from_board(board(5, 6, &cells, clues.iter().copied())).unwrap();
        for _ in 0..300 {
            let (step, at) = (random.below(32), cells[random.below(30)]);
            let (cell, mut numbers) = (
                Cell::new(at.0 as u32, at.1 as u32),
                clues.iter().chain(&own),
            );
            let is_legal = (1..=30).contains(&step)
                && numbers.all(|&(other, there)| {
                    other != step && there != at && (other.abs_diff(step) > 1 || is_hop(at, there))
                });
            assert_eq!(
                game.places_for(step as u64).any(|place| place == cell),
                is_legal
            );
            assert_eq!(game.write(step as u64, cell).is_ok(), is_legal);
            if is_legal {
                own.push((step, at));
            } else {
                let erased = own
                    .iter()
                    .position(|&(_, there)| there == at)
                    .map(|index| own.remove(index).0 as u64);
                assert_eq!(game.erase(cell), erased);
            }
            assert_eq!(
                game.board(),
                &board(5, 6, &cells, clues.iter().chain(&own).copied())
            );
            assert_eq!(game.missing().next(), Some(game.path().len() as u64 + 1));
        }
        assert_eq!(from_str::<Game>(&to_string(&game).unwrap()).unwrap(), game);
        assert!(
            std::iter::from_fn(|| game.undo())
                .map(place)
                .eq(own.iter().rev().map(|&(_, at)| at))
        );
        let unplayed = (1..)
            .zip(&tour)
            .filter(|(step, _)| clues.iter().all(|(given, _)| given != step));
        unplayed.for_each(|(_, &(row, col))| game.play(Cell::new(row as u32, col as u32)).unwrap());
        assert!(game.is_won() && checked_path(game.board(), &cells) == tour);
    }
    assert!(from_str::<Game>(r#"{"clues":[[1,0,0,0]],"written":[[2,[1,2]]]}"#).is_err());
}

#[test]
fn a_path_goes_both_ways_and_jumps() {
    let checked = built(
        &Request::new(size(93, 70))
            .closed(true)
            .start(Cell::new(2, 2)),
    );
    assert!(
        checked
            .tour
            .path()
            .rev()
            .map(place)
            .eq(checked.path.iter().rev().copied())
    );
    for seed in 0..50 {
        let (mut random, mut path, mut expected) =
            (Random::new(seed), checked.tour.path(), checked.path.iter());
        while path.len() > 0 {
            let skipped = random.below([1, 5, 400][seed as usize % 3]);
            let (cell, wanted) = match random.below(2) {
                0 => (path.nth(skipped), expected.nth(skipped)),
                _ => (path.nth_back(skipped), expected.nth_back(skipped)),
            };
            assert_eq!(
                (cell.map(place).as_ref(), path.len()),
                (wanted, expected.len())
            );
        }
    }
    // Walking there would never end.
    let giant = Request::new(size(1_000_000_000, 1_000_000_000))
        .build()
        .unwrap();
    assert_eq!(giant.path().nth(8 << 56), giant.cell_at((8 << 56) + 1).ok());
    assert_eq!(
        (giant.path().last(), giant.path().count()),
        (Some(giant.end()), 10_usize.pow(18))
    );
}

#[test]
fn tours_compare_by_their_cells_and_show_as_the_command_writes_them() {
    let request = Request::new(size(13, 4100)).seed(3);
    let tour = built(&request).tour;
    assert_eq!(tour.to_string(), stdout("tour 13x4100 --seed 3"));
    assert_eq!(
        to_string(&tour).unwrap() + "\n",
        stdout("tour 13x4100 --seed 3 --format json")
    );
    assert_eq!(tour, built(&request.clone().order(Order::Search)).tour);
    let between = request.start(tour.start()).end(tour.end());
    assert_ne!(
        built(&between.clone().seed(1)).tour,
        built(&between.seed(2)).tour
    );

    let giant = Request::new(size(1_000_000_000, 1_000_000_000)).start(Cell::from((7, 7)));
    assert_eq!(
        giant.build().unwrap(),
        giant
            .clone()
            .order(Order::Snake)
            .closed(true)
            .build()
            .unwrap()
    );
    assert_ne!(
        giant.build().unwrap(),
        giant.clone().seed(1).build().unwrap()
    );
}

#[test]
fn requests_puzzles_and_libraries_come_back_from_serde() {
    let library: Library = from_str(&data("tiles-v1.json")).unwrap();
    assert_eq!(
        library,
        Library::read(data("tiles-v1.json").as_bytes()).unwrap()
    );
    assert_eq!(
        serde_json::to_value(&library).unwrap(),
        json(&data("tiles-v1.json"))
    );
    assert!(from_str::<Library>(&data("tiles-v1.json").replacen("[[1,", "[[2,", 1)).is_err());

    let ordering: tilehop::Ordering = from_str("[[1,2],[4,3]]").unwrap();
    let request = Request::new(size(10, 10))
        .ordering(ordering)
        .tiles(library)
        .turn(true)
        .seed(u64::MAX);
    assert_eq!(
        from_str::<Request>(&to_string(&request).unwrap()).unwrap(),
        request
    );
    assert!(from_str::<tilehop::Ordering>("[[1,2],[4,4]]").is_err());
    built(&request.tiles(Library::builtin()));

    let puzzle = Setter::new(size(6, 6)).unwrap().make(u64::MAX).unwrap();
    assert_eq!(
        from_str::<Puzzle>(&stdout(&format!("puzzle 6 --json --seed {}", u64::MAX))).unwrap(),
        puzzle
    );
}

#[test]
fn advice_is_worded_without_touching_the_users_text() {
    let name = "no`order(snake)`.txt";
    assert!(run(&format!("verify {name}"), "").err.contains(name));
    assert!(
        run("at 99999 --order search --step 1", "")
            .err
            .ends_with("; use --order snake\n")
    );
}

#[test]
fn a_tour_becomes_a_board_and_gives_any_range_of_its_path() {
    let checked = built(
        &Request::new(size(13, 10))
            .closed(true)
            .start(Cell::new(2, 2)),
    );
    let tour = checked.tour.clone();
    assert_eq!(
        checked_path(
            &Board::try_from(&tour).unwrap(),
            &Random::new(0).shape(13, 10, 0)
        ),
        checked.path
    );
    for (first, last) in [(1, 130), (7, 7), (20, 99), (130, 130), (9, 8)] {
        assert!(
            tour.path_range(first..=last)
                .unwrap()
                .map(place)
                .eq(checked.path[first as usize - 1..last as usize]
                    .iter()
                    .copied())
        );
    }
    assert!(
        tour.path_range(0..5).is_err()
            && tour.path_range(..=131).is_err()
            && tour.path_range(..).is_ok()
    );
    assert!(matches!(
        Board::from_path(size(5, 5), tour.path()),
        Err(Error::OffBoard { .. })
    ));
    assert!(matches!(
        Board::try_from(&Request::new(size(1_000_000, 1_000_000)).build().unwrap()),
        Err(Error::Limit(_))
    ));
}

#[test]
fn boards_cells_and_sizes_come_back_from_serde_and_from_files() {
    let mut game = Board::from_path(size(3, 4), [Cell::new(1, 1), Cell::new(1, 4)]).unwrap();
    game.set(Cell::new(2, 2), Square::Hole).unwrap();
    assert!(
        game.set(Cell::new(4, 1), Square::Empty).is_err()
            && game.set(Cell::new(1, 2), Square::Step(0)).is_err()
    );
    let all = (game.clone(), Cell::new(2, 3), game.size());
    let text = r#"[[[1,0,0,2],[0,null,0,0],[0,0,0,0]],[2,3],{"rows":3,"cols":4}]"#;
    assert_eq!(
        (to_string(&all).unwrap().as_str(), from_str(text).unwrap()),
        (text, all)
    );
    assert!(
        from_str::<Cell>("[0,1]").is_err()
            && from_str::<Size>(r#"{"rows":0,"cols":1}"#).is_err()
            && from_str::<Board>("[[1],[]]").is_err()
    );
    for format in [Format::Grid, Format::Csv, Format::Json] {
        let mut bytes = Vec::new();
        Output::new(format).write_board(&game, &mut bytes).unwrap();
        assert_eq!(
            String::from_utf8(bytes).unwrap().parse::<Board>().unwrap(),
            game
        );
    }
    let mut report = json(&run("verify - --json", game.to_string()).out);
    report.as_object_mut().unwrap().remove("assumed");
    assert_eq!(serde_json::to_value(game.verify()).unwrap(), report);
}

#[test]
fn a_histogram_comes_in_numeric_order() {
    let report = stdout("simulate 10 --games 20000 --json");
    let histogram = report
        .split("\"histogram\":")
        .nth(1)
        .unwrap()
        .split('}')
        .next()
        .unwrap();
    let lengths: Vec<u64> = numbers(histogram).into_iter().step_by(2).collect();
    assert!(lengths.is_sorted() && lengths[0] < 10 && lengths[lengths.len() - 1] > 80);
}

#[test]
fn long_work_can_be_cancelled_midway() {
    type Work = fn(Watch<'_>) -> Result<(), Error>;
    let jobs: [Work; 11] = [
        |watch| {
            Setter::new(size(20, 20))?
                .grade(tilehop::Grade::Hard)
                .watch(watch)
                .make(0)
                .map(drop)
        },
        |watch| Count::new(size(7, 7)).watch(watch).exact().map(drop),
        |watch| Count::new(size(20, 20)).watch(watch).composed().map(drop),
        |watch| {
            Count::new(size(10, 10))
                .watch(watch)
                .estimate(None)
                .map(drop)
        },
        |watch| {
            Simulation::new(size(10, 10))
                .games(1 << 39)
                .watch(watch)
                .run()
                .map(drop)
        },
        |watch| Selection::new(size(5, 7)).watch(watch).gather().map(drop),
        |watch| {
            Selection::new(size(9, 9))
                .per_pair(90)
                .watch(watch)
                .gather()
                .map(drop)
        },
        |watch| {
            Selection::new(size(5, 5))
                .games(4_000_000)
                .watch(watch)
                .gather()
                .map(drop)
        },
        |watch| {
            Output::new(Format::Csv)
                .watch(watch)
                .write_library(Library::builtin(), std::io::sink())
        },
        |watch| {
            Output::default().watch(watch).write_tours(
                &Request::new(size(1_000_000, 1_000_000)),
                1,
                std::io::sink(),
            )
        },
        |watch| {
            let counted = Solver::new()
                .timeout(Duration::MAX)
                .watch(watch)
                .count(&Board::new(size(20, 20))?, None)?;
            if counted.exact {
                Ok(())
            } else {
                Err(Error::Cancelled)
            }
        },
    ];
    for (index, job) in jobs.into_iter().enumerate() {
        let asked = AtomicU32::new(0);
        let is_cancelled = || asked.fetch_add(1, Ordering::Relaxed) >= 5;
        assert!(
            matches!(
                job(Watch::new().cancel_if(&is_cancelled)),
                Err(Error::Cancelled)
            ),
            "job {index}"
        );
    }
}

#[test]
fn a_budget_cuts_a_search_off_at_the_same_point_every_time() {
    let game: Board = data("puzzles/game-15x15-12.txt").parse().unwrap();
    let within = |budget| {
        Solver::new()
            .timeout(Duration::MAX)
            .budget(budget)
            .solve(&game)
            .unwrap()
    };
    assert_eq!(
        (within(50_000), within(50_000).outcome()),
        (within(50_000), Outcome::Unknown)
    );
    assert_eq!(within(u64::MAX).outcome(), Outcome::Impossible);
}
