//! What a program saves through serde, or in a file, comes back the same.

use serde_json::{from_str, to_string};
use tilehop::{Board, Cell, Format, Library, Output, Puzzle, Request, Setter, Size, Square};

use crate::support::*;

#[test]
fn requests_puzzles_and_libraries_come_back_from_serde() {
    let text = data("tiles-v1.json");
    let library: Library = from_str(&text).unwrap();
    assert_eq!(library, Library::read(text.as_bytes()).unwrap());
    assert_eq!(serde_json::to_value(&library).unwrap(), json(&text));
    let with_a_bad_tile = text.replacen("[[1,", "[[2,", 1);
    assert!(from_str::<Library>(&with_a_bad_tile).is_err());

    let ordering: tilehop::Ordering = from_str("[[1,2],[4,3]]").unwrap();
    let request = Request::new(size(10, 10))
        .ordering(ordering)
        .tiles(library)
        .turn(true)
        .seed(u64::MAX);
    let saved = to_string(&request).unwrap();
    assert_eq!(from_str::<Request>(&saved).unwrap(), request);
    assert!(from_str::<tilehop::Ordering>("[[1,2],[4,4]]").is_err());
    built(&request.tiles(Library::builtin()));

    let puzzle = Setter::new(size(6, 6)).unwrap().make(u64::MAX).unwrap();
    let printed = stdout(&format!("puzzle 6 --json --seed {}", u64::MAX));
    assert_eq!(from_str::<Puzzle>(&printed).unwrap(), puzzle);
}

#[test]
fn boards_cells_and_sizes_come_back_from_serde_and_from_files() {
    let mut game = Board::from_path(size(3, 4), [Cell::new(1, 1), Cell::new(1, 4)]).unwrap();
    game.set(Cell::new(2, 2), Square::Hole).unwrap();
    assert!(game.set(Cell::new(4, 1), Square::Empty).is_err());
    assert!(game.set(Cell::new(1, 2), Square::Step(0)).is_err());

    let all = (game.clone(), Cell::new(2, 3), game.size());
    let text = r#"[[[1,0,0,2],[0,null,0,0],[0,0,0,0]],[2,3],{"rows":3,"cols":4}]"#;
    assert_eq!(to_string(&all).unwrap(), text);
    assert_eq!(from_str::<(Board, Cell, Size)>(text).unwrap(), all);
    assert!(from_str::<Cell>("[0,1]").is_err());
    assert!(from_str::<Size>(r#"{"rows":0,"cols":1}"#).is_err());
    assert!(from_str::<Board>("[[1],[]]").is_err());

    for format in [Format::Grid, Format::Csv, Format::Json] {
        let mut bytes = Vec::new();
        Output::new(format).write_board(&game, &mut bytes).unwrap();
        let file = String::from_utf8(bytes).unwrap();
        assert_eq!(file.parse::<Board>().unwrap(), game);
    }

    // The command's report is the library's, with what the reader assumed added to it.
    let mut report = json(&run("verify - --json", game.to_string()).out);
    report.as_object_mut().unwrap().remove("assumed");
    assert_eq!(serde_json::to_value(game.verify()).unwrap(), report);
}
