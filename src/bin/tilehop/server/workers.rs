//! A few threads that answer all messages. The allocator keeps what each thread has once used, so their number bounds
//! the memory.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::{io, panic, thread};

use tilehop::Watch;
use tilehop::page::{Refusal, answer};

const WORKERS: usize = 4;

type Job = Box<dyn FnOnce() + Send>;

pub struct Workers(Sender<Job>);

impl Workers {
    pub fn start() -> io::Result<Self> {
        let (sender, jobs) = mpsc::channel();
        let jobs: Arc<Mutex<Receiver<Job>>> = Arc::new(Mutex::new(jobs));
        for jobs in std::iter::repeat_n(jobs, WORKERS) {
            let next = move || {
                jobs.lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .recv()
                    .ok()
            };
            // A job that panics loses its own answer, and not its worker.
            let work = move || {
                std::iter::from_fn(next)
                    .for_each(|job| _ = panic::catch_unwind(panic::AssertUnwindSafe(job)))
            };
            thread::Builder::new().spawn(work)?;
        }
        Ok(Self(sender))
    }

    pub fn answer(
        &self,
        message: Vec<u8>,
        is_abandoned: impl Fn() -> bool + Send + Sync + 'static,
    ) -> io::Result<Result<Vec<u8>, Refusal>> {
        let (sender, answered) = mpsc::channel();
        let job = move || _ = sender.send(answer(&message, Watch::new().cancel_if(&is_abandoned)));
        self.0
            .send(Box::new(job))
            .ok()
            .and_then(|()| answered.recv().ok())
            .ok_or(io::ErrorKind::BrokenPipe.into())
    }
}
