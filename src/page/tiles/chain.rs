//! Links four tiles into a 10x10 tour, one choice at a time.

use crate::{Board, Cell, Library, Size, Tile};
use serde::{Deserialize, Serialize};

use super::{SIDE, Shown, block};
use crate::page::Refusal;
use crate::page::play::History;

/// The choices so far.
#[derive(Deserialize)]
pub struct Chain {
    laid: Vec<Laid>,
    /// Where the next tile is to begin, once that is chosen.
    entry: Option<Cell>,
    /// Each exit has several tiles, and this picks the one that is offered.
    variant: usize,
}

#[derive(Deserialize)]
struct Laid {
    entry: Cell,
    number: usize,
}

#[derive(Serialize)]
pub struct View {
    grid: Board,
    path: Vec<Cell>,
    /// The hops that join the tiles.
    joins: Vec<[Cell; 2]>,
    /// The cells where the next tile may begin.
    doors: Vec<Cell>,
    /// A tile from the chosen entry to each exit.
    offers: Vec<Offer>,
    /// The chain as a game, to play on from.
    link: String,
}

#[derive(Serialize)]
struct Offer {
    tile: Shown,
    /// Its cells on the board, and where its doors would lead.
    path: Vec<Cell>,
    doors: Vec<Cell>,
}

impl Chain {
    pub fn view(&self) -> Result<View, Refusal> {
        let (size, mut route, mut joins) = (Size::new(2 * SIDE, 2 * SIDE)?, Vec::new(), Vec::new());
        let check = |route: &[Cell], entry: Cell| {
            let is_door = doors(size, route).contains(&entry);
            is_door.then_some(()).ok_or_else(|| {
                Refusal::new("the next tile must begin a hop away, in an empty block")
            })
        };
        for &Laid { entry, number } in &self.laid {
            check(&route, entry)?;
            let tile = Library::builtin().tiles().nth(number.wrapping_sub(1));
            let tile = tile.filter(|tile| tile.start() == within(entry));
            let tile = tile.ok_or_else(|| Refusal::new("that tile does not begin there"))?;
            joins.extend(route.last().map(|&exit| [exit, entry]));
            route.extend(beside(entry, tile));
        }

        let closing = route
            .last()
            .zip(route.first())
            .map(|(&end, &start)| [end, start]);
        joins.extend(
            closing.filter(|[end, start]| {
                route.len() as u64 == size.cells() && end.is_hop_from(*start)
            }),
        );

        let mut offers = Vec::new();
        if let Some(entry) = self.entry {
            check(&route, entry)?;
            let tiles = block().iter().filter_map(|exit| {
                let mut tiles = Library::builtin().between(within(entry), exit);
                tiles.nth(self.variant.checked_rem(tiles.len())?)
            });
            offers.extend(tiles.map(|tile| {
                let path = beside(entry, tile);
                Offer {
                    tile: Shown::new(tile),
                    doors: doors(size, &[&route[..], &path].concat()),
                    path,
                }
            }));
            offers.sort_by_key(|offer| std::cmp::Reverse(offer.doors.len()));
        }
        let grid = Board::from_path(size, route.iter().copied())?;
        let link = History::along("Linked tiles".into(), &grid, route.iter().copied())?.link();
        Ok(View {
            grid,
            doors: doors(size, &route),
            path: route,
            joins,
            offers,
            link,
        })
    }
}

/// A cell of the board, as a cell of its block.
fn within(cell: Cell) -> Cell {
    Cell::new((cell.row() - 1) % SIDE + 1, (cell.col() - 1) % SIDE + 1)
}

/// A tile's path, moved into the block of `entry`.
fn beside(entry: Cell, tile: Tile<'_>) -> Vec<Cell> {
    let (down, right) = (
        entry.row() - within(entry).row(),
        entry.col() - within(entry).col(),
    );
    tile.path()
        .map(|cell| Cell::new(cell.row() + down, cell.col() + right))
        .collect()
}

/// Whole blocks are filled, so any free cell a hop from the end is in an empty one.
fn doors(size: Size, route: &[Cell]) -> Vec<Cell> {
    match route.last() {
        Some(&exit) => size
            .hops_from(exit)
            .filter(|cell| !route.contains(cell))
            .collect(),
        None => size.iter().collect(),
    }
}
