//! Which texts are truly ambiguous: those that another board, in another layout, would give as well.

use tilehop::{Board, Size, Square};

use super::boards::rows_of;
use super::layout::{Border, Labels, Layout, Separator};
use crate::checker::is_hop;
use crate::support::size;

/// What the reader may do other than give the same board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    None,
    /// It may refuse, with a setting for each reading.
    TwoReadings,
    /// The text is the usual way to write a board of this other size, so it may give that board.
    UsualFor(Size),
    /// Nothing shows where blank columns end. It may refuse or leave a note, and stating the size must settle it.
    UnseenEdge,
    /// Too few cells are filled to show the width of a column, so it may refuse.
    UnseenColumns,
}

pub fn of(board: &Board, layout: &Layout) -> Doubt {
    let case = Case {
        board,
        layout,
        rows: rows_of(board),
    };
    let of_blanks = case.of_blanks();
    let has_two_readings = case.may_count_from_zero()
        || case.has_only_stars()
        || case.may_be_drawn()
        || case.labels_may_be_steps();
    let shorter = case.height() - 1;
    match of_blanks {
        _ if case.dashes_may_be_a_rule() && shorter == case.width() => {
            Doubt::UsualFor(size(shorter as u32, shorter as u32))
        }
        _ if case.dashes_may_be_a_rule() => Doubt::TwoReadings,
        Doubt::None if has_two_readings => Doubt::TwoReadings,
        Doubt::UsualFor(_) if has_two_readings => Doubt::UnseenEdge,
        _ => of_blanks,
    }
}

struct Case<'a> {
    board: &'a Board,
    layout: &'a Layout,
    rows: Vec<Vec<Square>>,
}

