//! Cuts one tour, or many, into jobs of bounded size, and streams their bytes in order.

use std::io::Write;

use super::buffer::Buffer;
use super::chunks::Chunks;
use super::path::Path;
use super::rows::Rows;
use super::{Format, npy};
use crate::Watch;
use crate::compose::Planner;
use crate::support::wording::digits;
use crate::support::{memory, parallel};
use crate::{Error, Request, Size, Tour, Window};

/// A job of this size stays in a core's own cache until it is written out.
const CACHED_JOB_BYTES: usize = 256 << 10;

/// With threads, a job must also be long enough to repay handing it over.
const SHARED_JOB_BYTES: usize = 1 << 20;

/// A job may grow to this to hold a whole band or row, or one of several tours.
const MAX_JOB_BYTES: usize = 2 << 20;

/// The bytes of one job on each thread, together. Working space takes a few times as much.
const ALL_JOBS_BYTES: usize = 4 << 20;

/// The most memory that all jobs take together, and that each thread's stack adds.
const WORKING_BYTES: u64 = 32 << 20;
const THREAD_BYTES: u64 = 2 << 20;

/// This many already outrun any pipe or disk, and each needs working space.
const MAX_THREADS: usize = 16;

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

/// What one thread keeps from job to job.
enum Renderer {
    Rows(Box<Rows>),
    Path(Box<Path>),
    Npy,
}

impl Stream {
    pub(super) fn new(format: Format, board: Size, window: Window, tours: u64, threads: usize) -> Self {
        let cell_bytes = match format {
            Format::Npy => npy::element_len(board),
            Format::Path => digits(board.rows.into()) + digits(board.cols.into()) + 2,
            _ => digits(board.cells()) + 1,
        };
        let bytes = window.size.cells().saturating_mul(tours).saturating_mul(cell_bytes as u64);
        // Below a few jobs for each, threads cost more to start than they save.
        let threads = if bytes <= 4 * ALL_JOBS_BYTES as u64 {
            1
        } else {
            parallel::thread_count(threads).min(MAX_THREADS)
        };
        let most = (ALL_JOBS_BYTES / threads).min(MAX_JOB_BYTES);
        let usual = if threads == 1 { CACHED_JOB_BYTES } else { most.min(SHARED_JOB_BYTES) };
        Self {
            format,
            board,
            window,
            threads,
            usual: (usual / cell_bytes) as u32,
            most: (most / cell_bytes) as u32,
        }
    }

    /// Fails, before anything is written, if the system would not grant the jobs their memory.
    pub(super) fn check_memory(&self, tours: u64) -> Result<(), Error> {
        let is_long = self.window.size.cells().saturating_mul(tours) > self.usual.into();
        if is_long { memory::require(WORKING_BYTES + self.threads as u64 * THREAD_BYTES) } else { Ok(()) }
    }

    /// What comes once, before all the tours.
    pub(super) fn header(&self, tours: u64) -> Vec<u8> {
        if self.format == Format::Npy { npy::header(self.board, self.window.size, tours) } else { Vec::new() }
    }

    /// Whether each job can hold whole tours.
    pub(super) fn suits_batches(&self) -> bool {
        self.board.cells() <= self.most.into()
    }

    fn renderer(&self) -> Renderer {
        match self.format {
            Format::Npy => Renderer::Npy,
            Format::Path => Renderer::Path(Box::new(Path::new(self.board))),
            _ => Renderer::Rows(Box::new(Rows::new(self.format, self.board, self.window))),
        }
    }

    /// One tour, with its parts as the jobs.
    pub(super) fn tour(&self, tour: &Tour, out: &mut impl Write, watch: Watch<'_>) -> Result<(), Error> {
        let (cells, usual) = (self.window.size.cells(), u64::from(self.usual));
        let chunks = Chunks::new(self.window, tour.plan.layout().rows.usual_width(), self.usual, self.most);
        let steps = |job: u64| job * usual + 1..cells.min((job + 1) * usual) + 1;
        let by_step = self.format == Format::Path;

        let new_worker = || {
            let (mut renderer, mut legs) = (self.renderer(), Vec::new());
            Ok(move |job: u64, buffer: &mut Buffer| {
                buffer.clear();
                match &mut renderer {
                    Renderer::Rows(rows) => rows.write(tour, chunks.get(job), &mut legs, buffer),
                    Renderer::Path(path) => path.write(tour, steps(job), buffer),
                    Renderer::Npy => npy::write(tour, chunks.get(job), buffer),
                }
                Ok(())
            })
        };
        let jobs = if by_step { cells.div_ceil(usual) } else { chunks.len() };
        parallel::in_order(jobs, self.threads, new_worker, |job, buffer: &Buffer| {
            out.write_all(buffer.written())?;
            watch.advance(if by_step { steps(job).end - 1 } else { chunks.cells_through(job) }, cells)
        })
    }

    /// Many small tours, with ranges of seeds as the jobs.
    pub(super) fn batches(
        &self,
        request: &Request,
        tours: u64,
        out: &mut impl Write,
        watch: Watch<'_>,
    ) -> Result<(), Error> {
        // Each tour has some bytes besides its cells, and on a tiny board those are most of it.
        let per_job = (u64::from(self.usual) / self.board.cells().max(100)).max(1);
        let numbers = |job: u64| job * per_job..(job + 1).saturating_mul(per_job).min(tours);
        let new_worker = || {
            let (planner, mut renderer) = (Planner::new(request)?, self.renderer());
            Ok(move |job: u64, buffer: &mut Buffer| {
                buffer.clear();
                for number in numbers(job) {
                    let tour = Tour::plan(&planner, request.seed.wrapping_add(number))?;
                    buffer.push(if number > 0 { self.format.between_tours() } else { b"" });
                    match &mut renderer {
                        Renderer::Rows(rows) => rows.write(&tour, self.window, &mut Vec::new(), buffer),
                        Renderer::Path(path) => path.write(&tour, 1..self.board.cells() + 1, buffer),
                        Renderer::Npy => npy::write(&tour, self.window, buffer),
                    }
                }
                Ok(())
            })
        };
        let cells = |tours: u64| tours.saturating_mul(self.window.size.cells());
        parallel::in_order(tours.div_ceil(per_job), self.threads, new_worker, |job, buffer: &Buffer| {
            out.write_all(buffer.written())?;
            watch.advance(cells(numbers(job).end), cells(tours))
        })
    }
}
