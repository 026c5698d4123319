//! Reads a NumPy array that holds one board, or a stack of boards.
//!
//! An npy file is a magic string, a version, the length of the header, the header, and then the
//! elements with nothing between them. The header is a Python dictionary:
//!
//! ```text
//! {'descr': '<u4', 'fortran_order': False, 'shape': (10, 10), }
//! ```
//!
//! An array in row order is streamed to the sink a row at a time. One in column order, which NumPy
//! calls Fortran order, has to be held whole.

use std::io::{self, BufRead, BufReader, Read};

use serde::Deserialize;

use super::marks::Marks;
use super::sink::{Form, Sink, check_width};
use super::token::{BLANK, MAX_NUMBER, Token};
use super::{Reader, Subject};
use crate::support::memory;
use crate::support::schema::{NPY_MAGIC, NpyHeader};
use crate::{Board, Error, Size, Stencil};

/// The most bytes in the header of an npy file. NumPy's own reader has this limit.
const MAX_HEADER_BYTES: usize = 10_000;

const BUFFER_BYTES: usize = 1 << 16;

/// The most rows that a board of four columns can have, if each of its steps is to fit in a byte.
/// An npy array of bytes with the shape `(n, rows, 4)` and more rows than this is taken for an RGBA
/// picture, and not for a stack of boards.
const MAX_ROWS_OF_FOUR_BYTES: u64 = 63;

/// The replacements, each as (from, to), that turn the Python dictionary in an npy header into JSON
/// when they are applied in order.
const PYTHON_TO_JSON: [(&str, &str); 8] = [
    (" ", ""),
    ("'", "\""),
    ("(", "["),
    (")", "]"),
    (",]", "]"),
    (",}", "}"),
    ("False", "false"),
    ("True", "true"),
];

/// The header of an npy file, with NumPy's names for its fields.
#[derive(Deserialize)]
struct Header {
    /// The type of the array's elements, such as `<u4`.
    descr: String,
    /// Whether the elements are stored column by column.
    fortran_order: bool,
    shape: Vec<u64>,
    /// The header's text, exactly as the file has it.
    #[serde(skip)]
    text: String,
}

impl Header {
    fn read(input: &mut impl Read) -> Result<Self, Error> {
        read_exact(input, &mut [0; NPY_MAGIC.len()])?;
        let mut version = [0; 2];
        read_exact(input, &mut version)?;
        let [major, _minor] = version;

        let mut len_bytes = [0; 4];
        let len_width = if major == 1 { 2 } else { 4 };
        read_exact(input, &mut len_bytes[..len_width])?;
        let len = u32::from_le_bytes(len_bytes) as usize;
        if !(1..=3).contains(&major) || len > MAX_HEADER_BYTES {
            return Err(malformed(
                "has an unknown version, or a header of over 10,000 bytes",
            ));
        }

        let mut bytes = vec![0; len];
        read_exact(input, &mut bytes)?;
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let mut json = text.clone();
        for (python, replacement) in PYTHON_TO_JSON {
            json = json.replace(python, replacement);
        }
        let header: Self = serde_json::from_str(&json)
            .map_err(|_| malformed("has a header that does not describe a plain array"))?;
        Ok(Self { text, ..header })
    }

    /// Whether this is, byte for byte, the npy header that we write for the tour of a shape.
    fn is_of_our_shape(&self, element: Element) -> bool {
        let ours = NpyHeader {
            element_bytes: element.len,
            shape: &self.shape,
            has_holes: true,
        };
        self.text == ours.text()
    }
}

/// How the boards of an npy file are stored.
struct Array {
    element: Element,
    /// The number of boards in the file.
    boards: u64,
    /// The size of each board.
    size: Size,
    is_by_column: bool,
}

