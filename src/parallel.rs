//! Runs numbered jobs on threads, and takes their results in order with bounded memory.

use std::num::NonZero;
use std::sync::mpsc;
use std::thread;

use crate::Error;

/// More threads than this only contend for the one writer.
const MAX_THREADS: usize = 64;

/// The threads to use, where 0 asks for one on each core.
pub(crate) fn thread_count(requested: usize) -> usize {
    match requested {
        0 => thread::available_parallelism().map_or(1, NonZero::get),
        _ => requested,
    }
    .min(MAX_THREADS)
}

/// Each thread makes a worker with `new_worker`. Workers fill results for jobs `0..jobs`, and
/// `take` gets those in job order, on the calling thread. A thread has two results, and reuses them.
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
    let threads = jobs.min(threads as u64) as usize;
    if threads <= 1 {
        let (mut work, mut result) = (new_worker()?, T::default());
        return (0..jobs).try_for_each(|job| work(job, &mut result).and_then(|()| take(job, &result)));
    }
    thread::scope(|scope| {
        let mut lanes = Vec::new();
        for lane in 0..threads as u64 {
            let (send_full, full) = mpsc::channel();
            let (send_spare, spare) = mpsc::channel();
            let new_worker = &new_worker;
            let run = move || -> Result<(), Error> {
                let mut work = new_worker()?;
                let results = [T::default(), T::default()].into_iter().chain(spare);
                for (job, mut result) in (lane..jobs).step_by(threads).zip(results) {
                    work(job, &mut result)?;
                    if send_full.send(result).is_err() {
                        break;
                    }
                }
                Ok(())
            };
            let handle = thread::Builder::new().spawn_scoped(scope, run).map_err(|error| {
                Error::Limit(format!("cannot start {threads} threads ({error}); use fewer --threads"))
            })?;
            lanes.push((full, send_spare, handle));
        }
        for job in 0..jobs {
            let lane = (job % threads as u64) as usize;
            let Ok(result) = lanes[lane].0.recv() else {
                // A worker hangs up early only when it has failed.
                return lanes
                    .swap_remove(lane)
                    .2
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            };
            take(job, &result)?;
            // A worker that has finished needs no spare.
            let _ = lanes[lane].1.send(result);
        }
        Ok(())
    })
}
