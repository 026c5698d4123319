//! The names and versions that readers and writers share.

use crate::{Cell, Error};

pub(crate) const NPY_MAGIC: &[u8] = b"\x93NUMPY";
const NPY_VERSION: [u8; 2] = [1, 0];

/// The format asks for an array's data to begin at a multiple of this many bytes.
const NPY_ALIGNMENT: usize = 64;

/// The header of an npy file, as we write it.
///
/// The format has no room for a key of our own, and a shape's holes are 0, as a game's empty cells are. So the header of
/// a shape has its keys in an unusual order, and the reader takes 0 for a hole only below exactly these bytes. Saved
/// shapes depend on them, so they must not change.
pub(crate) struct NpyHeader<'a> {
    pub(crate) element_bytes: usize,
    /// The array's length along each axis.
    pub(crate) shape: &'a [u64],
    pub(crate) has_holes: bool,
}

impl NpyHeader<'_> {
    /// The Python literal that describes the array, with its padding.
    pub(crate) fn text(&self) -> String {
        let lengths: Vec<String> = self.shape.iter().map(u64::to_string).collect();
        let shape = format!("'shape': ({})", lengths.join(", "));
        let element = format!(
            "'descr': '<u{}', 'fortran_order': False",
            self.element_bytes
        );
        let fields = if self.has_holes {
            format!("{{{shape}, {element}, }}")
        } else {
            format!("{{{element}, {shape}, }}")
        };
        let prelude_len = NPY_MAGIC.len() + NPY_VERSION.len() + size_of::<u16>();
        let unpadded_len = prelude_len + fields.len() + "\n".len();
        let padding = " ".repeat(unpadded_len.next_multiple_of(NPY_ALIGNMENT) - unpadded_len);
        format!("{fields}{padding}\n")
    }

    /// All that comes before the data.
    pub(crate) fn bytes(&self) -> Vec<u8> {
        let text = self.text();
        let len = text.len() as u16;
        [NPY_MAGIC, &NPY_VERSION, &len.to_le_bytes(), text.as_bytes()].concat()
    }
}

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

pub(crate) const TOUR: Schema = Schema {
    name: "tilehop-tour",
    version: 1,
};
pub(crate) const TILES: Schema = Schema {
    name: "tilehop-tiles",
    version: 1,
};

impl Schema {
    /// Whether this release reads a file that claims `version`.
    pub(crate) fn admit(self, version: u64) -> Result<(), Error> {
        match version {
            0 => Err(Error::unreadable(
                None,
                format!("{} has no version 0; versions start at 1", self.name),
            )),
            _ if version > self.version => Err(Error::NewerFormat {
                format: self.name,
                version,
            }),
            _ => Ok(()),
        }
    }
}
