//! A plan and the exported library are enough to rebuild a tour. Only the binary's output is used here.

use serde_json::Value;

use crate::checker;
use crate::support::*;

type Grid = Vec<Vec<Option<u64>>>;

fn laid(mut tile: Grid, leg: &Value) -> Grid {
    if leg["mirrored"] == true {
        tile.iter_mut().for_each(|row| row.reverse());
    }
    let turned = |tile: Grid, _| {
        (0..5)
            .map(|row| (0..5).map(|col| tile[4 - col][row]).collect())
            .collect()
    };
    (0..leg["quarter_turns"].as_u64().unwrap_or(0)).fold(tile, turned)
}

fn rebuilt(plan: &Value, library: &Value) -> Vec<u64> {
    let pairs = library["pairs"].as_array().unwrap();
    let tiles: Vec<&Value> = pairs
        .iter()
        .flat_map(|pair| pair["tours"].as_array().unwrap())
        .collect();
    let number = |value: &Value| value.as_u64().unwrap() as usize;
    let cols = number(&plan["cols"]);
    let mut board = vec![0; number(&plan["rows"]) * cols];
    for leg in plan["legs"].as_array().unwrap() {
        let grid = leg["tile"]
            .as_u64()
            .map_or(&leg["grid"], |position| tiles[position as usize - 1]);
        let corner = [0, 1].map(|part| match leg.get("corner") {
            Some(corner) => number(&corner[part]),
            None => 5 * number(&leg["block"][part]) - 4,
        });
        let tile = laid(serde_json::from_value(grid.clone()).unwrap(), leg);
        let at = |name: &str| {
            tile[number(&leg[name][0]) - corner[0]][number(&leg[name][1]) - corner[1]].unwrap()
        };
        let (own, first) = (at("entry")..=at("exit"), leg["first"].as_u64().unwrap());
        assert_eq!(leg["last"], first + own.end() - own.start());
        for (row, steps) in (corner[0] - 1..).zip(&tile) {
            for (col, step) in (corner[1] - 1..).zip(steps) {
                if let Some(step) = step.filter(|step| own.contains(step)) {
                    board[row * cols + col] = first + step - own.start();
                }
            }
        }
    }
    board
}

#[test]
fn a_plan_and_its_library_rebuild_any_tour() {
    let (all, own) = (json(&stdout("tiles export")), json(&data("tiles-v1.json")));
    let one = json(&format!(
        r#"{{"pairs":[{{"tours":[{}]}}]}}"#,
        json(&stdout("draw tiles/one.txt --format json"))["grid"]
    ));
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
        let (plan, tour) = (
            json(&stdout(&format!("tour {args} --format plan"))),
            json(&stdout(&format!("tour {args} --format json"))),
        );
        let grid: Grid = serde_json::from_value(tour["grid"].clone()).unwrap();
        let board = rebuilt(&plan, library);
        checker::path_of(grid[0].len(), &board).unwrap();
        assert!(
            grid.concat().iter().map(|step| step.unwrap_or(0)).eq(board),
            "{args}"
        );
    }
    assert_eq!(
        stdout("tour -n 3 --format plan").lines().map(json).count(),
        3
    );
}
