//! Writers for tours, boards and tile libraries.

mod band;
mod batch;
mod blocks;
mod board;
mod board_writer;
mod buffer;
mod charts;
mod chunks;
mod convert;
mod format;
mod length;
mod npy;
mod numerals;
mod path;
mod pictures;
mod puzzles;
mod row_printer;
mod rows;
mod stream;
mod table;
mod tiles;

use std::io::{BufWriter, Write};

pub use board_writer::BoardWriter;
pub use format::Format;
use stream::Stream;

use crate::Watch;
use crate::base::message;
use crate::picture::{self, Look, Scene};
use crate::{Board, Error, Library, Size, Tour, Window};

/// How to write something out. None of these settings changes a tour.
///
/// Text and arrays are streamed in bounded memory, and need no buffering by the caller.
///
/// ```
/// use tilehop::{Format, Output, Request};
///
/// let tour = Request::new("1000000".parse()?).build()?;
/// let mut csv = Vec::new();
/// Output::new(Format::Csv).window("1,1..3,4".parse::<tilehop::Window>()?).write_tour(&tour, &mut csv)?;
/// assert_eq!(csv.iter().filter(|&&byte| byte == b'\n').count(), 3);
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Output<'a> {
    format: Format,
    window: Option<Window>,
    threads: usize,
    colour: bool,
    look: Look<'a>,
    watch: Watch<'a>,
}

