//! Checks tiles as they are read, and keeps the good ones.

use super::TileReport;
use crate::base::message;
use crate::support::wording::counted;
use crate::{Board, Cell, Error, Library, Size, Square, Standing};

pub(super) struct TileCollector {
    size: Option<Size>,
    count: usize,
    /// The cells of each good tile, in step order.
    paths: Vec<u8>,
    faults: Vec<Error>,
    max_faults: usize,
}

impl TileCollector {
    pub(super) fn new(max_faults: usize) -> Self {
        Self {
            size: None,
            count: 0,
            paths: Vec::new(),
            faults: Vec::new(),
            max_faults,
        }
    }

    /// Whether so many tiles are bad that reading has stopped.
    pub(super) fn has_too_many_faults(&self) -> bool {
        self.faults.len() >= self.max_faults
    }

    pub(super) fn report(self) -> Result<TileReport, Error> {
        let size = self
            .size
            .filter(|_| self.count > 0)
            .ok_or_else(|| Error::unreadable(None, "this library has no tiles"))?;
        Ok(TileReport {
            tiles: self.count,
            faults: self.faults,
            library: Library::from_flat_paths(size, self.paths),
        })
    }

    /// The library's size, which the first to ask sets.
    pub(super) fn size(&mut self, proposed: Size) -> Result<Size, Error> {
        if self.size.is_none() && proposed.long_side() > Library::MAX_SIDE {
            return Err(Error::Limit(message!(
                "tiles go up to 14x14, and these are {proposed}; check a board with ",
                crate::Advice::VerifyBoard
            )));
        }
        Ok(*self.size.get_or_insert(proposed))
    }

    /// `place` helps to find the tile in its file. `board` is an error for a tile of the wrong shape.
    pub(super) fn add(
        &mut self,
        board: Result<Board, String>,
        filed_under: Option<(Cell, Cell)>,
        place: impl FnOnce() -> String,
    ) -> Result<(), Error> {
        self.count += 1;
        let size = self.size.unwrap_or(Size::BLOCK);
        let sized = |board: Board| {
            if board.size() == size {
                Ok(board)
            } else {
                Err(format!("it is {}, not {size}", board.size()))
            }
        };
        let checked = board.and_then(sized).map_err(|cause| (None, cause));
        match checked.and_then(|board| path_of(&board, filed_under)) {
            Ok(path) => self.paths.extend(path),
            Err((step, cause)) => self.faults.push(Error::InvalidTile {
                tile: self.count,
                step,
                cause: format!("{cause}{}", place()),
            }),
        }
        if self.has_too_many_faults() {
            Err(Error::Cancelled)
        } else {
            Ok(())
        }
    }
}

/// A tile's cells in step order, or the step at fault and the cause.
fn path_of(
    board: &Board,
    filed_under: Option<(Cell, Cell)>,
) -> Result<Vec<u8>, (Option<u64>, String)> {
    let (size, steps) = (board.size(), board.steps());
    match (board.verify().standing, filed_under) {
        (Standing::Invalid(fault), _) => Err((Some(fault.step()), fault.to_string())),
        (Standing::Complete { start, end }, Some(filed)) if (start, end) != filed => {
            let (step, found, expected) = if start == filed.0 {
                (size.cells(), end, filed.1)
            } else {
                (1, start, filed.0)
            };
            Err((
                Some(step),
                format!("step {step} is at {found}, but the tile is filed under {expected}"),
            ))
        }
        _ if steps.len() == size.len() => Ok(steps
            .iter()
            .map(|&(_, cell)| size.index(cell) as u8)
            .collect()),
        _ => {
            let missing = (1..)
                .zip(&steps)
                .take_while(|(wanted, (step, _))| wanted == step)
                .count() as u64
                + 1;
            let hint = if missing == size.cells() {
                "; tiles count from 1"
            } else {
                ""
            };
            Err((Some(missing), format!("step {missing} is missing{hint}")))
        }
    }
}

pub(super) fn board_of(size: Size, steps: &[u64]) -> Result<Board, String> {
    let square = |cell| {
        Some(steps[size.index(cell)])
            .filter(|&step| step > 0)
            .map_or(Square::Empty, Square::Step)
    };
    if steps.len() != size.len() {
        return Err(format!(
            "it has {}, not {}",
            counted(steps.len() as u64, "step"),
            size.cells()
        ));
    }
    Board::from_fn(size, square).map_err(|error| error.to_string())
}

pub(super) fn cell_of(row: u64, col: u64) -> Cell {
    Cell::new(row.try_into().unwrap_or(0), col.try_into().unwrap_or(0))
}
