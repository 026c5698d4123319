//! The part of [`Output`] that draws: how pictures look, and the things that are only drawn.

use std::io::Write;

use super::{Format, Output};
use crate::Advice;
use crate::base::message;
use crate::picture::{self, Drawing, Figure, Look, Paper, Scene, Style, Width};
use crate::{Board, Error, Size, Solution};

impl<'a> Output<'a> {
    /// Draws the path as a line with arrows, with the doors of a composed tour picked out.
    pub fn hops(self, hops: bool) -> Self {
        Self {
            look: Look { hops, ..self.look },
            ..self
        }
    }

    /// The longest side at which every picture of a tour with this last step has numbered cells.
    pub fn max_numbered_side(last_step: u64) -> u32 {
        crate::picture::max_numbered_side(last_step)
    }

    /// Draws the doors of a composed tour, even without its other hops.
    pub fn doors(self, doors: bool) -> Self {
        Self {
            look: Look { doors, ..self.look },
            ..self
        }
    }

    /// Draws the ordering of a tour's blocks as one line with arrows: over a heat map, and beside numbered cells.
    pub fn blocks(self, blocks: bool) -> Self {
        Self {
            look: Look {
                blocks,
                ..self.look
            },
            ..self
        }
    }

    /// Makes an SVG picture replay the tour.
    pub fn animate(self, animate: bool) -> Self {
        Self {
            look: Look {
                animate,
                ..self.look
            },
            ..self
        }
    }

    /// Numbers a picture's rows and columns.
    pub fn labels(self, labels: bool) -> Self {
        Self {
            look: Look {
                labels,
                ..self.look
            },
            ..self
        }
    }

    /// Chooses what a picture shows. By default puzzles and blank grids are for print, and the rest are heat maps.
    pub fn style(self, style: impl Into<Option<Style>>) -> Self {
        Self {
            look: Look {
                style: style.into(),
                ..self.look
            },
            ..self
        }
    }

    /// Puts up to 200 characters above a picture. PNG and PDF have Latin, Greek and Cyrillic letters, and SVG any.
    pub fn title(self, title: impl Into<Option<&'a str>>) -> Self {
        Self {
            look: Look {
                title: title.into(),
                ..self.look
            },
            ..self
        }
    }

    /// Sets a picture's real width. In a PDF that is each board's, and a page that is too small for it grows.
    pub fn width(self, width: impl Into<Option<Width>>) -> Self {
        Self {
            look: Look {
                width: width.into(),
                ..self.look
            },
            ..self
        }
    }

    /// Chooses the size of a PDF's pages.
    pub fn paper(self, paper: Paper) -> Self {
        Self {
            look: Look { paper, ..self.look },
            ..self
        }
    }

    /// Writes the tour that a solver found for `board`. A picture also shows which steps were
    /// kept and, if the game was lost, the hop that lost it.
    ///
    /// # Errors
    /// As for [`Self::write_board`], and [`Error::Unsupported`] if there is no tour.
    pub fn write_solution(
        &self,
        board: &Board,
        solution: &Solution,
        mut out: impl Write,
    ) -> Result<(), Error> {
        let rescue = solution.rescue();
        let tour = solution.tour().or(rescue.map(|rescue| &rescue.tour));
        let tour =
            tour.ok_or_else(|| Error::Unsupported("this solution has no tour to write".into()))?;
        if !self.format.is_picture() {
            return self.write_board(tour, out);
        }
        self.check_look()?;
        self.draw(
            &[Scene::of_solution(
                board,
                tour,
                rescue.map(|rescue| rescue.kept),
            )],
            &mut out,
        )?;
        Ok(out.flush()?)
    }

    pub(super) fn draw_boards(&self, boards: &[Board], mut out: impl Write) -> Result<(), Error> {
        self.check_look()?;
        for board in boards {
            self.check_count(board.size(), boards.len() as u64)?;
        }
        self.draw(
            &boards.iter().map(Scene::of_board).collect::<Vec<_>>(),
            &mut out,
        )?;
        Ok(out.flush()?)
    }

    /// Fails if the format is a picture that cannot hold so many boards of `size`.
    ///
    /// # Errors
    /// [`Error::Unsupported`] or [`Error::Limit`], as writing them would.
    pub fn check_count(&self, size: Size, boards: u64) -> Result<(), Error> {
        match self.format {
            _ if boards == 0 => Err(Error::Unsupported(
                "the number of boards must be at least 1".into(),
            )),
            Format::Pdf
                if boards > 1
                    && size.cells().max(100).saturating_mul(boards) > picture::MAX_PDF_CELLS =>
            {
                Err(Error::Limit(
                    "a PDF holds up to 10,000 boards and 1,000,000 cells; ask for fewer".into(),
                ))
            }
            Format::Svg | Format::Png if boards > 1 => Err(Error::Unsupported(
                "this picture holds one board; write a PDF, which holds several".into(),
            )),
            _ => Ok(()),
        }
    }

    pub(super) fn check_look(&self) -> Result<(), Error> {
        let Look {
            hops,
            doors,
            blocks,
            animate,
            labels,
            style,
            title,
            width,
            ..
        } = self.look;
        if animate && self.format != Format::Svg {
            return Err(Error::Unsupported(message!(
                Advice::Animate,
                " needs an SVG picture; write to a .svg file"
            )));
        }
        let on_cells = [
            (Advice::Hops, hops),
            (Advice::Doors, doors),
            (Advice::Blocks, blocks),
            (Advice::Labels, labels),
            (Advice::Animate, animate),
        ];
        let on_any = [
            (Advice::Style, style.is_some()),
            (Advice::Title, title.is_some()),
            (Advice::Width, width.is_some()),
        ];
        let first_set = |others: &[(Advice, bool)]| {
            on_cells
                .iter()
                .chain(others)
                .find(|(_, is_set)| *is_set)
                .map(|&(setting, _)| setting)
        };
        if let Some(setting) = first_set(&on_any).filter(|_| !self.format.is_picture()) {
            return Err(Error::Unsupported(message!(
                setting,
                " needs a picture; write to a .svg, .png or .pdf file"
            )));
        }
        let whole_path = match style {
            Some(Style::Line) => Some(Advice::LineStyle),
            Some(Style::Tiles) => Some(Advice::TilesStyle),
            _ => None,
        };
        if let Some((style, setting)) =
            whole_path.zip(first_set(&[(Advice::Window, self.window.is_some())]))
        {
            return Err(Error::Unsupported(message!(
                style,
                " draws a whole tour in its own way, without ",
                setting,
                "; drop one of them"
            )));
        }
        self.look.check_title(self.format == Format::Svg)
    }

    /// Only a PDF shows more than the first of `scenes`.
    pub(super) fn draw(&self, scenes: &[Scene<'_>], out: &mut impl Write) -> Result<(), Error> {
        let bytes = match self.format {
            Format::Svg => Figure::vector(&scenes[0], self.look)?
                .svg(self.look.width)
                .into_bytes(),
            Format::Png => Figure::raster(&scenes[0], self.look)?.png(self.look.width)?,
            Format::Pdf => picture::pdf::boards(scenes, &[], None, self.look)?,
            _ => picture::terminal(&scenes[0]).into_bytes(),
        };
        Ok(out.write_all(&bytes)?)
    }
}
