//! A plan and the exported library are enough to rebuild a tour. Only the binary's output is used
//! here.

use serde_json::Value;

use crate::checker;
use crate::support::*;

/// The steps of a tile or a board, row by row. A hole has none.
type Grid = Vec<Vec<Option<u64>>>;

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

/// A 5x5 `tile` after a quarter turn clockwise.
fn turned(tile: &Grid) -> Grid {
    (0..5)
        .map(|row| (0..5).map(|col| tile[4 - col][row]).collect())
        .collect()
}

/// The tile of `leg` as it lies on the board. A leg holds its own grid, or the position of one of
/// `tiles`, counted from 1.
fn laid_tile(leg: &Value, tiles: &[&Value]) -> Grid {
    let grid = match leg["tile"].as_u64() {
        Some(position) => tiles[position as usize - 1],
        None => &leg["grid"],
    };
    let mut tile: Grid = serde_json::from_value(grid.clone()).unwrap();
    if leg["mirrored"] == true {
        for row in &mut tile {
            row.reverse();
        }
    }
    for _ in 0..leg["quarter_turns"].as_u64().unwrap_or(0) {
        tile = turned(&tile);
    }
    tile
}

/// The row and the column of the top left cell of the tile of `leg`, counted from 1.
fn corner(leg: &Value) -> (usize, usize) {
    if let Some(corner) = leg.get("corner") {
        return (number(&corner[0]), number(&corner[1]));
    }
    let block = &leg["block"];
    (5 * number(&block[0]) - 4, 5 * number(&block[1]) - 4)
}

/// Writes into `board` the steps of `leg`, which are those of `tile` from the leg's entry to its
/// exit.
fn copy_leg(leg: &Value, tile: &Grid, board: &mut [u64], cols: usize) {
    let (top, left) = corner(leg);
    let own_step_at = |cell: &Value| tile[number(&cell[0]) - top][number(&cell[1]) - left].unwrap();
    let entry = own_step_at(&leg["entry"]);
    let exit = own_step_at(&leg["exit"]);
    let first = leg["first"].as_u64().unwrap();
    assert_eq!(leg["last"], first + exit - entry);
    for (row, own_steps) in (top - 1..).zip(tile) {
        for (col, &own_step) in (left - 1..).zip(own_steps) {
            if let Some(own_step) = own_step
                && (entry..=exit).contains(&own_step)
            {
                board[row * cols + col] = first + own_step - entry;
            }
        }
    }
}

/// The steps of the tour that `plan` describes, in reading order. A hole holds 0.
fn rebuilt(plan: &Value, library: &Value) -> Vec<u64> {
    let pairs = library["pairs"].as_array().unwrap();
    let tiles: Vec<&Value> = pairs
        .iter()
        .flat_map(|pair| pair["tours"].as_array().unwrap())
        .collect();
    let cols = number(&plan["cols"]);
    let mut board = vec![0; number(&plan["rows"]) * cols];
    for leg in plan["legs"].as_array().unwrap() {
        copy_leg(leg, &laid_tile(leg, &tiles), &mut board, cols);
    }
    board
}

#[test]
fn a_plan_and_its_library_rebuild_any_tour() {
    let all = json(&stdout("tiles export"));
    let own = json(&data("tiles-v1.json"));
    let one_tile = json(&stdout("draw tiles/one.txt --format json"));
    let one = serde_json::json!({ "pairs": [{ "tours": [one_tile["grid"]] }] });
    for (args, library) in [
        ("10", &all),
        ("7", &all),
        ("23x37 --closed --start 9,9", &all),
        ("4x57 --closed", &all),
        ("31x6 --start 1,1 --end 2,2", &all),
        ("26x29 --order snake --start 7,7 --end 8,8", &all),
        ("23x20 --tiles tests/data/tiles-v1.json", &own),
        ("35 --tiles tiles/one.txt --turn", &one),
        ("13x11 --mix", &all),
        ("36 --symmetry quarter --start 3,3", &all),
        ("33x27 --symmetry half", &all),
        ("12 --rocks 20", &all),
        ("57 --shape tests/data/misread/ell.txt --fit", &all),
    ] {
        let plan = json(&stdout(&format!("tour {args} --format plan")));
        let tour = json(&stdout(&format!("tour {args} --format json")));
        let grid: Grid = serde_json::from_value(tour["grid"].clone()).unwrap();
        let board = rebuilt(&plan, library);
        checker::path_of(grid[0].len(), &board).unwrap();
        let steps = grid.iter().flatten().map(|step| step.unwrap_or(0));
        assert!(steps.eq(board), "{args}");
    }
    let batch = stdout("tour -n 3 --format plan");
    let plans: Vec<Value> = batch.lines().map(json).collect();
    assert_eq!(plans.len(), 3);
}
