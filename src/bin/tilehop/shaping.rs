//! The options that say which cells a board has.

use std::path::PathBuf;
use std::str::FromStr;

use tilehop::{Builder, Changes, Error, Ink, Request, Size};

use crate::bar::Bar;
use crate::exit::{counted, note, say};
use crate::input::{Reading, read};
use crate::options::named_among;

/// A size as it was typed. For a shape, one number is only the longer side.
#[derive(Clone, Copy)]
pub struct Extent {
    size: Size,
    is_one_number: bool,
}

impl FromStr for Extent {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self {
            size: text.parse()?,
            is_one_number: text.trim().parse::<u32>().is_ok(),
        })
    }
}

#[derive(clap::Args)]
pub struct Shaping {
    /// Use the cells of a picture (PNG, JPEG, PBM or PGM), an npy mask or a board; SIZE scales it
    #[arg(long, value_name = "FILE")]
    pub shape: Option<PathBuf>,
    /// Which pixels are the cells: whatever stands out from the ground, the darker half, or all that is not transparent
    #[arg(long, requires = "shape", default_value = "auto", value_parser = named_among(Ink::ALL, Ink::name))]
    ink: Ink,
    /// Take the picture's ground, or the board's holes, for the cells
    #[arg(long, requires = "shape")]
    invert: bool,
    /// Drop and add a few cells of the shape, so that it has a tour
    #[arg(long, requires = "shape")]
    fit: bool,
    /// Make holes of K cells, chosen by the seed so that the rest have a tour
    #[arg(long, value_name = "K", default_value_t = 0, hide_default_value = true)]
    pub rocks: u64,
    #[command(flatten)]
    reading: Reading,
}

impl Shaping {
    /// Any tour of the shape at this `extent`, or else of the rectangle, whose size is `usual` by default.
    pub fn request(&self, extent: Option<Extent>, usual: Size) -> anyhow::Result<Request> {
        let Some(path) = &self.shape else {
            anyhow::ensure!(
                !self.reading.is_set(),
                "--holes, --empty and --base say how to read --shape; add that"
            );
            return Ok(Request::new(extent.map_or(usual, |extent| extent.size)).rocks(self.rocks));
        };
        let shape = read(path, |input| {
            let (stencil, notes) = self
                .reading
                .reader(None)
                .ink(self.ink)
                .read_stencil(input)?;
            notes.iter().for_each(note);
            let size = match extent {
                Some(Extent {
                    size,
                    is_one_number: true,
                }) => stencil.size_with_longer_side(size.rows())?,
                _ => extent.map_or(stencil.size(), |extent| extent.size),
            };
            (if self.invert {
                stencil.invert()
            } else {
                stencil
            })
            .shape(size)
        })?;
        let (cells, pieces) = (
            counted(shape.cells(), "cell"),
            counted(shape.pieces(), "piece"),
        );
        say(format_args!(
            "note: the shape has {cells} in {pieces}, on {}",
            shape.size()
        ));
        Ok(Request::of_shape(shape).fit(self.fit).rocks(self.rocks))
    }

    /// Fits the shape, if that was asked for, and says what it did.
    pub fn fit(&self, builder: &Builder<'_>, bar: &Bar) -> Result<(), Error> {
        if self.fit {
            let Changes { dropped, added, .. } = builder.changes()?;
            bar.suspend(|| {
                say(format_args!(
                    "note: --fit dropped {} and added {added}",
                    counted(dropped, "cell")
                ))
            });
        }
        Ok(())
    }
}
