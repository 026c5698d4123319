//! Shapes as the page holds them. An *outline* is a line of text for each row, with `#` for a cell and `.` for a hole.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::Refusal;
use super::link::damaged;
use crate::{Reader, Shape, Size};

const MAX_SIDE: u32 = 200;
pub const MAX_CELLS: u64 = MAX_SIDE as u64 * MAX_SIDE as u64;

fn checked(size: Size) -> Result<Size, Refusal> {
    let refusal = || {
        Refusal::new(
            "a shape on the page is up to 200 cells a side; “tilehop tour” takes larger ones",
        )
    };
    Some(size)
        .filter(|size| size.rows().max(size.cols()) <= MAX_SIDE)
        .ok_or_else(refusal)
}

pub fn read(outline: &str) -> Result<Shape, Refusal> {
    let rows: Vec<&[u8]> = outline.split_whitespace().map(str::as_bytes).collect();
    let size = checked(Size::new(
        rows.len() as u32,
        rows.first().map_or(0, |row| row.len()) as u32,
    )?)?;
    let shape = Shape::from_fn(size, |cell| {
        rows[cell.row() as usize - 1].get(cell.col() as usize - 1) == Some(&b'#')
    })?;
    Some(shape)
        .filter(|shape| shape.cells() > 0)
        .ok_or_else(|| Refusal::new("this shape has no cells; paint some, or choose a picture"))
}

pub fn text(shape: &Shape) -> String {
    let marks: Vec<char> = shape
        .size()
        .iter()
        .map(|cell| if shape.contains(cell) { '#' } else { '.' })
        .collect();
    marks
        .chunks(shape.size().cols() as usize)
        .map(String::from_iter)
        .collect::<Vec<_>>()
        .join("\n")
}

/// The outline of a picture, a mask or a board, from its bytes in base64.
pub fn traced(bytes: &str, longer_side: u32) -> Result<String, Refusal> {
    let (stencil, _) =
        Reader::new().read_stencil(&*BASE64_STANDARD.decode(bytes).map_err(Refusal::new)?)?;
    Ok(text(&stencil.shape(checked(
        stencil.size_with_longer_side(longer_side)?,
    )?)?))
}

/// As a link holds them.
pub fn runs(shape: &Shape) -> Vec<u32> {
    let cells: Vec<bool> = shape
        .size()
        .iter()
        .map(|cell| shape.contains(cell))
        .collect();
    cells[0]
        .then_some(0)
        .into_iter()
        .chain(cells.chunk_by(bool::eq).map(|run| run.len() as u32))
        .collect()
}

pub fn from_runs(size: Size, runs: &[u32]) -> Result<Shape, Refusal> {
    let mut cells = (0..)
        .zip(runs)
        .flat_map(|(index, &len): (u32, _)| std::iter::repeat_n(index % 2 == 1, len as usize));
    let is_whole = runs.iter().map(|&len| u64::from(len)).sum::<u64>() == checked(size)?.cells();
    is_whole
        .then(|| Ok(Shape::from_fn(size, |_| cells.next() == Some(true))?))
        .ok_or_else(damaged)?
}
