//! Chooses among the whole readings of a board's lines, with the rules of the game as evidence.

use std::cmp::Reverse;

use super::cut::Cut;
use super::frame::Frame;
use super::line::Line;
use super::table::Table;
use crate::read::Reader;
use crate::read::token::{BLANK, Token};
use crate::{Cell, Error};

pub(super) struct Reading {
    pub(super) cut: Cut,
    pub(super) table: Table,
    pub(super) frame: Frame,
    pub(super) evidence: Evidence,
}

/// What is known besides the lines.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub(super) reader: Reader,
    pub(super) has_header: bool,
    /// Whether more rows follow.
    pub(super) is_sample: bool,
}

/// The first cut whose steps are mostly hops apart. Failing that, the one with the least that is unreadable,
/// where any but the likeliest must also break no rule.
pub(super) fn choose(lines: &[Line], context: Context) -> Result<Reading, Error> {
    let mut best: Option<(usize, Reading)> = None;
    for cut in Cut::all(lines) {
        let reading = match read(cut, lines, context) {
            // A cut fails outright only on text that is surely its own, such as a bracket that never closes.
            Err(error) if best.as_ref().is_none_or(|&(least, _)| least > 1) => return Err(error),
            Err(_) => continue,
            Ok(reading) => reading,
        };
        let doubt = match reading.evidence {
            Evidence { unreadable: 0, hops, jumps, .. } if hops > jumps => return Ok(reading),
            evidence if evidence.unreadable == 0 && best.is_some() && !evidence.is_legal() => continue,
            evidence => evidence.unreadable,
        };
        if best.as_ref().is_none_or(|&(least, _)| doubt < least) {
            best = Some((doubt, reading));
        }
    }
    best.map(|(_, reading)| reading).ok_or_else(crate::read::no_board)
}

/// The best frame for one cut.
fn read(mut cut: Cut, lines: &[Line], context: Context) -> Result<Reading, Error> {
    let Context { reader, has_header, is_sample } = context;
    let mut rows = Vec::new();
    lines.iter().try_for_each(|line| cut.feed(line, reader.marks, &mut rows))?;
    if is_sample {
        cut.check_streams()?;
    } else {
        cut.finish()?;
    }
    let table = Table::new(rows)?;
    let frames = Frame::all(&table, has_header, reader.size.filter(|_| !is_sample));
    let weighed = frames.into_iter().map(|frame| (Evidence::of(&table, &frame, context), frame));
    let best = weighed.min_by_key(|(evidence, frame)| {
        let size = frame.size();
        let is_as_stated = reader
            .size
            .is_none_or(|stated| stated.cols == size.cols && (is_sample || stated.rows == size.rows));
        (
            !is_as_stated,
            evidence.unreadable,
            evidence.repeats,
            // One number that is too large is a slip.
            evidence.too_large > 1,
            Reverse(evidence.hops),
            frame.has_spacers,
            evidence.blanks > 0,
            if is_sample { evidence.jumps } else { (size.rows != size.cols).into() },
            has_header && frame.ys.first() == Some(&0) && table.rows[0].is_blank(),
            Reverse(size.cells()),
        )
    });
    let (evidence, frame) = best.unwrap_or_default();
    Ok(Reading { cut, table, frame, evidence })
}

#[derive(Clone, Copy, Default)]
pub(super) struct Evidence {
    /// Words among the cells, and rows of another length.
    unreadable: usize,
    pub(super) blanks: usize,
    pub(super) repeats: usize,
    too_large: usize,
    /// Steps that are a hop from the one before, and steps that are not.
    hops: usize,
    jumps: usize,
}

impl Evidence {
    fn of(table: &Table, frame: &Frame, Context { reader, is_sample, .. }: Context) -> Self {
        let (size, is_list) = (frame.size(), reader.is_list(frame.xs.len()));
        let mut evidence = Self { unreadable: table.misfits, ..Self::default() };
        let mut steps: Vec<(u64, Cell)> = Vec::new();
        for (y, &row) in (0..).zip(&frame.ys) {
            for (x, cell) in (0..).zip(frame.row(table, row)) {
                match cell {
                    Token::Number(step @ 1..) if !is_list => steps.push((step, Cell { y, x })),
                    Token::Number(_) => {}
                    Token::Mark(_) if !is_list => evidence.blanks += usize::from(cell == BLANK),
                    _ => evidence.unreadable += 1,
                }
            }
            if is_list {
                let place = |at: usize| {
                    table.rows[row].cells[frame.xs[at]]
                        .number()
                        .map_or(0, |number| number.min(1 << 30) as u32)
                };
                steps.push((y.into(), Cell { y: place(0), x: place(1) }));
            }
        }
        steps.sort_unstable_by_key(|&(step, _)| step);
        evidence.too_large = steps.iter().filter(|&&(step, _)| step > size.cells() && !is_sample).count();
        for &[(before, from), (step, cell)] in steps.array_windows() {
            match step - before {
                0 => evidence.repeats += 1,
                1 if cell.is_hop_from(from) => evidence.hops += 1,
                1 => evidence.jumps += 1,
                _ => {}
            }
        }
        evidence
    }

    fn is_legal(self) -> bool {
        self.repeats + self.too_large + self.jumps == 0
    }
}
