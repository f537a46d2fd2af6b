//! What holds on every platform.

use std::panic::{RefUnwindSafe, UnwindSafe};

use ladderpipe_judge::{Builder, Cancel, Limits, Program, Runner};

#[test]
fn the_public_types_have_their_promised_traits() {
    fn crosses_threads_and_panics<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    fn serializes<T: serde::Serialize>() {}
    crosses_threads_and_panics::<Builder>();
    crosses_threads_and_panics::<Cancel>();
    crosses_threads_and_panics::<Program>();
    crosses_threads_and_panics::<Runner>();
    serializes::<Limits>();
}
