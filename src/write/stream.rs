//! Cuts one tour, or many, into jobs of bounded size, and streams their bytes in order.

use std::io::Write;

use super::buffer::Buffer;
use super::chunks::Chunks;
use super::rows::{Band, Rows};
use super::{Format, npy, path};
use crate::plan::Planner;
use crate::progress::Progress;
use crate::words::digits;
use crate::{Error, Request, Size, Tour, Window, parallel, schema};

/// A job of this size stays in a core's own cache until it is written out.
const CACHED_JOB_BYTES: usize = 256 << 10;

/// With threads, a job must also be long enough to repay handing it over.
const SHARED_JOB_BYTES: usize = 2 << 20;

/// The bytes of one job on each thread, together. Working space takes a few times as much.
const ALL_JOBS_BYTES: usize = 4 << 20;

/// How the tours of one board are streamed, in a format other than blocks or a picture.
pub(super) struct Stream {
    format: Format,
    board: Size,
    window: Window,
    threads: usize,
    /// The cells in a job: as a rule, and at most.
    usual: u32,
    most: u32,
}

impl Stream {
    pub(super) fn new(format: Format, board: Size, window: Window, tours: u64, threads: usize) -> Self {
        let cell_bytes = match format {
            Format::Npy => npy::element_len(board),
            Format::Path => digits(board.rows.into()) + digits(board.cols.into()) + 2,
            _ => digits(board.cells()) + 1,
        };
        let bytes = window.size.cells().saturating_mul(tours).saturating_mul(cell_bytes as u64);
        let threads = if bytes <= ALL_JOBS_BYTES as u64 { 1 } else { parallel::thread_count(threads) };
        let most = (ALL_JOBS_BYTES / threads).min(SHARED_JOB_BYTES);
        let usual = if threads == 1 { CACHED_JOB_BYTES } else { most };
        Self {
            format,
            board,
            window,
            threads,
            usual: (usual / cell_bytes) as u32,
            most: (most / cell_bytes) as u32,
        }
    }

    /// What comes once, before all the tours.
    pub(super) fn header(&self, tours: u64) -> Vec<u8> {
        if self.format == Format::Npy { npy::header(self.board, self.window.size, tours) } else { Vec::new() }
    }

    /// Whether each job can hold whole tours.
    pub(super) fn suits_batches(&self) -> bool {
        self.board.cells() <= self.usual.into()
    }

    /// One tour, with its parts as the jobs.
    pub(super) fn tour(
        &self,
        tour: &Tour,
        out: &mut impl Write,
        progress: Progress<'_>,
    ) -> Result<(), Error> {
        let cells = self.window.size.cells();
        let chunks = Chunks::new(self.window, tour.plan.layout().rows.usual_width(), self.usual, self.most);
        let by_step = self.format == Format::Path;
        let steps =
            |job: u64| job * u64::from(self.usual) + 1..((job + 1) * u64::from(self.usual)).min(cells) + 1;
        let jobs = if by_step { cells.div_ceil(self.usual.into()) } else { chunks.len() };

        let new_worker = || {
            let (mut rows, mut band) = (None, Band::default());
            Ok(move |job: u64, buffer: &mut Buffer| {
                buffer.clear();
                if by_step {
                    path::write(tour, steps(job), buffer);
                    return Ok(());
                }
                self.write_chunk(tour, chunks.get(job), &mut rows, &mut band, buffer)
            })
        };
        parallel::in_order(jobs, self.threads, new_worker, |job, buffer: &Buffer| {
            out.write_all(buffer.written())?;
            progress.report(if by_step { steps(job).end - 1 } else { chunks.cells_through(job) }, cells);
            Ok(())
        })
    }

    /// Many small tours, with runs of seeds as the jobs.
    pub(super) fn batches(
        &self,
        request: &Request,
        tours: u64,
        out: &mut impl Write,
        progress: Progress<'_>,
    ) -> Result<(), Error> {
        // Each tour has some bytes besides its cells, and on a tiny board those are most of it.
        let per_job = (u64::from(self.usual) / self.board.cells().max(50)).max(1);
        let numbers = |job: u64| job * per_job..(job + 1).saturating_mul(per_job).min(tours);
        let new_worker = || {
            let (planner, mut rows) = (Planner::new(request)?, None);
            Ok(move |job: u64, buffer: &mut Buffer| {
                buffer.clear();
                for number in numbers(job) {
                    let tour = Tour::plan(&planner, request.seed.wrapping_add(number))?;
                    if number > 0 {
                        buffer.push(self.format.between_tours());
                    }
                    if self.format == Format::Path {
                        path::write(&tour, 1..self.board.cells() + 1, buffer);
                    } else {
                        self.write_chunk(&tour, self.window, &mut rows, &mut Band::default(), buffer)?;
                    }
                }
                Ok(())
            })
        };
        let cells = |tours: u64| tours.saturating_mul(self.window.size.cells());
        parallel::in_order(tours.div_ceil(per_job), self.threads, new_worker, |job, buffer: &Buffer| {
            out.write_all(buffer.written())?;
            progress.report(cells(numbers(job).end), cells(tours));
            Ok(())
        })
    }

    fn write_chunk<'a>(
        &self,
        tour: &'a Tour,
        chunk: Window,
        rows: &mut Option<Rows>,
        band: &mut Band<'a>,
        out: &mut Buffer,
    ) -> Result<(), Error> {
        if self.format == Format::Npy {
            npy::write(tour, chunk, out);
            return Ok(());
        }
        let is_json = self.format == Format::Json;
        if is_json && chunk.origin == self.window.origin {
            let (schema::Schema { name, version }, Size { rows, cols }) = (schema::TOUR, self.board);
            let (seed, start, end) = (tour.seed(), tour.start(), tour.end());
            let closed = end.is_hop_from(start);
            write!(
                out,
                r#"{{"format":"{name}","version":{version},"rows":{rows},"cols":{cols},"seed":"{seed}","#
            )?;
            write!(out, r#""start":[{start}],"end":[{end}],"closed":{closed},"grid":["#)?;
        }
        rows.get_or_insert_with(|| Rows::new(self.format, self.board.cells())).write(
            tour,
            self.window,
            chunk,
            band,
            out,
        );
        if is_json && chunk.bottom_right() == self.window.bottom_right() {
            out.push(b"]}\n");
        }
        Ok(())
    }
}
