//! The parallel pipeline: chunks in, results out, in input order and in bounded memory.
//!
//! Every thread does the same: take the next chunk, work on it, hand in the result. No thread is set
//! aside to read or to write, so a chunk stays in the cache of the core that read it, and one
//! thread means one thread.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use ladderpipe_io::{Chunk, Reader, take_turn};

use crate::control::Control;
use crate::error::Error;
use crate::threads::on_every_thread;

/// How many chunks each thread may be ahead of the oldest one that is not delivered yet.
const LEAD: usize = 16;

/// Runs `work` on each chunk, with a scratch value for each thread, and `deliver` on the results
/// in order. Results are used again, so `deliver` must leave them empty.
///
/// The first error from `deliver` ends the run, as does a panic on any thread.
pub(crate) fn run<Scratch: Default, Done: Default + Send>(
    reader: &mut Reader,
    control: &Control,
    work: impl Fn(&mut Chunk, &mut Scratch, &mut Done) + Sync,
    deliver: impl FnMut(&mut Done) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let most_ahead = LEAD * rayon::current_num_threads();
    let feed = Mutex::new(Feed { reader, issued: 0 });
    let queue = Mutex::new(Queue { deliver, waiting: VecDeque::new(), spare: Vec::new() });
    let delivered = AtomicUsize::new(0);
    on_every_thread(|abort| {
        let mut chunk = Chunk::default();
        let mut scratch = Scratch::default();
        let mut done = Done::default();
        while !abort.is_due() {
            control.check()?;
            let turn = take_turn(&feed).next(&mut chunk, delivered.load(Relaxed) + most_ahead);
            match turn {
                Turn::Work { number } => {
                    work(&mut chunk, &mut scratch, &mut done);
                    let mut queue = take_turn(&queue);
                    let count = queue.hand_in(number - delivered.load(Relaxed), &mut done)?;
                    delivered.fetch_add(count, Relaxed);
                }
                Turn::TooFarAhead => help_or_wait(),
                Turn::Ended => break,
            }
        }
        Ok(())
    })?;
    Ok(())
}

/// The reader, and the number of chunks that it has given.
struct Feed<'a> {
    reader: &'a mut Reader,
    issued: usize,
}

enum Turn {
    Work { number: usize },
    TooFarAhead,
    Ended,
}

impl Feed<'_> {
    /// Fills `chunk`, unless its number would reach `limit`.
    fn next(&mut self, chunk: &mut Chunk, limit: usize) -> Turn {
        let number = self.issued;
        if number >= limit {
            return Turn::TooFarAhead;
        }
        if !self.reader.read(chunk) {
            return Turn::Ended;
        }
        self.issued += 1;
        Turn::Work { number }
    }
}

/// Some chunk is slow. This helps with its search, if it has shared any out.
fn help_or_wait() {
    if rayon::yield_now() != Some(rayon::Yield::Executed) {
        std::thread::sleep(Duration::from_micros(200));
    }
}

/// Puts results back in order.
struct Queue<Deliver, Done> {
    deliver: Deliver,
    /// The results from the next to deliver on, with `None` for one that is not finished.
    waiting: VecDeque<Option<Done>>,
    spare: Vec<Done>,
}

impl<Deliver: FnMut(&mut Done) -> Result<(), Error>, Done: Default> Queue<Deliver, Done> {
    /// Takes the result that is `ahead` of the next to deliver, and leaves an empty one in its
    /// place. Returns the number of results that could then be delivered.
    fn hand_in(&mut self, ahead: usize, done: &mut Done) -> Result<usize, Error> {
        self.waiting.resize_with(self.waiting.len().max(ahead + 1), || None);
        self.waiting[ahead] = Some(std::mem::take(done));
        let mut count = 0;
        while let Some(mut next) = self.waiting.get_mut(count).and_then(Option::take) {
            // After a failure this place stays empty, so that nothing later is delivered.
            (self.deliver)(&mut next)?;
            self.spare.push(next);
            count += 1;
        }
        self.waiting.drain(..count);
        *done = self.spare.pop().unwrap_or_default();
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use ladderpipe_io::ReadOptions;

    use super::*;
    use crate::threads::with_threads;

    /// More chunks than the threads may be ahead, so that the others would wait for a lost one.
    fn many_chunks() -> Reader {
        let row = format!("2 0 1,{}\n", "x".repeat(100_000));
        let csv = format!("input,note\n{}", row.repeat(200));
        Reader::from_bytes("t.csv", csv.as_bytes(), ReadOptions::default())
    }

    #[test]
    fn a_panic_in_one_worker_ends_the_run_with_its_message() {
        let is_first = AtomicBool::new(true);
        let work = |_: &mut Chunk, (): &mut (), (): &mut ()| {
            assert!(!is_first.swap(false, Relaxed), "the first chunk breaks");
        };
        let result =
            with_threads(3, || run(&mut many_chunks(), &Control::new(), work, |()| Ok(())));
        assert!(
            matches!(result, Ok(Err(Error::Panicked(why))) if why.to_string() == "the first chunk breaks")
        );
    }

    #[test]
    fn nothing_is_delivered_after_a_failed_delivery() {
        let mut deliveries = 0;
        let deliver = |(): &mut ()| {
            deliveries += 1;
            if deliveries == 5 { Err(Error::NoCase) } else { Ok(()) }
        };
        let work = |_: &mut Chunk, (): &mut (), (): &mut ()| {};
        let result = with_threads(3, || run(&mut many_chunks(), &Control::new(), work, deliver));
        assert!(matches!(result, Ok(Err(Error::NoCase))));
        assert_eq!(deliveries, 5);
    }
}
