//! One 10x10 board in many layouts.

use super::*;

pub fn counting(from: usize) -> Vec<String> {
    (from..from + 10).map(|label| label.to_string()).collect()
}

/// Layouts in which an empty field is a cell.
pub fn delimited_layouts(rows: &Rows) -> Vec<String> {
    let (table, rule, blank) = (
        joined(rows, "| ", " | ", " |"),
        format!("|{}\n", "---|".repeat(10)),
        format!("{}\n", "|".repeat(11)),
    );
    let box_rule = format!("+{}\n", "---+".repeat(10));
    vec![
        joined(rows, "", ", ", ""),
        joined(rows, "[", ", ", "]"),
        joined(rows, "", ";", "\r"),
        joined(rows, "", "\t", ""),
        joined(rows, "", ", ", ""),
        joined(rows, "\"", "\",\"", "\""),
        format!("My game,,,,,,,,,\n{}", joined(rows, "", ",", "")),
        format!(
            ",{}\n{}",
            counting(0).join(","),
            lines(rows, |index, row| format!("{index},{}", row.join(",")))
        ),
        format!(
            "name,A,B,C,D,E,F,G,H,I,J\n{}",
            lines(rows, |index, row| format!(
                "{},{}",
                char::from(b'a' + index as u8),
                row.join(",")
            ))
        ),
        format!("{}\n{}", counting(0).join(","), joined(rows, "", ",", "")),
        format!(
            "\"\",A,B,C,D,E,F,G,H,I,J\n{}",
            lines(rows, |index, row| format!(
                "\"{}\",{}",
                index + 1,
                row.join(",")
            ))
        ),
        format!("{blank}{rule}{table}"),
        format!("{blank}{}{table}", rule.replace("---", ":-:")),
        format!("{blank}{}{table}", rule.replace("---", "-")),
        table
            .replacen('\n', &format!("\n{rule}"), 1)
            .replace(" 1 ", " **1** "),
        format!("| {} |\n{rule}{table}", counting(1).join(" | ")),
        format!(
            "{box_rule}{}",
            table.replace('\n', &format!("\n{box_rule}"))
        ),
        format!(
            "{box_rule}{}",
            table.replace('\n', &format!("\n{blank}{box_rule}"))
        ),
        format!("{}\n{table}", " ___".repeat(10)),
        format!("┌──┬──┐\n{}└──┴──┘\n", joined(rows, "│", "│", "│")),
    ]
}

pub fn spaced_layouts(rows: &Rows) -> Vec<String> {
    let plain = lines(rows, |_, row| padded(row, 4));
    let nested = |separator: &str, between: &str| {
        rows.iter()
            .map(|row| format!("[{}]", row.join(separator)))
            .collect::<Vec<_>>()
            .join(between)
    };
    let r_part = |cols: std::ops::Range<usize>| {
        let header: String = cols.clone().map(|col| format!(" [,{}]", col + 1)).collect();
        format!(
            "##      {header}\n{}",
            lines(rows, |index, row| format!(
                "## {:>5}{}",
                format!("[{},]", index + 1),
                padded(&row[cols.clone()], 5)
            ))
        )
    };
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
        lines(rows, |_, row| {
            row.iter().map(|cell| format!("{cell:<3}")).collect()
        }),
        lines(rows, |_, row| {
            format!("|{} |{} |", padded(&row[..5], 4), padded(&row[5..], 4))
        }),
        lines(rows, |_, row| {
            row.iter().map(|cell| format!("[{cell:>3}]")).collect()
        }),
        lines(rows, |index, row| {
            format!("Row {}: {}", index + 1, row.join(" "))
        }),
        format!(
            "  {}\n{}",
            padded(&counting(1), 4),
            lines(rows, |index, row| format!(
                "{:2}{}",
                index + 1,
                padded(row, 4)
            ))
        ),
        format!(
            "{}    +-----\n     {}",
            lines(rows, |index, row| format!("{index:03} |{}", padded(row, 4))),
            padded(&counting(0), 4)
        ),
        format!(
            "{}   a b c d e f g h i j",
            lines(rows, |index, row| format!(
                "{:2} {}",
                10 - index,
                row.join(" ")
            ))
        ),
        r_part(0..10),
        lines(rows, |index, row| format!("{index}: [{}]", row.join(", "))),
        format!("## $board\n{}## \n## $n\n## [1] 15\n", r_part(0..10)),
        format!(
            "[[1]]\n{}\n[[2]]\n[1] 4 7 1 9\n",
            r_part(0..10).replace("## ", "")
        ),
        format!("A = [{}];", joined(rows, "", " ", "").trim()),
        format!(
            "int a[] = {{\n{}\n}};",
            joined(rows, "", ", ", ",").trim_end_matches([',', '\n'])
        ),
        joined(rows, "| ", "\t", "\t|"),
        format!("[{}]", nested("; ", ";\n")),
        format!("[{}]", joined(rows, "", " ", "").trim().replace('\n', "; ")),
        format!("{plain}\n[10 rows x 10 columns]\n"),
        format!(
            "x{}\n{}",
            padded(&counting(1), 4),
            lines(rows, |index, row| format!(
                "{} {}",
                index + 1,
                padded(row, 4)
            ))
        ),
        r_part(0..7) + &r_part(7..10),
        format!("[{}]", nested(" ", "\n ")),
        format!("[{}]", nested(",", ",")),
        format!("grid = [\n{},\n]\n", nested(", ", ",\n")),
        format!("[\n{}\n]", nested(",\n", ",\n")),
        format!("array([{}], dtype=int32)", nested(", ", ",\n       ")),
    ]
}
