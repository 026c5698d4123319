//! Between the form and a design, and from a design to its command.

use serde::{Deserialize, Serialize};

use crate::page::fields::{self, about, optional};
use crate::page::link::{Design, Recipe};
use crate::page::{Refusal, outline};
use crate::{Cell, Order, Symmetry};

/// The file that a command reads its shape from. The page offers it under this name.
const SHAPE_FILE: &str = "shape.txt";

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
    mix: bool,
    symmetry: String,
    /// An [outline](crate::page::outline), which sets the size. A rectangle has none.
    shape: String,
}

impl Form {
    pub fn design(&self) -> Result<Design, Refusal> {
        let shape = (!self.shape.is_empty())
            .then(|| outline::read(&self.shape))
            .transpose()?;
        let size = shape.as_ref().map_or_else(
            || fields::size(&self.size).map_err(about("Size")),
            |shape| Ok(shape.size()),
        )?;
        let end = |label: &str, text: &str| {
            let cell = fields::end(text).and_then(|cell| {
                Ok(cell
                    .map(|cell| size.check(cell).map(|()| cell))
                    .transpose()?)
            });
            Ok::<_, Refusal>(
                cell.map_err(about(label))?
                    .map(|cell| (cell.row(), cell.col())),
            )
        };
        let recipe = Recipe {
            size: (size.rows(), size.cols()),
            start: end("Start", &self.start)?,
            end: end("End", &self.end)?,
            closed: self.closed,
            order: optional::<Order>(Some(&self.order))?
                .unwrap_or_default()
                .name()
                .into(),
            seed: fields::seed(&self.seed)?,
        };
        let symmetry =
            optional::<Symmetry>(Some(&self.symmetry))?.map(|symmetry| symmetry.name().into());
        Ok(Design {
            recipe,
            mix: self.mix,
            symmetry,
            runs: shape.as_ref().map(outline::runs).unwrap_or_default(),
            hops: None,
        })
    }

    pub fn of(design: &Design) -> Result<Self, Refusal> {
        let (recipe, size) = (&design.recipe, design.size()?);
        let end = |end: Option<(u32, u32)>| {
            end.map(|cell| Cell::from(cell).to_string())
                .unwrap_or_default()
        };
        Ok(Self {
            size: if size.rows() == size.cols() {
                size.rows().to_string()
            } else {
                size.to_string()
            },
            start: end(recipe.start),
            end: end(recipe.end),
            closed: recipe.closed,
            order: recipe.order.clone(),
            seed: recipe.seed.to_string(),
            mix: design.mix,
            symmetry: design.symmetry.clone().unwrap_or_default(),
            shape: design
                .shape()?
                .as_ref()
                .map(outline::text)
                .unwrap_or_default(),
        })
    }

    /// The form must be that of a design whose tour was built, so that each field is a word that we know.
    pub fn command(&self) -> String {
        let Self {
            size,
            start,
            end,
            closed,
            order,
            seed,
            mix,
            symmetry,
            shape,
        } = self;
        let options = [
            (shape.is_empty(), size.clone()),
            (!shape.is_empty(), format!("--shape {SHAPE_FILE} --fit")),
            (!start.is_empty(), format!("--start {start}")),
            (!end.is_empty(), format!("--end {end}")),
            (*closed, "--closed".into()),
            (order != Order::Auto.name(), format!("--order {order}")),
            (!symmetry.is_empty(), format!("--symmetry {symmetry}")),
            (*mix, "--mix".into()),
            (seed != "0", format!("--seed {seed}")),
        ];
        let given = options.into_iter().filter(|(is_set, _)| *is_set);
        given.fold("tilehop tour".into(), |command: String, (_, option)| {
            format!("{command} {option}")
        })
    }
}
