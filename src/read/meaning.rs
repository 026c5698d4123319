//! Decides the few cases in which a grid's marks do not have their usual meaning, or may not.
//!
//! Each rule looks at which marks the grid has, and how many. None looks at its hops. A rule either
//! changes a mark's meaning and leaves a note, or refuses the grid and offers both readings:
//!
//! | The grid has | Outcome |
//! | --- | --- |
//! | Only `0` and one other number | It is a mask, and `0` is a hole |
//! | One `0`, and another mark for empty cells | Refused: the `0` may be the first step |
//! | `null` and `0` | `null` is a hole |
//! | `.` or a missing value, and another empty mark | A hole in a Hopido shape, or else refused |
//! | At most one step, and mostly `#` or `*` | Refused: the mark may draw the shape |
//! | Steps and `*`, but no empty mark | Empty if the steps need those cells, or else refused |
//! | Fewer steps than `#`, and no empty mark | Refused: it may be an unfinished game |
//!
//! Once the verdict is known, a mark that kept its usual meaning may still get a note.

use super::Reader;
use super::marks::{MISSING, Marks, NULL, canonical, shown};
use super::refusal::{Reading, two_readings};
use crate::base::message;
use crate::support::wording::counted;
use crate::{Advice, Board, Cell, Error, Message, Standing, Verdict};

/// The record of one character that a grid contains in place of a step, such as `.` or `x`: how
/// often it occurs, where it first does, and whether it is taken for a hole or an empty cell.
#[derive(Clone, Copy)]
pub(super) struct SeenMark {
    pub(super) mark: char,
    pub(super) is_hole: bool,
    /// The number of cells that hold this mark.
    pub(super) count: u64,
    /// The first cell in reading order that holds this mark.
    pub(super) first_cell: Cell,
}

/// How many of a grid's cells hold a step, and how many of those steps are greater than that count,
/// though within the grid's area. Such a step suggests that the cells with no step are empty, and
/// not holes.
#[derive(Clone, Copy)]
pub(super) struct StepCounts {
    /// The number of cells that hold a step.
    pub(super) total: u64,
    /// The number of steps that are greater than `total`, but no greater than the grid's area. Such
    /// a step fits only if some of the marked cells are still to be visited.
    pub(super) above_total: u64,
}

/// Decides which of one grid's marks (the characters in place of steps, such as `.` or `x`) are
/// holes and which are empty cells. It writes a note for the user wherever the choice could be a
/// surprise.
pub(super) struct Meanings<'a> {
    marks: Marks,
    /// Whether the user has stated that steps count from 0, or that they count from 1.
    base_is_stated: bool,
    /// The line of the grid's first row, which errors name.
    line: Option<u64>,
    seen: &'a mut [SeenMark],
    notes: &'a mut Vec<Message>,
}

impl<'a> Meanings<'a> {
    pub(super) fn new(
        reader: Reader,
        line: Option<u64>,
        seen: &'a mut [SeenMark],
        notes: &'a mut Vec<Message>,
    ) -> Self {
        Self {
            marks: reader.marks,
            base_is_stated: reader.from_zero.is_some(),
            line,
            seen,
            notes,
        }
    }

    /// Decides which of the grid's marks (the characters in place of steps) are holes, by applying
    /// each rule in turn. Fails if a mark could still be read in two ways.
    pub(super) fn settle(&mut self, steps: StepCounts) -> Result<(), Error> {
        self.settle_mask();
        self.check_lone_zero()?;
        self.settle_null_beside_zero();
        for mark in ['.', MISSING, NULL] {
            self.settle_second_empty_mark(mark, steps)?;
        }
        for mark in ['#', '*'] {
            self.check_is_not_drawn_with(mark, steps)?;
        }
        self.settle_stars(steps)?;
        self.check_hashes(steps)
    }

    /// The grid's record of the character `mark`. `None` if the grid lacks that character, or if
    /// the user has chosen it for holes or for empty cells.
    fn unnamed(&self, mark: char) -> Option<SeenMark> {
        if self.marks.names(mark) {
            return None;
        }
        self.seen.iter().copied().find(|seen| seen.mark == mark)
    }

    /// Whether the grid contains `mark`, and it is so far taken for an empty cell.
    fn has_as_empty(&self, mark: char) -> bool {
        self.seen
            .iter()
            .any(|seen| seen.mark == mark && !seen.is_hole)
    }

