//! New games: rectangles, shapes and puzzles.

use std::time::Duration;

use crate::{Board, Builder, Changes, Grade, Request, Setter, Size, Watch};
use jiff::civil::Date;
use serde::Serialize;

use super::history;
use super::{History, View};
use crate::page::refusal::capitalised;
use crate::page::{Refusal, outline};

/// Outlines, each of which has a tour.
const SHAPES: [(&str, &str); 5] = [
    (
        "Gem",
        "..###.. .#####. ####### ####### ####### .#####. ..###..",
    ),
    (
        "Heart",
        ".###.###. ######### ######### ######### .#######. ..#####.. ...###... ....#....",
    ),
    (
        "Cross",
        "..#####.. ..#####.. ######### ######### ######### ######### ######### ..#####.. ..#####..",
    ),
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
    ("7", Grade::Beginner),
    ("8", Grade::Easy),
    ("7", Grade::Medium),
    ("8", Grade::Medium),
    ("10", Grade::Medium),
    ("8", Grade::Hard),
    ("10", Grade::Expert),
];

/// jiff's formatter would add more to the static site than all the puzzles do.
const MONTHS: [&str; 12] = [
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
];

#[derive(Serialize)]
pub struct Shape {
    name: &'static str,
    grid: Board,
}

pub fn shapes() -> Result<Vec<Shape>, Refusal> {
    SHAPES
        .iter()
        .map(|&(name, _)| {
            Ok(Shape {
                name,
                grid: blank(name)?.1,
            })
        })
        .collect()
}

pub fn size_title(size: Size) -> String {
    format!("{} × {}", size.rows(), size.cols())
}

/// The title and the empty board for a shape's name, or for a size.
fn blank(board: &str) -> Result<(String, Board), Refusal> {
    let Some((name, picture)) = SHAPES.iter().find(|(name, _)| *name == board) else {
        let size = board.parse()?;
        return Ok((
            size_title(size),
            history::blank(size, |_| false)?.board().clone(),
        ));
    };
    let shape = outline::read(picture)?;
    let game = history::blank(shape.size(), |cell| !shape.contains(cell))?;
    Ok((name.to_string(), game.board().clone()))
}

pub fn new_game(board: &str) -> Result<History, Refusal> {
    blank(board).and_then(|(title, board)| History::new(title, board))
}

/// A game on an outline, fitted so that it can be won.
pub fn shaped_game(outline: &str, watch: Watch<'_>) -> Result<View, Refusal> {
    let request = Request::of_shape(outline::read(outline)?).fit(true);
    history::blank(request.size(), |_| false)?;
    let builder = Builder::new(&request)
        .timeout(Duration::MAX)
        .watch(watch.without_progress());
    let (board, Changes { dropped, added, .. }) =
        (Board::try_from(&builder.build(0)?)?, builder.changes()?);
    let game = History::new(
        format!("Your shape, {}", size_title(board.size())),
        history::blank_of(&board)?.board().clone(),
    )?;
    let note = (dropped + added > 0).then(|| {
        format!("So that it can be won, cells were changed: {dropped} dropped and {added} added.")
    });
    Ok(View {
        notes: note.into_iter().collect(),
        ..game.view()
    })
}

pub fn puzzle(board: &str, grade: Grade, seed: u64, watch: Watch<'_>) -> Result<History, Refusal> {
    let (title, shape) = blank(board)?;
    let clues = Setter::of_shape(&shape)?
        .grade(grade)
        .watch(watch)
        .make(seed)?
        .board;
    History::new(
        format!("{} puzzle, {title}", capitalised(grade.name())),
        clues,
    )
}

/// The puzzle whose seed is the date, such as 20270131.
pub fn daily(year: i16, month: i8, day: i8, watch: Watch<'_>) -> Result<History, Refusal> {
    let date = Date::new(year, month, day).ok().filter(|_| year > 0);
    let date = date.ok_or_else(|| Refusal::new("that is not a date"))?;
    let (board, grade) = WEEK[date.weekday().to_monday_zero_offset() as usize];
    let mut game = puzzle(
        board,
        grade,
        10_000 * year as u64 + 100 * month as u64 + day as u64,
        watch,
    )?;
    game.saved.title = format!(
        "{} puzzle of {day} {} {year}",
        capitalised(grade.name()),
        MONTHS[month as usize - 1]
    );
    Ok(game)
}
