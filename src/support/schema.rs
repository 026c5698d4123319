//! The names and versions that readers and writers share.

use crate::{Cell, Error};

pub(crate) const NPY_MAGIC: &[u8] = b"\x93NUMPY";

/// In an npy file, 0 is a hole if the header begins so. NumPy puts this key last, and reads them in any order.
pub(crate) const NPY_WITH_HOLES: &str = "{'shape'";

/// The most cells that a row of a table may hold.
pub(crate) const MAX_TABLE_CELLS: u64 = 1_000_000;

/// The columns of a table that come before the cells.
pub(crate) const TABLE_ENDS: &str = "start_row,start_col,end_row,end_col";

/// The column of a table that holds a cell's step.
pub(crate) fn table_column(cell: Cell) -> String {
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
