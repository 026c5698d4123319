//! The Build screen: a tour from a form, and ways to take it away.

mod design;
mod form;
mod map;

pub use form::Form;
pub use map::Sight;
use serde::{Deserialize, Serialize};

use super::link::{Design, Link};
use super::{Refusal, fields};
use crate::{Cell, Changes, Format, Output, Style, Tour, Watch, Window};
use design::Built;

/// The most cells of a download, which is made in memory. A heat map takes the same at any size.
const MAX_DATA_CELLS: u64 = 4_000_000;
const MAX_LINE_CELLS: u64 = 1_000_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// What later messages name the tour by, and the link that lasts, if one can hold it.
    link: String,
    shared: Option<String>,
    form: Form,
    /// `None` if this release would build another tour from the form.
    command: Option<String>,
    rows: u32,
    cols: u32,
    /// Steps travel as text, because JavaScript rounds integers above 2^53.
    last_step: String,
    start: Cell,
    end: Cell,
    closed: bool,
    /// Whether every block is a tile, so that there are doors and an ordering to show.
    is_composed: bool,
    dropped: u64,
    added: u64,
    max_data_cells: u64,
    max_line_cells: u64,
    /// Up to this side, every picture has numbered cells, and so room for hops and doors.
    max_numbered_side: u32,
}

pub fn summary(design: &Design, watch: Watch<'_>) -> Result<Summary, Refusal> {
    let (Built { tour, changes }, form) = (design.built(watch)?, Form::of(design)?);
    let Changes { dropped, added, .. } = changes.unwrap_or_default();
    Ok(Summary {
        link: Link::Tour(design.clone()).to_string(),
        shared: design
            .lasting(&tour)
            .map(|design| Link::Tour(design).to_string()),
        command: changes.map(|_| form.command()),
        form,
        rows: tour.size().rows(),
        cols: tour.size().cols(),
        last_step: tour.last_step().to_string(),
        start: tour.start(),
        end: tour.end(),
        closed: tour.is_closed(),
        is_composed: tour.is_composed(),
        dropped,
        added,
        max_data_cells: MAX_DATA_CELLS,
        max_line_cells: MAX_LINE_CELLS,
        max_numbered_side: Output::max_numbered_side(tour.last_step()),
    })
}

/// What a picture shows, besides its cells or in their place.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Layers {
    blocks: bool,
    doors: bool,
    hops: bool,
    line: bool,
}

pub fn download(
    tour: &Tour,
    format: Format,
    window: Option<Window>,
    layers: Layers,
    watch: Watch<'_>,
) -> Result<Vec<u8>, Refusal> {
    let most = match format {
        _ if layers.line => MAX_LINE_CELLS,
        Format::Svg | Format::Png | Format::Pdf => u64::MAX,
        _ => MAX_DATA_CELLS,
    };
    if window.map_or(tour.size(), Window::size).cells() > most {
        return Err(Refusal::new(format!(
            "the page writes up to {most} cells in this way; “tilehop tour” has no such limit"
        )));
    }
    let output = Output::new(format)
        .window(window)
        .threads(1)
        .watch(watch)
        .style(layers.line.then_some(Style::Line));
    let mut bytes = Vec::new();
    output
        .blocks(layers.blocks)
        .doors(layers.doors)
        .hops(layers.hops)
        .write_tour(tour, &mut bytes)?;
    Ok(bytes)
}

#[derive(Serialize)]
pub struct Place {
    /// `None` for a hole.
    step: Option<String>,
    cell: Cell,
}

/// Looks up a cell or, if the text is no cell of the board, a step.
pub fn find(tour: &Tour, place: &str) -> Result<Place, Refusal> {
    match (fields::cell(place), fields::number::<u64>(place)) {
        (Some(cell), step) if step.is_none() || tour.size().contains(cell) => {
            tour.size().check(cell)?;
            Ok(Place {
                step: tour.step_at(cell).ok().map(|step| step.to_string()),
                cell,
            })
        }
        (_, Some(step)) => Ok(Place {
            step: Some(step.to_string()),
            cell: tour.cell_at(step)?,
        }),
        _ => Err(Refusal::new(
            "give a step, such as 42, or a row and a column with a comma, such as 3,7",
        )),
    }
}
