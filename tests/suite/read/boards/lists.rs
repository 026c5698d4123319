//! Lists of cells, and tables of row, column and step.

use tilehop::Standing;

use super::*;
use crate::checker::Place;

/// The cells of `path`, one to a line.
fn list(path: &[Place]) -> String {
    path.iter()
        .map(|(row, col)| format!("{row},{col}\n"))
        .collect()
}

fn read_as_10x10(text: &str) -> Found {
    let reader = Reader::new().size(size(10, 10));
    reader.read_one(text.as_bytes()).unwrap()
}

#[test]
fn lists_of_cells_count_from_0_or_1() {
    let path = sample_tour().path;
    for (base, (open, comma, close), between) in [
        (0, ("{", ",", "}"), ","),
        (1, ("(", ", ", ")"), " -> "),
        (0, ("[", ",", "]"), ",\n"),
        (1, ("", ",", ""), " "),
        (0, ("", " ", ""), "\n"),
    ] {
        let pairs: Vec<String> = path
            .iter()
            .map(|(row, col)| format!("{open}{}{comma}{}{close}", row - 1 + base, col - 1 + base))
            .collect();
        assert_reads_as(&pairs.join(between), 100);
    }

    let opening = read_as_10x10("row,col\n1,1\n1,4\n").verdict;
    assert_eq!(opening.cells, 100);
    assert_eq!(opening.filled, 2);

    let repeating = read("1,1\n1,4\n4,4\n4,1\n1,1\n").unwrap().verdict;
    assert_eq!(
        repeating.fault().unwrap().to_string(),
        "step 5 repeats the cell 1,1, which step 1 has taken"
    );
}

/// A table of cells and their steps. Each entry is `template`, with its index from 0 for `I`, its
/// row for `R`, its column for `C` and its step for `S`.
fn table(entries: &[(Place, usize)], header: &str, template: &str) -> String {
    let mut text = header.to_owned();
    for (index, ((row, col), step)) in entries.iter().enumerate() {
        text += &template
            .replace('I', &index.to_string())
            .replace('R', &row.to_string())
            .replace('C', &col.to_string())
            .replace('S', &step.to_string());
    }
    text
}

#[test]
fn a_table_names_its_columns_and_may_be_in_any_order() {
    let mut entries: Vec<_> = sample_tour().path.into_iter().zip(1..).collect();
    for (header, template) in [
        ("", "S: R,C\n"),
        ("", "S R C\n"),
        ("", "R,C,\n"),
        ("x,y\n", "C,R\n"),
        ("", "step S: (R, C)\n"),
        (",0,1\n", "I,R,C\n"),
    ] {
        assert_reads_as(&table(&entries, header, template), 100);
    }

    // The entries are now in reading order.
    entries.sort_unstable();
    for (header, template) in [
        ("row,col,step\n", "R,C,S\n"),
        ("# row col step\n", "R C S\n"),
        ("Saved,2024,1,16\n\nrow,col,step\n", "R,C,S\n"),
        ("Step;Column;Row\n", "S;C;R\n"),
        (",row,col,step\n", "I,R,C,S\n"),
        ("| x | y | step |\n|---|---|---|\n", "| C | R | S |\n"),
        ("  row col step\n", "I R C S\n"),
        ("", "{\"step\": S, \"row\": R, \"col\": C},\n"),
    ] {
        assert_reads_as(&table(&entries, header, template), 100);
    }

    entries.retain(|(_, step)| step % 2 == 1);
    let clues = read(&table(&entries, "row,col,step\n", "R,C,S\n")).unwrap();
    assert_eq!(clues.verdict.filled, 50);
    assert_eq!(clues.verdict.standing, Standing::Clues);
    let refusal = clues.into_playable().unwrap_err();
    assert!(refusal.to_string().contains("size()"));
}

#[test]
fn a_list_is_played_on_only_if_its_size_is_known() {
    let path = sample_tour().path;
    for played in [1, 10, 40, 99] {
        let game = list(&path[..played]);
        let refused = run("solve - --hint", game.as_str());
        assert_eq!(refused.code, 2, "{}", refused.err);
        assert!(refused.err.contains("state --size"), "{}", refused.err);

        let expected: Board = plain_grid(played as u64, ".").parse().unwrap();
        assert_eq!(read_as_10x10(&game).into_playable().unwrap(), expected);
    }
    let whole = run("solve -", list(&path));
    assert_eq!(whole.code, 0, "{}", whole.err);
    assert!(
        whole.err.contains("took the board to be 10x10"),
        "{}",
        whole.err
    );
    assert_eq!(run("verify -", list(&path)).err, "");
}

#[test]
fn only_a_whole_loop_may_repeat_its_first_cell() {
    for (closed, faulty_step) in [(true, None), (false, Some(37))] {
        let tour = built(&Request::new(size(6, 6)).closed(closed).seed(1));
        assert_eq!(tour.is_closed(), closed);
        let mut path = tour.path;
        path.push(path[0]);
        let verdict = read(&list(&path)).unwrap().verdict;
        assert_eq!(verdict.is_closed(), closed);
        assert_eq!(verdict.fault().map(|fault| fault.step()), faulty_step);
    }
}
