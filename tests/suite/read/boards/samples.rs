//! One 10x10 board in many layouts.

use std::ops::Range;

use super::*;

/// Ten labels that count up from `from`.
pub fn counting(from: usize) -> Vec<String> {
    (from..from + 10).map(|label| label.to_string()).collect()
}

/// A line for each row, with its cells aligned to the left in three characters.
pub fn left_aligned(rows: &Rows) -> String {
    lines(rows, |_, row| {
        row.iter().map(|cell| format!("{cell:<3}")).collect()
    })
}

/// Layouts in which an empty field is a cell.
pub fn delimited_layouts(rows: &Rows) -> Vec<String> {
    [spreadsheets(rows), tables(rows)].concat()
}

/// Layouts in which every cell needs a mark.
pub fn spaced_layouts(rows: &Rows) -> Vec<String> {
    [
        pasted_grids(rows),
        labelled_grids(rows),
        program_texts(rows),
    ]
    .concat()
}

fn spreadsheets(rows: &Rows) -> Vec<String> {
    let csv = joined(rows, "", ",", "");
    let header = counting(0).join(",");
    let numbered = lines(rows, |index, row| format!("{index},{}", row.join(",")));
    let lettered = lines(rows, |index, row| {
        let letter = char::from(b'a' + index as u8);
        format!("{letter},{}", row.join(","))
    });
    let quoted_labels = lines(rows, |index, row| {
        format!("\"{}\",{}", index + 1, row.join(","))
    });
    vec![
        joined(rows, "", ", ", ""),
        joined(rows, "[", ", ", "]"),
        joined(rows, "", ";", "\r"),
        joined(rows, "", "\t", ""),
        joined(rows, "", ", ", ""),
        joined(rows, "\"", "\",\"", "\""),
        format!("My game,,,,,,,,,\n{csv}"),
        format!(",{header}\n{numbered}"),
        format!("name,A,B,C,D,E,F,G,H,I,J\n{lettered}"),
        format!("{header}\n{csv}"),
        format!("\"\",A,B,C,D,E,F,G,H,I,J\n{quoted_labels}"),
    ]
}

/// Markdown tables, and boards drawn in boxes.
fn tables(rows: &Rows) -> Vec<String> {
    let table = joined(rows, "| ", " | ", " |");
    let rule = format!("|{}\n", "---|".repeat(10));
    let blank = format!("{}\n", "|".repeat(11));
    let first_row_as_header = table.replacen('\n', &format!("\n{rule}"), 1);
    let box_rule = format!("+{}\n", "---+".repeat(10));
    let boxes = table.replace('\n', &format!("\n{box_rule}"));
    let tall_boxes = table.replace('\n', &format!("\n{blank}{box_rule}"));
    vec![
        format!("{blank}{rule}{table}"),
        format!("{blank}{}{table}", rule.replace("---", ":-:")),
        format!("{blank}{}{table}", rule.replace("---", "-")),
        first_row_as_header.replace(" 1 ", " **1** "),
        format!("| {} |\n{rule}{table}", counting(1).join(" | ")),
        format!("{box_rule}{boxes}"),
        format!("{box_rule}{tall_boxes}"),
        format!("{}\n{table}", " ___".repeat(10)),
        format!("┌──┬──┐\n{}└──┴──┘\n", joined(rows, "│", "│", "│")),
    ]
}

