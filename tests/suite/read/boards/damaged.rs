//! Text that is arbitrary, or has been damaged.

use proptest::prelude::*;

use super::samples::*;
use super::*;
use crate::checker;

proptest! {
    #![proptest_config(seeded(12_000))]

    #[test]
    fn arbitrary_text_never_panics(
        text in prop_oneof![r#"[0-9]{0,2}([ ,;|\t]{0,2}[-0-9.x#_]{0,2}[\n\[\]]?){0,60}"#, r#"[-0-9 \n\r\t,.|#\[\]{}()":+*é│a]{0,80}"#, "\\PC{0,40}"],
        (holes, from_zero) in (prop::option::of(prop::sample::select(vec!['.', '0', '#', 'é'])), any::<Option<bool>>()),
        stated in prop::option::weighted(0.2, (1..5_u32, 1..5_u32)),
    ) {
        let reader = Reader::new().holes(holes).from_zero(from_zero).size(stated.map(|(rows, cols)| size(rows, cols)));
        if let Ok(found) = reader.read_one(text.as_bytes()) {
            prop_assert!(found.verdict.filled <= found.verdict.cells);
        }
        if let Ok(ordering) = text.parse::<tilehop::Ordering>() {
            prop_assert_eq!(ordering.to_string().parse::<tilehop::Ordering>().unwrap(), ordering);
        }
        prop_assert!(tilehop::Library::check(text.as_bytes()).map_or(true, |report| report.tiles > 0));
    }

    #[test]
    fn a_mutated_tour_is_complete_only_if_it_is_still_the_tour(
        layout in any::<prop::sample::Index>(),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..3_usize, prop::sample::select(&b"0123456789 ,|\n.[]-"[..])), 1..4),
    ) {
        static SAMPLES: std::sync::LazyLock<(Board, Vec<Vec<u8>>)> = std::sync::LazyLock::new(|| {
            let (tour, rows) = (built(&Request::new(size(10, 10)).seed(5)), rows(100, ""));
            let ours = [tilehop::Format::Json, tilehop::Format::Npy, tilehop::Format::Path].map(|format| tour.bytes(tilehop::Output::new(format)));
            let theirs = delimited_layouts(&rows).into_iter().chain(spaced_layouts(&rows)).map(String::into_bytes);
            (joined(&rows, "", " ", "").parse().unwrap(), theirs.chain(ours).collect())
        });
        let mut bytes = layout.get(&SAMPLES.1).clone();
        for (at, kind, byte) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..at + kind.min(1), (kind < 2).then_some(byte));
        }
        if let Ok(found) = Reader::new().from_zero(false).read_one(bytes.as_slice()) && found.verdict.is_complete() {
            let board = found.into_board().unwrap();
            let steps: Vec<u64> = cells(board.size()).map(|cell| board.get(cell).step().unwrap_or(0)).collect();
            checker::check(board.size().cols() as usize, &steps);
            prop_assert_eq!(&board, &SAMPLES.0);
        }
    }
}
