//! From the form to a recipe, and from a recipe to its tour and its command.

use std::sync::{Mutex, PoisonError};

use crate::Advice;
use crate::{Cell, Order, Request, Size, Tour};
use serde::{Deserialize, Serialize};

use crate::page::link::Recipe;
use crate::page::refusal::field;
use crate::page::{Refusal, optional, parse_seed};

/// A search cannot be broken off, and up to here it takes well under a second.
const MAX_SEARCHED_CELLS: u64 = 4_000_000;

/// The map asks about one tour many times a second.
static LATEST: Mutex<Option<(Recipe, Tour)>> = Mutex::new(None);

/// The fields as they are typed.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Form {
    size: String,
    start: String,
    end: String,
    closed: bool,
    order: String,
    seed: String,
}

impl Form {
    pub fn recipe(&self) -> Result<Recipe, Refusal> {
        let size: Size = self.size.replace(char::is_whitespace, "").parse()?;
        let end =
            |field: &str| optional(Some(field)).map(|cell| cell.map(|cell: Cell| (cell.row(), cell.col())));
        Ok(Recipe {
            size: (size.rows(), size.cols()),
            start: end(&self.start)?,
            end: end(&self.end)?,
            closed: self.closed,
            order: optional::<Order>(Some(&self.order))?.unwrap_or_default().name().into(),
            seed: parse_seed(&self.seed)?,
        })
    }

    pub fn of(recipe: &Recipe) -> Result<Self, Refusal> {
        let (size, end) = (recipe.size()?, |end| cell(end).map(|cell| cell.to_string()).unwrap_or_default());
        Ok(Self {
            size: if size.rows() == size.cols() { size.rows().to_string() } else { size.to_string() },
            start: end(recipe.start),
            end: end(recipe.end),
            closed: recipe.closed,
            order: recipe.order.clone(),
            seed: recipe.seed.to_string(),
        })
    }
}

fn cell(end: Option<(u32, u32)>) -> Option<Cell> {
    end.map(|(row, col)| Cell::new(row, col))
}

impl Recipe {
    pub fn size(&self) -> Result<Size, Refusal> {
        Ok(Size::new(self.size.0, self.size.1)?)
    }

    fn order(&self) -> Result<Order, Refusal> {
        match self.order.parse()? {
            Order::Search if self.size()?.cells() > MAX_SEARCHED_CELLS => Err(Refusal::new(format!(
                "the page searches boards of up to 4,000,000 cells, such as 2000x2000; choose {}",
                field(Advice::SnakeOrder)
            ))),
            order => Ok(order),
        }
    }

    pub fn tour(&self) -> Result<Tour, Refusal> {
        let latest = || LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, tour)) = latest().as_ref().filter(|(recipe, _)| recipe == self) {
            return Ok(tour.clone());
        }
        let request = Request::new(self.size()?).start(cell(self.start)).end(cell(self.end));
        let tour = request.closed(self.closed).order(self.order()?).seed(self.seed).build()?;
        *latest() = Some((self.clone(), tour.clone()));
        Ok(tour)
    }

    pub fn command(&self) -> Result<String, Refusal> {
        let (Form { size, start, end, closed, seed, .. }, order) = (Form::of(self)?, self.order()?);
        let options = [
            (!start.is_empty(), format!(" --start {start}")),
            (!end.is_empty(), format!(" --end {end}")),
            (closed, " --closed".into()),
            (order != Order::Auto, format!(" --order {}", order.name())),
            (self.seed != 0, format!(" --seed {seed}")),
        ];
        let given: String =
            options.into_iter().filter_map(|(is_set, option)| is_set.then_some(option)).collect();
        Ok(format!("tilehop tour {size}{given}"))
    }
}