    /// The record of the grid's commonest character for an empty cell, leaving `mark` aside. `None`
    /// if the grid has no other such character. A 0 that occurs only once in the grid is left aside
    /// too, if the user has stated whether steps count from 0.
    fn other_empty(&self, mark: char) -> Option<SeenMark> {
        // By stating the base, the user has already answered the question about a lone 0.
        let is_settled =
            |seen: &SeenMark| seen.mark == '0' && seen.count == 1 && self.base_is_stated;
        let others = self
            .seen
            .iter()
            .filter(|seen| seen.mark != mark && !seen.is_hole && !is_settled(seen));
        others.copied().max_by_key(|seen| seen.count)
    }

    fn read_as_hole(&mut self, mark: char) {
        for seen in self.seen.iter_mut().filter(|seen| seen.mark == mark) {
            seen.is_hole = true;
        }
    }

    fn read_as_empty(&mut self, mark: char) {
        for seen in self.seen.iter_mut().filter(|seen| seen.mark == mark) {
            seen.is_hole = false;
        }
    }

    /// The setting to suggest to a user who wants the character `mark` read as an empty cell. As a
    /// rule it chooses `mark` for empty cells. If the user has already chosen another character for
    /// those, it chooses `x` for holes instead, which also stops `mark` from being read as a hole.
    fn advice_to_keep_empty(&self, mark: char) -> Advice {
        if self.marks.empty.is_some() {
            Advice::Holes(Some('x'))
        } else {
            Advice::Empty(Some(canonical(mark)))
        }
    }

    /// Decides that `0` is a hole, and adds a note for the user, if the grid is a mask that draws
    /// the cells of a shape with `1`. It does nothing if the user has set what `0` means.
    fn settle_mask(&mut self) {
        if self.has_as_empty('1') && self.unnamed('0').is_some() {
            self.read_as_hole('0');
            self.notes.push(message!(
                "read a mask, whose cells are those that are not 0; ",
                Advice::Holes(Some('1')),
                " takes the others"
            ));
        }
    }

    /// Fails if the grid has exactly one 0 and writes its empty cells with another character, since
    /// the 0 could then be the first step of a board that counts from 0. The check passes if the 0
    /// is a hole, or if the user has set what 0 means or stated what steps count from.
    fn check_lone_zero(&self) -> Result<(), Error> {
        let Some(zero) = self.unnamed('0') else {
            return Ok(());
        };
        let is_lone = zero.count == 1 && !zero.is_hole;
        if is_lone && !self.base_is_stated && self.other_empty('0').is_some() {
            let cell = zero.first_cell;
            return Err(zero_in_doubt(
                self.line,
                cell,
                "an empty cell",
                "the first step",
            ));
        }
        Ok(())
    }

    /// Decides that `null` is a hole, and adds a note for the user, if the grid also has 0 for its
    /// empty cells, as a serialised [`Board`] does. It does nothing if the user has set what `null`
    /// means, or has chosen any character for holes.
    fn settle_null_beside_zero(&mut self) {
        if self.has_as_empty('0') && self.marks.holes.is_none() && self.unnamed(NULL).is_some() {
            self.read_as_hole(NULL);
            self.notes.push(message!(
                "read null as a hole, since 0 is empty; ",
                self.advice_to_keep_empty(NULL),
                " reads it as empty"
            ));
        }
    }

    /// Decides what `mark`, a dot, a missing value or `null`, means in a grid that also has another
    /// character for empty cells. It does nothing if the user has set what `mark` means, or has
    /// chosen any character for holes.
    ///
    /// The game Hopido draws a shape's holes with such a second character. `mark` is therefore a
    /// hole if the grid has at most one step, and either the user has chosen the other character
    /// for empty cells, or `mark` occurs at least twice but less often than the other. For any
    /// other grid that has both characters, this fails.
    fn settle_second_empty_mark(&mut self, mark: char, steps: StepCounts) -> Result<(), Error> {
        let (Some(own), Some(other)) = (self.unnamed(mark), self.other_empty(mark)) else {
            return Ok(());
        };
        if own.is_hole || self.marks.holes.is_some() {
            return Ok(());
        }
        let is_outnumbered = (2..other.count).contains(&own.count);
        let is_shape = steps.total <= 1 && (self.marks.names(other.mark) || is_outnumbered);
        if !is_shape {
            return Err(self.two_empty_marks(own, other));
        }
        self.read_as_hole(mark);
        let name = shown(mark);
        let other_name = shown(other.mark);
        self.notes.push(message!(
            "read {name} as a hole, since {other_name} is empty; ",
            self.advice_to_keep_empty(mark),
            " reads it as empty"
        ));
        Ok(())
    }

