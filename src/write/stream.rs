//! Cuts a tour into jobs of bounded size, and streams their bytes in order.

use std::io::Write;
use std::ops::Range;

use super::buffer::Buffer;
use super::chunks::Chunks;
use super::path::Path;
use super::rows::{Held, Rows};
use super::{Format, npy, table};
use crate::Watch;
use crate::support::wording::digits;
use crate::support::{memory, parallel, schema};
use crate::{Error, Size, Tour, Window};

/// A job of this size stays in a core's own cache until it is written out.
const CACHED_JOB_BYTES: usize = 256 << 10;

/// With threads, a job must also be long enough to repay handing it over.
const SHARED_JOB_BYTES: usize = 1 << 20;

/// A job may grow to this to hold a whole band, or one of several tours.
const MAX_JOB_BYTES: usize = 2 << 20;

/// The bytes of one job on each thread, together. Working space takes a few times as much.
const ALL_JOBS_BYTES: usize = 4 << 20;

/// What all threads together may keep of a band that is too wide for one job.
const HELD_BYTES: usize = 12 << 20;

/// The most memory that all jobs take together, and that each thread's stack adds.
const WORKING_BYTES: u64 = 32 << 20;
const THREAD_BYTES: u64 = 2 << 20;

/// This many already outrun any pipe or disk, and each needs working space.
pub(super) const MAX_THREADS: usize = 16;

/// How the tours of one board are streamed, in a format other than blocks or a picture.
pub(super) struct Stream {
    pub(super) format: Format,
    pub(super) board: Size,
    pub(super) window: Window,
    pub(super) threads: usize,
    /// The cells in a job: as a rule, and at most.
    pub(super) usual: u32,
    most: u32,
}

/// What one thread keeps from job to job.
pub(super) enum Renderer {
    Rows(Box<Rows>),
    Path(Box<Path>),
    Npy,
}

impl Renderer {
    /// Writes the part of a tour that lies in `cells` or, for a path, in `steps`.
    pub(super) fn write<'a>(
        &mut self,
        tour: &'a Tour,
        cells: Window,
        steps: Range<u64>,
        held: &mut Held<'a>,
        out: &mut Buffer,
    ) {
        match self {
            Self::Rows(rows) => rows.write(tour, cells, held, out),
            Self::Path(path) => path.write(tour, steps, out),
            Self::Npy => npy::write(tour, cells, out),
        }
    }
}

impl Stream {
    pub(super) fn new(
        format: Format,
        board: Size,
        window: Window,
        tours: u64,
        threads: usize,
    ) -> Self {
        let cell_bytes = match format {
            Format::Npy => npy::element_len(board),
            Format::Path => digits(board.rows.into()) + digits(board.cols.into()) + 2,
            _ => digits(board.cells()) + 1,
        };
        let bytes = window
            .size
            .cells()
            .saturating_mul(tours)
            .saturating_mul(cell_bytes as u64);
        // Below a few jobs for each, threads cost more to start than they save.
        let threads = if bytes <= 4 * ALL_JOBS_BYTES as u64 {
            1
        } else {
            parallel::thread_count(threads).min(MAX_THREADS)
        };
        let most = (ALL_JOBS_BYTES / threads).min(MAX_JOB_BYTES);
        let usual = if threads == 1 {
            CACHED_JOB_BYTES
        } else {
            most.min(SHARED_JOB_BYTES)
        };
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
        if is_long {
            memory::require(WORKING_BYTES + self.threads as u64 * THREAD_BYTES)
        } else {
            Ok(())
        }
    }

    /// What comes once, before all the tours.
    pub(super) fn header(&self, batch: Option<u64>, has_holes: bool) -> Vec<u8> {
        match self.format {
            Format::Npy => npy::header(self.board, self.window.size, batch, has_holes),
            Format::Table => {
                table::header(&format!("seed,{}", schema::TABLE_ENDS), self.window.size).into()
            }
            _ => Vec::new(),
        }
    }

    /// Whether each job can hold whole tours.
    pub(super) fn suits_batches(&self) -> bool {
        self.board.cells() <= self.most.into()
    }

    pub(super) fn renderer(&self) -> Renderer {
        match self.format {
            Format::Npy => Renderer::Npy,
            Format::Path => Renderer::Path(Box::new(Path::new(self.board))),
            _ => Renderer::Rows(Box::new(Rows::new(
                self.format,
                self.board,
                self.window,
                HELD_BYTES / self.threads,
            ))),
        }
    }

    /// One tour, with its parts as the jobs.
    pub(super) fn tour(
        &self,
        tour: &Tour,
        out: &mut impl Write,
        watch: Watch<'_>,
    ) -> Result<(), Error> {
        let by_step = self.format == Format::Path;
        let (cells, usual) = (
            if by_step {
                tour.last_step()
            } else {
                self.window.size.cells()
            },
            u64::from(self.usual),
        );
        let chunks = Chunks::new(self.window, tour.layout().rows, self.usual, self.most);
        let steps = |job: u64| job * usual + 1..cells.min((job + 1) * usual) + 1;

        let new_worker = || {
            let (mut renderer, mut held) = (self.renderer(), Held::default());
            Ok(move |job: u64, buffer: &mut Buffer| {
                buffer.clear();
                let (cells, steps) = if by_step {
                    (self.window, steps(job))
                } else {
                    (chunks.get(job), 0..0)
                };
                renderer.write(tour, cells, steps, &mut held, buffer);
                Ok(())
            })
        };
        let jobs = if by_step {
            cells.div_ceil(usual)
        } else {
            chunks.len()
        };
        parallel::in_order(jobs, self.threads, new_worker, |job, buffer: &Buffer| {
            out.write_all(buffer.written())?;
            watch.advance(
                if by_step {
                    steps(job).end - 1
                } else {
                    chunks.cells_through(job)
                },
                cells,
            )
        })
    }
}
