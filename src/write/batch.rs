//! Writes many tours of one request, as they are found.

use std::cell::Cell;
use std::hash::BuildHasher;
use std::io::{Seek, SeekFrom, Write};
use std::ops::ControlFlow;

use rustc_hash::FxBuildHasher;

use super::buffer::Buffer;
use super::rows::Held;
use super::stream::{MAX_THREADS, Stream};
use super::{Format, Output, npy};
use crate::picture::Scene;
use crate::support::batch::{Drawn, unless_given_up};
use crate::support::parallel;
use crate::{Batch, Builder, Error, Request, Tour};

/// A tour that is not simply composed takes about as long as one with this many times its cells.
const SLOWNESS: u64 = 50;

/// The tours of some seeds. Each is given with the end of its bytes.
#[derive(Default)]
struct Job {
    bytes: Buffer,
    tours: Vec<(Drawn, usize)>,
    /// The error that stopped the job after those tours. It is raised once they have been written.
    failure: Cell<Option<Error>>,
}

impl Job {
    /// It comes last, because reading bytes that were only just written stalls the processor.
    fn hash_bytes(&mut self) {
        let mut start = 0;
        for (drawn, end) in &mut self.tours {
            let bytes = &self.bytes.written()[std::mem::replace(&mut start, *end)..*end];
            drawn
                .iter_mut()
                .for_each(|hash| *hash = FxBuildHasher.hash_one(bytes));
        }
    }
}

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
        self.write_batch(
            &Builder::new(request).watch(self.watch.without_progress()),
            batch,
            out,
        )
    }

    /// The same, from a builder that may have done some of the work already.
    ///
    /// If the batch ends early, the tours that were found are written whole, and then its error is returned. Only
    /// [`Format::Npy`] is left invalid by that, since its header counts the tours: see [`Self::write_batch_seekable`].
    ///
    /// # Errors
    /// As for [`Builder::batch`] and [`Self::write_tour`].
    pub fn write_batch(
        &self,
        builder: &Builder<'_>,
        batch: impl Into<Batch>,
        mut out: impl Write,
    ) -> Result<(), Error> {
        let (batch, request) = (batch.into(), builder.request());
        let count = batch.count();
        let stream = self.stream(request.size, count)?;
        let header = || stream.header(Some(count), may_have_holes(request));
        let before = |number: u64| {
            if number == 0 {
                header()
            } else {
                self.format.between_tours().into()
            }
        };

        let is_streamed = !self.format.is_picture()
            && !self.format.is_composition()
            && !self.is_heat_map(request.size);
        if self.format == Format::Pdf {
            self.draw_batch(builder, batch, &mut out)?;
        } else if count > 1 && is_streamed && stream.suits_batches() {
            self.write_small_tours(builder, batch, &stream, header, &mut out)?;
        } else {
            for (number, tour) in (0..).zip(builder.batch(batch)?) {
                let report = |done: u64, cells: u64| {
                    self.watch.report(
                        cells.saturating_mul(number).saturating_add(done),
                        cells.saturating_mul(count),
                    );
                };
                let tour = tour?;
                out.write_all(&before(number))?;
                self.write_body(&tour, &stream, &mut out, self.watch.progress(&report))?;
            }
        }
        Ok(out.flush()?)
    }

    /// As [`Self::write_batch`], but if a batch in [`Format::Npy`] ends early, this goes back and puts the number of
    /// tours that were written in the header. `out` must not be a file that was opened for appending.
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

    /// Rewrites the header at `start`, to count the tours that lie between it and the position of `out`.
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
        // The header is padded to 128 bytes whatever the count, so the new one covers the old exactly.
        let data_bytes = end - start - header(0).len() as u64;
        let tour_bytes = shown.cells() * npy::element_len(request.size) as u64;
        out.seek(SeekFrom::Start(start))?;
        out.write_all(&header(data_bytes / tour_bytes))?;
        out.seek(SeekFrom::Start(end))?;
        Ok(out.flush()?)
    }

    /// A PDF is laid out as a whole, so its tours are gathered first.
    fn draw_batch(
        &self,
        builder: &Builder<'_>,
        batch: Batch,
        out: &mut impl Write,
    ) -> Result<(), Error> {
        let mut tours: Vec<Tour> = Vec::new();
        let outcome = builder.batch(batch)?.try_for_each(|tour| {
            tours.push(tour?);
            Ok(())
        });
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

    /// Threads write the tours of ranges of seeds, and the calling thread keeps those that are new.
    fn write_small_tours(
        &self,
        builder: &Builder<'_>,
        batch: Batch,
        stream: &Stream,
        header: impl Fn() -> Vec<u8>,
        out: &mut impl Write,
    ) -> Result<(), Error> {
        let (request, mut sieve) = (builder.request(), builder.sieve(batch)?);
        let is_slow = request.mix
            || request.rocks > 0
            || request.shape.is_some()
            || request.library.is_some();
        // Each tour has some bytes besides its cells, and on a tiny board those are most of it.
        let cost = stream.board.cells().max(100) * if is_slow { SLOWNESS } else { 1 };
        let per_job = (u64::from(stream.usual) / cost).clamp(1, batch.count());
        let is_long = is_slow && batch.count() > 4 * per_job;
        let threads = if is_long {
            parallel::thread_count(self.threads).min(MAX_THREADS)
        } else {
            stream.threads
        };
        // What all seeds share is worked out before any thread would repeat it.
        builder.changes()?;

        let (seeds, between) = (Batch::seeds(request.seed), stream.format.between_tours());
        // The bytes are quicker to hash, if they hold the whole tour and not its seed.
        let bytes_tell =
            self.window.is_none() && !matches!(self.format, Format::Json | Format::Table);
        let new_worker = || {
            let (builder, mut renderer) = (builder.for_thread(), stream.renderer());
            Ok(move |number: u64, job: &mut Job| {
                job.bytes.clear();
                job.tours.clear();
                for seed in (number * per_job..(number + 1) * per_job).map(seeds) {
                    let built = match unless_given_up(builder.build(seed)) {
                        Ok(built) => built,
                        Err(error) => {
                            job.failure.set(Some(error));
                            break;
                        }
                    };
                    let drawn = built.map(|tour| {
                        job.bytes.push(between);
                        renderer.write(
                            &tour,
                            stream.window,
                            1..tour.last_step() + 1,
                            &mut Held::default(),
                            &mut job.bytes,
                        );
                        if bytes_tell { 0 } else { tour.fingerprint() }
                    });
                    job.tours.push((drawn, job.bytes.written().len()));
                }
                if bytes_tell {
                    job.hash_bytes();
                }
                Ok(())
            })
        };
        let cells = |tours: u64| tours.saturating_mul(stream.window.size.cells());
        parallel::in_order_until(u64::MAX / per_job, threads, new_worker, |_, job: &Job| {
            // The bytes that are kept and not yet written. Nearly always they grow to the whole job.
            let (bytes, mut kept) = (job.bytes.written(), 0..0);
            for (index, (drawn, end)) in job.tours.iter().enumerate() {
                job.tours
                    .get(index + 16)
                    .into_iter()
                    .for_each(|(later, _)| sieve.expect(later));
                let keeps = if sieve.is_done() {
                    Ok(false)
                } else {
                    sieve.keeps(drawn)
                };
                if !matches!(keeps, Ok(true)) {
                    out.write_all(&bytes[std::mem::replace(&mut kept, *end..*end)])?;
                } else if sieve.found() == 1 {
                    out.write_all(&header())?;
                    kept.start += between.len();
                }
                kept.end = *end;
                keeps?;
            }
            out.write_all(&bytes[kept])?;
            self.watch
                .advance(cells(sieve.found()), cells(batch.count()))?;
            if sieve.is_done() {
                return Ok(ControlFlow::Break(()));
            }
            match job.failure.take() {
                Some(error) => Err(error),
                None => Ok(ControlFlow::Continue(())),
            }
        })
    }
}

fn may_have_holes(request: &Request) -> bool {
    request.cells() < request.size.cells() || request.rocks > 0 || request.fit
}
