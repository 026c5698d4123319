//! New games: rectangles, shapes and puzzles.

use crate::{Board, Grade, Setter, Size, Square, Watch};
use jiff::civil::Date;
use serde::Serialize;

use super::Game;
use super::sheet::{Sheet, Step};
use crate::page::Refusal;
use crate::page::refusal::capitalised;

/// Each has a tour. A `#` is a cell.
const SHAPES: [(&str, &str); 5] = [
    ("Gem", "..###.. .#####. ####### ####### ####### .#####. ..###.."),
    ("Heart", ".###.###. ######### ######### ######### .#######. ..#####.. ...###... ....#...."),
    ("Cross", "..#####.. ..#####.. ######### ######### ######### ######### ######### ..#####.. ..#####.."),
    (
        "Ring",
        "..######.. .########. ########## ########## ####..#### ####..#### ########## ########## .########. ..######..",
    ),
    (
        "Stairs",
        "####...... ####...... ######.... ######.... ########.. ########.. ########## ########## ########## ##########",
    ),
];

/// The daily puzzles grow harder through the week, from Monday.
const WEEK: [(&str, Grade); 7] = [
    ("7", Grade::Easy),
    ("8", Grade::Easy),
    ("7", Grade::Medium),
    ("8", Grade::Medium),
    ("10", Grade::Medium),
    ("8", Grade::Hard),
    ("10", Grade::Hard),
];

#[derive(Serialize)]
pub struct Shape {
    name: &'static str,
    grid: Board,
}

pub fn shapes() -> Result<Vec<Shape>, Refusal> {
    SHAPES.iter().map(|&(name, _)| Ok(Shape { name, grid: blank(name)?.1.board().clone() })).collect()
}

pub fn size_title(size: Size) -> String {
    format!("{} × {}", size.rows(), size.cols())
}

/// The title and the empty board for a shape's name, or for a size.
fn blank(board: &str) -> Result<(String, Sheet), Refusal> {
    let Some((name, picture)) = SHAPES.iter().find(|(name, _)| *name == board) else {
        let size = board.parse()?;
        return Ok((size_title(size), Sheet::new(size, |_| false)?));
    };
    let rows: Vec<&[u8]> = picture.split(' ').map(str::as_bytes).collect();
    let size = Size::new(rows.len() as u32, rows[0].len() as u32)?;
    let sheet = Sheet::new(size, |cell| rows[cell.row() as usize - 1][cell.col() as usize - 1] != b'#')?;
    Ok((name.to_string(), sheet))
}

pub fn new_game(board: &str) -> Result<Game, Refusal> {
    blank(board).map(|(title, sheet)| Game::new(title, sheet))
}

pub fn puzzle(board: &str, grade: Grade, seed: u64, watch: Watch<'_>) -> Result<Game, Refusal> {
    let (title, mut sheet) = blank(board)?;
    let clues = Setter::of_shape(sheet.board())?.grade(grade).watch(watch).make(seed)?.board;
    for cell in clues.cells() {
        if let Square::Step(step) = clues.get(cell) {
            sheet.write(step as Step, cell)?;
        }
    }
    Ok(Game::new(format!("{} puzzle, {title}", capitalised(grade.name())), sheet))
}

/// The puzzle whose seed is the date, such as 20270131.
pub fn daily(year: i16, month: i8, day: i8, watch: Watch<'_>) -> Result<Game, Refusal> {
    let date = Date::new(year, month, day).ok().filter(|_| year > 0);
    let date = date.ok_or_else(|| Refusal::new("that is not a date"))?;
    let (board, grade) = WEEK[date.weekday().to_monday_zero_offset() as usize];
    let mut game = puzzle(board, grade, 10_000 * year as u64 + 100 * month as u64 + day as u64, watch)?;
    game.saved.title = format!("{} puzzle of {}", capitalised(grade.name()), date.strftime("%-d %b"));
    Ok(game)
}
