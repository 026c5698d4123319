//! Writes many tours of one request, as they are found.

use std::hash::BuildHasher;
use std::io::Write;
use std::ops::ControlFlow;

use rustc_hash::FxBuildHasher;

use super::buffer::Buffer;
use super::rows::Held;
use super::stream::{MAX_THREADS, Stream};
use super::{Format, Output};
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
}

impl Job {
    /// It comes last, because reading bytes that were only just written stalls the processor.
    fn hash_bytes(&mut self) {
        let mut start = 0;
        for (drawn, end) in &mut self.tours {
            let bytes = &self.bytes.written()[std::mem::replace(&mut start, *end)..*end];
            drawn.iter_mut().for_each(|hash| *hash = FxBuildHasher.hash_one(bytes));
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
        self.write_batch(&Builder::new(request).watch(self.watch.without_progress()), batch, out)
    }

    /// The same, from a builder that may have done some of the work already.
    ///
    /// # Errors
    /// As for [`Builder::batch`] and [`Self::write_tour`]. Only [`Error::Io`] and [`Error::Shortfall`] can come after
    /// output.
    pub fn write_batch(
        &self,
        builder: &Builder<'_>,
        batch: impl Into<Batch>,
        mut out: impl Write,
    ) -> Result<(), Error> {
        let (batch, request) = (batch.into(), &builder.request);
        let (count, shown) = (batch.count(), self.shown(request.size));
        let stream = self.stream(request.size, count)?;
        let header = || {
            stream.header(
                Some(count),
                request.cells() < request.size.cells() || request.rocks > 0 || request.fit,
            )
        };
        let before = |number: u64| if number == 0 { header() } else { self.format.between_tours().into() };

        let is_streamed =
            !self.format.is_picture() && !self.format.is_composition() && !self.is_heat_map(request.size);
        if self.format == Format::Pdf {
            let tours: Vec<Tour> = builder.batch(batch)?.collect::<Result<_, _>>()?;
            self.draw(&tours.iter().map(|tour| Scene::of_tour(tour, shown)).collect::<Vec<_>>(), &mut out)?;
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

    /// Threads write the tours of ranges of seeds, and the calling thread keeps those that are new.
    fn write_small_tours(
        &self,
        builder: &Builder<'_>,
        batch: Batch,
        stream: &Stream,
        header: impl Fn() -> Vec<u8>,
        out: &mut impl Write,
    ) -> Result<(), Error> {
        let (request, mut sieve) = (&builder.request, builder.sieve(batch)?);
        let is_slow =
            request.mix || request.rocks > 0 || request.shape.is_some() || request.library.is_some();
        // Each tour has some bytes besides its cells, and on a tiny board those are most of it.
        let cost = stream.board.cells().max(100) * if is_slow { SLOWNESS } else { 1 };
        let per_job = (u64::from(stream.usual) / cost).clamp(1, batch.count());
        let is_long = is_slow && batch.count() > 4 * per_job;
        let threads =
            if is_long { parallel::thread_count(self.threads).min(MAX_THREADS) } else { stream.threads };
        // What all seeds share is worked out before any thread would repeat it.
        builder.changes()?;

        let (seeds, between) = (Batch::seeds(request.seed), stream.format.between_tours());
        // The bytes are quicker to hash, if they hold the whole tour and not its seed.
        let bytes_tell = self.window.is_none() && !matches!(self.format, Format::Json | Format::Table);
        let new_worker = || {
            let (builder, mut renderer) = (builder.for_thread(), stream.renderer());
            Ok(move |number: u64, job: &mut Job| {
                job.bytes.clear();
                job.tours.clear();
                for seed in (number * per_job..(number + 1) * per_job).map(seeds) {
                    let drawn = unless_given_up(builder.build(seed))?.map(|tour| {
                        job.bytes.push(between);
                        renderer.write(
                            &tour,
                            stream.window,
                            1..tour.last_step() + 1,
                            &mut Held::default(),
                            &mut job.bytes,
                        );
                        if bytes_tell { 0 } else { tour.plan.fingerprint() }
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
                job.tours.get(index + 16).into_iter().for_each(|(later, _)| sieve.expect(later));
                let keeps = if sieve.is_done() { Ok(false) } else { sieve.keeps(drawn) };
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
            self.watch.advance(cells(sieve.found()), cells(batch.count()))?;
            Ok(if sieve.is_done() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })
    }
}
