//! Reads a tile library, as JSON, CSV or grids, and checks every tile.

use std::fmt;
use std::io::Read;
use std::ops::Range;

use serde::Deserialize;

use super::json::{self, Whole};
use super::token::{self, Token};
use super::{Reader, source};
use crate::wording::counted;
use crate::{Board, Cell, Error, Library, Size, Square, Standing, schema};

/// Enough for the largest library that can be exported.
const MAX_BYTES: u64 = 256 << 20;

/// What [`Library::check`] found.
#[derive(Debug)]
#[non_exhaustive]
pub struct TileReport {
    /// The number of tiles in the file, good or bad.
    pub tiles: usize,
    /// An [`Error::InvalidTile`] for each bad one.
    pub faults: Vec<Error>,
    /// The good ones.
    pub library: Library,
}

impl serde::Serialize for TileReport {
    /// `tiles`, and the message of each of `faults`.
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let faults: Vec<String> = self.faults.iter().map(Error::to_string).collect();
        serde_json::json!({ "faults": faults, "tiles": self.tiles }).serialize(serializer)
    }
}

impl fmt::Display for TileReport {
    /// A line for each fault, then the totals.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.faults.iter().try_for_each(|fault| writeln!(f, "{fault}"))?;
        let (tiles, size) = (counted(self.tiles as u64, "tile"), self.library.size());
        match (self.faults.len(), self.tiles - self.faults.len() - self.library.tiles().len()) {
            (0, 0) => writeln!(f, "{tiles} of {size}, all valid"),
            (0, repeats) => {
                writeln!(f, "{tiles} of {size}, all valid, with {}", counted(repeats as u64, "repeat"))
            }
            (faults, _) => writeln!(f, "{tiles} of {size}, {faults} invalid"),
        }
    }
}

impl Library {
    /// Reads a library: the JSON or CSV of an export, or grids with blank lines between them.
    ///
    /// # Errors
    /// [`Error::InvalidTile`] for the first tile that is not a tour, and as for [`Self::check`].
    pub fn read(input: impl Read) -> Result<Self, Error> {
        let TileReport { faults, library, .. } = Self::check(input)?;
        faults.into_iter().next().map_or(Ok(library), Err)
    }

    /// Reads a library, and reports every tile that is not a tour.
    ///
    /// # Errors
    /// [`Error::Unreadable`] for a malformed or empty file, [`Error::NewerFormat`] for one from a
    /// later release, and [`Error::Limit`] past 256 MiB.
    pub fn check(input: impl Read) -> Result<TileReport, Error> {
        let mut bytes = Vec::new();
        source::decoded(input).take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(Error::Limit("a tile library may be at most 256 MiB".into()));
        }
        let (text, mut shelf) = (String::from_utf8_lossy(&bytes), Shelf::default());
        if let Some(object) = text
            .contains("\"format\"")
            .then(|| Some(text.find('{')?..text.rfind('}').map_or(text.len(), |end| end + 1)))
            .flatten()
        {
            read_json(&text, object, &mut shelf)?;
        } else if let Some(header) = lines(&text).take(20).position(is_csv_header) {
            read_csv(&text, header, &mut shelf)?;
        } else {
            read_boards(&text, &mut shelf)?;
        }
        let size = shelf
            .size
            .filter(|_| shelf.count > 0)
            .ok_or_else(|| Error::unreadable(None, "this library has no tiles"))?;
        Ok(TileReport {
            tiles: shelf.count,
            faults: shelf.faults,
            library: Library::from_paths(size, shelf.paths),
        })
    }
}

#[derive(Default)]
struct Shelf {
    size: Option<Size>,
    count: usize,
    paths: Vec<Vec<u8>>,
    faults: Vec<Error>,
}

impl Shelf {
    /// The library's size, which the first to ask sets.
    fn size(&mut self, proposed: Size) -> Result<Size, Error> {
        if self.size.is_none() && proposed.long_side() > Library::MAX_SIDE {
            return Err(Error::Limit(format!(
                "tiles go up to 14x14, and these are {proposed}; check a board with `tilehop verify`"
            )));
        }
        Ok(*self.size.get_or_insert(proposed))
    }

    /// `place` helps to find the tile in its file. `board` is an error for a tile of the wrong shape.
    fn add(
        &mut self,
        board: Result<Board, String>,
        filed_under: Option<(Cell, Cell)>,
        place: impl FnOnce() -> String,
    ) {
        self.count += 1;
        let size = self.size.unwrap_or(Size::BLOCK);
        let sized = |board: Board| {
            if board.size() == size { Ok(board) } else { Err(format!("it is {}, not {size}", board.size())) }
        };
        let checked = board.and_then(sized).map_err(|cause| (None, cause));
        match checked.and_then(|board| path_of(&board, filed_under)) {
            Ok(path) => self.paths.push(path),
            Err((step, cause)) => self.faults.push(Error::InvalidTile {
                tile: self.count,
                step,
                cause: format!("{cause}{}", place()),
            }),
        }
    }
}

/// A tile's cells in step order, or the step at fault and the cause.
fn path_of(board: &Board, filed_under: Option<(Cell, Cell)>) -> Result<Vec<u8>, (Option<u64>, String)> {
    let (size, steps) = (board.size(), board.steps());
    match (board.verify().standing, filed_under) {
        (Standing::Invalid(fault), _) => Err((Some(fault.step()), fault.to_string())),
        (Standing::Complete { start, end }, Some(filed)) if (start, end) != filed => {
            let (step, found, expected) =
                if start == filed.0 { (size.cells(), end, filed.1) } else { (1, start, filed.0) };
            Err((Some(step), format!("step {step} is at {found}, but the tile is filed under {expected}")))
        }
        _ if steps.len() == size.len() => Ok(steps.iter().map(|&(_, cell)| size.index(cell) as u8).collect()),
        _ => {
            let missing =
                (1..).zip(&steps).take_while(|(wanted, (step, _))| wanted == step).count() as u64 + 1;
            Err((Some(missing), format!("step {missing} is missing")))
        }
    }
}

