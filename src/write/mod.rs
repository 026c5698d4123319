//! [`Output`], which writes tours, boards, puzzles, tile libraries and charts in each [`Format`].
//!
//! Every method but those for charts checks the settings first (`checks.rs`), so that a refusal
//! leaves no output. A tour then goes one of three ways, which `Output::medium` chooses:
//!
//! ```text
//! Medium::Stream    stream.rs -> rows.rs    grid, CSV, table and JSON
//!                             -> path.rs    ROW,COL lines
//!                             -> npy.rs     a NumPy array
//! Medium::Legs      blocks.rs               the formats `blocks` and `plan`
//! Medium::Picture   pictures.rs             SVG, PNG, PDF and a terminal's heat map
//! ```
//!
//! A tour may have 10^18 cells, so a stream is cut into jobs of bounded size, and its printers are
//! built for speed. A board or a library is already in memory as plain numbers, and has plain
//! printers of its own in `board.rs`, `table.rs` and `tiles.rs`.
//!
//! To add a format, begin with a variant of [`Format`]. The head of `format.rs` lists the rest.

mod band;
mod batch;
mod blocks;
mod board;
mod board_writer;
mod buffer;
mod charts;
mod checks;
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
mod small_tours;
mod stream;
mod table;
mod tiles;

use std::io::{BufWriter, Write};

pub use board_writer::BoardWriter;
pub use format::Format;
use stream::Stream;

use crate::base::message;
use crate::picture::{self, Look, Scene};
use crate::{Board, Error, Library, Size, Tour, Watch, Window};

/// The size of the buffer that gathers the many short writes of a library or a list of legs.
const BUFFER_BYTES: usize = 1 << 16;

/// The way in which `Output` writes a tour: as a stream of numbers, a list of legs, or a picture.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Medium {
    /// Every cell is written as a number, in jobs of bounded size.
    Stream,
    /// The legs are described one by one.
    Legs,
    /// The tour is drawn, in a picture's format or in a terminal's colours.
    Picture,
}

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

    /// Has `watch` follow the work, and perhaps cancel it. It is told the cells written so far, and
    /// the cells in all.
    pub fn watch(self, watch: Watch<'a>) -> Self {
        Self { watch, ..self }
    }

    /// Writes one tour.
    ///
    /// # Errors
    /// [`Error::Unsupported`] or [`Error::OffBoard`], before any output, for settings that do not
    /// suit the format or the board. [`Error::Io`] if `out` fails.
    pub fn write_tour(&self, tour: &Tour, mut out: impl Write) -> Result<(), Error> {
        let stream = self.checked_stream(tour.size(), 1)?;
        out.write_all(&stream.header(None, tour.has_holes()))?;
        self.write_body(tour, &stream, &mut out, self.watch)?;
        Ok(out.flush()?)
    }

    /// Writes a board as a grid, CSV, a table, JSON, a path or a picture. Pictures show where a
    /// game is stuck or at fault.
    ///
    /// # Errors
    /// [`Error::Unsupported`] for any other format, or a window. [`Error::Io`] if `out` fails.
    pub fn write_board(&self, board: &Board, mut out: impl Write) -> Result<(), Error> {
        self.check_suits_boards()?;
        if self.medium(board.size()) == Medium::Picture {
            self.draw(&[Scene::of_board(board)], &mut out)?;
            return Ok(out.flush()?);
        }
        match self.format {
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

    /// Writes several boards. A PDF holds several to a page, and any other picture one. Text is as
    /// from a [`BoardWriter`].
    ///
    /// # Errors
    /// As for [`Self::write_puzzles`] in a picture, and otherwise as for [`BoardWriter::write`].
    pub fn write_boards(&self, boards: &[Board], mut out: impl Write) -> Result<(), Error> {
        let Some(first) = boards.first() else {
            return Err(checks::no_boards());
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
        self.look.check_style_shows_cells()?;
        // A library has no path to draw, so these two settings are ignored and not refused.
        self.hops(false).animate(false).check_look()?;
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, out);
        match self.format {
            Format::Json => tiles::json(library, &mut out, self.watch)?,
            Format::Csv | Format::Table => tiles::csv(library, &mut out, self.watch)?,
            Format::Grid => tiles::grids(library, &mut out, self.watch)?,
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

    /// The part of a board of the size `board` that is written: the window, or else all of it.
    fn shown(&self, board: Size) -> Window {
        self.window.unwrap_or(board.into())
    }

    /// Chooses whether a tour of a board of the size `board` is written as a stream of numbers, a
    /// list of legs, or a picture.
    fn medium(&self, board: Size) -> Medium {
        let is_heat_map = self.colour
            && self.format == Format::Grid
            && self.shown(board).size.cells() <= picture::TERMINAL_CELLS;
        if self.format.is_picture() || is_heat_map {
            Medium::Picture
        } else if matches!(self.format, Format::Blocks | Format::Plan) {
            Medium::Legs
        } else {
            Medium::Stream
        }
    }

    /// Writes `tour` to `out`, without the header that comes once before all the tours of an array
    /// or a table. Progress goes to `watch`.
    fn write_body(
        &self,
        tour: &Tour,
        stream: &Stream,
        out: &mut impl Write,
        watch: Watch<'_>,
    ) -> Result<(), Error> {
        match self.medium(tour.size()) {
            Medium::Stream => stream.write_tour(tour, out, watch),
            Medium::Legs => {
                let mut out = BufWriter::with_capacity(BUFFER_BYTES, out);
                if self.format == Format::Plan {
                    blocks::json(tour, &mut out, watch)?;
                } else {
                    blocks::text(tour, &mut out, watch)?;
                }
                Ok(out.flush()?)
            }
            Medium::Picture => {
                let scene = Scene::of_tour(tour, self.shown(tour.size()));
                self.draw(&[scene], out)
            }
        }
    }
}
