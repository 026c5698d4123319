//! The Build screen: a tour from a form, and ways to take it away.

mod map;
mod recipe;

use crate::{Cell, Format, Output, Watch, Window};
pub use map::Sight;
pub use recipe::Form;
use serde::Serialize;

use super::Refusal;
use super::link::{Link, Recipe};

/// The most cells of a download, which is made in memory. A picture takes far more room for each.
const MAX_DATA_CELLS: u64 = 4_000_000;
const MAX_PICTURE_CELLS: u64 = 40_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    link: String,
    form: Form,
    rows: u32,
    cols: u32,
    /// Steps travel as text, because JavaScript rounds integers above 2^53.
    last_step: String,
    start: Cell,
    end: Cell,
    closed: bool,
    whole: Offer,
}

/// The downloads of a tour, or of a window of it, and the command that writes the same.
#[derive(Serialize)]
pub struct Offer {
    window: Option<String>,
    formats: Vec<&'static str>,
    command: String,
}

impl Offer {
    fn new(recipe: &Recipe, window: Option<Window>) -> Result<Self, Refusal> {
        let cells = window.map_or(recipe.size()?, Window::size).cells();
        let suits = |format: &&Format| match format {
            Format::Svg | Format::Png | Format::Pdf => cells <= MAX_PICTURE_CELLS,
            Format::Grid | Format::Csv | Format::Npy => cells <= MAX_DATA_CELLS,
            _ => cells <= MAX_DATA_CELLS && window.is_none(),
        };
        let part = window.map(|window| format!(" --window {window}")).unwrap_or_default();
        Ok(Self {
            window: window.map(|window| window.to_string()),
            formats: Format::ALL.iter().filter(suits).map(|format| format.name()).collect(),
            command: recipe.command()? + &part,
        })
    }
}

pub fn summary(recipe: &Recipe) -> Result<Summary, Refusal> {
    let tour = recipe.tour()?;
    Ok(Summary {
        link: Link::Tour(recipe.clone()).to_string(),
        form: Form::of(recipe)?,
        rows: tour.size().rows(),
        cols: tour.size().cols(),
        last_step: tour.size().cells().to_string(),
        start: tour.start(),
        end: tour.end(),
        closed: tour.is_closed(),
        whole: Offer::new(recipe, None)?,
    })
}

pub fn download(
    recipe: &Recipe,
    format: Format,
    window: Option<Window>,
    watch: Watch<'_>,
) -> Result<Vec<u8>, Refusal> {
    let offer = Offer::new(recipe, window)?;
    if !offer.formats.contains(&format.name()) {
        return Err(Refusal::new(format!("the page cannot write this as {format}; use “{}”", offer.command)));
    }
    let mut bytes = Vec::new();
    Output::new(format).window(window).threads(1).watch(watch).write_tour(&recipe.tour()?, &mut bytes)?;
    Ok(bytes)
}

#[derive(Serialize)]
pub struct Place {
    step: String,
    cell: Cell,
}

/// Looks up a step or a cell. A step may have its digits in groups, as the page shows them.
pub fn find(recipe: &Recipe, place: &str) -> Result<Place, Refusal> {
    let tour = recipe.tour()?;
    let (step, cell) = if place.matches(',').count() == 1 {
        let cell = place.replace(char::is_whitespace, "").parse()?;
        (tour.step_at(cell)?, cell)
    } else {
        let step = place
            .replace(|c: char| c.is_whitespace() || c == ',', "")
            .parse()
            .map_err(|_| Refusal::new("give a step, such as 42, or a row and a column, such as 3,7"))?;
        (step, tour.cell_at(step)?)
    };
    Ok(Place { step: step.to_string(), cell })
}
