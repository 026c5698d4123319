//! Lists of cells, and tables of row, column and step.

use super::*;

fn path() -> Vec<crate::checker::Place> {
    built(&Request::new(size(10, 10)).seed(5)).path
}

#[test]
fn lists_of_cells_count_from_0_or_1() {
    let path = path();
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
    let stated = Reader::new()
        .size(size(10, 10))
        .read_one("row,col\n1,1\n1,4\n".as_bytes())
        .unwrap()
        .verdict;
    assert_eq!((stated.cells, stated.filled), (100, 2));
    let fault = read("1,1\n1,4\n4,4\n4,1\n1,1\n")
        .unwrap()
        .verdict
        .fault()
        .unwrap();
    assert_eq!(
        fault.to_string(),
        "step 5 repeats the cell 1,1, which step 1 has taken"
    );
}

#[test]
fn a_table_names_its_columns_and_may_be_in_any_order() {
    let mut entries: Vec<_> = path().into_iter().zip(1..).collect();
    let table = |entries: &[((usize, usize), usize)], header: &str, entry: &str| {
        let line = |(index, &((row, col), step)): (usize, &((usize, usize), usize))| {
            let fields = [("I", index), ("R", row), ("C", col), ("S", step)];
            fields.iter().fold(entry.to_owned(), |text, (name, value)| {
                text.replace(name, &value.to_string())
            })
        };
        format!(
            "{header}{}",
            entries.iter().enumerate().map(line).collect::<String>()
        )
    };
    for (header, entry) in [
        ("", "S: R,C\n"),
        ("", "S R C\n"),
        ("", "R,C,\n"),
        ("x,y\n", "C,R\n"),
        ("", "step S: (R, C)\n"),
        (",0,1\n", "I,R,C\n"),
    ] {
        assert_reads_as(&table(&entries, header, entry), 100);
    }
    entries.sort_unstable();
    for (header, entry) in [
        ("row,col,step\n", "R,C,S\n"),
        ("# row col step\n", "R C S\n"),
        ("Saved,2024,1,16\n\nrow,col,step\n", "R,C,S\n"),
        ("Step;Column;Row\n", "S;C;R\n"),
        (",row,col,step\n", "I,R,C,S\n"),
        ("| x | y | step |\n|---|---|---|\n", "| C | R | S |\n"),
        ("  row col step\n", "I R C S\n"),
        ("", "{\"step\": S, \"row\": R, \"col\": C},\n"),
    ] {
        assert_reads_as(&table(&entries, header, entry), 100);
    }
    entries.retain(|(_, step)| step % 2 == 1);
    let clues = read(&table(&entries, "row,col,step\n", "R,C,S\n")).unwrap();
    assert_eq!(
        (clues.verdict.filled, clues.verdict.standing),
        (50, tilehop::Standing::Clues)
    );
    assert!(
        clues
            .into_playable()
            .is_err_and(|error| error.to_string().contains("size()"))
    );
}

#[test]
fn a_list_is_played_on_only_if_its_size_is_known() {
    let list = |steps: usize| {
        path()[..steps]
            .iter()
            .map(|(row, col)| format!("{row},{col}\n"))
            .collect::<String>()
    };
    for steps in [1, 10, 40, 99] {
        let refused = run("solve - --hint", list(steps));
        assert!(
            refused.code == 2 && refused.err.contains("state --size"),
            "{}",
            refused.err
        );
        let stated = Reader::new()
            .size(size(10, 10))
            .read_one(list(steps).as_bytes())
            .unwrap();
        assert_eq!(
            stated.into_playable().unwrap(),
            joined(&rows(steps as u64, "."), "", " ", "")
                .parse()
                .unwrap()
        );
    }
    let whole = run("solve -", list(100));
    assert!(
        whole.code == 0 && whole.err.contains("took the board to be 10x10"),
        "{}",
        whole.err
    );
    assert_eq!(run("verify -", list(100)).err, "");
}

#[test]
fn only_a_whole_loop_may_repeat_its_first_cell() {
    for closed in [true, false] {
        let tour = built(&Request::new(size(6, 6)).closed(closed).seed(1));
        let list: String = tour
            .path
            .iter()
            .chain(&tour.path[..1])
            .map(|(row, col)| format!("{row},{col}\n"))
            .collect();
        let verdict = read(&list).unwrap().verdict;
        assert_eq!((tour.is_closed(), verdict.is_closed()), (closed, closed));
        assert_eq!(
            verdict.fault().map(|fault| fault.step()),
            (!closed).then_some(37)
        );
    }
}