    /// The error for a grid in which two characters, `suspect` and `other`, both look like empty
    /// cells. It offers the user two settings: to read both as empty, or to read `suspect` as a
    /// hole.
    fn two_empty_marks(&self, suspect: SeenMark, other: SeenMark) -> Error {
        let (rare, common) = if suspect.count < other.count {
            (suspect, other)
        } else {
            (other, suspect)
        };
        let doubt = format!(
            "{} stands in {}, first at {}, so it and {} may not both be empty cells",
            shown(rare.mark),
            counted(rare.count, "cell"),
            rare.first_cell,
            shown(common.mark)
        );
        let as_hole = format!("{} as a hole", shown(suspect.mark));
        two_readings(
            self.line,
            &doubt,
            Reading::new(self.advice_to_keep_empty(suspect.mark), "both as empty"),
            Reading::new(Advice::Holes(Some(canonical(suspect.mark))), &as_hole),
        )
    }

    /// Fails if `mark`, which is `#` or `*` and as a rule a hole, could as well have been used to
    /// draw the cells of a shape. That is so if the user has chosen no character for holes or for
    /// empty cells, the grid has at most one step, and the grid has a character for empty cells but
    /// none that is commoner than `mark`.
    fn check_is_not_drawn_with(&self, mark: char, steps: StepCounts) -> Result<(), Error> {
        if steps.total > 1 || self.marks.empty.is_some() || self.marks.holes.is_some() {
            return Ok(());
        }
        let (Some(own), Some(other)) = (self.unnamed(mark), self.other_empty(mark)) else {
            return Ok(());
        };
        if own.count < other.count {
            return Ok(());
        }
        let as_shape = message!(
            Advice::Empty(Some(mark)),
            " ",
            Advice::Holes(Some(canonical(other.mark)))
        );
        Err(two_readings(
            self.line,
            &format!("{} could draw the shape or its holes", shown(mark)),
            Reading::new(as_shape, "the shape"),
            Reading::new(Advice::Holes(Some(mark)), "the holes"),
        ))
    }

    /// The grid's record of the character `mark`, if that character could stand for the empty cells
    /// of an unfinished game. That is so if the grid contains `mark`, at least one step and no
    /// other character for empty cells, and no setting of the user's says what `mark` means.
    fn possibly_empty(&self, mark: char, steps: StepCounts) -> Option<SeenMark> {
        if steps.total == 0 || self.other_empty(mark).is_some() {
            return None;
        }
        self.unnamed(mark)
    }

    /// Decides what `*` means in a grid that has steps and no other character for empty cells,
    /// unless the user has set its meaning.
    ///
    /// People write `*` for holes and for empty cells, and any game is a whole tour if its empty
    /// cells are holes. So the stars are read as empty cells only if at least two steps are greater
    /// than the number of numbered cells. One such step could be a typing mistake. With fewer than
    /// two this fails, unless the user has chosen another character for empty cells, which leaves
    /// the stars as holes.
    fn settle_stars(&mut self, steps: StepCounts) -> Result<(), Error> {
        if self.possibly_empty('*', steps).is_none() {
            return Ok(());
        }
        if steps.above_total <= 1 {
            return self.refuse_unless_empty_is_named('*');
        }
        self.read_as_empty('*');
        self.notes.push(message!(
            "read \"*\" as an empty cell, since the steps need those cells; ",
            Advice::Holes(Some('*')),
            " reads it as a hole"
        ));
        Ok(())
    }

    /// Fails if the grid has at least one step, more `#` characters than steps, and no character
    /// for empty cells, unless the user has set what `#` means or has chosen a character for empty
    /// cells. A `#` is as a rule a hole, but in such a grid it is as likely to be an empty cell of
    /// an unfinished game.
    fn check_hashes(&self, steps: StepCounts) -> Result<(), Error> {
        if let Some(hashes) = self.possibly_empty('#', steps)
            && hashes.count > steps.total
        {
            return self.refuse_unless_empty_is_named('#');
        }
        Ok(())
    }

    /// Returns the error that the character `mark` could stand for empty cells or for holes. But if
    /// the user has chosen another character for empty cells, then `mark` is a hole and this
    /// returns `Ok`.
    fn refuse_unless_empty_is_named(&self, mark: char) -> Result<(), Error> {
        if self.marks.empty.is_some() {
            return Ok(());
        }
        Err(two_readings(
            self.line,
            &format!("{} could mark empty cells or holes", shown(mark)),
            Reading::new(Advice::Empty(Some(mark)), "empty cells"),
            Reading::new(Advice::Holes(Some(mark)), "holes"),
        ))
    }