impl<'a> Output<'a> {
    /// Writes everything, plainly, in `format`.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            ..Self::default()
        }
    }

    /// Writes only this part of a tour, as a grid, CSV, a table, an array or a picture.
    pub fn window(self, window: impl Into<Option<Window>>) -> Self {
        Self {
            window: window.into(),
            ..self
        }
    }

    /// Uses up to this many threads. The default, 0, is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Writes a grid of up to 10,000 cells as a heat map for a terminal.
    pub fn colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// Has `watch` follow the work, and perhaps cancel it. It is told the cells written so far, and the cells in all.
    pub fn watch(self, watch: Watch<'a>) -> Self {
        Self { watch, ..self }
    }

    /// Writes one tour.
    ///
    /// # Errors
    /// [`Error::Unsupported`] or [`Error::OffBoard`], before any output, for settings that do not
    /// suit the format or the board. [`Error::Io`] if `out` fails.
    pub fn write_tour(&self, tour: &Tour, mut out: impl Write) -> Result<(), Error> {
        let stream = self.stream(tour.size(), 1)?;
        out.write_all(&stream.header(None, tour.has_holes()))?;
        self.write_body(tour, &stream, &mut out, self.watch)?;
        Ok(out.flush()?)
    }

    /// Writes a board as a grid, CSV, a table, JSON, a path or a picture. Pictures show where a game is stuck or at fault.
    ///
    /// # Errors
    /// [`Error::Unsupported`] for any other format, or a window. [`Error::Io`] if `out` fails.
    pub fn write_board(&self, board: &Board, mut out: impl Write) -> Result<(), Error> {
        self.check_suits_boards()?;
        match self.format {
            _ if self.format.is_picture() || self.is_heat_map(board.size()) => {
                self.draw(&[Scene::of_board(board)], &mut out)?
            }
            Format::Grid => out.write_all(board.to_string().as_bytes())?,
            Format::Csv => out.write_all(board::csv(board).as_bytes())?,
            Format::Table => self.board_writer(&mut out).write(board)?,
            Format::Json => out.write_all(board::json(board)?.as_bytes())?,
            Format::Path => out.write_all(board::path(board)?.as_bytes())?,
            other => {
                return Err(Error::Unsupported(message!(
                    "a board is written as grid, csv, table, json, path, svg, png or pdf, not as {other}"
                )));
            }
        }
        Ok(out.flush()?)
    }

    /// Writes several boards. A PDF holds several to a page, and any other picture one. Text is as from a
    /// [`BoardWriter`].
    ///
    /// # Errors
    /// As for [`Self::write_puzzles`] in a picture, and otherwise as for [`BoardWriter::write`].
    pub fn write_boards(&self, boards: &[Board], mut out: impl Write) -> Result<(), Error> {
        let Some(first) = boards.first() else {
            return Err(Error::Unsupported(
                "the number of boards must be at least 1".into(),
            ));
        };
        if self.format.is_picture() {
            return self.draw_boards(boards, out);
        }
        if self.format == Format::Table {
            // The writer would find a board of another size only after some output.
            for board in boards {
                table::check_same_size(first.size(), board.size())?;
            }
        }
        let mut writer = self.board_writer(&mut out);
        for board in boards {
            writer.write(board)?;
        }
        Ok(out.flush()?)
    }

    /// Writes a tile library as JSON, CSV, grids, or a sheet in SVG or PDF.
    ///
    /// # Errors
    /// [`Error::Unsupported`] for any other format. [`Error::Io`] if `out` fails.
    pub fn write_library(&self, library: &Library, out: impl Write) -> Result<(), Error> {
        // A library has no path to draw, so those settings do not matter here.
        self.look.check_is_of_cells()?;
        self.hops(false).animate(false).check_look()?;
        let (mut out, watch) = (BufWriter::with_capacity(1 << 16, out), self.watch);
        match self.format {
            Format::Json => tiles::json(library, &mut out, watch)?,
            Format::Csv | Format::Table => tiles::csv(library, &mut out, watch)?,
            Format::Grid => tiles::grids(library, &mut out, watch)?,
            Format::Svg => out.write_all(picture::sheet(library, self.look)?.as_bytes())?,
            Format::Pdf => out.write_all(&picture::pdf::tiles(library, self.look)?)?,
            other => {
                return Err(Error::Unsupported(message!(
                    "tiles are written as json, csv, grid, svg or pdf, not as {other}"
                )));
            }
        }
        Ok(out.flush()?)
    }

    /// Fails if the settings do not suit so many tours of a board of `size`, which spares building them.
    ///
    /// # Errors
    /// As for [`Self::write_tour`].
    pub fn check(&self, size: Size, tours: u64) -> Result<(), Error> {
        self.stream(size, tours).map(drop)
    }

    /// Fails if a setting applies only to a tour, or only to another format.
    fn check_suits_boards(&self) -> Result<(), Error> {
        self.check_look()?;
        if self.window.is_some() {
            return Err(Error::Unsupported("a window applies only to a tour".into()));
        }
        Ok(())
    }

    /// Checks the settings against a board, and sizes the work.
    fn stream(&self, board: Size, tours: u64) -> Result<Stream, Error> {
        self.check_look()?;
        let format = self.format;
        if self.window.is_some()
            && matches!(
                format,
                Format::Json | Format::Path | Format::Blocks | Format::Plan
            )
        {
            return Err(Error::Unsupported(message!(
                "{format} holds a whole tour; for a window or shard use grid, csv, table, npy or a picture"
            )));
        }
        if format == Format::Table {
            table::check_size(self.shown(board).size)?;
        }
        self.check_count(self.shown(board).size, tours)?;
        board.check(self.shown(board).bottom_right())?;
        let stream = Stream::new(format, board, self.shown(board), tours, self.threads);
        stream.check_memory(tours).map(|()| stream)
    }

    fn shown(&self, board: Size) -> Window {
        self.window.unwrap_or(board.into())
    }

    fn is_heat_map(&self, board: Size) -> bool {
        self.colour
            && self.format == Format::Grid
            && self.shown(board).size.cells() <= picture::TERMINAL_CELLS
    }

    fn write_body(
        &self,
        tour: &Tour,
        stream: &Stream,
        out: &mut impl Write,
        watch: Watch<'_>,
    ) -> Result<(), Error> {
        if self.format.is_picture() || self.is_heat_map(tour.size()) {
            self.draw(&[Scene::of_tour(tour, self.shown(tour.size()))], out)
        } else if self.format.is_composition() {
            let mut out = BufWriter::with_capacity(1 << 16, out);
            let write = if self.format == Format::Plan {
                blocks::json
            } else {
                blocks::text
            };
            write(tour, &mut out, watch)?;
            Ok(out.flush()?)
        } else {
            stream.tour(tour, out, watch)
        }
    }
}