/// Gives `sink` each board of the npy file `input`.
pub(super) fn read(input: &mut dyn Read, reader: Reader, sink: &mut dyn Sink) -> Result<(), Error> {
    let mut input = BufReader::with_capacity(BUFFER_BYTES, input);
    let header = Header::read(&mut input)?;
    let array = Array::new(&header, reader.marks)?;
    array.check_size(reader.subject)?;
    for _ in 0..array.boards {
        array.read_board(&mut input, reader, sink)?;
    }
    if !input.fill_buf()?.is_empty() {
        return Err(malformed("has more data than its shape holds"));
    }
    Ok(())
}

impl Array {
    /// The array that `header` describes. Fails unless it is a board or a stack of boards, with a
    /// type of element that we can read.
    fn new(header: &Header, marks: Marks) -> Result<Self, Error> {
        let Some(mut element) = Element::new(&header.descr) else {
            let descr = &header.descr;
            let fault = format!("has the type {descr:.20?}; save it as integers");
            return Err(malformed(&fault));
        };
        element.zero_is_hole = header.is_of_our_shape(element) && !marks.names('0');
        if is_colour_picture(&header.shape, element) {
            return Err(malformed(
                "holds a colour picture; save it as a PNG, or as a mask of two dimensions",
            ));
        }
        let [boards, rows, cols] = match *header.shape {
            [rows, cols] => [1, rows, cols],
            [boards, rows, cols] if boards > 0 && !header.fortran_order => [boards, rows, cols],
            _ => {
                return Err(malformed(
                    "is not a board or a stack of boards in row order",
                ));
            }
        };
        let side = |side: u64| u32::try_from(side).unwrap_or(u32::MAX);
        Ok(Self {
            element,
            boards,
            size: Size::new(side(rows), side(cols))?,
            is_by_column: header.fortran_order,
        })
    }

    /// Fails if the array's boards are too large to be read: wider than any board, past a stencil's
    /// limit if `subject` is a mask, or too large to hold whole if they are stored column by
    /// column.
    fn check_size(&self, subject: Subject) -> Result<(), Error> {
        check_width(self.size.cols as usize, None)?;
        let max_held_cells = if subject == Subject::Mask {
            Stencil::check_size(self.size)?;
            Stencil::MAX_PIXELS
        } else {
            Board::MAX_CELLS
        };
        if self.is_by_column && self.size.cells() > max_held_cells {
            return Err(malformed(
                "is too large to read in column order; save it with numpy.ascontiguousarray",
            ));
        }
        Ok(())
    }

    /// What the rows of each board in this npy array stand for. It is `Form::OwnGrid` for a shape's
    /// tour that tilehop wrote, `Form::CellList` for two columns that are read as coordinates, and
    /// otherwise `Form::Array`, a grid in which 0 could be a hole or an empty cell.
    fn form(&self, reader: Reader) -> Form {
        if self.element.zero_is_hole {
            return Form::OwnGrid;
        }
        match reader.form_of_width(self.size.cols as usize) {
            Form::Grid => Form::Array,
            list => list,
        }
    }

    /// Gives `sink` the array's next board, whose elements come next in `input`.
    fn read_board(
        &self,
        input: &mut impl Read,
        reader: Reader,
        sink: &mut dyn Sink,
    ) -> Result<(), Error> {
        let Self {
            element,
            size,
            is_by_column,
            ..
        } = *self;
        let cols = size.cols as usize;
        let held_cells = if is_by_column { size.len() } else { cols };
        let held_bytes = element.len * held_cells;
        memory::require((held_bytes + size_of::<Token>() * cols) as u64)?;

        sink.begin(self.form(reader), None)?;
        let mut bytes = vec![0; held_bytes];
        let mut row = vec![BLANK; cols];
        for y in 0..size.rows {
            if !is_by_column || y == 0 {
                read_exact(input, &mut bytes)?;
            }
            for (x, cell) in (0..).zip(&mut row) {
                let index = if is_by_column {
                    x * size.rows as usize + y as usize
                } else {
                    x
                };
                *cell = element.decode(&bytes[index * element.len..][..element.len], reader.marks);
            }
            sink.push(&row, None)?;
        }
        sink.finish(Vec::new())
    }
}