    /// Adds a note for the user that the zeros of an npy array were read as empty cells, and could
    /// be read as holes. Such an array could as well be a shape's whole tour that NumPy has loaded
    /// and saved again. The note is added only if `verdict` is an unfinished game, 0 is its only
    /// character for empty cells, the user has not set what 0 means, and no other note says the
    /// same.
    pub(super) fn note_zeros_of_array(&mut self, verdict: &Verdict) {
        let as_holes = Advice::Holes(Some('0'));
        let is_noted = self
            .notes
            .iter()
            .flat_map(Message::advice)
            .any(|advice| advice == as_holes);
        let only_zeros_are_empty = self.unnamed('0').is_some_and(|zeros| !zeros.is_hole)
            && self.other_empty('0').is_none();
        let is_game = matches!(verdict.standing, Standing::Game { .. });
        if is_game && only_zeros_are_empty && !is_noted {
            self.notes.push(message!(
                "read \"0\" as an empty cell; ",
                as_holes,
                " reads it as a hole"
            ));
        }
    }

    /// Adds a note for the user about each character, such as `.` or `x`, that kept its usual
    /// meaning of empty cell or hole, where `verdict` and `board` suggest that another meaning was
    /// intended. It adds none if the grid already has a note.
    pub(super) fn note_surprises(&mut self, verdict: &Verdict, board: Option<&Board>) {
        if !self.notes.is_empty() {
            return;
        }
        for seen in self.seen.iter() {
            if self.marks.names(seen.mark) || seen.mark == '1' {
                continue;
            }
            let note = if seen.is_hole {
                note_on_holes(seen, verdict)
            } else {
                self.note_on_empty_cells(seen, verdict, board)
            };
            self.notes.extend(note);
        }
    }

    /// A note for the user about the character `seen`, which was read as an empty cell. `None` if
    /// there is no reason to think that it was meant otherwise.
    ///
    /// If `seen` is the only 0 of a grid that has steps, the note says that the 0 could be the
    /// first step, unless the user has stated what steps count from. Otherwise, unless the user has
    /// chosen a character for holes, the note says that `seen` could be a hole in two cases. One is
    /// that the grid has another character for empty cells. The other is that the grid is a game
    /// over half filled, and either `seen` is none of `0`, `.` and `_`, or no corner has a step.
    fn note_on_empty_cells(
        &self,
        seen: &SeenMark,
        verdict: &Verdict,
        board: Option<&Board>,
    ) -> Option<Message> {
        if seen.mark == '0' && seen.count == 1 && verdict.filled > 0 && !self.base_is_stated {
            return Some(message!(
                "read the one 0 as an empty cell; ",
                Advice::FromZero(Some(true)),
                " reads it as the first step"
            ));
        }
        if self.marks.holes.is_some() {
            return None;
        }
        let is_long_game =
            matches!(verdict.standing, Standing::Game { .. }) && 2 * verdict.filled > verdict.cells;
        let is_common_mark = "0._".contains(seen.mark);
        let could_be_shape =
            is_long_game && (!is_common_mark || board.is_some_and(has_no_step_in_a_corner));
        if !could_be_shape && self.other_empty(seen.mark).is_none() {
            return None;
        }
        let name = shown(seen.mark);
        Some(message!(
            "read {name} as an empty cell; ",
            Advice::Holes(Some(canonical(seen.mark))),
            " reads it as a hole"
        ))
    }
}

/// A note for the user that the character `seen` was read as a hole, and could be read as an empty
/// cell. It is `None` unless the board has no empty cell, or has no step and could be a shape that
/// is drawn with `seen`. An `x` is taken for such a drawing only if over half of the grid is holes.
fn note_on_holes(seen: &SeenMark, verdict: &Verdict) -> Option<Message> {
    let is_mostly_holes = 2 * verdict.cells < verdict.size.cells();
    let could_be_drawing = verdict.filled == 0 && (seen.mark != 'x' || is_mostly_holes);
    let is_full = verdict.filled == verdict.cells;
    if !is_full && !could_be_drawing {
        return None;
    }
    let name = shown(seen.mark);
    Some(message!(
        "read {name} as a hole; ",
        Advice::Empty(Some(canonical(seen.mark))),
        " reads it as an empty cell"
    ))
}

fn has_no_step_in_a_corner(board: &Board) -> bool {
    let mut corners = board.size().images(Cell { y: 0, x: 0 });
    corners.all(|corner| board.get(corner).step().is_none())
}

/// The error for a grid whose only 0, at `cell`, leaves open whether steps count from 0 or from 1.
/// `if_from_one` and `if_from_zero` say in a few words what each reading gives.
pub(super) fn zero_in_doubt(
    line: Option<u64>,
    cell: Cell,
    if_from_one: &str,
    if_from_zero: &str,
) -> Error {
    two_readings(
        line,
        &format!("the one 0, at {cell}, leaves open whether steps count from 0"),
        Reading::new(Advice::FromZero(Some(false)), if_from_one),
        Reading::new(Advice::FromZero(Some(true)), if_from_zero),
    )
}
