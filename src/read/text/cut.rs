//! The ways to cut lines into rows of cells.

use super::brackets::Brackets;
use super::line::{Kind, Line};
use super::table::Row;
use crate::Error;
use crate::read::marks::Marks;
use crate::read::token::{self, BAR, BLANK, CLOSE, COMMA, OPEN, ROW_END, Token, not_a_cell};

pub(super) enum Cut {
    /// Each character is a cell. Lines of dashes are rows if dashes are among the marks.
    Characters {
        has_dashes: bool,
    },
    /// R's matrix, which may be printed in several parts, each with all the row labels.
    Matrix {
        height: usize,
        has_parts: bool,
    },
    Brackets(Brackets),
    /// `1,1 1,4 3,2`: a list of cells with several to a line.
    Pairs,
    /// A sign parts the fields, so one can be blank. It may also draw the left side and the right.
    Fields {
        sign: Token,
        sides: [bool; 2],
    },
    /// Any run of signs and spaces parts the cells.
    Spaces,
    /// Columns of one width, in which a long number may touch its neighbour.
    Columns {
        width: usize,
        right_aligned: bool,
    },
}

impl Cut {
    /// Those that `lines` allow, the likeliest first. Each is looked for only when it is asked for.
    pub(super) fn all(lines: &[Line]) -> impl Iterator<Item = Self> {
        let of_kind = move |kind: Kind| lines.iter().filter(move |line| line.kind == kind);
        let rows = move || of_kind(Kind::Row);
        let most =
            move |test: &dyn Fn(&Line) -> bool| 2 * rows().filter(|row| test(row)).count() > rows().count();
        let is_art = of_kind(Kind::Art).count() > rows().count();
        let has_dashes = of_kind(Kind::Art).any(|line| line.text.contains('-'));
        let is_pair = |word: &str| word.trim_end_matches(',').splitn(3, ',').count() == 2;
        let has_pairs = move |row: &Line| {
            row.text.trim_start().split([' ', '\t', ';', '-', '→']).next().is_some_and(is_pair)
        };
        let fields = move |sign: char| {
            let sign = Token::Sign(sign);
            let is_tidy = |row: &Line| {
                row.tokens.contains(&sign)
                    && row
                        .tokens
                        .split(|&token| token == sign || token == ROW_END)
                        .all(|field| field.iter().filter(|token| token.is_cell()).count() <= 1)
            };
            let sides = || {
                [<[Token]>::first, <[Token]>::last]
                    .map(|end| sign == BAR && rows().all(|row| end(&row.tokens) == Some(&BAR)))
            };
            most(&is_tidy).then(|| Self::Fields { sign, sides: sides() })
        };
        let matrix = move || {
            let has_label =
                |row: &Line| matches!(row.tokens[..], [OPEN, Token::Number(_), COMMA, CLOSE, _, ..]);
            rows().any(has_label).then_some(Self::Matrix { height: 0, has_parts: false })
        };
        let brackets = move || {
            let opens = |line: &Line| line.kind != Kind::Title && line.tokens.contains(&OPEN);
            lines.iter().any(opens).then(|| Self::Brackets(Brackets::default()))
        };
        let pairs =
            move || (most(&has_pairs) && rows().any(|row| row.cells().count() > 2)).then_some(Self::Pairs);
        let columns = move |right_aligned: bool| columns(&rows().collect::<Vec<&Line>>(), right_aligned);
        let finders: Vec<Box<dyn Fn() -> Option<Self>>> = if is_art {
            vec![Box::new(move || Some(Self::Characters { has_dashes }))]
        } else {
            vec![
                Box::new(matrix),
                Box::new(brackets),
                Box::new(pairs),
                Box::new(move || fields('|').or_else(|| fields('&'))),
                Box::new(move || fields(';').or_else(|| fields(','))),
                Box::new(move || fields('\t')),
                Box::new(|| Some(Self::Spaces)),
                Box::new(move || columns(true)),
                Box::new(move || columns(false)),
            ]
        };
        finders.into_iter().filter_map(|find| find())
    }

