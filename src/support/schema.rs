//! The names and versions that readers and writers share.

use crate::{Cell, Error};

pub(crate) const NPY_MAGIC: &[u8] = b"\x93NUMPY";

/// The first fields of a tile library's CSV header.
pub(crate) const TILES_CSV_HEADER: &str = "start_row,start_col,end_row,end_col";

/// The CSV column that holds a cell's step.
pub(crate) fn tiles_csv_column(cell: Cell) -> String {
    format!("r{}c{}", cell.row(), cell.col())
}

/// A versioned JSON format.
#[derive(Clone, Copy)]
pub(crate) struct Schema {
    pub(crate) name: &'static str,
    pub(crate) version: u64,
}

pub(crate) const TOUR: Schema = Schema { name: "tilehop-tour", version: 1 };
pub(crate) const TILES: Schema = Schema { name: "tilehop-tiles", version: 1 };

impl Schema {
    /// Whether this release reads a file that claims `version`.
    pub(crate) fn admit(self, version: u64) -> Result<(), Error> {
        match version {
            0 => Err(Error::unreadable(None, format!("{} has no version 0; versions start at 1", self.name))),
            _ if version > self.version => Err(Error::NewerFormat { format: self.name, version }),
            _ => Ok(()),
        }
    }
}
