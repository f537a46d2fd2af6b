//! Reading one large file on many threads, with the same rows as one thread would find.
//!
//! A thread reads its own block of the file, guesses where the first row starts in it, and cuts
//! and parses from there. Then the slabs are *settled* in order, which takes a few microseconds
//! each: what the slab before has left over is joined to the block's start, and cut.
//!
//! ```text
//!   blocks   ──────────────────┤├────────────────────────────────┤├──────
//!   rows     ──┤├───┤├────┤├───────┤├────┤├───┤├──────┤├────┤├───────┤├──
//!                          └bridge─┘└───────── body ────────┘└bridge─┘
//!                                   ↑ the guess
//! ```
//!
//! If the bridge ends just where the body starts, the guess was right. If not, the body is thrown
//! away and the bridge goes on through the block. So a wrong guess costs only time.

mod blocks;
mod format;
mod placed;
mod relay;
mod slab;
mod waiting;

pub(crate) use blocks::Blocks;
pub(crate) use format::{Cursor, Format, Part, Window};
pub(crate) use relay::{SlabSource, Slabs, Ticket};
pub(crate) use waiting::WaitingRows;