/// Grids with odd spacing, or with other text around them.
fn pasted_grids(rows: &Rows) -> Vec<String> {
    let plain = lines(rows, |_, row| padded(row, 4));
    let in_halves = lines(rows, |_, row| {
        format!("|{} |{} |", padded(&row[..5], 4), padded(&row[5..], 4))
    });
    let in_brackets = lines(rows, |_, row| {
        row.iter().map(|cell| format!("[{cell:>3}]")).collect()
    });
    vec![
        plain.clone(),
        plain.trim().into(),
        plain.replace('\n', "\n\n"),
        plain.replace('\n', "\r"),
        plain.replace(' ', "\u{a0}"),
        format!("\u{feff}\n\nSolution 1 of 3 (10 x 10):\n=====\n\n{plain}\nfound in 0.2 s\n"),
        format!("10 x 10 board\n{plain}"),
        format!("10 10\n{plain}"),
        format!("# 2024\n{plain}"),
        format!("```text\n{plain}```\n"),
        joined(rows, "// ", " ", ""),
        joined(rows, "> ", " ", ""),
        joined(rows, "", " \t ", "  "),
        lines(rows, |_, row| padded(row, 3)),
        left_aligned(rows),
        in_halves,
        in_brackets,
    ]
}

fn labelled_grids(rows: &Rows) -> Vec<String> {
    let named = lines(rows, |index, row| {
        format!("Row {}: {}", index + 1, row.join(" "))
    });
    let numbered = lines(rows, |index, row| {
        format!("{:2}{}", index + 1, padded(row, 4))
    });
    let with_axis = lines(rows, |index, row| format!("{index:03} |{}", padded(row, 4)));
    let as_in_chess = lines(rows, |index, row| {
        format!("{:2} {}", 10 - index, row.join(" "))
    });
    vec![
        named,
        format!("  {}\n{numbered}", padded(&counting(1), 4)),
        format!("{with_axis}    +-----\n     {}", padded(&counting(0), 4)),
        format!("{as_in_chess}   a b c d e f g h i j"),
    ]
}

/// The columns `cols` as R prints a matrix in a report, with `##` before each line.
fn r_matrix(rows: &Rows, cols: Range<usize>) -> String {
    let header: String = cols.clone().map(|col| format!(" [,{}]", col + 1)).collect();
    let body = lines(rows, |index, row| {
        let label = format!("[{},]", index + 1);
        format!("## {label:>5}{}", padded(&row[cols.clone()], 5))
    });
    format!("##      {header}\n{body}")
}

/// Each row in brackets, with `separator` between its cells and `between` before the next row.
fn nested(rows: &Rows, separator: &str, between: &str) -> String {
    let lists: Vec<String> = rows
        .iter()
        .map(|row| format!("[{}]", row.join(separator)))
        .collect();
    lists.join(between)
}

/// Arrays as programs print them, and as they are written in source code.
fn program_texts(rows: &Rows) -> Vec<String> {
    let plain = lines(rows, |_, row| padded(row, 4));
    let spaced = joined(rows, "", " ", "");
    let with_commas = joined(rows, "", ", ", ",");
    let elements = with_commas.trim_end_matches([',', '\n']);
    let numbered = lines(rows, |index, row| {
        format!("{} {}", index + 1, padded(row, 4))
    });
    let matrix = r_matrix(rows, 0..10);
    vec![
        matrix.clone(),
        lines(rows, |index, row| format!("{index}: [{}]", row.join(", "))),
        format!("## $board\n{matrix}## \n## $n\n## [1] 15\n"),
        format!("[[1]]\n{}\n[[2]]\n[1] 4 7 1 9\n", matrix.replace("## ", "")),
        format!("A = [{}];", spaced.trim()),
        format!("int a[] = {{\n{elements}\n}};"),
        joined(rows, "| ", "\t", "\t|"),
        format!("[{}]", nested(rows, "; ", ";\n")),
        format!("[{}]", spaced.trim().replace('\n', "; ")),
        format!("{plain}\n[10 rows x 10 columns]\n"),
        format!("x{}\n{numbered}", padded(&counting(1), 4)),
        r_matrix(rows, 0..7) + &r_matrix(rows, 7..10),
        format!("[{}]", nested(rows, " ", "\n ")),
        format!("[{}]", nested(rows, ",", ",")),
        format!("grid = [\n{},\n]\n", nested(rows, ", ", ",\n")),
        format!("[\n{}\n]", nested(rows, ",\n", ",\n")),
        format!("array([{}], dtype=int32)", nested(rows, ", ", ",\n       ")),
    ]
}
