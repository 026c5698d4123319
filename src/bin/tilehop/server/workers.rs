//! A pool of a few threads that answer all the page's messages.
//!
//! The allocator keeps the memory that each thread has once used. So it is the number of these
//! threads, and not of the connections, that bounds the server's memory.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::{io, panic, thread};

use tilehop::Watch;
use tilehop::page::{Refusal, answer};

/// The number of threads that answer the page's messages.
const WORKERS: usize = 4;

/// The work of answering one of the page's messages, and sending the answer back to its connection.
type Job = Box<dyn FnOnce() + Send>;

/// The pool of threads that answer the page's messages.
pub struct Workers {
    jobs: Sender<Job>,
}

impl Workers {
    pub fn start() -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel();
        let queue = Arc::new(Mutex::new(queue));
        for _ in 0..WORKERS {
            let queue = Arc::clone(&queue);
            thread::Builder::new().spawn(move || work(&queue))?;
        }
        Ok(Self { jobs })
    }

    /// Has a worker answer `message`, and waits for that. The work is cancelled once `is_abandoned`
    /// returns true. The outer error means that the worker panicked.
    pub fn answer(
        &self,
        message: Vec<u8>,
        is_abandoned: impl Fn() -> bool + Send + Sync + 'static,
    ) -> io::Result<Result<Vec<u8>, Refusal>> {
        let (sender, receiver) = mpsc::channel();
        let job = move || {
            let outcome = answer(&message, Watch::new().cancel_if(&is_abandoned));
            let _ = sender.send(outcome);
        };
        let lost = || io::Error::from(io::ErrorKind::BrokenPipe);
        self.jobs.send(Box::new(job)).map_err(|_| lost())?;
        receiver.recv().map_err(|_| lost())
    }
}

/// The life of one of the server's threads that answer the page's messages: it runs jobs from
/// `queue` until the pool of workers is dropped.
fn work(queue: &Mutex<Receiver<Job>>) {
    while let Some(job) = next_job(queue) {
        // A job that panics loses its own answer, and not its worker.
        let _ = panic::catch_unwind(panic::AssertUnwindSafe(job));
    }
}

/// Waits for one of the server's jobs from `queue`, and unlocks the queue again so that the job
/// does not hold up other worker threads. `None` once the pool of workers is dropped.
fn next_job(queue: &Mutex<Receiver<Job>>) -> Option<Job> {
    let receiver = queue.lock().unwrap_or_else(PoisonError::into_inner);
    receiver.recv().ok()
}