fn board_of(size: Size, steps: &[u64]) -> Result<Board, String> {
    let square =
        |cell| Some(steps[size.index(cell)]).filter(|&step| step > 0).map_or(Square::Empty, Square::Step);
    if steps.len() != size.len() {
        return Err(format!("it has {}, not {}", counted(steps.len() as u64, "step"), size.cells()));
    }
    Board::from_fn(size, square).map_err(|error| error.to_string())
}

fn cell_of(row: u64, col: u64) -> Cell {
    Cell::new(row.try_into().unwrap_or(0), col.try_into().unwrap_or(0))
}

/// The `object` may stand among comments, or in a Markdown fence.
fn read_json(text: &str, object: Range<usize>, shelf: &mut Shelf) -> Result<(), Error> {
    #[derive(Deserialize)]
    struct Header {
        format: String,
        version: Whole,
    }
    #[derive(Deserialize)]
    struct File {
        rows: Whole,
        cols: Whole,
        pairs: Vec<Pair>,
    }
    #[derive(Deserialize)]
    struct Pair {
        start: [Whole; 2],
        end: [Whole; 2],
        tours: Vec<Vec<Box<[Whole]>>>,
    }

    // The header comes first, since a later version may lay the rest out in another way.
    let (json, lines_before) =
        (text.get(object.clone()).unwrap_or_default(), text[..object.start].matches('\n').count() as u64);
    let header = serde_json::Deserializer::from_str(json).into_iter::<Header>().next().transpose();
    match header.map_err(|error| json::explained(error, lines_before))? {
        Some(header) if header.format == schema::TILES.name => schema::TILES.admit(header.version.0)?,
        Some(header) if header.format == schema::TOUR.name => return read_boards(text, shelf),
        _ => {
            return Err(Error::unreadable(
                None,
                "the format is not tilehop-tiles; `tilehop tiles export` writes an example",
            ));
        }
    }
    let file: File = serde_json::from_str(json).map_err(|error| json::explained(error, lines_before))?;
    let corner = cell_of(file.rows.0, file.cols.0);
    let size = shelf.size(Size::new(corner.row(), corner.col())?)?;
    for pair in file.pairs {
        let [start, end] = [pair.start, pair.end].map(|[row, col]| cell_of(row.0, col.0));
        for (number, rows) in (1..).zip(pair.tours) {
            let steps: Vec<u64> = rows.iter().flatten().map(|step| step.0).collect();
            let board = match rows.iter().position(|row| row.len() != size.cols as usize) {
                Some(row) => Err(format!(
                    "row {} has {}, not {}",
                    row + 1,
                    counted(rows[row].len() as u64, "step"),
                    size.cols
                )),
                None => board_of(size, &steps),
            };
            shelf.add(board, Some((start, end)), || {
                format!(" (number {number} of those from {start} to {end})")
            });
        }
    }
    Ok(())
}

fn read_boards(text: &str, shelf: &mut Shelf) -> Result<(), Error> {
    Reader::new().read_each(text.as_bytes(), |found| {
        shelf.size(found.verdict.size)?;
        let line = found.line;
        shelf.add(found.into_board().map_err(|error| error.to_string()), None, || {
            line.map(|line| format!(" (from line {line})")).unwrap_or_default()
        });
        Ok(())
    })
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split([',', ';', '\t']).map(str::trim)
}

/// `Start Row` and `start_row` name the same column.
fn column_name(field: &str) -> String {
    field.to_ascii_lowercase().matches(char::is_alphanumeric).collect()
}

fn is_csv_header(line: &str) -> bool {
    fields(line).any(|field| column_name(field) == "r1c1")
}

/// Columns are found by name, so a spreadsheet may move them or add its own.
fn read_csv(text: &str, header: usize, shelf: &mut Shelf) -> Result<(), Error> {
    let mut numbered = (1..).zip(lines(text)).skip(header);
    let (line, header) = numbered.next().unwrap_or_default();
    let names: Vec<String> = fields(header).map(column_name).collect();
    let corners =
        names.iter().filter_map(|name| name.strip_prefix('r')?.replace('c', "x").parse::<Size>().ok());
    let size = shelf.size(corners.max_by_key(|size| size.cells()).unwrap_or(Size::BLOCK))?;
    let wanted =
        fields(schema::TILES_CSV_HEADER).map(String::from).chain(size.iter().map(schema::tiles_csv_column));
    let column = |name: String| {
        let missing = || Error::unreadable(line, format!("there is no column {name}"));
        names.iter().position(|found| *found == column_name(&name)).ok_or_else(missing)
    };
    let columns: Vec<usize> = wanted.map(column).collect::<Result<_, _>>()?;

    for (line, text) in numbered.filter(|(_, text)| text.contains(char::is_alphanumeric)) {
        let row: Vec<&str> = fields(text).collect();
        let number = |&column: &usize| match row.get(column).map(|field| Token::new(field, None)) {
            Some(Token::Word(word)) => Err(token::not_a_cell(line, word)),
            token => Ok(token.and_then(Token::number).unwrap_or(0)),
        };
        let numbers: Vec<u64> = columns.iter().map(number).collect::<Result<_, _>>()?;
        let ends = (cell_of(numbers[0], numbers[1]), cell_of(numbers[2], numbers[3]));
        shelf.add(board_of(size, &numbers[4..]), Some(ends), || format!(" (line {line})"));
    }
    Ok(())
}
