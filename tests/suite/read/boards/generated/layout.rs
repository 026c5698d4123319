//! The ways in which people and programs write a board as text.

use rand::RngExt;
use rand::seq::IndexedRandom;
use tilehop::{Board, Square};

use super::Dice;
use super::boards::rows_of;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Separator {
    /// One space, with no padding.
    Space,
    RightAligned,
    LeftAligned,
    /// None, as in `2--1--`.
    Packed,
    /// As R prints a matrix, with labels of its own.
    Matrix,
    Sign(&'static str),
    /// A sign that also ends every row.
    Closing(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Border {
    None,
    /// A line of `=` above the rows, and one below.
    Lines,
    /// A bar at each end of every row.
    Sides,
    /// Sides, and a line such as `+---+---+` above and below.
    Box,
    /// Sides, and a ruled line below the labels, or below a blank header.
    Markdown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Labels {
    None,
    From(usize),
    Letters,
}

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub separator: Separator,
    pub border: Border,
    pub top: Labels,
    pub left: Labels,
    pub empty: &'static str,
    pub hole: &'static str,
    pub title: &'static str,
    pub footer: &'static str,
    /// Whether the cells between signs are padded to one width.
    pub is_padded: bool,
    /// Whether the spaces that end each line are lost.
    pub is_trimmed: bool,
}

const SIGNS: [&str; 7] = [",", ", ", ";", "\t", " & ", "|", " | "];
const BORDERS: [Border; 5] = [
    Border::None,
    Border::Lines,
    Border::Sides,
    Border::Box,
    Border::Markdown,
];

/// The labels along the top, and those down the left.
const LABELS: [[Labels; 2]; 9] = [
    [Labels::None, Labels::None],
    [Labels::From(1), Labels::None],
    [Labels::From(0), Labels::None],
    [Labels::Letters, Labels::None],
    [Labels::None, Labels::From(1)],
    [Labels::None, Labels::Letters],
    [Labels::From(1), Labels::From(1)],
    [Labels::From(0), Labels::From(0)],
    [Labels::Letters, Labels::From(1)],
];

/// A blank comes several times, since it is the mark that is most easily misread.
const EMPTY_MARKS: [&str; 9] = ["", "", "", "0", ".", "_", "-", "NA", "*"];
const HOLE_MARKS: [&str; 3] = ["x", "#", "*"];

const TITLES: [&str; 5] = [
    "My game\n",
    "Board\n=====\n\n",
    "Solution 1 of 3:\n",
    "# saved on 3 May\n",
    "Game 2 - level 3 - easy\n",
];
const FOOTERS: [&str; 4] = [
    "Time: 12 ms\n",
    "\nfound in 0.2 s\n",
    "depth = 25 -- tries = 1042\n",
    "# the end\n",
];

impl Layout {
    /// Every combination that makes sense. The dice choose only the padding, and the words of a title or a footer.
    pub fn all(dice: &mut Dice) -> Vec<Self> {
        let mut layouts = vec![Self::PLAIN];
        let spaced = [
            Separator::Space,
            Separator::RightAligned,
            Separator::LeftAligned,
        ];
        let separators: Vec<Separator> = (spaced
            .into_iter()
            .chain([Separator::Packed, Separator::Matrix]))
        .chain(SIGNS.map(Separator::Sign))
        .chain(SIGNS.map(Separator::Closing))
        .collect();
        vary(&mut layouts, &separators, |layout, separator| Self {
            separator,
            ..layout
        });
        vary(&mut layouts, &BORDERS, |layout, border| Self {
            border,
            ..layout
        });
        vary(&mut layouts, &LABELS, |layout, [top, left]| Self {
            top,
            left,
            ..layout
        });
        vary(&mut layouts, &EMPTY_MARKS, |layout, empty| Self {
            empty,
            ..layout
        });
        vary(&mut layouts, &HOLE_MARKS, |layout, hole| Self {
            hole,
            ..layout
        });
        layouts.retain(Self::makes_sense);
        vary(&mut layouts, &[&[""][..], &TITLES], |layout, titles| Self {
            title: titles.choose(dice).unwrap(),
            ..layout
        });
        vary(&mut layouts, &[&[""][..], &FOOTERS], |layout, footers| {
            Self {
                footer: footers.choose(dice).unwrap(),
                ..layout
            }
        });
        for layout in &mut layouts {
            layout.is_padded = layout.sign().is_some_and(|sign| sign != "\t") && dice.random();
            layout.is_trimmed = dice.random_bool(0.3);
        }
        layouts
    }

    const PLAIN: Self = Self {
        separator: Separator::Space,
        border: Border::None,
        top: Labels::None,
        left: Labels::None,
        empty: ".",
        hole: "x",
        title: "",
        footer: "",
        is_padded: false,
        is_trimmed: false,
    };

    fn makes_sense(&self) -> bool {
        let has_labels = self.top != Labels::None || self.left != Labels::None;
        let suits_separator = match self.separator {
            Separator::Space => !self.empty.is_empty(),
            Separator::RightAligned | Separator::LeftAligned => true,
            Separator::Packed => {
                !has_labels && !self.has_sides() && [".", "-", "_"].contains(&self.empty)
            }
            Separator::Matrix => !has_labels && self.border == Border::None,
            Separator::Sign(_) => self.has_bars() || !self.has_sides(),
            Separator::Closing(_) => !self.has_sides(),
        };
        let suits_border = self.border != Border::Markdown || self.has_bars();
        suits_separator && suits_border && self.empty != self.hole
    }

    /// Whether the text would have every row of `board`, and tell its empty cells from its holes.
    pub fn can_show(&self, board: &Board) -> bool {
        let rows = rows_of(board);
        let is_blank = |row: &Vec<Square>| row.iter().all(|&square| square == Square::Empty);
        let last_step = board.steps().last().map_or(0, |&(step, _)| step);
        if self.empty == "*" && last_step == 0 || self.empty.is_empty() && rows.iter().all(is_blank)
        {
            return false;
        }
        if self.separator == Separator::Packed {
            return (1..=9).contains(&last_step);
        }
        // Blank columns that every row has between its label and its cells are only a gap.
        let blanks = |row: &Vec<Square>| {
            row.iter()
                .map(|&square| square == Square::Empty)
                .collect::<Vec<bool>>()
        };
        let has_gap =
            rows[0][0] == Square::Empty && rows.iter().all(|row| blanks(row) == blanks(&rows[0]));
        if self.is_aligned() && self.empty.is_empty() && has_gap {
            return false;
        }
        // An empty line parts two boards, and so does a comment with nothing in it.
        let table = self.table(board);
        let is_lost = |row: &Vec<String>| {
            self.is_aligned() && ["", "#"].contains(&self.line(row, 2).trim_end())
        };
        !self.is_trimmed || !table.iter().any(is_lost)
    }

    pub fn sign(&self) -> Option<&'static str> {
        match self.separator {
            Separator::Sign(sign) | Separator::Closing(sign) => Some(sign),
            _ => None,
        }
    }

    pub fn has_bars(&self) -> bool {
        self.sign().is_some_and(|sign| sign.contains('|'))
    }

    pub fn has_sides(&self) -> bool {
        matches!(self.border, Border::Sides | Border::Box | Border::Markdown)
    }

    pub fn is_aligned(&self) -> bool {
        matches!(
            self.separator,
            Separator::RightAligned | Separator::LeftAligned
        )
    }

    pub fn write(&self, board: &Board) -> String {
        let table = self.table(board);
        let width = board.size().cells().to_string().len();
        let mut lines: Vec<String> = table.iter().map(|row| self.line(row, width)).collect();
        self.add_ruled_lines(&mut lines);
        let mut text = self.title.to_owned();
        for line in &lines {
            text += if self.is_trimmed {
                line.trim_end_matches(' ')
            } else {
                line
            };
            text += "\n";
        }
        text + self.footer
    }

    /// The text of each cell and each label.
    fn table(&self, board: &Board) -> Vec<Vec<String>> {
        let text = |square: &Square| match square {
            Square::Step(step) => step.to_string(),
            Square::Empty => self.empty.into(),
            Square::Hole => self.hole.into(),
        };
        let mut table: Vec<Vec<String>> = rows_of(board)
            .iter()
            .map(|row| row.iter().map(text).collect())
            .collect();
        let is_matrix = self.separator == Separator::Matrix;
        let top = |x: usize| {
            if is_matrix {
                Some(format!("[,{}]", x + 1))
            } else {
                self.top.label(x)
            }
        };
        let left = |y: usize| {
            if is_matrix {
                Some(format!("[{},]", y + 1))
            } else {
                self.left.label(y)
            }
        };

        let mut header: Vec<String> = (0..table[0].len()).filter_map(top).collect();
        for (y, row) in table.iter_mut().enumerate() {
            row.splice(..0, left(y));
        }
        if !header.is_empty() || self.border == Border::Markdown {
            let unlabelled = table[0].len() - header.len();
            header.splice(..0, vec![String::new(); unlabelled]);
            table.insert(0, header);
        }
        table
    }

    fn line(&self, row: &[String], width: usize) -> String {
        let pad = |cell: &String| match self.separator {
            Separator::Matrix => format!("{cell:>5}"),
            Separator::LeftAligned => format!("{cell:<width$}"),
            _ if self.is_padded || self.is_aligned() => format!("{cell:>width$}"),
            _ => cell.clone(),
        };
        let between = match self.separator {
            Separator::Packed => "",
            _ => self.sign().unwrap_or(" "),
        };
        let cells = row.iter().map(pad).collect::<Vec<String>>().join(between);
        match self.separator {
            Separator::Closing(sign) => cells + sign,
            _ if !self.has_sides() => cells,
            Separator::Sign("|") => format!("|{cells}|"),
            _ => format!("| {cells} |"),
        }
    }

    fn add_ruled_lines(&self, lines: &mut Vec<String>) {
        let first = &lines[0];
        let rule: String = match self.border {
            Border::None | Border::Sides => return,
            Border::Markdown => {
                let columns = first.matches('|').count() - 1;
                lines.insert(1, format!("|{}", "---|".repeat(columns)));
                return;
            }
            Border::Lines => "=".repeat(first.len().max(3)),
            Border::Box => {
                let strokes = |field: &str| "-".repeat(field.len().max(1));
                let fields: Vec<String> =
                    first[1..first.len() - 1].split('|').map(strokes).collect();
                format!("+{}+", fields.join("+"))
            }
        };
        lines.insert(0, rule.clone());
        lines.push(rule);
    }
}

impl Labels {
    fn label(self, index: usize) -> Option<String> {
        match self {
            Self::None => None,
            Self::From(first) => Some((first + index).to_string()),
            Self::Letters => Some(char::from(b'A' + index as u8).into()),
        }
    }
}

/// Replaces each of `layouts` with one for each of `choices`.
fn vary<T: Copy>(
    layouts: &mut Vec<Layout>,
    choices: &[T],
    mut apply: impl FnMut(Layout, T) -> Layout,
) {
    for layout in std::mem::take(layouts) {
        layouts.extend(choices.iter().map(|&choice| apply(layout, choice)));
    }
}
