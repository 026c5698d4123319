//! Turns a table of row, column and step, in any order, into a verdict.

use super::grid::Grid;
use super::list::{CellList, Extent};
use super::sink::Form;
use super::token::{BLANK, Token, not_a_cell};
use super::{Found, Reader};
use crate::support::memory;
use crate::{Board, Cell, Error};

pub(super) struct StepTable {
    reader: Reader,
    line: Option<u64>,
    /// Each cell with its coordinates as written, and what it holds.
    entries: Vec<(Cell, Token)>,
    extent: Extent,
}

impl StepTable {
    pub(super) fn new(reader: Reader, line: Option<u64>) -> Self {
        Self {
            reader,
            line,
            entries: Vec::new(),
            extent: Extent::default(),
        }
    }

    pub(super) fn push(&mut self, row: &[Token], line: Option<u64>) -> Result<(), Error> {
        if self.entries.len() as u64 > Board::MAX_CELLS {
            let cause = "a table of steps may have at most 4,000,000 cells; list only each row and column, in step order";
            return Err(Error::Limit(cause.into()));
        }
        row[2]
            .word()
            .map_or(Ok(()), |word| Err(not_a_cell(line, word)))?;
        self.entries
            .try_reserve(1)
            .map_err(|_| memory::shortage())?;
        self.entries.push((self.extent.add(row, line)?, row[2]));
        Ok(())
    }

    /// Steps that run on with no gap are a list of cells, which alone can visit a cell twice. Others are clues.
    pub(super) fn finish(mut self) -> Result<Found, Error> {
        // Steps and coordinates need not count alike. The stated base is the steps', if one of them is 0.
        let zeros = self
            .entries
            .iter()
            .filter(|(_, step)| *step == Token::Number(0))
            .count();
        let (of_steps, of_cells) = if zeros > 0 {
            (self.reader.from_zero, None)
        } else {
            (None, self.reader.from_zero)
        };
        let reader = Reader {
            from_zero: of_cells,
            ..self.reader
        };

        self.entries.sort_unstable_by_key(|(_, step)| step.number());
        let first = u64::from(of_steps != Some(true));
        if (first..)
            .zip(&self.entries)
            .all(|(wanted, (_, step))| step.number() == Some(wanted))
        {
            let mut list = CellList::new(reader, self.line);
            for (cell, _) in self.entries {
                list.push(
                    &[cell.y, cell.x].map(|part| Token::Number(part.into())),
                    self.line,
                )?;
            }
            return list.finish();
        }
        self.finish_clues(reader, of_steps)
    }

    fn finish_clues(
        mut self,
        reader: Reader,
        steps_from_zero: Option<bool>,
    ) -> Result<Found, Error> {
        let (size, base) = self.extent.settle(reader, self.line)?;
        if size.cells() > Board::MAX_CELLS {
            return Err(Board::too_large(size));
        }
        self.entries.iter_mut().for_each(|(cell, _)| {
            *cell = Cell {
                y: cell.y - base,
                x: cell.x - base,
            }
        });
        self.entries.sort_unstable_by_key(|&(cell, _)| cell);
        if let Some([(cell, _), _]) = self
            .entries
            .array_windows()
            .find(|[one, next]| one.0 == next.0)
        {
            return Err(Error::unreadable(
                self.line,
                format!("this table lists the cell {cell} twice"),
            ));
        }

        let is_whole = self.entries.len() == size.len();
        let left_out = if reader.marks.is_hole('.') {
            Token::Mark('.')
        } else {
            BLANK
        };
        let mut grid = Grid::new(
            Reader {
                from_zero: steps_from_zero,
                ..reader
            },
            Form::Grid,
            self.line,
        );
        let mut entries = self.entries.iter().peekable();
        for y in 0..size.rows {
            let at = |x| {
                entries
                    .next_if(|(cell, _)| *cell == Cell { y, x })
                    .map_or(left_out, |&(_, step)| step)
            };
            grid.push(&(0..size.cols).map(at).collect::<Vec<Token>>(), self.line)?;
        }
        let mut found = grid.finish()?;
        if !is_whole && left_out == BLANK {
            found.notes = self.extent.notes(reader, size);
            found.size_is_guessed = reader.size.is_none();
        }
        Ok(found)
    }
}
