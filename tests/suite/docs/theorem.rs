//! The proof in docs/theorem.md: its small boards have every tour, and make up all the others.

use tilehop::{Board, Format, Output, Request};

use crate::checker::{self, Place};
use crate::games::Random;
use crate::support::*;

/// A board's rows and columns.
type Sides = (usize, usize);

/// The 19 small boards, as the page's first table lists them.
fn small_boards() -> Vec<Sides> {
    let page = std::fs::read_to_string("docs/theorem.md").unwrap();
    let table = page.split("| --- | --- |\n").nth(1).unwrap();
    let mut boards = Vec::new();
    for line in table.lines().take_while(|line| line.starts_with('|')) {
        let sides = numbers(line);
        boards.extend(
            sides[1..]
                .iter()
                .map(|&long| (sides[0] as usize, long as usize)),
        );
    }
    boards
}

fn places((rows, cols): Sides) -> Vec<Place> {
    (1..=rows)
        .flat_map(|row| (1..=cols).map(move |col| (row, col)))
        .collect()
}

/// The library's tour of a small board from `start` to `end`, once the checker has accepted it.
fn found((rows, cols): Sides, start: Place, end: Place) -> Vec<Place> {
    let request = Request::new(size(rows as u32, cols as u32));
    let path = built(&request.start(cell_of(start)).end(cell_of(end))).path;
    assert_eq!((path[0], path[path.len() - 1]), (start, end));
    path
}

/// Finds a tour of `board` for each pair of cells that `is_wanted` accepts. A tour can be run
/// backwards, so one direction is enough. Returns the number of pairs.
fn find_every_tour(board: Sides, is_wanted: impl Fn(Place, Place) -> bool) -> usize {
    let cells = places(board);
    let mut pairs = 0;
    for (index, &start) in cells.iter().enumerate() {
        for &end in cells[..index].iter().filter(|&&end| is_wanted(start, end)) {
            found(board, start, end);
            pairs += 1;
        }
    }
    pairs
}

#[test]
fn each_of_the_19_small_boards_has_a_tour_between_any_two_cells() {
    let boards = small_boards();
    assert_eq!(boards.len(), 19);
    for (rows, cols) in boards {
        let cells = rows * cols;
        assert_eq!(
            find_every_tour((rows, cols), |_, _| true),
            cells * (cells - 1) / 2
        );
    }
}

#[test]
fn a_side_of_4_has_a_tour_between_any_two_cells_of_different_colours() {
    let colour = |(row, col): Place| (col + usize::from(row > 2)) % 2;
    for cols in 10..20 {
        let pairs = find_every_tour((4, cols), |start, end| colour(start) != colour(end));
        assert_eq!(pairs, (2 * cols).pow(2));
    }
}

/// Whether the theorem claims that a board is good.
fn is_claimed((rows, cols): Sides) -> bool {
    let sides = (rows.min(cols), rows.max(cols));
    sides.0 >= 5 && sides != (5, 6) && sides != (5, 7)
}

/// The length that the page's third step cuts off a board with this short side.
fn cut(short_side: usize) -> usize {
    if matches!(short_side, 6 | 7) { 6 } else { 5 }
}

#[test]
fn every_other_rectangle_is_cut_into_two_of_the_theorem() {
    let small = small_boards();
    for short in 5..=40 {
        for long in (short..=40).filter(|&long| is_claimed((short, long))) {
            let rest = long.saturating_sub(cut(short));
            let can_be_cut = is_claimed((short, cut(short))) && is_claimed((short, rest));
            assert_ne!(can_be_cut, small.contains(&(short, long)), "{short}x{long}");
        }
    }
}

/// A tour of `board` from `start` to `end`, made just as the proof makes it. Only the small boards
/// are put to the library.
fn by_the_proof(board: Sides, start: Place, end: Place, small: &[Sides]) -> Vec<Place> {
    let (rows, cols) = board;
    if rows > cols {
        let flipped = |(row, col): Place| (col, row);
        let path = by_the_proof((cols, rows), flipped(start), flipped(end), small);
        return path.into_iter().map(flipped).collect();
    }
    if small.contains(&board) {
        return found(board, start, end);
    }
    let width = cut(rows);
    if start.1 > width {
        let mirrored = |(row, col): Place| (row, cols + 1 - col);
        let path = glued(board, cols - width, mirrored(start), mirrored(end), small);
        return path.into_iter().map(mirrored).collect();
    }
    glued(board, width, start, end, small)
}

/// The proof's second step. The first `width` columns of `board` are A, and hold `start`.
fn glued(board: Sides, width: usize, start: Place, end: Place, small: &[Sides]) -> Vec<Place> {
    let (rows, cols) = board;
    let tour_a = |from: Place, to: Place| by_the_proof((rows, width), from, to, small);
    let tour_b = |from: Place, to: Place| {
        let within = |(row, col): Place| (row, col - width);
        let path = by_the_proof((rows, cols - width), within(from), within(to), small);
        path.into_iter().map(|(row, col)| (row, col + width))
    };
    let is_in_border = |&(_, col): &Place| col + 3 > width;
    let hopped = |(row, col): Place| (row, col + 3);

    if end.1 > width {
        let mut border = places((rows, width)).into_iter().filter(is_in_border);
        let door = border
            .rfind(|&cell| cell != start && hopped(cell) != end)
            .unwrap();
        let mut path = tour_a(start, door);
        path.extend(tour_b(hopped(door), end));
        return path;
    }
    let mut path = tour_a(start, end);
    let has_u = |hop: &[Place]| hop.iter().any(|&(_, col)| col == width);
    let can_be_cut = |hop: &[Place]| has_u(hop) && hop.iter().all(is_in_border);
    let index = path.windows(2).position(can_be_cut).unwrap();
    let detour = tour_b(hopped(path[index]), hopped(path[index + 1]));
    path.splice(index + 1..index + 1, detour);
    path
}

/// The grid of the tour that the proof makes, once the checker has accepted it.
fn checked_grid(board: Sides, start: Place, end: Place) -> Vec<u64> {
    let (rows, cols) = board;
    let mut grid = vec![0; rows * cols];
    for (step, (row, col)) in (1..).zip(by_the_proof(board, start, end, &small_boards())) {
        grid[(row - 1) * cols + col - 1] = step;
    }
    let path = checker::check(cols, &grid);
    assert_eq!((path[0], path[path.len() - 1]), (start, end));
    grid
}

#[test]
fn following_the_proof_gives_a_tour() {
    let mut random = Random::new(0);
    for board in places((24, 24))
        .into_iter()
        .filter(|&board| is_claimed(board))
    {
        let mut cells = places(board);
        let start = cells.swap_remove(random.below(cells.len()));
        let end = cells[random.below(cells.len())];
        checked_grid(board, start, end);
    }
}

#[test]
fn the_pictures_show_the_two_cases() {
    for (name, end) in [
        ("theorem-across.svg", (1, 10)),
        ("theorem-detour.svg", (5, 1)),
    ] {
        let grid = checked_grid((5, 10), (1, 1), end);
        let rows: Vec<String> = grid.chunks(10).map(|row| format!("{row:?}\n")).collect();
        let board: Board = rows.concat().parse().unwrap();
        let mut svg = Vec::new();
        let output = Output::new(Format::Svg).doors(true);
        output.write_board(&board, &mut svg).unwrap();
        is_in_docs(name, &svg);
    }
}
