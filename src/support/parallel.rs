//! Runs numbered jobs on threads, and takes their results in order, with bounded memory.
//!
//! The calling thread offers jobs on a channel, each with a buffer for its result. Any thread may
//! take one, fill the buffer and hand it back. A result that is early waits until its turn. Once
//! the caller has used a result, its buffer goes out again with a later job, so the threads can
//! never run far ahead:
//!
//! ```text
//!     ┌──> jobs on offer ──> any thread fills the buffer ──> results, put in order ──┐
//!     └──────────────── the same buffer, with a later job <── `take` <───────────────┘
//! ```

use std::any::Any;
use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::thread;

use crossbeam_channel::{Receiver, Sender};

use super::memory;
use crate::Error;

/// The most threads that any work uses. More would only wait for the one thread that writes the
/// output.
const MAX_THREADS: usize = 64;

/// The bytes of address space that glibc sets aside for each thread's heap. If `ulimit -v` refuses
/// that space, each of the thread's allocations becomes a system call, and the thread then slows
/// the work down.
const HEAP_BYTES: u64 = 64 << 20;

/// When numbered jobs run on threads, the number of buffers for their results that are in
/// circulation for each thread.
const BUFFERS_PER_THREAD: u64 = 2;

/// The number of threads to use when the user has `requested` a number, where 0 asks for one on
/// each core. It is at most [`MAX_THREADS`], and fewer if the system lacks the address space.
pub(crate) fn thread_count(requested: usize) -> usize {
    let wanted = if requested == 0 {
        thread::available_parallelism().map_or(1, NonZero::get)
    } else {
        requested
    };
    // Setting one heap aside briefly takes the room of two. The calling thread needs no new heap,
    // so its share pays for that.
    let fits = |&threads: &usize| memory::is_available(threads as u64 * HEAP_BYTES);
    (2..=wanted.min(MAX_THREADS)).rev().find(fits).unwrap_or(1)
}

/// One of the numbered jobs that `in_order` shares among threads: its number, with the buffer that
/// is to hold its result or already does.
struct Job<T> {
    number: u64,
    result: T,
}

/// What a thread that runs numbered jobs sends to the thread that spawned it: a finished job, or
/// why it stopped.
enum Report<T> {
    Done(Job<T>),
    Failed(Error),
    Panicked(Box<dyn Any + Send>),
}

/// Runs the jobs numbered `0..jobs` on up to `threads` threads, and passes each job's number and
/// result to `take`, in order. The first error from any of the callbacks ends the work.
///
/// Each thread calls `new_worker` once, for a closure that writes a job's result into a buffer.
/// There are two buffers for each thread, used over and over, so one may hold an earlier result.
///
/// The calling thread is one of the `threads`. It runs `take`, and works while it would wait.
pub(crate) fn in_order<T, W>(
    jobs: u64,
    threads: usize,
    new_worker: impl Fn() -> Result<W, Error> + Sync,
    mut take: impl FnMut(u64, &T) -> Result<(), Error>,
) -> Result<(), Error>
where
    T: Default + Send,
    W: FnMut(u64, &mut T) -> Result<(), Error>,
{
    in_order_until(jobs, threads, new_worker, |job, result| {
        take(job, result).map(ControlFlow::Continue)
    })
}

/// Runs numbered jobs on threads just as [`in_order`] does, but stops early once `take` returns
/// [`ControlFlow::Break`].
pub(crate) fn in_order_until<T, W>(
    jobs: u64,
    threads: usize,
    new_worker: impl Fn() -> Result<W, Error> + Sync,
    mut take: impl FnMut(u64, &T) -> Result<ControlFlow<()>, Error>,
) -> Result<(), Error>
where
    T: Default + Send,
    W: FnMut(u64, &mut T) -> Result<(), Error>,
{
    let threads = jobs.min(threads as u64);
    let mut work = new_worker()?;
    if threads <= 1 {
        return run_alone(jobs, work, take);
    }

    let (offer, offered) = crossbeam_channel::unbounded();
    let (report, reports) = crossbeam_channel::unbounded();
    let serve = || serve_jobs(&new_worker, &offered, &report);
    thread::scope(|scope| {
        // The other threads stop when this sender is dropped. It is moved in here so that it is
        // dropped on every way out, before the scope waits for them.
        let offer = offer;
        let offer_job = |number: u64, result: T| {
            if number < jobs {
                let _ = offer.send(Job { number, result });
            }
        };
        let buffers = BUFFERS_PER_THREAD * threads;
        for number in 0..buffers {
            offer_job(number, T::default());
        }
        for _ in 1..threads {
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, serve);
        }

        let mut finished = BTreeMap::new();
        for number in 0..jobs {
            let result = loop {
                if let Some(result) = finished.remove(&number) {
                    break result;
                }
                let job = next_finished(&reports, &offered, &mut work)?;
                finished.insert(job.number, job.result);
            };
            if take(number, &result)?.is_break() {
                // The jobs on offer are withdrawn, or the other threads would work through them.
                while offered.try_recv().is_ok() {}
                break;
            }
            offer_job(number + buffers, result);
        }
        Ok(())
    })
}

/// Runs the jobs numbered `0..jobs` on the calling thread alone. `work` writes each result into one
/// buffer, and `take` reads it there, and may stop the run.
fn run_alone<T: Default>(
    jobs: u64,
    mut work: impl FnMut(u64, &mut T) -> Result<(), Error>,
    mut take: impl FnMut(u64, &T) -> Result<ControlFlow<()>, Error>,
) -> Result<(), Error> {
    let mut result = T::default();
    for number in 0..jobs {
        work(number, &mut result)?;
        if take(number, &result)?.is_break() {
            break;
        }
    }
    Ok(())
}

/// The whole life of a spawned thread: makes a worker, does jobs from `offered` until that channel
/// closes, and sends each result to `report`. An error or a panic is sent there too.
fn serve_jobs<T, W>(
    new_worker: impl Fn() -> Result<W, Error>,
    offered: &Receiver<Job<T>>,
    report: &Sender<Report<T>>,
) where
    W: FnMut(u64, &mut T) -> Result<(), Error>,
{
    let work_all = || -> Result<(), Error> {
        let mut work = new_worker()?;
        for mut job in offered {
            work(job.number, &mut job.result)?;
            let _ = report.send(Report::Done(job));
        }
        Ok(())
    };
    // A failure must reach the calling thread, or it would wait for the lost job for ever.
    let failure = match panic::catch_unwind(AssertUnwindSafe(work_all)) {
        Ok(Ok(())) => return,
        Ok(Err(error)) => Report::Failed(error),
        Err(panic) => Report::Panicked(panic),
    };
    let _ = report.send(failure);
}

/// Returns one more finished job to the calling thread, whichever job is ready first. It receives
/// the job from `reports` if another thread has finished one, and otherwise does a job from
/// `offered` itself, with `work`. If neither channel has anything, it waits. Another thread's error
/// is returned, and its panic is resumed.
fn next_finished<T>(
    reports: &Receiver<Report<T>>,
    offered: &Receiver<Job<T>>,
    work: &mut impl FnMut(u64, &mut T) -> Result<(), Error>,
) -> Result<Job<T>, Error> {
    crossbeam_channel::select_biased! {
        recv(reports) -> report => match report.expect("the sender outlives the scope") {
            Report::Done(job) => Ok(job),
            Report::Failed(error) => Err(error),
            Report::Panicked(panic) => panic::resume_unwind(panic),
        },
        recv(offered) -> offer => {
            let mut job = offer.expect("the sender outlives the loop");
            work(job.number, &mut job.result)?;
            Ok(job)
        }
    }
}
