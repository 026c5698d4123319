//! From a design to its tour.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::page::link::{Design, Hops, WAYS, damaged};
use crate::page::refusal::field;
use crate::page::{Refusal, outline};
use crate::{
    Advice, Board, Builder, Cell, Changes, Game, Order, Request, Shape, Size, Square, Tour, Watch,
};

/// A search cannot be broken off, and up to here it takes well under a second. A mixed tour takes a hundred bytes for
/// each cell.
const MAX_SEARCHED_CELLS: u64 = 4_000_000;
const MAX_MIXED_CELLS: u64 = 1_000_000;

/// A link that holds so many cells has about 7,000 characters.
const MAX_LINKED_CELLS: u64 = 10_000;

/// The map asks about a tour many times a second, and each tab may show another. The latest is last.
static RECENT: Mutex<Vec<(Design, Built)>> = Mutex::new(Vec::new());
const MAX_RECENT: usize = 3;

#[derive(Clone)]
pub struct Built {
    pub tour: Tour,
    /// What fitting changed. `None` if the tour is a link's, and this release would build another.
    pub changes: Option<Changes>,
}

impl Design {
    pub fn size(&self) -> Result<Size, Refusal> {
        Ok(Size::new(self.recipe.size.0, self.recipe.size.1)?)
    }

    pub fn shape(&self) -> Result<Option<Shape>, Refusal> {
        (!self.runs.is_empty())
            .then(|| outline::from_runs(self.size()?, &self.runs))
            .transpose()
    }

    pub fn built(&self, watch: Watch<'_>) -> Result<Built, Refusal> {
        let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        let known = recent()
            .iter()
            .find(|(design, _)| design == self)
            .map(|(_, built)| built.clone());
        let built = known.map_or_else(|| self.build(watch), Ok)?;
        watch.check()?;
        let mut recent = recent();
        recent.retain(|(design, _)| design != self);
        recent.push((self.clone(), built.clone()));
        let surplus = recent.len().saturating_sub(MAX_RECENT);
        recent.drain(..surplus);
        Ok(built)
    }

    /// The design that opens `tour` in every release, if a link can hold it.
    pub fn lasting(&self, tour: &Tour) -> Option<Self> {
        if self.is_fixed() {
            return Some(self.clone());
        }
        let path: Vec<Cell> =
            (tour.last_step() <= MAX_LINKED_CELLS).then(|| tour.path().collect())?;
        let way = |[from, to]: &[Cell; 2]| {
            WAYS.iter()
                .position(|&hop| landing(*from, hop) == *to)
                .map(|way| way as u8)
        };
        let ways: Vec<u8> = path.array_windows().map(way).collect::<Option<_>>()?;
        let packed = ways
            .chunks(2)
            .map(|pair| pair.iter().rfold(0, |byte, way| byte << 4 | way))
            .collect();
        let hops = Hops {
            start: (path[0].row(), path[0].col()),
            count: ways.len() as u32,
            ways: packed,
        };
        Some(Self {
            hops: Some(hops),
            ..self.clone()
        })
    }

    fn build(&self, watch: Watch<'_>) -> Result<Built, Refusal> {
        let builder = Builder::new(&self.request()?)
            .timeout(Duration::MAX)
            .watch(watch.without_progress());
        let built = builder.build(self.recipe.seed).and_then(|tour| {
            Ok(Built {
                tour,
                changes: Some(builder.changes()?),
            })
        });
        let Some(hops) = &self.hops else {
            return Ok(built?);
        };
        let path = self.path(hops).ok_or_else(damaged)?;
        let own = || Built {
            tour: Tour::along(builder.request().size(), &path, self.recipe.seed),
            changes: None,
        };
        Ok(built
            .ok()
            .filter(|built| built.tour.path().eq(path.iter().copied()))
            .unwrap_or_else(own))
    }

    fn request(&self) -> Result<Request, Refusal> {
        let (size, recipe, order) = (self.size()?, &self.recipe, self.recipe.order.parse()?);
        if order == Order::Search && size.cells() > MAX_SEARCHED_CELLS {
            let snake = field(Advice::SnakeOrder);
            return Err(Refusal::new(format!(
                "the page searches boards of up to 4,000,000 cells, such as 2000x2000; choose {snake}"
            )));
        }
        if self.mix && size.cells() > MAX_MIXED_CELLS {
            return Err(Refusal::new(
                "the page mixes boards of up to 1,000,000 cells, such as 1000x1000",
            ));
        }
        let request = self.shape()?.map_or(Request::new(size), |shape| {
            Request::of_shape(shape).fit(true)
        });
        let request = request
            .start(recipe.start.map(Cell::from))
            .end(recipe.end.map(Cell::from))
            .closed(recipe.closed);
        Ok(request
            .order(order)
            .mix(self.mix)
            .symmetry(self.symmetry.as_deref().map(str::parse).transpose()?))
    }

    /// The cells of a link, if they keep the rules.
    fn path(&self, Hops { start, count, ways }: &Hops) -> Option<Vec<Cell>> {
        let size = self.size().ok().filter(|size| {
            size.cells() <= outline::MAX_CELLS && u64::from(*count) < MAX_LINKED_CELLS
        })?;
        let (mut game, mut cell) = (
            Game::from_board(Board::from_fn(size, |_| Square::Empty).ok()?).ok()?,
            Cell::from(*start),
        );
        game.play(cell).ok()?;
        for index in 0..*count as usize {
            cell = landing(
                cell,
                *WAYS.get(usize::from(ways.get(index / 2)? >> (index % 2 * 4) & 15))?,
            );
            game.play(cell).ok()?;
        }
        Some(game.path().to_vec())
    }
}

fn landing(from: Cell, (down, right): (i32, i32)) -> Cell {
    Cell::new(
        from.row().wrapping_add_signed(down),
        from.col().wrapping_add_signed(right),
    )
}
