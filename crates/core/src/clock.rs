//! The time a case may take, and the sharing of its search among threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use ladderpipe_messages::Message;

/// The search ran out of time. The solver never guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub struct TimedOut;

impl TimedOut {
    /// What is wrong, in a sentence.
    pub fn message(&self) -> Message {
        Message::new("case-timed-out")
    }
}

/// Why a search stopped before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    OutOfTime,
    OutOfSteps,
    /// An earlier choice has settled the case.
    Outrun,
}

impl From<TimedOut> for Halt {
    fn from(_: TimedOut) -> Self {
        Self::OutOfTime
    }
}

/// The deadline of one case.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    deadline: Option<Instant>,
}

impl Clock {
    pub(crate) const ENDLESS: Self = Self { deadline: None };

    pub(crate) fn start(timeout: Option<Duration>) -> Self {
        Self { deadline: timeout.and_then(|timeout| Instant::now().checked_add(timeout)) }
    }

    pub(crate) fn check(self) -> Result<(), TimedOut> {
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(TimedOut),
            _ => Ok(()),
        }
    }

    /// A step counter for a search on this thread that may take `steps` steps.
    pub(crate) fn step_counter(self, steps: u64) -> StepCounter<'static> {
        StepCounter { clock: self, steps_left: steps, rivals: None }
    }

    /// Runs `work` on up to `threads` threads at once.
    ///
    /// A rayon thread that waits for the others takes on other work, perhaps a whole hard case.
    /// That time is not this case's, so the deadline moves by it.
    fn share(&mut self, threads: usize, work: impl Fn() -> bool + Sync) {
        let last_busy = Mutex::new(Instant::now());
        let work = || {
            if work()
                && let Ok(mut last_busy) = last_busy.lock()
            {
                *last_busy = Instant::now();
            }
        };
        rayon::scope(|scope| {
            for _ in 1..threads.min(rayon::current_num_threads()) {
                scope.spawn(|_| work());
            }
            work();
        });
        let idle = last_busy.into_inner().map_or(Duration::ZERO, |at| at.elapsed());
        self.deadline = self.deadline.and_then(|deadline| deadline.checked_add(idle));
    }

    /// `task(0)`, `task(1)`, … in parallel, handed out in that order.
    pub(crate) fn each<T: Send>(
        &mut self,
        count: usize,
        task: impl Fn(usize) -> T + Sync,
    ) -> Vec<T> {
        let next = AtomicUsize::new(0);
        let results: Vec<Mutex<Option<T>>> = (0..count).map(|_| Mutex::new(None)).collect();
        self.share(count, || {
            let mut busy = false;
            loop {
                let index = next.fetch_add(1, Relaxed);
                let Some(Ok(mut result)) = results.get(index).map(Mutex::lock) else { return busy };
                *result = Some(task(index));
                busy = true;
            }
        });
        results.into_iter().filter_map(|result| result.into_inner().ok().flatten()).collect()
    }

    /// Searches `choices` independent subtrees in parallel, each for at most `steps` steps.
    ///
    /// The result is that of the first choice *in order* that finds something or halts, just as
    /// in a serial loop, so it does not depend on which thread wins. A choice that has a result
    /// stops the later ones.
    pub(crate) fn race<T: Send>(
        &mut self,
        choices: usize,
        steps: u64,
        search: impl Fn(usize, &mut StepCounter<'_>) -> Result<Option<T>, Halt> + Sync,
    ) -> Result<Option<T>, Halt> {
        let (clock, leader) = (*self, AtomicUsize::new(usize::MAX));
        let results = self.each(choices, |choice| {
            let mut counter =
                StepCounter { clock, steps_left: steps, rivals: Some((choice, &leader)) };
            let result = counter.look_up().and_then(|()| search(choice, &mut counter)).transpose();
            if result.is_some() {
                leader.fetch_min(choice, Relaxed);
            }
            result
        });
        results.into_iter().flatten().next().transpose()
    }
}

/// Counts the steps of one search and tells it when to stop.
pub(crate) struct StepCounter<'a> {
    clock: Clock,
    steps_left: u64,
    /// This search's place in a race, and the earliest place that has a result.
    rivals: Option<(usize, &'a AtomicUsize)>,
}

impl StepCounter<'_> {
    /// Counts one step. The clock is read once in 256, since that costs as much as a step.
    #[inline]
    pub(crate) fn step(&mut self) -> Result<(), Halt> {
        self.steps_left = self.steps_left.checked_sub(1).ok_or(Halt::OutOfSteps)?;
        if self.steps_left.is_multiple_of(256) { self.look_up() } else { Ok(()) }
    }

    fn look_up(&self) -> Result<(), Halt> {
        match self.rivals {
            Some((place, leader)) if leader.load(Relaxed) < place => Err(Halt::Outrun),
            _ => Ok(self.clock.check()?),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_choice_in_order_wins_although_it_finishes_last() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        let second_done = std::sync::Barrier::new(2);
        let winner = pool.install(|| {
            Clock::start(None).race(2, u64::MAX, |choice, _| {
                second_done.wait();
                if choice == 0 {
                    std::thread::sleep(Duration::from_millis(20));
                }
                Ok(Some(choice))
            })
        });
        assert_eq!(winner, Ok(Some(0)));
    }

    #[test]
    fn a_result_stops_later_choices_that_would_never_end() {
        let winner = Clock::start(None).race(4, u64::MAX, |choice, counter| match choice {
            0 => Ok(None),
            1 => Ok(Some("found")),
            _ => loop {
                counter.step()?;
            },
        });
        assert_eq!(winner, Ok(Some("found")));
    }
}
