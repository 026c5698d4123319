//! The part of [`Output`] that draws boards to be played on: puzzles, blank grids and hints.

use std::io::Write;

use super::{Format, Output};
use crate::picture::{self, Scene, Sketch, Style};
use crate::{Board, Cell, Error, Hint, Puzzle, Solution};

const RULE: &str =
    "Each number is 3 cells from the last along a row or column, or 2 along a diagonal.";

impl Output<'_> {
    /// Draws puzzles. A PDF is a worksheet, with the rules above and the answers on pages of their
    /// own. Any other picture holds one puzzle.
    ///
    /// # Errors
    /// [`Error::Unsupported`] unless the format is a picture that can hold them, [`Error::Limit`]
    /// past a million cells, and [`Error::Io`] if `out` fails.
    pub fn write_puzzles<'p>(&self, puzzles: &'p [Puzzle], out: impl Write) -> Result<(), Error> {
        let is_sheet = self.format == Format::Pdf;
        let question = |(number, Puzzle { board, grade, .. }): (u64, &'p Puzzle)| {
            let task = format!("({grade}): fill in 1 to {}", board.cells().count());
            let caption = if is_sheet {
                format!("Puzzle {number} {task}")
            } else {
                format!("Puzzle {task}. {RULE}")
            };
            Scene::of_grid(board, board, caption)
        };
        let answer = |(
            number,
            Puzzle {
                board,
                solution,
                grade,
                ..
            },
        ): (u64, &'p Puzzle)| {
            Scene::of_grid(solution, board, format!("Puzzle {number} ({grade})"))
        };
        let questions: Vec<Scene<'_>> = (1..).zip(puzzles).map(question).collect();
        let footer = puzzles
            .first()
            .map(|puzzle| format!("Made with tilehop, from seed {}", puzzle.seed));
        self.write_worksheet(
            &questions,
            &(1..).zip(puzzles).map(answer).collect::<Vec<_>>(),
            &footer.unwrap_or_default(),
            out,
        )
    }

    /// Draws a puzzle as far as it has been filled in, with its `clues` in bold and the rule beside it.
    ///
    /// # Errors
    /// As for [`Self::write_puzzles`].
    pub fn write_attempt(
        &self,
        clues: &Board,
        board: &Board,
        out: impl Write,
    ) -> Result<(), Error> {
        let rule = if self.format == Format::Pdf { "" } else { RULE };
        let given = if board == clues {
            ""
        } else {
            " The given numbers are in bold."
        };
        let caption = format!("Fill in 1 to {}.{given} {rule}", board.cells().count());
        self.write_worksheet(&[Scene::of_grid(board, clues, caption)], &[], "", out)
    }

    /// Draws a hint on its board, with the rows and columns numbered. A lost game is drawn as by [`Self::write_solution`].
    ///
    /// # Errors
    /// [`Error::Unsupported`] unless the format is a picture and there is a move to show. [`Error::Io`] if `out` fails.
    pub fn write_hint(&self, board: &Board, hint: &Hint, mut out: impl Write) -> Result<(), Error> {
        let (sketch, caption) = match (&hint.deduction, &hint.solution) {
            _ if !self.format.is_picture() => {
                return Err(Error::Unsupported(
                    "a hint is drawn as svg, png or pdf".into(),
                ));
            }
            (Some(deduction), _) => (Sketch::from(deduction), format!("{deduction}.")),
            (
                None,
                &Solution::Solved {
                    next: Some((step, cell)),
                    ..
                },
            ) => {
                let is_beside = |&other: &Cell| {
                    board[other]
                        .step()
                        .is_some_and(|known| known.abs_diff(step) == 1)
                };
                let from = board.size().hops_from(cell).filter(is_beside).collect();
                (
                    Sketch::of_move(step, cell, from),
                    format!(
                        "Write {step} at {cell}. A search found that the board can then be filled."
                    ),
                )
            }
            (None, solution) => return self.write_solution(board, solution, out),
        };
        self.look.check_is_of_cells()?;
        self.check_look()?;
        let printed = self
            .style(self.look.style.unwrap_or(Style::Print))
            .labels(true);
        printed.draw(&[Scene::of_hint(board, sketch, caption)], &mut out)?;
        Ok(out.flush()?)
    }

    /// Draws `copies` of a board's cells with no numbers, to play on.
    ///
    /// # Errors
    /// As for [`Self::write_puzzles`].
    pub fn write_blanks(&self, board: &Board, copies: u64, out: impl Write) -> Result<(), Error> {
        self.check_count(board.size(), copies)?;
        self.write_blank_boards(
            &vec![
                board.clone();
                if self.format.is_picture() {
                    copies as usize
                } else {
                    1
                }
            ],
            out,
        )
    }

    /// The same for boards that differ.
    ///
    /// # Errors
    /// As for [`Self::write_puzzles`].
    pub fn write_blank_boards(&self, boards: &[Board], out: impl Write) -> Result<(), Error> {
        let blanks: Vec<Board> = boards.iter().map(|board| board.with_path([])).collect();
        self.write_worksheet(
            &blanks
                .iter()
                .map(|blank| Scene::of_grid(blank, blank, String::new()))
                .collect::<Vec<_>>(),
            &[],
            "",
            out,
        )
    }

    fn write_worksheet(
        &self,
        questions: &[Scene<'_>],
        answers: &[Scene<'_>],
        footer: &str,
        mut out: impl Write,
    ) -> Result<(), Error> {
        let Some(first) = questions.first().filter(|_| self.format.is_picture()) else {
            return Err(Error::Unsupported(
                "a worksheet is a picture of one or more boards; write to a .pdf, .svg or .png file".into(),
            ));
        };
        self.look.check_is_of_cells()?;
        self.check_look()?;
        self.check_count(first.size(), questions.len() as u64)?;
        let printed = self.style(self.look.style.unwrap_or(Style::Print));
        match self.format {
            Format::Pdf => out.write_all(&picture::pdf::boards(
                questions,
                answers,
                Some(footer),
                printed.look,
            )?)?,
            _ => printed.draw(questions, &mut out)?,
        }
        Ok(out.flush()?)
    }
}
