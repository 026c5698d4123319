//! What the readers and the writers of files must agree on: the header of an npy file, the columns
//! of a table, and the names and versions of the JSON formats.

use crate::{Cell, Error};

/// The bytes with which every file in NumPy's npy format begins.
pub(crate) const NPY_MAGIC: &[u8] = b"\x93NUMPY";

/// The major and the minor version of the npy format that we write.
const NPY_VERSION: [u8; 2] = [1, 0];

/// The number of bytes at a multiple of which the npy format wants an array's data to begin.
const NPY_ALIGNMENT: usize = 64;

/// The header of an npy file, as we write it.
///
/// The format has no room for a key of our own, and a shape's holes are 0, as a game's empty cells
/// are. So the header of a shape has its keys in an unusual order, and the reader takes 0 for a
/// hole only in a file whose header is exactly that text. Saved shapes depend on the text, so it
/// must not change.
pub(crate) struct NpyHeader<'a> {
    /// The size in bytes of each of the array's unsigned integers.
    pub(crate) element_bytes: usize,
    /// The array's length along each axis.
    pub(crate) shape: &'a [u64],
    /// Whether a 0 in the array is a hole of a shape, and not an empty cell.
    pub(crate) has_holes: bool,
}

impl NpyHeader<'_> {
    /// The text of the npy header: a Python dictionary that describes the array, padded so that the
    /// data is aligned.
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

    /// All the bytes of the npy file that come before the array's data.
    pub(crate) fn bytes(&self) -> Vec<u8> {
        let text = self.text();
        let len = text.len() as u16;
        [NPY_MAGIC, &NPY_VERSION, &len.to_le_bytes(), text.as_bytes()].concat()
    }
}

/// The most cells that a board can have in a CSV table that holds a whole board in each row.
pub(crate) const MAX_TABLE_CELLS: u64 = 1_000_000;

/// The headings of the four columns that hold a tour's first and last cells, in a CSV table that
/// has a whole tour in each row. They come before the columns of steps.
pub(crate) const TABLE_ENDS: &str = "start_row,start_col,end_row,end_col";

/// The heading, such as `r2c3`, of the column that holds the step of `cell` in a CSV table with a
/// whole board in each row.
pub(crate) fn table_column(cell: Cell) -> String {
    format!("r{}c{}", cell.row(), cell.col())
}

/// The name of one of our JSON formats, and the newest version of it, which this release writes.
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
    /// Fails unless this release can read a file of this format that claims to be of `version`.
    pub(crate) fn admit(self, version: u64) -> Result<(), Error> {
        if version == 0 {
            let cause = format!("{} has no version 0; versions start at 1", self.name);
            return Err(Error::unreadable(None, cause));
        }
        if version > self.version {
            return Err(Error::NewerFormat {
                format: self.name,
                version,
            });
        }
        Ok(())
    }
}
