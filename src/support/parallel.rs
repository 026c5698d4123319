//! Runs numbered jobs on threads, and takes their results in order with bounded memory.

use std::any::Any;
use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::thread;

use super::memory;
use crate::Error;

/// More threads than this only contend for the one writer.
const MAX_THREADS: usize = 64;

/// The address space that glibc sets aside for each thread's allocations. If `ulimit -v` refuses it, each of them
/// becomes a system call, and the thread does more harm than good.
const HEAP_BYTES: u64 = 64 << 20;

/// The threads to use, where 0 asks for one on each core.
pub(crate) fn thread_count(requested: usize) -> usize {
    let wanted = if requested == 0 {
        thread::available_parallelism().map_or(1, NonZero::get)
    } else {
        requested
    };
    // Setting one aside briefly takes two, which the calling thread's share pays for.
    let fits = |&threads: &usize| memory::is_available(threads as u64 * HEAP_BYTES);
    (2..=wanted.min(MAX_THREADS)).rev().find(fits).unwrap_or(1)
}

/// What a helping thread hands in.
enum Report<T> {
    Done(u64, T),
    Failed(Error),
    Panicked(Box<dyn Any + Send>),
}

/// Each thread makes a worker with `new_worker`. Workers fill results for jobs `0..jobs`, and
/// `take` gets those in job order. There are two results for each thread, used over and over.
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

/// [`in_order`], until `take` has had enough.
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
        let mut result = T::default();
        for job in 0..jobs {
            work(job, &mut result)?;
            if take(job, &result)?.is_break() {
                break;
            }
        }
        return Ok(());
    }

    let (offer, offered) = crossbeam_channel::unbounded::<(u64, T)>();
    let (hand_in, handed_in) = crossbeam_channel::unbounded();
    let help = || {
        let work_all = || -> Result<(), Error> {
            let mut work = new_worker()?;
            for (job, mut result) in &offered {
                work(job, &mut result)?;
                let _ = hand_in.send(Report::Done(job, result));
            }
            Ok(())
        };
        // A failure must reach the calling thread, or it would wait for the lost job for ever.
        let failure = match panic::catch_unwind(AssertUnwindSafe(work_all)) {
            Ok(outcome) => outcome.err().map(Report::Failed),
            Err(panic) => Some(Report::Panicked(panic)),
        };
        failure
            .into_iter()
            .for_each(|failure| _ = hand_in.send(failure));
    };
    thread::scope(|scope| {
        // The helpers stop when the sender is dropped, so it is moved in here, to be dropped on every way out.
        let offer = offer;
        let offer_job = |job: u64, result: T| drop((job < jobs).then(|| offer.send((job, result))));
        (0..2 * threads).for_each(|job| offer_job(job, T::default()));
        for _ in 1..threads {
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, help);
        }

        let mut ready = BTreeMap::new();
        for wanted in 0..jobs {
            let result = loop {
                if let Some(result) = ready.remove(&wanted) {
                    break result;
                }
                let (job, result) = crossbeam_channel::select_biased! {
                    recv(handed_in) -> report => match report.expect("the sender outlives the scope") {
                        Report::Done(job, result) => (job, result),
                        Report::Failed(error) => return Err(error),
                        Report::Panicked(panic) => panic::resume_unwind(panic),
                    },
                    recv(offered) -> offer => {
                        let (job, mut result) = offer.expect("the sender outlives the loop");
                        work(job, &mut result)?;
                        (job, result)
                    }
                };
                ready.insert(job, result);
            };
            if take(wanted, &result)?.is_break() {
                // The helpers would otherwise work through the jobs on offer.
                offered.try_iter().for_each(drop);
                break;
            }
            offer_job(wanted + 2 * threads, result);
        }
        Ok(())
    })
}
