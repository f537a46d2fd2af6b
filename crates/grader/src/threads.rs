//! The threads that jobs run on, and what happens when one of them fails.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ladderpipe_io::Message;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::Error;

/// A search may go 2,016 rungs deep, on top of another that its thread is waiting in.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` so that the jobs in it use this many threads, or for 0 one for each core.
///
/// It fails if the threads cannot be started, or if `work` panics.
///
/// ```
/// use ladderpipe_grader::{Grader, ReadOptions, Reader, Task, with_threads};
///
/// let mut reader = Reader::from_bytes("a.in", "2 1 2 1 1".as_bytes(), ReadOptions::default());
/// let graded = with_threads(4, || Grader::new(Task::Solve).run(&mut reader))??;
/// assert_eq!(graded.cases[0].answer, Some(1.into()));
/// # Ok::<(), ladderpipe_grader::Error>(())
/// ```
pub fn with_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> Result<T, Error> {
    let pool = new_pool(threads)?;
    catch_unwind(AssertUnwindSafe(|| pool.install(work))).map_err(panicked)
}

pub(crate) fn new_pool(threads: usize) -> Result<ThreadPool, Error> {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let threads = if threads == 0 { cores() } else { threads };
    let builder = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
    builder.build().map_err(|error| Error::Threads(error.to_string()))
}

/// Tells the threads of a job that one of them has failed, and that they should end too.
#[derive(Default)]
pub(crate) struct Abort(AtomicBool);

impl Abort {
    pub(crate) fn is_due(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Runs `work` once on each thread. An error or a panic on any of them is the result of all.
///
/// Such a job cannot be stolen. If it could, a thread might start it while waiting inside a
/// search, and then wait for the very work that it has yet to finish.
pub(crate) fn on_every_thread<T: Send>(
    work: impl Fn(&Abort) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let abort = Abort::default();
    let results = rayon::broadcast(|_| {
        let result = match catch_unwind(AssertUnwindSafe(|| work(&abort))) {
            Ok(result) => result,
            Err(panic) => Err(panicked(panic)),
        };
        if result.is_err() {
            abort.0.store(true, Relaxed);
        }
        result
    });
    results.into_iter().collect()
}

fn panicked(panic: Box<dyn Any + Send>) -> Error {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(panic.downcast_ref::<&str>().copied());
    Error::Panicked(message.map_or_else(|| Message::new("job-no-reason"), Message::verbatim))
}
