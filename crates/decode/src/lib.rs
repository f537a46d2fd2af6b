//! The one place where bytes become text, for cases, file names and solutions alike.
//!
//! ```
//! assert_eq!(ladderpipe_decode::text(b"\xBB\xE7\xB4\xD9\xB8\xAE"), "사다리");
//! ```
//!
//! `chardetng` guesses the encoding and `encoding_rs` decodes. This is a crate of its own because
//! both the readers and the judge need it, and neither depends on the other.

mod encoding;
mod pieces;
mod stream;

pub use encoding::{Encoding, text};
pub use pieces::Pieces;
pub use stream::stream;
