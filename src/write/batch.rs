//! Writes many tours of one request, as they are found.
//!
//! There are three ways. A PDF is laid out as a whole, so its tours are gathered first. Small tours
//! in a streamed format go to `small_tours.rs`, which builds many at once on several threads. Any
//! others are built one at a time, and each is written as a lone tour would be. That loop stays
//! beside the one for small tours because it alone can write a picture, a list of legs, or a tour
//! that is too large to hold in memory.

use std::io::{Seek, SeekFrom, Write};

use super::stream::Stream;
use super::{Format, Medium, Output, npy};
use crate::picture::Scene;
use crate::{Batch, Builder, Error, Request, Tour};

impl Output<'_> {
    /// Builds and writes a [`Batch`] of tours, which a number converts to.
    ///
    /// # Errors
    /// As for [`Self::write_batch`].
    pub fn write_tours(
        &self,
        request: &Request,
        batch: impl Into<Batch>,
        out: impl Write,
    ) -> Result<(), Error> {
        let builder = Builder::new(request).watch(self.watch.without_progress());
        self.write_batch(&builder, batch, out)
    }

    /// Builds and writes a [`Batch`] of tours, with a builder that may have done some of the work
    /// already.
    ///
    /// If the batch ends early, the tours that were found are written whole, and then its error is
    /// returned. Only [`Format::Npy`] is left invalid by that, since its header counts the tours:
    /// see [`Self::write_batch_seekable`].
    ///
    /// # Errors
    /// As for [`Builder::batch`] and [`Self::write_tour`].
    pub fn write_batch(
        &self,
        builder: &Builder<'_>,
        batch: impl Into<Batch>,
        mut out: impl Write,
    ) -> Result<(), Error> {
        let batch = batch.into();
        let size = builder.request().size;
        let stream = self.checked_stream(size, batch.count())?;
        let is_streamed = self.medium(size) == Medium::Stream;
        if self.format == Format::Pdf {
            self.write_pdf_of_tours(builder, batch, &mut out)?;
        } else if batch.count() > 1 && is_streamed && stream.job_holds_a_tour() {
            self.write_small_tours(builder, batch, &stream, &mut out)?;
        } else {
            self.write_tours_in_turn(builder, batch, &stream, &mut out)?;
        }
        Ok(out.flush()?)
    }

    /// As [`Self::write_batch`], but if a batch in [`Format::Npy`] ends early, this goes back and
    /// puts the number of tours that were written in the header. `out` must not be a file that was
    /// opened for appending.
    ///
    /// # Errors
    /// As for [`Self::write_batch`].
    pub fn write_batch_seekable(
        &self,
        builder: &Builder<'_>,
        batch: impl Into<Batch>,
        mut out: impl Write + Seek,
    ) -> Result<(), Error> {
        let start = out.stream_position()?;
        let outcome = self.write_batch(builder, batch, &mut out);
        let has_ended_early = outcome
            .as_ref()
            .is_err_and(|error| !matches!(error, Error::Io(_)));
        if has_ended_early && self.format == Format::Npy {
            self.correct_npy_header(builder.request(), start, &mut out)?;
        }
        outcome
    }

    /// Rewrites the NumPy header that begins at the offset `start` of `out`, so that it counts the
    /// tours between it and the current position.
    fn correct_npy_header(
        &self,
        request: &Request,
        start: u64,
        out: &mut (impl Write + Seek),
    ) -> Result<(), Error> {
        let end = out.stream_position()?;
        if end == start {
            return Ok(());
        }
        let shown = self.shown(request.size).size;
        let header =
            |tours: u64| npy::header(request.size, shown, Some(tours), may_have_holes(request));
        // The header is padded to 128 bytes whatever the count, so the new one covers the old.
        let data_bytes = end - start - header(0).len() as u64;
        let tour_bytes = shown.cells() * npy::element_len(request.size) as u64;
        out.seek(SeekFrom::Start(start))?;
        out.write_all(&header(data_bytes / tour_bytes))?;
        out.seek(SeekFrom::Start(end))?;
        Ok(out.flush()?)
    }

    /// Builds the tours of `batch` one at a time, and writes each to `out` before building the
    /// next.
    fn write_tours_in_turn(
        &self,
        builder: &Builder<'_>,
        batch: Batch,
        stream: &Stream,
        out: &mut impl Write,
    ) -> Result<(), Error> {
        for (tours_before, tour) in (0..).zip(builder.batch(batch)?) {
            let tour = tour?;
            if tours_before == 0 {
                let has_holes = may_have_holes(builder.request());
                out.write_all(&stream.header(Some(batch.count()), has_holes))?;
            } else {
                out.write_all(self.format.between_tours())?;
            }
            // Progress through this tour is reported as progress through the whole batch.
            let report = |done: u64, tour_cells: u64| {
                let cells_before = tour_cells.saturating_mul(tours_before);
                let all_cells = tour_cells.saturating_mul(batch.count());
                self.watch
                    .report(cells_before.saturating_add(done), all_cells);
            };
            self.write_body(&tour, stream, out, self.watch.progress(&report))?;
        }
        Ok(())
    }

    /// Builds all the tours of `batch`, and then writes them to `out` as one PDF. If the batch ends
    /// early, the tours that were found are written before its error is returned.
    fn write_pdf_of_tours(
        &self,
        builder: &Builder<'_>,
        batch: Batch,
        out: &mut impl Write,
    ) -> Result<(), Error> {
        let mut tours: Vec<Tour> = Vec::new();
        let mut outcome = Ok(());
        for built in builder.batch(batch)? {
            match built {
                Ok(tour) => tours.push(tour),
                Err(error) => {
                    outcome = Err(error);
                    break;
                }
            }
        }
        if !tours.is_empty() {
            let shown = self.shown(builder.request().size());
            let scenes: Vec<Scene<'_>> = tours
                .iter()
                .map(|tour| Scene::of_tour(tour, shown))
                .collect();
            self.draw(&scenes, out)?;
            out.flush()?;
        }
        outcome
    }
}

/// Whether a tour of `request` might leave out some cells of its rectangle. The npy header of a
/// batch has to say so before the tours are built.
pub(super) fn may_have_holes(request: &Request) -> bool {
    request.cells() < request.size.cells() || request.rocks > 0 || request.fit
}