impl Case<'_> {
    fn count(&self, wanted: Square) -> usize {
        self.rows
            .iter()
            .flatten()
            .filter(|&&square| square == wanted)
            .count()
    }

    fn height(&self) -> usize {
        self.rows.len()
    }

    fn width(&self) -> usize {
        self.rows[0].len()
    }

    /// The rows, from 0, that have a step or a hole.
    fn used_rows(&self) -> Vec<usize> {
        (0..self.height())
            .filter(|&y| self.rows[y].iter().any(|&square| square != Square::Empty))
            .collect()
    }

    fn used_columns(&self) -> Vec<usize> {
        (0..self.width())
            .filter(|&x| self.rows.iter().any(|row| row[x] != Square::Empty))
            .collect()
    }

    /// A game one step short, whose one 0 is a hop from step 1, is also a whole tour that counts from 0.
    fn may_count_from_zero(&self) -> bool {
        let place = |wanted: Square| {
            let index = self
                .rows
                .iter()
                .flatten()
                .position(|&square| square == wanted)?;
            Some((index / self.width(), index % self.width()))
        };
        let ends = place(Square::Empty).zip(place(Square::Step(1)));
        self.layout.empty == "0"
            && self.count(Square::Empty) == 1
            && ends.is_some_and(|(zero, one)| is_hop(zero, one))
    }

    /// People write `*` for holes and for empty cells. Another mark for empty cells tells which, and so do steps that
    /// are too large without the stars' cells, unless there is only one, which may be a slip.
    fn has_only_stars(&self) -> bool {
        let steps = self.board.steps();
        let too_large = steps
            .iter()
            .filter(|&&(step, _)| step > steps.len() as u64)
            .count();
        if self.count(Square::Empty) == 0 {
            return self.layout.hole == "*" && self.count(Square::Hole) > 0;
        }
        self.layout.empty == "*" && too_large <= 1
    }

    /// With at most a start, a `#` or `*` that is as common as the other mark may draw the shape.
    fn may_be_drawn(&self) -> bool {
        self.board.steps().len() <= 1
            && self.layout.hole != "x"
            && self.count(Square::Hole) >= self.count(Square::Empty)
    }

    /// Labels from 1 along one edge, with nothing to set them off, could be a player's wrong steps. They are not if the
    /// board has all those steps too, or is square without them.
    fn labels_may_be_steps(&self) -> bool {
        let labels = match [self.layout.top, self.layout.left] {
            [Labels::From(1), Labels::None] if self.layout.border != Border::Markdown => {
                self.width()
            }
            [Labels::None, Labels::From(1)] => self.height(),
            _ => return false,
        };
        let all_come_again = (1..=labels as u64).all(|step| self.count(Square::Step(step)) > 0);
        !all_come_again && self.height() != self.width()
    }

    /// Right below a header with bars, a row of dashes is also Markdown's ruled line. The reading that makes the board
    /// square stands.
    fn dashes_may_be_a_rule(&self) -> bool {
        let layout = self.layout;
        layout.has_bars()
            && layout.border != Border::Markdown
            && (layout.top, layout.left) == (Labels::Letters, Labels::None)
            && layout.empty == "-"
            && self.rows[0].iter().all(|&square| square == Square::Empty)
            && self.height() != self.width()
    }

    fn of_blanks(&self) -> Doubt {
        let has_blanks = self.layout.empty.is_empty() && self.count(Square::Empty) > 0;
        if !has_blanks || self.layout.separator == Separator::Matrix {
            Doubt::None
        } else if self.may_have_margins() || self.may_have_spacers() {
            Doubt::UnseenEdge
        } else if self.layout.is_aligned() {
            self.of_aligned_blanks()
        } else if self.layout.top != Labels::None {
            Doubt::None
        } else if self.layout.has_bars() {
            self.of_outer_bars()
        } else {
            self.of_last_sign()
        }
    }

    /// Blanks around a full rectangle may be a spreadsheet's margins.
    fn may_have_margins(&self) -> bool {
        let rows = self.used_rows().len();
        let columns = self.used_columns().len();
        rows.min(columns) >= 4
            && rows * columns + self.count(Square::Empty) == self.height() * self.width()
    }

    /// Rows or columns that are blank in every other place may only space the others out.
    fn may_have_spacers(&self) -> bool {
        let is_spaced_out = |used: &[usize]| used.len() > 4 && stride(used).is_multiple_of(2);
        let shows_as_wider_columns = self.layout.is_aligned() && self.layout.top == Labels::None;
        (self.layout.left == Labels::None && is_spaced_out(&self.used_rows()))
            || (self.layout.top == Labels::None
                && !shows_as_wider_columns
                && is_spaced_out(&self.used_columns()))
    }

    /// A comma that ends every row is as a rule followed by a blank cell, but it may only close the row.
    fn of_last_sign(&self) -> Doubt {
        if matches!(self.layout.separator, Separator::Closing(_)) {
            self.among_widths(self.width() + 1, self.width()..=self.width() + 1)
        } else if self.used_columns().contains(&(self.width() - 1)) {
            Doubt::None
        } else {
            self.among_widths(self.width(), self.width() - 1..=self.width())
        }
    }

    /// A bar that begins or ends every row is as a rule a border, but there may be a blank cell beyond it.
    fn of_outer_bars(&self) -> Doubt {
        let layout = self.layout;
        let used = self.used_columns();
        let is_bare = layout.sign() == Some("|") && !layout.is_padded;
        if layout.has_sides() {
            // With padding, a blank first cell would have left spaces before the bar.
            let is_clear =
                layout.border != Border::Sides || !is_bare || layout.left != Labels::None;
            let widths = self.width()..=self.width() + 2;
            return if is_clear {
                Doubt::None
            } else {
                self.among_widths(self.width(), widths)
            };
        }
        let is_closed = matches!(layout.separator, Separator::Closing(_));
        let shows_padding = layout.is_padded && !layout.is_trimmed;
        let hides_last = !is_closed && !shows_padding && !used.contains(&(self.width() - 1));
        let may_end_in_border = is_closed || hides_last;
        let hides_first =
            layout.left == Labels::None && !used.contains(&0) && (may_end_in_border || is_bare);
        let usual = self.width() - usize::from(hides_first) - usize::from(hides_last);
        self.among_widths(usual, usual..=self.width() + usize::from(is_closed))
    }

    /// Where a text suits several `widths`, it has the `usual` one, unless another makes the board square.
    fn among_widths(&self, usual: usize, widths: std::ops::RangeInclusive<usize>) -> Doubt {
        if usual != self.height() && widths.contains(&self.height()) {
            // A refusal offers only those two.
            if [usual, self.height()].contains(&self.width()) {
                Doubt::TwoReadings
            } else {
                Doubt::UnseenEdge
            }
        } else if usual == self.width() {
            Doubt::None
        } else {
            Doubt::UsualFor(size(self.height() as u32, usual as u32))
        }
    }

    fn of_aligned_blanks(&self) -> Doubt {
        let layout = self.layout;
        if layout.top != Labels::None {
            return Doubt::None;
        }
        let used = self.used_columns();
        let last_step = self.board.steps().last().map_or(0, |&(step, _)| step);
        // Steps of one digit, in columns that have room for three, could stand in columns half as wide.
        let is_roomy = last_step < 10 && self.board.size().cells() >= 100;
        let mut places: Vec<usize> = used.iter().map(|x| x + 1).collect();
        if layout.left != Labels::None {
            places.insert(0, 0);
        }
        // Labels and one column beside them are also a list of cells.
        if stride(&places) != 1 || is_roomy || used == [0] {
            return Doubt::UnseenColumns;
        }
        let may_be_indented = used[0] > 0 && !layout.has_sides() && layout.left == Labels::None;
        if layout.is_trimmed && !layout.has_sides() {
            Doubt::UnseenEdge
        } else if may_be_indented {
            Doubt::TwoReadings
        } else {
            Doubt::None
        }
    }
}

/// The largest number that divides every distance between `places`, or 0 if there is no distance.
fn stride(places: &[usize]) -> usize {
    let span = places.last().map_or(0, |last| last - places[0]);
    let divides_all = |&stride: &usize| {
        places
            .iter()
            .all(|place| (place - places[0]).is_multiple_of(stride))
    };
    (1..=span).rfind(divides_all).unwrap_or(0)
}
