//! Exact counts of all the tours of a board.

use tilehop::{BigUint, Cell, Count, Selection};

use crate::checker::is_hop;
use crate::games::place;
use crate::support::*;

#[test]
fn exact_counts_match_the_known_ones() {
    // The rows, the columns, the tours and the loops. Each loop is a closed tour from each of its
    // cells, in both directions.
    let known: [(u32, u32, u64, u64); 14] = [
        (1, 1, 1, 0),
        (3, 16, 0, 0),
        (4, 4, 0, 0),
        (4, 5, 144, 2),
        (6, 4, 128, 0),
        (4, 7, 72, 0),
        (4, 8, 364, 0),
        (4, 9, 20_344, 48),
        (4, 10, 407_804, 686),
        (5, 5, 12_400, 48),
        (5, 6, 113_456, 296),
        (7, 5, 923_632, 1_184),
        (6, 6, 8_250_272, 13_138),
        (7, 7, 8_642_871_600, 5_808_784),
    ];
    for (rows, cols, tours, loops) in known {
        let count = Count::new(size(rows, cols));
        assert_eq!(count.exact().unwrap(), tours.into(), "{rows}x{cols}");
        assert_eq!(
            count.closed(true).exact().unwrap(),
            (2 * loops * u64::from(rows * cols)).into(),
            "{rows}x{cols}"
        );
    }
}

#[test]
fn threads_and_passes_change_no_count() {
    let count = Count::new(size(5, 9)).closed(true);
    for (threads, memory) in [(1, None), (3, None), (2, Some(4 << 20))] {
        assert_eq!(
            count.threads(threads).memory(memory).exact().unwrap(),
            191_953_980_u32.into()
        );
    }
    assert_eq!(
        Count::new(size(6, 7)).memory(2 << 20).exact().unwrap(),
        149_552_524_u32.into()
    );
    assert_eq!(
        stdout("count 5x10 --closed --threads 2 --memory 1G"),
        "7004357600\n"
    );
}

#[test]
fn narrowed_counts_match_enumeration() {
    for size in [size(5, 5), size(4, 9)] {
        let library = Selection::new(size).gather().unwrap();
        for (end, closed) in [
            (None, false),
            (None, true),
            (Some(Cell::new(1, 2)), false),
            (Some(Cell::new(3, 3)), true),
        ] {
            let mut expected: Vec<BigUint> = Vec::new();
            for start in cells(size) {
                let mut tours = 0;
                for last in cells(size) {
                    let is_wanted = end.is_none_or(|end| end == last);
                    if is_wanted && (!closed || is_hop(place(start), place(last))) {
                        tours += library.between(start, last).len();
                    }
                }
                expected.push(tours.into());
            }
            let count = Count::new(size).end(end).closed(closed).seed(1);
            assert_eq!(count.by_start(|count| count.exact()).unwrap(), expected);
            assert_eq!(count.exact().unwrap(), expected.iter().sum());
            // Every tour of a single block is a composed one.
            if size.cols() == 5 {
                assert_eq!(count.by_start(|count| count.composed()).unwrap(), expected);
                assert_eq!(count.composed().unwrap(), expected.iter().sum());
            }
        }
    }
}
