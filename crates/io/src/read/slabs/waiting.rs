//! The rows of a table that have no entry yet, and their numbers in the file.

use std::collections::VecDeque;

pub(crate) struct WaitingRows<Row> {
    pub(crate) queue: VecDeque<Row>,
    /// The number of the last row of the queue, counted from 1. It is known once the part is settled.
    last_number: u64,
}

impl<Row> Default for WaitingRows<Row> {
    fn default() -> Self {
        Self { queue: VecDeque::new(), last_number: 0 }
    }
}

impl<Row> WaitingRows<Row> {
    /// Numbers the rows on from the `count` of those before them, and adds them to that count.
    /// No row may join the queue afterwards.
    pub(crate) fn number_after(&mut self, count: &mut u64) {
        *count += self.queue.len() as u64;
        self.last_number = *count;
    }

    /// The number of the row that was last taken from the front of the queue.
    #[inline(always)]
    pub(crate) fn number_of_taken(&self) -> u64 {
        self.last_number - self.queue.len() as u64
    }
}
