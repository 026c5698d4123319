//! The few cases in which a grid's marks do not have their usual meaning, or may not.
//!
//! Each rule looks at which marks the grid has, and how many. None looks at its hops.

use super::marks::{MISSING, Marks, NULL, shown, usual};
use super::two_readings;
use crate::base::message;
use crate::support::wording::counted;
use crate::{Advice, Cell, Error, Message, Standing, Verdict};

/// One of a grid's marks.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    pub(super) mark: char,
    pub(super) is_hole: bool,
    pub(super) count: u64,
    /// Where it first stands.
    pub(super) cell: Cell,
}

/// What the rules need to know of a grid's steps.
#[derive(Clone, Copy)]
pub(super) struct Steps {
    pub(super) count: u64,
    /// How many are larger than that count, though not than the grid.
    pub(super) past_count: u64,
}

pub(super) struct Meanings<'a> {
    pub(super) marks: Marks,
    pub(super) base_is_stated: bool,
    pub(super) line: Option<u64>,
    pub(super) seen: &'a mut [Seen],
    pub(super) notes: &'a mut Vec<Message>,
}

impl Meanings<'_> {
    /// Applies the rules in turn.
    pub(super) fn settle(&mut self, steps: Steps) -> Result<(), Error> {
        self.mask();
        self.lone_zero()?;
        self.null_beside_zero();
        self.two_empty_marks(steps)?;
        self.drawing(steps)?;
        self.stars(steps)?;
        self.many_hashes(steps)
    }

    /// A mark that the grid has and no setting names.
    fn unnamed(&self, mark: char) -> Option<Seen> {
        self.seen
            .iter()
            .copied()
            .find(|seen| seen.mark == mark && !self.marks.names(mark))
    }

    /// The commonest mark for an empty cell, other than `mark`.
    fn other_empty(&self, mark: char) -> Option<Seen> {
        // Once the base is stated, a lone 0 has been asked about.
        let is_settled = |seen: &Seen| seen.mark == '0' && seen.count == 1 && self.base_is_stated;
        let others = self
            .seen
            .iter()
            .filter(|seen| seen.mark != mark && !seen.is_hole && !is_settled(seen));
        others.copied().max_by_key(|seen| seen.count)
    }

    fn set(&mut self, mark: char, is_hole: bool, note: Message) {
        self.seen
            .iter_mut()
            .filter(|seen| seen.mark == mark)
            .for_each(|seen| seen.is_hole = is_hole);
        self.notes.push(note);
    }

    /// The setting that keeps `mark` empty. Only one mark can be named so, but naming any hole does as well.
    fn as_empty(&self, mark: char) -> Advice {
        self.marks
            .empty
            .map_or(Advice::Empty(Some(usual(mark))), |_| {
                Advice::Holes(Some('x'))
            })
    }

    /// In a mask, 1 is a cell and 0 a hole.
    fn mask(&mut self) {
        if self
            .seen
            .iter()
            .any(|seen| seen.mark == '1' && !seen.is_hole)
            && self.unnamed('0').is_some()
        {
            let note = message!(
                "read a mask, whose cells are those that are not 0; ",
                Advice::Holes(Some('1')),
                " takes the others"
            );
            self.set('0', true, note);
        }
    }

    /// One 0, where empty cells have another mark, may be the first step.
    fn lone_zero(&self) -> Result<(), Error> {
        match self.unnamed('0') {
            Some(Seen {
                count: 1,
                is_hole: false,
                cell,
                ..
            }) if !self.base_is_stated && self.other_empty('0').is_some() => Err(zero_in_doubt(
                self.line,
                cell,
                ["an empty cell", "the first step"],
            )),
            _ => Ok(()),
        }
    }

    /// A serialised [`Board`](crate::Board) has 0 for an empty cell and `null` for a hole.
    fn null_beside_zero(&mut self) {
        let has_zero = self
            .seen
            .iter()
            .any(|seen| seen.mark == '0' && !seen.is_hole);
        if has_zero && self.marks.holes.is_none() && self.unnamed(NULL).is_some() {
            let note = message!(
                "read null as a hole, since 0 is empty; ",
                self.as_empty(NULL),
                " reads it as empty"
            );
            self.set(NULL, true, note);
        }
    }

    /// Beside another mark for empty cells, `.` and a missing value are often holes. Hopido's shapes are drawn
    /// so, with a start at most and more cells than dots. In any other grid it is open.
    fn two_empty_marks(&mut self, steps: Steps) -> Result<(), Error> {
        if self.marks.holes.is_some() {
            return Ok(());
        }
        for mark in ['.', MISSING, NULL] {
            let Some((own, other)) = self
                .unnamed(mark)
                .filter(|own| !own.is_hole)
                .zip(self.other_empty(mark))
            else {
                continue;
            };
            let (name, other_name, as_empty) =
                (shown(mark), shown(other.mark), self.as_empty(mark));
            if steps.count <= 1
                && (self.marks.names(other.mark) || (2..other.count).contains(&own.count))
            {
                let note = message!(
                    "read {name} as a hole, since {other_name} is empty; ",
                    as_empty,
                    " reads it as empty"
                );
                self.set(mark, true, note);
                continue;
            }
            let (rare, common) = if own.count < other.count {
                (own, other_name)
            } else {
                (other, name.clone())
            };
            let doubt = format!(
                "{} stands in {}, first at {}, so it and {common} may not both be empty cells",
                shown(rare.mark),
                counted(rare.count, "cell"),
                rare.cell
            );
            let as_hole = (
                Advice::Holes(Some(usual(mark))).into(),
                &*format!("{name} as a hole"),
            );
            return Err(two_readings(
                self.line,
                &doubt,
                [(as_empty.into(), "both as empty"), as_hole],
            ));
        }
        Ok(())
    }

    /// Where `#` or `*` covers most of a grid with no steps, it may draw the shape and not the holes.
    fn drawing(&self, steps: Steps) -> Result<(), Error> {
        for mark in ['#', '*']
            .into_iter()
            .filter(|_| steps.count <= 1 && self.marks.empty.is_none())
        {
            if let Some((own, other)) = self.unnamed(mark).zip(self.other_empty(mark))
                && own.count >= other.count
                && self.marks.holes.is_none()
            {
                let as_cells = message!(
                    Advice::Empty(Some(mark)),
                    " ",
                    Advice::Holes(Some(usual(other.mark)))
                );
                let doubt = format!("{} could draw the shape or its holes", shown(mark));
                let as_holes = Advice::Holes(Some(mark)).into();
                return Err(two_readings(
                    self.line,
                    &doubt,
                    [(as_cells, "the shape"), (as_holes, "the holes")],
                ));
            }
        }
        Ok(())
    }

    /// A mark that no setting names, in a grid that has steps and no mark for empty cells.
    fn unopposed(&self, mark: char, steps: Steps) -> Option<Seen> {
        if steps.count == 0 || self.other_empty(mark).is_some() {
            return None;
        }
        self.unnamed(mark)
    }

    /// People write `*` for holes and for empty cells, and any game is a whole tour if its empty cells are holes. So only
    /// steps that need the stars' cells can tell which is meant. One such step may be a slip.
    fn stars(&mut self, steps: Steps) -> Result<(), Error> {
        if self.unopposed('*', steps).is_none() {
            return Ok(());
        }
        if steps.past_count <= 1 {
            return self.refuse_unless_empty_is_named('*');
        }
        let note = message!(
            "read \"*\" as an empty cell, since the steps need those cells; ",
            Advice::Holes(Some('*')),
            " reads it as a hole"
        );
        self.set('*', false, note);
        Ok(())
    }

    /// A `#` is as a rule a hole. Where it outnumbers the steps, the grid is as likely to be an unfinished game.
    fn many_hashes(&self, steps: Steps) -> Result<(), Error> {
        match self.unopposed('#', steps) {
            Some(hashes) if hashes.count > steps.count => self.refuse_unless_empty_is_named('#'),
            _ => Ok(()),
        }
    }

    /// Refuses a `mark` that could be either. If a setting names another mark as empty, this one is a hole.
    fn refuse_unless_empty_is_named(&self, mark: char) -> Result<(), Error> {
        if self.marks.empty.is_some() {
            return Ok(());
        }
        let doubt = format!("{} could mark empty cells or holes", shown(mark));
        let as_empty = (Advice::Empty(Some(mark)).into(), "empty cells");
        let as_holes = (Advice::Holes(Some(mark)).into(), "holes");
        Err(two_readings(self.line, &doubt, [as_empty, as_holes]))
    }

    /// An array of a game is also that of a shape's whole tour, as when NumPy has loaded one of ours and saved it again.
    pub(super) fn note_zeros_of_array(&mut self, verdict: &Verdict) {
        let as_holes = Advice::Holes(Some('0'));
        let is_noted = self
            .notes
            .iter()
            .flat_map(Message::advice)
            .any(|advice| advice == as_holes);
        let zeros_are_all_empty_cells = self.unnamed('0').is_some_and(|zeros| !zeros.is_hole)
            && self.other_empty('0').is_none();
        if matches!(verdict.standing, Standing::Game { .. })
            && zeros_are_all_empty_cells
            && !is_noted
        {
            self.notes.push(message!(
                "read \"0\" as an empty cell; ",
                as_holes,
                " reads it as a hole"
            ));
        }
    }

    /// Notes a mark that has its usual meaning, where the grid looks as if the other was meant.
    pub(super) fn note_surprise(&mut self, verdict: &Verdict, has_bare_corners: bool) {
        let &Verdict {
            size,
            cells,
            filled,
            standing,
        } = verdict;
        let is_long_game = matches!(standing, Standing::Game { .. }) && 2 * filled > cells;
        let surprise = |seen: &Seen| {
            let (name, setting) = (shown(seen.mark), Some(usual(seen.mark)));
            if seen.is_hole {
                let could_be_drawing =
                    filled == 0 && (seen.mark != 'x' || 2 * cells < size.cells());
                return (filled == cells || could_be_drawing).then(|| {
                    message!(
                        "read {name} as a hole; ",
                        Advice::Empty(setting),
                        " reads it as an empty cell"
                    )
                });
            }
            if seen.mark == '0' && seen.count == 1 && filled > 0 && !self.base_is_stated {
                let from_zero = Advice::FromZero(Some(true));
                return Some(message!(
                    "read the one 0 as an empty cell; ",
                    from_zero,
                    " reads it as the first step"
                ));
            }
            let could_be_shape = is_long_game && (has_bare_corners || !"0._".contains(seen.mark));
            (self.marks.holes.is_none()
                && (could_be_shape || self.other_empty(seen.mark).is_some()))
            .then(|| {
                message!(
                    "read {name} as an empty cell; ",
                    Advice::Holes(setting),
                    " reads it as a hole"
                )
            })
        };
        if self.notes.is_empty() {
            let unnamed = self
                .seen
                .iter()
                .filter(|seen| !self.marks.names(seen.mark) && seen.mark != '1');
            let notes: Vec<Message> = unnamed.filter_map(surprise).collect();
            self.notes.extend(notes);
        }
    }
}

/// The refusal of a grid whose one 0 is at `cell`, with what it gives counted from 1 and from 0.
pub(super) fn zero_in_doubt(
    line: Option<u64>,
    cell: Cell,
    [from_one, from_zero]: [&str; 2],
) -> Error {
    let readings = [(false, from_one), (true, from_zero)]
        .map(|(base, gives)| (Advice::FromZero(Some(base)).into(), gives));
    two_readings(
        line,
        &format!("the one 0, at {cell}, leaves open whether steps count from 0"),
        readings,
    )
}
