//! The part of [`Output`] that draws boards to be played on: puzzles, blank grids and hints.

use std::io::Write;

use super::{Format, Output};
use crate::picture::{self, Scene, Sketch, Style};
use crate::{Board, Cell, Error, Hint, Puzzle, Solution};

/// The rule of the game, for the caption of an SVG or a PNG. A PDF has it in each page's heading.
const RULE: &str =
    "Each number is 3 cells from the last along a row or column, or 2 along a diagonal.";

impl Output<'_> {
    /// Draws puzzles. A PDF is a worksheet, with the rules above and the answers on pages of their
    /// own. Any other picture holds one puzzle.
    ///
    /// # Errors
    /// [`Error::Unsupported`] unless the format is a picture that can hold them, [`Error::Limit`]
    /// past a million cells, and [`Error::Io`] if `out` fails.
    pub fn write_puzzles(&self, puzzles: &[Puzzle], out: impl Write) -> Result<(), Error> {
        let mut questions = Vec::new();
        let mut answers = Vec::new();
        for (number, puzzle) in (1_u64..).zip(puzzles) {
            let Puzzle { board, grade, .. } = puzzle;
            let task = format!("({grade}): fill in 1 to {}", board.cells().count());
            let caption = if self.format == Format::Pdf {
                format!("Puzzle {number} {task}")
            } else {
                format!("Puzzle {task}. {RULE}")
            };
            questions.push(Scene::of_grid(board, board, caption));
            let answer_caption = format!("Puzzle {number} ({grade})");
            answers.push(Scene::of_grid(&puzzle.solution, board, answer_caption));
        }
        let footer = match puzzles.first() {
            Some(puzzle) => format!("Made with tilehop, from seed {}", puzzle.seed),
            None => String::new(),
        };
        self.write_worksheet(&questions, &answers, &footer, out)
    }

    /// Draws a puzzle as far as it has been filled in, with its `clues` in bold and the rule beside
    /// it.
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

    /// Draws a hint on its board, with the rows and columns numbered. A lost game is drawn as by
    /// [`Self::write_solution`].
    ///
    /// # Errors
    /// [`Error::Unsupported`] unless the format is a picture and there is a move to show.
    /// [`Error::Io`] if `out` fails.
    pub fn write_hint(&self, board: &Board, hint: &Hint, mut out: impl Write) -> Result<(), Error> {
        if !self.format.is_picture() {
            return Err(Error::Unsupported(
                "a hint is drawn as svg, png or pdf".into(),
            ));
        }
        let scene = if let Some(deduction) = &hint.deduction {
            Scene::of_hint(board, Sketch::from(deduction), format!("{deduction}."))
        } else if let Solution::Solved {
            next: Some((step, cell)),
            ..
        } = hint.solution
        {
            searched_move(board, step, cell)
        } else {
            return self.write_solution(board, &hint.solution, out);
        };
        self.look.check_style_shows_cells()?;
        self.check_look()?;
        let output = self.for_print_by_default().labels(true);
        output.draw(&[scene], &mut out)?;
        Ok(out.flush()?)
    }

    /// Draws `copies` of a board's cells with no numbers, to play on.
    ///
    /// # Errors
    /// As for [`Self::write_puzzles`].
    pub fn write_blanks(&self, board: &Board, copies: u64, out: impl Write) -> Result<(), Error> {
        self.check_count(board.size(), copies)?;
        // Any other format is about to be refused, and nothing has limited its copies.
        let copies = if self.format.is_picture() { copies } else { 1 };
        self.write_blank_boards(&vec![board.clone(); copies as usize], out)
    }

    /// Draws the cells of each of `boards` with no numbers, to play on.
    ///
    /// # Errors
    /// As for [`Self::write_puzzles`].
    pub fn write_blank_boards(&self, boards: &[Board], out: impl Write) -> Result<(), Error> {
        let blanks: Vec<Board> = boards.iter().map(|board| board.with_path([])).collect();
        let scenes: Vec<Scene<'_>> = blanks
            .iter()
            .map(|blank| Scene::of_grid(blank, blank, String::new()))
            .collect();
        self.write_worksheet(&scenes, &[], "", out)
    }

    /// Draws `questions`, which are boards to be filled in, and writes the picture to `out`. Only a
    /// PDF shows `answers`, on pages of their own, and has `footer` at the foot of each page. It
    /// fails if there is no question, or if the format is not a picture that can hold them all.
    fn write_worksheet(
        &self,
        questions: &[Scene<'_>],
        answers: &[Scene<'_>],
        footer: &str,
        mut out: impl Write,
    ) -> Result<(), Error> {
        if questions.is_empty() || !self.format.is_picture() {
            return Err(Error::Unsupported(
                "a worksheet is a picture of one or more boards; write to a .pdf, .svg or .png file".into(),
            ));
        }
        self.look.check_style_shows_cells()?;
        self.check_look()?;
        self.check_count(questions[0].size(), questions.len() as u64)?;
        let output = self.for_print_by_default();
        if self.format == Format::Pdf {
            let pdf = picture::pdf::worksheet(questions, answers, footer, output.look)?;
            out.write_all(&pdf)?;
        } else {
            output.draw(questions, &mut out)?;
        }
        Ok(out.flush()?)
    }

    /// A copy of these settings whose style is black on white, unless another was chosen.
    fn for_print_by_default(&self) -> Self {
        self.style(self.look.style.unwrap_or(Style::Print))
    }
}

/// The scene of a hint to write `step` in `cell` of `board`, where a search found that move and so
/// there is no reasoning to show.
fn searched_move(board: &Board, step: u64, cell: Cell) -> Scene<'_> {
    let holds_adjacent_step = |&other: &Cell| {
        let known = board[other].step();
        known.is_some_and(|known| known.abs_diff(step) == 1)
    };
    let from = board
        .size()
        .hops_from(cell)
        .filter(holds_adjacent_step)
        .collect();
    let caption =
        format!("Write {step} at {cell}. A search found that the board can then be filled.");
    Scene::of_hint(board, Sketch::of_move(step, cell, from), caption)
}
