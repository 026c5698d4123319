//! Streams a NumPy array: one board, or a stack of them.

use std::io::{self, BufRead, BufReader, Read};

use serde::Deserialize;

use super::marks::Marks;
use super::sink::{Form, Sink, check_width};
use super::token::{BLANK, MAX_NUMBER, Token};
use super::{Reader, Subject};
use crate::support::memory;
use crate::support::schema::{NPY_MAGIC, NpyHeader};
use crate::{Board, Error, Size, Stencil};

/// NumPy's own reader has this limit.
const MAX_HEADER_BYTES: usize = 10_000;

#[derive(Deserialize)]
struct Header {
    descr: String,
    fortran_order: bool,
    shape: Vec<u64>,
    /// The header as it was written.
    #[serde(skip)]
    text: String,
}

impl Header {
    /// Whether it is, byte for byte, the header that we write for the tour of a shape.
    fn is_of_our_shape(&self, element: Element) -> bool {
        let ours = NpyHeader {
            element_bytes: element.len,
            shape: &self.shape,
            has_holes: true,
        };
        self.text == ours.text()
    }
}

pub(super) fn read(input: &mut dyn Read, reader: Reader, sink: &mut dyn Sink) -> Result<(), Error> {
    let mut input = BufReader::with_capacity(1 << 16, input);
    let header = header(&mut input)?;
    let mut element = Element::new(&header.descr).ok_or_else(|| {
        malformed(&format!(
            "has the type {:.20?}; save it as integers",
            header.descr
        ))
    })?;
    element.zero_is_hole = header.is_of_our_shape(element) && !reader.marks.names('0');
    let (boards, rows, cols) = match *header.shape {
        [rows, cols] => (1, rows, cols),
        // Red, green, blue and perhaps opacity. A board of four columns in bytes has at most 63 rows.
        [_, rows, cols @ (3 | 4)] if element.len == 1 && (cols == 3 || rows > 63) => {
            return Err(malformed(
                "holds a colour picture; save it as a PNG, or as a mask of two dimensions",
            ));
        }
        [boards, rows, cols] if boards > 0 && !header.fortran_order => (boards, rows, cols),
        _ => {
            return Err(malformed(
                "is not a board or a stack of boards in row order",
            ));
        }
    };
    let side = |side: u64| u32::try_from(side).unwrap_or(u32::MAX);
    let size = Size::new(side(rows), side(cols))?;
    check_width(size.cols as usize, None)?;
    if reader.subject == Subject::Mask {
        Stencil::check_size(size)?;
    }
    for _ in 0..boards {
        board(
            &mut input,
            element,
            size,
            header.fortran_order,
            reader,
            sink,
        )?;
    }
    if input.fill_buf()?.is_empty() {
        Ok(())
    } else {
        Err(malformed("has more data than its shape holds"))
    }
}

fn board(
    input: &mut impl Read,
    element: Element,
    size: Size,
    by_column: bool,
    reader: Reader,
    sink: &mut dyn Sink,
) -> Result<(), Error> {
    if by_column
        && size.cells()
            > if reader.subject == Subject::Mask {
                Stencil::MAX_PIXELS
            } else {
                Board::MAX_CELLS
            }
    {
        return Err(malformed(
            "is too large to read in column order; save it with numpy.ascontiguousarray",
        ));
    }
    let len = element.len
        * if by_column {
            size.len()
        } else {
            size.cols as usize
        };
    memory::require((len + size_of::<Token>() * size.cols as usize) as u64)?;
    let form = match reader.form(size.cols as usize) {
        _ if element.zero_is_hole => Form::OwnGrid,
        Form::Grid => Form::Array,
        list => list,
    };
    sink.begin(form, None)?;
    let mut bytes = vec![0; len];
    let mut row = vec![BLANK; size.cols as usize];
    for y in 0..size.rows {
        if !by_column || y == 0 {
            read_exact(input, &mut bytes)?;
        }
        for (x, cell) in (0..).zip(&mut row) {
            let index = if by_column {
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

fn header(input: &mut impl Read) -> Result<Header, Error> {
    let (mut version, mut len) = ([0; 2], [0; 4]);
    read_exact(input, &mut [0; NPY_MAGIC.len()])?;
    read_exact(input, &mut version)?;
    read_exact(input, &mut len[..if version[0] == 1 { 2 } else { 4 }])?;
    let len = u32::from_le_bytes(len) as usize;
    if !(1..=3).contains(&version[0]) || len > MAX_HEADER_BYTES {
        return Err(malformed(
            "has an unknown version, or a header of over 10,000 bytes",
        ));
    }
    let mut text = vec![0; len];
    read_exact(input, &mut text)?;
    // The header is a Python literal, which these spellings turn into JSON.
    let spellings = [
        (" ", ""),
        ("'", "\""),
        ("(", "["),
        (")", "]"),
        (",]", "]"),
        (",}", "}"),
        ("False", "false"),
        ("True", "true"),
    ];
    let text = String::from_utf8_lossy(&text).into_owned();
    let json = spellings
        .iter()
        .fold(text.clone(), |json, (python, spelling)| {
            json.replace(python, spelling)
        });
    let header: Header = serde_json::from_str(&json)
        .map_err(|_| malformed("has a header that does not describe a plain array"))?;
    Ok(Header { text, ..header })
}

fn read_exact(input: &mut impl Read, bytes: &mut [u8]) -> Result<(), Error> {
    input.read_exact(bytes).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => malformed("is cut short"),
        _ => error.into(),
    })
}

fn malformed(what: &str) -> Error {
    Error::unreadable(None, format!("this npy file {what}"))
}

#[derive(Clone, Copy)]
struct Element {
    big_endian: bool,
    kind: u8,
    len: usize,
    zero_is_hole: bool,
}

impl Element {
    fn new(descr: &str) -> Option<Self> {
        let &[order @ (b'<' | b'>' | b'|'), kind, len] = descr.as_bytes() else {
            return None;
        };
        let known = matches!(
            (kind, len),
            (b'u' | b'i', b'1' | b'2' | b'4' | b'8') | (b'f', b'2' | b'4' | b'8') | (b'b', b'1')
        );
        known.then(|| Self {
            big_endian: order == b'>',
            kind,
            len: usize::from(len - b'0'),
            zero_is_hole: false,
        })
    }

    #[inline]
    fn decode(self, bytes: &[u8], marks: Marks) -> Token {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if self.big_endian {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rfold(0, append)
        };
        match (self.kind, self.len) {
            _ if bits == 0 && self.zero_is_hole => Token::Mark('x'),
            (b'b', _) => Token::Mark(if bits == 0 { '0' } else { '1' }),
            (b'f', 2) => Token::of_float(half_float(bits), marks),
            (b'f', 4) => Token::of_float(f32::from_bits(bits as u32).into(), marks),
            (b'f', _) => Token::of_float(f64::from_bits(bits), marks),
            (b'i', len) if bits >> (8 * len - 1) == 1 => Token::of_float(
                -((!bits << (64 - 8 * len) >> (64 - 8 * len)) as f64 + 1.0),
                marks,
            ),
            _ if bits > MAX_NUMBER => Token::of_float(bits as f64, marks),
            _ => Token::Number(bits),
        }
    }
}

/// The value of an IEEE 754 float of 16 bits.
fn half_float(bits: u64) -> f64 {
    let (exponent, fraction) = ((bits >> 10 & 31) as i32, (bits & 1023) as f64);
    let magnitude = match exponent {
        0 => fraction * 2_f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * 2_f64.powi(exponent - 25),
    };
    if bits >> 15 == 1 {
        -magnitude
    } else {
        magnitude
    }
}
