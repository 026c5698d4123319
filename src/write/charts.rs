//! The part of [`Output`] that writes figures about a board: a histogram of games, and counts by start.

use std::io::Write;

use super::{Format, Output};
use crate::base::message;
use crate::picture::{self, Drawing};
use crate::{Error, StartCounts, Tally};

impl Output<'_> {
    /// Writes a histogram of games as text, CSV or a picture.
    ///
    /// # Errors
    /// [`Error::Unsupported`] for any other format. [`Error::Io`] if `out` fails.
    pub fn write_tally(&self, tally: &Tally, out: impl Write) -> Result<(), Error> {
        let csv = || {
            let rows = tally
                .bars(u64::MAX)
                .into_iter()
                .map(|(steps, games)| format!("{},{games}\n", steps.start()));
            format!("last_step,games\n{}", rows.collect::<String>())
        };
        self.write_chart(tally, || tally.to_string(), csv, out)
    }

    /// Writes the tours from each start as a grid, CSV or a heat map.
    ///
    /// # Errors
    /// As for [`Self::write_tally`].
    pub fn write_start_counts(&self, counts: &StartCounts, out: impl Write) -> Result<(), Error> {
        let grid = || {
            if self.colour {
                picture::terminal_counts(counts)
            } else {
                counts.to_string()
            }
        };
        self.write_chart(
            counts,
            grid,
            || counts.rows().map(|row| row.join(",") + "\n").collect(),
            out,
        )
    }

    fn write_chart(
        &self,
        chart: &impl Drawing,
        text: impl Fn() -> String,
        csv: impl Fn() -> String,
        mut out: impl Write,
    ) -> Result<(), Error> {
        out.write_all(&match self.format {
            Format::Grid => text().into(),
            Format::Csv => csv().into(),
            Format::Svg => chart.svg(self.look.width).into(),
            Format::Png => chart.png(self.look.width)?,
            Format::Pdf => picture::pdf::chart(chart, self.look)?,
            other => {
                return Err(Error::Unsupported(message!(
                    "this is written as grid, csv, svg, png or pdf, not as {other}"
                )));
            }
        })?;
        Ok(out.flush()?)
    }
}
