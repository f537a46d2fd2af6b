//! The parallel pipeline: chunks in, pages out, in input order and in bounded memory.
//!
//! Every thread does the same: cut the next chunk, work on it, hand in the page. No thread is set
//! aside to read or to write, so a chunk stays in the cache of the core that read it, and one
//! thread means one thread.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use ladderpipe_io::{Chunk, Reader};

/// How many chunks each thread may be ahead of the oldest one that is not written yet.
const LEAD: usize = 16;

pub(crate) fn pool(threads: usize) -> rayon::ThreadPoolBuilder {
    // A search may go 2,016 rungs deep, on top of another that its thread is waiting in.
    rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20)
}

/// Runs `work` on each chunk, with a scratch value for each thread, and `write` on the pages in
/// order. Pages are used again, so `write` must leave them empty. Its first error ends the run.
pub(crate) fn run<Scratch: Default, Page: Default + Send>(
    reader: &mut Reader,
    work: impl Fn(&mut Chunk, &mut Scratch, &mut Page) + Sync,
    write: impl FnMut(&mut Page) -> anyhow::Result<()> + Send,
) -> anyhow::Result<()> {
    let source = Mutex::new((reader, 0));
    let queue =
        Mutex::new(Queue { write, waiting: VecDeque::new(), spare: Vec::new(), result: Ok(()) });
    let (written, failed) = (AtomicUsize::new(0), AtomicBool::new(false));
    // A broadcast job cannot be stolen. If this loop could, a thread might start it while waiting
    // inside a search, and then wait for the very page that it has yet to finish.
    rayon::broadcast(|threads| {
        let (mut chunk, mut scratch, mut page) =
            (Chunk::default(), Scratch::default(), Page::default());
        while !failed.load(Relaxed) {
            let mut turn = take_turn(&source);
            let (reader, issued) = &mut *turn;
            let number = *issued;
            if number >= written.load(Relaxed) + LEAD * threads.num_threads() {
                drop(turn);
                // Some chunk is slow. Help with its search if it has shared any out.
                if rayon::yield_now() != Some(rayon::Yield::Executed) {
                    std::thread::sleep(Duration::from_micros(200));
                }
                continue;
            } else if !reader.read(&mut chunk) {
                return;
            }
            *issued += 1;
            drop(turn);

            work(&mut chunk, &mut scratch, &mut page);

            let mut queue = take_turn(&queue);
            let done = queue.hand_in(number - written.load(Relaxed), &mut page);
            written.fetch_add(done, Relaxed);
            failed.store(queue.result.is_err(), Relaxed);
        }
    });
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).result
}

struct Queue<Write, Page> {
    write: Write,
    /// From the next page to write on; `None` for one that is not finished.
    waiting: VecDeque<Option<Page>>,
    spare: Vec<Page>,
    result: anyhow::Result<()>,
}

impl<Write: FnMut(&mut Page) -> anyhow::Result<()>, Page: Default> Queue<Write, Page> {
    /// Takes the page that is `ahead` of the next to write, and leaves an empty one in its place.
    /// Returns the number of pages that could then be written.
    fn hand_in(&mut self, ahead: usize, page: &mut Page) -> usize {
        self.waiting.resize_with(self.waiting.len().max(ahead + 1), || None);
        self.waiting[ahead] = Some(std::mem::take(page));
        let mut written = 0;
        while let Some(mut next) = self.waiting.front_mut().and_then(Option::take) {
            self.waiting.pop_front();
            if self.result.is_ok() {
                self.result = (self.write)(&mut next);
            }
            self.spare.push(next);
            written += 1;
        }
        *page = self.spare.pop().unwrap_or_default();
        written
    }
}

/// Locks, but first spins for about as long as a turn takes: being woken would take longer.
fn take_turn<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    let start = Instant::now();
    while start.elapsed() < Duration::from_micros(100) {
        if let Ok(turn) = shared.try_lock() {
            return turn;
        }
        std::hint::spin_loop();
    }
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