    /// Adds the rows that `line` completes.
    pub(super) fn feed(&mut self, line: &Line, marks: Marks, rows: &mut Vec<Row>) -> Result<(), Error> {
        let row = |cells: Vec<Token>| Row::new(line, cells);
        let is_drawn = matches!(self, Self::Characters { has_dashes: true })
            && line.only_piece().is_some_and(|piece| piece.starts_with("---"));
        match *self {
            Self::Brackets(ref mut brackets) => return brackets.feed(line, rows),
            _ if matches!(line.kind, Kind::Blank | Kind::Rule) && !is_drawn => {}
            Self::Characters { .. } if line.kind != Kind::Title => {
                let text: String =
                    line.only_piece().map_or_else(|| token::pieces(&line.text).collect(), String::from);
                let cells: Vec<Token> =
                    text.chars().map(|c| Token::new(c.encode_utf8(&mut [0; 4]), marks)).collect();
                let is_step = |cell: &Token| cell.number() > Some(marks.names('1').into());
                if let Some([first, second]) = cells.array_windows().find(|pair| pair.iter().all(is_step)) {
                    return Err(not_a_cell(
                        line.number,
                        &[first, second].map(|cell| cell.number().unwrap_or(0).to_string()).concat(),
                    ));
                }
                rows.push(Row { is_title: false, is_comment: false, ..row(cells) });
            }
            Self::Matrix { ref mut height, ref mut has_parts } => match line.tokens[..] {
                [OPEN, Token::Number(label), COMMA, CLOSE, ..] if label == *height as u64 + 1 => {
                    rows.push(row(line.cells().skip(1).collect()));
                    *height += 1;
                }
                [OPEN, Token::Number(label @ 1..), COMMA, CLOSE, ..] if label <= rows.len() as u64 => {
                    rows[label as usize - 1].cells.extend(line.cells().skip(1));
                }
                [OPEN, COMMA, Token::Number(first), ..] if first > 1 || *height == 0 => {
                    *has_parts |= *height > 0
                }
                _ if line.kind == Kind::Title => {}
                _ => {
                    return Err(Error::unreadable(
                        line.number,
                        "this is not the next row of the R matrix; put a blank line between boards",
                    ));
                }
            },
            Self::Pairs if line.kind == Kind::Row => {
                rows.extend(line.cells().collect::<Vec<Token>>().chunks(2).map(|pair| row(pair.to_vec())));
            }
            Self::Fields { sign, sides: [left, right] } => {
                let tokens = line.tokens.strip_prefix(&[BAR]).filter(|_| left).unwrap_or(&line.tokens);
                let tokens = tokens.strip_suffix(&[BAR]).filter(|_| right).unwrap_or(tokens);
                for part in tokens
                    .split(|&token| token == ROW_END)
                    .filter(|part| part.iter().any(|token| token.is_cell() || *token == sign))
                {
                    let mut cells = Vec::with_capacity(part.len() / 2 + 1);
                    for field in part.split(|&token| token == sign) {
                        let before = cells.len();
                        cells.extend(field.iter().copied().filter(Token::is_cell));
                        cells.resize(cells.len().max(before + 1), BLANK);
                    }
                    rows.push(row(cells));
                }
            }
            Self::Columns { width, right_aligned } if line.text.is_ascii() && line.kind == Kind::Row => {
                let cut = |piece: &str| {
                    let first = if right_aligned { (piece.len() - 1) % width + 1 } else { width };
                    let ends = (first..piece.len() + width).step_by(width);
                    ends.map(|end| Token::new(&piece[end.saturating_sub(width)..end.min(piece.len())], marks))
                        .collect::<Vec<Token>>()
                };
                rows.push(row(token::pieces(&line.text).flat_map(cut).collect()));
            }
            _ => {
                let mut cells = line.tokens.clone();
                cells.retain(Token::is_cell);
                rows.push(row(cells));
            }
        }
        Ok(())
    }

    /// Fails if later lines may add to the rows so far.
    pub(super) fn check_streams(&self) -> Result<(), Error> {
        let cause = "past 8 MiB, an R matrix must be in one part; save it with write.csv";
        if let Self::Matrix { has_parts: true, .. } = self { Err(Error::Limit(cause.into())) } else { Ok(()) }
    }

    /// Fails if the lines ended in the middle of a row, and gives a note if more rows may have followed.
    pub(super) fn finish(&self) -> Result<Option<String>, Error> {
        if let Self::Brackets(brackets) = self { brackets.finish() } else { Ok(None) }
    }
}

/// The widest columns to which the ends, or else the starts, of all pieces keep, if some piece is wider.
fn columns(rows: &[&Line], right_aligned: bool) -> Option<Cut> {
    let pieces = || {
        let long = rows.iter().filter(|row| row.tokens.len() > 3);
        long.flat_map(|row| {
            token::pieces(&row.text)
                .map(|piece| (piece.as_ptr().addr() - row.text.as_ptr().addr(), piece.len()))
        })
    };
    let edges = || pieces().map(|(start, len)| if right_aligned { start + len } else { start });
    let anchor = edges().next()?;
    let width = (2..=20).rev().find(|width| edges().all(|edge| edge.abs_diff(anchor) % width == 0))?;
    pieces().any(|(_, len)| len > width).then_some(Cut::Columns { width, right_aligned })
}
