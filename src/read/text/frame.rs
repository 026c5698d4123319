//! The parts of a table that could be the board. Only labels and blanks are ever left out.

use super::table::{Table, is_count};
use crate::Size;
use crate::read::token::{BLANK, Token};

/// A wider blank edge is part of the board, which the game has not reached.
pub(super) const MAX_BLANK_EDGE: usize = 3;

/// The rows and the columns that are kept.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Frame {
    pub(super) ys: Vec<usize>,
    pub(super) xs: Vec<usize>,
    /// The size before labels were left out, if any were.
    pub(super) with_labels: Option<Size>,
    /// Whether blank rows or columns within the board were left out.
    pub(super) has_spacers: bool,
}

impl Frame {
    /// The whole table, and then what each way of narrowing makes of all the frames before it.
    pub(super) fn all(table: &Table, has_header: bool, stated: Option<Size>) -> Vec<Self> {
        let (ys, xs) = ((0..table.rows.len()).collect(), (0..table.width).collect());
        let mut frames = vec![Self { ys, xs, ..Self::default() }];
        let is_blank = |y: Option<&usize>| has_header && y.is_some_and(|&y| table.rows[y].is_blank());
        let ways: [&dyn Fn(Self) -> Option<Self>; 7] = [
            // A Markdown table must have a header, and a blank last row may answer a blank one.
            &|frame| is_blank(frame.ys.first()).then(|| Self { ys: frame.ys[1..].into(), ..frame }),
            &|mut frame| (frame.ys.first() == Some(&1) && is_blank(frame.ys.pop().as_ref())).then_some(frame),
            &|frame| frame.without_blank_edges(table),
            &|frame| frame.without_labels(table),
            &|frame| frame.without_blank_edges(table),
            &|frame| frame.without_spacers(table),
            &|frame| Some(frame.trimmed_to(stated?, table)),
        ];
        for way in ways {
            for frame in frames.clone().into_iter().filter_map(way) {
                let is_new = frames.iter().all(|known| (&known.ys, &known.xs) != (&frame.ys, &frame.xs));
                frames.extend((is_new && !frame.ys.is_empty() && !frame.xs.is_empty()).then_some(frame));
            }
        }
        frames
    }

    pub(super) fn size(&self) -> Size {
        Size { rows: self.ys.len() as u32, cols: self.xs.len() as u32 }
    }

    pub(super) fn row(&self, table: &Table, y: usize) -> impl Iterator<Item = Token> {
        self.xs.iter().map(move |&x| table.rows[y].cells[x])
    }

    pub(super) fn column(&self, table: &Table, x: usize) -> impl Iterator<Item = Token> {
        self.ys.iter().map(move |&y| table.rows[y].cells[x])
    }

    /// For the rows and then the columns, the places of those that are not blank.
    fn used(&self, table: &Table) -> [Vec<usize>; 2] {
        [
            (0..self.ys.len()).filter(|&at| self.row(table, self.ys[at]).any(|cell| cell != BLANK)).collect(),
            (0..self.xs.len())
                .filter(|&at| self.column(table, self.xs[at]).any(|cell| cell != BLANK))
                .collect(),
        ]
    }

    pub(super) fn has_blank_edge(&self, table: &Table) -> bool {
        let mut sides = self.used(table).into_iter().zip([self.ys.len(), self.xs.len()]);
        sides
            .any(|(used, len)| used.first().is_some_and(|&first| first > 0 || used[used.len() - 1] + 1 < len))
    }

    fn without_blank_edges(mut self, table: &Table) -> Option<Self> {
        let height = self.ys.len();
        for (used, kept) in self.used(table).into_iter().zip([&mut self.ys, &mut self.xs]) {
            let (first, last) = (*used.first()?, *used.last()?);
            *kept =
                (first.max(kept.len() - 1 - last) <= MAX_BLANK_EDGE).then(|| kept[first..=last].into())?;
        }
        (self.ys.len() >= height.min(4) && self.xs.len() >= 2).then_some(self)
    }

    /// Leaves out the blank rows, or columns, if they lie within the board at even distances.
    fn without_spacers(mut self, table: &Table) -> Option<Self> {
        for (used, kept) in self.used(table).into_iter().zip([&mut self.ys, &mut self.xs]) {
            let mut runs = used.chunk_by(|before, after| before + 1 == *after).map(<[usize]>::len);
            let first = runs.next()?;
            if used.len() > first.max(3) && runs.all(|len| len == first) {
                (*kept, self.has_spacers) = (used.iter().map(|&at| kept[at]).collect(), true);
            }
        }
        self.has_spacers.then_some(self)
    }

    fn without_labels(mut self, table: &Table) -> Option<Self> {
        self.with_labels = Some(self.size()).filter(|size| size.rows >= 3 && size.cols >= 3);
        self.with_labels?;
        let [top, bottom] = [self.ys[0], self.ys[self.ys.len() - 1]]
            .map(|y| is_count(&self.row(table, y).collect::<Vec<Token>>()));
        self.ys = self.ys[top.into()..self.ys.len() - usize::from(bottom)].into();
        let column = |frame: &Self, at: usize| frame.column(table, frame.xs[at]).collect::<Vec<Token>>();
        for test in [is_naming, is_count] {
            self.xs.drain(..usize::from(test(&column(&self, 0))));
        }
        let right = column(&self, self.xs.len() - 1);
        self.xs.truncate(
            self.xs.len() - usize::from(self.xs.len() > 2 && (is_count(&right) || is_naming(&right))),
        );
        Some(self)
    }

    /// Drops blank edges, the far ones first, while it is larger than `size`.
    fn trimmed_to(mut self, size: Size, table: &Table) -> Self {
        let sides = self.used(table).into_iter().zip([size.rows as usize, size.cols as usize]);
        for ((used, side), kept) in sides.zip([&mut self.ys, &mut self.xs]) {
            let end = used.last().map_or(0, |last| last + 1).max(side);
            if kept.len() > side && used.first().is_none_or(|&first| end - side <= first) {
                *kept = kept[end - side..end].into();
            }
        }
        self
    }
}

/// `A`, `B`, `C`, or `Row` on every line. One short word over and over is an unknown mark.
fn is_naming(cells: &[Token]) -> bool {
    let is_name = |cell: &Token| {
        cell.word().is_some_and(|word| word.trim_start_matches('*').starts_with(char::is_alphabetic))
    };
    // The letter X is also a mark.
    let names = cells.iter().filter(|cell| is_name(cell)).count();
    let crosses = cells.iter().filter(|&&cell| cell == Token::Mark('x')).count();
    names >= 3
        && names + crosses.min(1) == cells.len()
        && (cells[0] != cells[1] || cells[0].word().is_some_and(|word| word.len() > 2))
}
