//! Hands the chosen reading's rows to a collector, and says what was left out.

use super::choose::{Context, Reading};
use super::frame::MAX_BLANK_EDGE;
use super::line::Line;
use super::table::{Row, is_count};
use crate::Advice;
use crate::base::message;
use crate::read::collect::Collector;
use crate::read::token::{BLANK, Token, not_a_cell};
use crate::read::{Reader, no_board};
use crate::{Error, Size};

const AS_A_LIST: &str = "if this is a list of cells, write each as row,col, with a blank line between tours";

impl Reading {
    /// Fails on the first thing within the frame that cannot be read.
    pub(super) fn check(&mut self, notes: &mut Vec<crate::Message>) -> Result<(), Error> {
        let Self { table, frame, evidence, .. } = self;
        let misfit = table.first_misfit.take();
        let word = |&y: &usize| {
            let line = table.rows[y].line;
            frame.row(table, y).find_map(|cell| Some((line, not_a_cell(line, cell.word()?))))
        };
        if let Some((_, error)) =
            frame.ys.iter().find_map(word).into_iter().chain(misfit).min_by_key(|fault| fault.0)
        {
            return Err(error);
        }
        let size = Size::new(frame.size().rows, frame.size().cols).map_err(|_| no_board())?;
        if size.rows > 1 && size.cols >= 20 && evidence.repeats as u64 == size.cells() - u64::from(size.cols)
        {
            let cause = format!("every row has the same numbers, so this is not one board; {AS_A_LIST}");
            return Err(Error::unreadable(table.rows[0].line, cause));
        }
        notes.extend(
            table
                .captions
                .iter()
                .take(3)
                .map(|line| message!("skipped line {line}, which is a title or a comment")),
        );
        Ok(())
    }

    /// Hands over a whole board. One row or column has lost its shape, unless it is 1x1 or one cell of a list.
    pub(super) fn pour(&self, reader: Reader, collector: &mut Collector) -> Result<(), Error> {
        let (Self { table, frame, .. }, Size { rows, cols }) = (self, self.frame.size());
        let line = |y: usize| Some(table.rows[y].line);
        if (rows > 1 && cols > 1) || (rows == 1 && cols <= 2) {
            return frame
                .ys
                .iter()
                .try_for_each(|&y| collector.push(&frame.row(table, y).collect::<Vec<Token>>(), line(y)));
        }
        let cells: Vec<Token> = frame.ys.iter().flat_map(|&y| frame.row(table, y)).collect();
        let (count, shape) = (cells.len() as u64, if cols == 1 { "in one column" } else { "on one line" });
        let cause = match reader.size {
            _ if cells.iter().filter(|cell| cell.number() > Some(count)).count() > 2 && count > 15 => {
                message!("{count} numbers {shape} are too large for the steps of so many cells; {AS_A_LIST}")
            }
            Some(size) if size.cells() == count => {
                return cells
                    .chunks(size.cols as usize)
                    .try_for_each(|row| collector.push(row, line(frame.ys[0])));
            }
            _ => message!(
                "{count} cells {shape} do not show the board's shape; give each row a line, or state ",
                Advice::Size(None)
            ),
        };
        Err(Error::unreadable(line(frame.ys[0]), cause))
    }

    /// Hands over the sample, and the lines that `more` gives. Returns how many rows the whole table has.
    pub(super) fn stream(
        &mut self,
        mut more: impl FnMut() -> Result<Option<Line>, Error>,
        reader: Reader,
        collector: &mut Collector,
    ) -> Result<u32, Error> {
        let Self { cut, table, frame, .. } = self;
        if frame.xs.len() == 1 {
            return Err(Error::Limit(
                "past 8 MiB, a board cannot be in one column; give each row a line".into(),
            ));
        }
        let is_left_out = |x: &usize| frame.xs.binary_search(x).is_err();
        let blank_xs: Vec<usize> = (0..table.width)
            .filter(|x| is_left_out(x) && frame.column(table, *x).all(|cell| cell == BLANK))
            .collect();
        let push = |mut row: Row, collector: &mut Collector| {
            row.fit(table.width)?;
            if blank_xs.iter().any(|&x| row.cells[x] != BLANK) {
                return Err(Error::unreadable(
                    row.line,
                    message!("a column that began blank has a cell here; state ", Advice::Size(None)),
                ));
            }
            if frame.xs.len() < table.width {
                row.cells = frame.xs.iter().map(|&x| row.cells[x]).collect();
            }
            collector.push(&row.cells, Some(row.line))
        };

        // Rows that could lie below the board are held back until it goes on.
        let (mut rows, mut held, mut height) =
            (table.rows.split_off(frame.ys[0]), Vec::new(), frame.ys[0] as u32);
        loop {
            for row in rows.drain(..).filter(|row| !(row.is_title && row.is_comment)) {
                height += u32::from(!row.is_title);
                let could_be_below =
                    row.is_title || row.is_blank() || (table.width > 3 && is_count(&row.cells));
                held.extend((!frame.has_spacers || !row.is_blank()).then_some(row));
                if !could_be_below || held.len() > MAX_BLANK_EDGE {
                    held.drain(..).try_for_each(|row| push(row, collector))?;
                }
            }
            let Some(line) = more()? else { break };
            cut.feed(&line, reader.marks, &mut rows)?;
            cut.check_streams()?;
        }
        for row in held.into_iter().filter(Row::is_blank) {
            if reader.size.map_or(collector.seen.contains(&' '), |size| collector.rows < size.rows.into()) {
                push(row, collector)?;
            }
        }
        Ok(height)
    }

    /// Says what became of the edges of a table of `height` rows, and fails if that was a toss-up.
    pub(super) fn note_edges(
        &self,
        height: u32,
        Context { has_header, is_sample: is_streamed, .. }: Context,
        collector: &mut Collector,
    ) -> Result<(), Error> {
        let Self { table, frame, evidence, .. } = self;
        let whole = Size { rows: height, cols: table.width as u32 };
        let kept = Size { rows: collector.rows as u32, cols: frame.xs.len() as u32 };
        let note = if let Some(before) = frame.with_labels {
            let before = if is_streamed { whole } else { before };
            message!(
                "left out row or column labels, which leaves {kept}; ",
                Advice::Size(Some(before)),
                " keeps them"
            )
        } else if whole.rows == whole.cols
            && whole.cols > kept.long_side() + 1
            && !frame.has_spacers
            && kept.cols > 2
        {
            let cause = message!(
                "the blank edges could be empty cells or a margin; state ",
                Advice::Size(Some(whole)),
                " or ",
                Advice::Size(Some(kept))
            );
            return Err(Error::unreadable(table.rows.first().map(|row| row.line), cause));
        } else if kept.cols < whole.cols || kept.rows + if has_header { 2 } else { 0 } < whole.rows {
            message!(
                "left out blank rows or columns, which leaves {kept}; ",
                Advice::Size(Some(whole)),
                " keeps them"
            )
        } else if evidence.blanks > 0
            && !is_streamed
            && (kept.rows != kept.cols || (has_header && frame.ys[0] == 0))
            && frame.has_blank_edge(table)
        {
            message!(
                "kept the blank edge of this {kept} board as empty cells; a smaller ",
                Advice::Size(None),
                " leaves it out"
            )
        } else {
            return Ok(());
        };
        collector.notes.push(note);
        Ok(())
    }
}