/// Whether an array of this `shape` and type of `element` is a picture and not a stack of boards.
/// A picture's last axis has a byte each for red, green, blue and perhaps opacity.
fn is_colour_picture(shape: &[u64], element: Element) -> bool {
    let has_channels = match *shape {
        [_, _, 3] => true,
        [_, rows, 4] => rows > MAX_ROWS_OF_FOUR_BYTES,
        _ => false,
    };
    has_channels && element.len == 1
}

/// Fills `bytes` from `input`. If the input ends first, the error says that the file is cut short.
fn read_exact(input: &mut impl Read, bytes: &mut [u8]) -> Result<(), Error> {
    input.read_exact(bytes).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => malformed("is cut short"),
        _ => error.into(),
    })
}

/// The error for a bad npy file. `fault` completes the sentence "this npy file ...".
fn malformed(fault: &str) -> Error {
    Error::unreadable(None, format!("this npy file {fault}"))
}

/// The type of an npy array's elements, and how each becomes a token.
#[derive(Clone, Copy)]
struct Element {
    is_big_endian: bool,
    kind: ElementKind,
    /// The number of bytes in each element.
    len: usize,
    /// Whether the array is our own tour of a shape, in which 0 is a hole.
    zero_is_hole: bool,
}

#[derive(Clone, Copy)]
enum ElementKind {
    Unsigned,
    Signed,
    Float,
    Boolean,
}

impl Element {
    /// The type that NumPy's `descr`, such as `<u4`, names. It is `None` for one that we cannot
    /// read.
    fn new(descr: &str) -> Option<Self> {
        let &[order @ (b'<' | b'>' | b'|'), letter, digit] = descr.as_bytes() else {
            return None;
        };
        let kind = match (letter, digit) {
            (b'u', b'1' | b'2' | b'4' | b'8') => ElementKind::Unsigned,
            (b'i', b'1' | b'2' | b'4' | b'8') => ElementKind::Signed,
            (b'f', b'2' | b'4' | b'8') => ElementKind::Float,
            (b'b', b'1') => ElementKind::Boolean,
            _ => return None,
        };
        Some(Self {
            is_big_endian: order == b'>',
            kind,
            len: usize::from(digit - b'0'),
            zero_is_hole: false,
        })
    }

    /// The token for the one element of an npy array that `bytes` hold.
    #[inline]
    fn decode(self, bytes: &[u8], marks: Marks) -> Token {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if self.is_big_endian {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rfold(0, append)
        };
        if bits == 0 && self.zero_is_hole {
            return Token::Mark('x');
        }
        match self.kind {
            ElementKind::Boolean => Token::Mark(if bits == 0 { '0' } else { '1' }),
            ElementKind::Float => {
                let value = match self.len {
                    2 => half_float(bits),
                    4 => f32::from_bits(bits as u32).into(),
                    _ => f64::from_bits(bits),
                };
                Token::of_float(value, marks)
            }
            ElementKind::Signed if bits >> (8 * self.len - 1) == 1 => {
                // In two's complement, a negative number is one less than minus its inverted bits.
                let unused_bits = 64 - 8 * self.len;
                let inverted = !bits << unused_bits >> unused_bits;
                Token::of_float(-(inverted as f64 + 1.0), marks)
            }
            ElementKind::Signed | ElementKind::Unsigned => {
                if bits > MAX_NUMBER {
                    Token::of_float(bits as f64, marks)
                } else {
                    Token::Number(bits)
                }
            }
        }
    }
}

/// The value of the 16-bit IEEE 754 float with these `bits`: a sign, 5 of exponent, 10 of fraction.
fn half_float(bits: u64) -> f64 {
    let is_negative = bits >> 15 == 1;
    let exponent = (bits >> 10 & 0b1_1111) as i32;
    let fraction = (bits & 0b11_1111_1111) as f64;
    // The exponent has a bias of 15, and the fraction counts in units of 2^-10.
    let magnitude = match exponent {
        0 => fraction * 2_f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * 2_f64.powi(exponent - 25),
    };
    if is_negative { -magnitude } else { magnitude }
}
