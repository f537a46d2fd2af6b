//! The one driver: a text of any size becomes slabs of whole records, on many threads.
//!
//! ```text
//!   blocks    ─────────────────┤├──────────────────────┤├────────     read on any thread
//!   records   ──┤├───┤├────┤├──────┤├────┤├───┤├────┤├───────┤├──
//!   slabs     ─────────────┤├───────────────────────┤├───────────     cut in turn, parsed on any thread
//! ```
//!
//! Only cutting is done in turn. It goes on from where the slab before has ended, so the records
//! are those that one thread would find. A thread that needs its slab cut also cuts any before it,
//! whoever holds them, so slabs may be asked for in any order, or never.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::VecDeque;
use std::mem::take;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use encoding_rs::{Encoding, UTF_8};
use ladderpipe_messages::Message;

use super::blocks::{Block, Blocks};
use crate::decode;
use crate::fault::Fault;
use crate::limits::{ROW_BYTES, too_large};
use crate::lock::{lock, take_turn};
use crate::text::vector::count_lines;

/// `None` while a text goes on, and then whether all of it could be read.
pub(crate) type SlabEnd = Option<Result<(), Fault>>;

/// What a format must know to be read in slabs: where its records end.
pub(crate) trait RecordFormat: Send {
    /// What is noted of the records of one slab, for any thread to parse.
    type Records;

    /// Finds the records at the start of the slab that are sure to have ended, and gives the bytes
    /// that they take. The rest comes again at the start of the next slab.
    ///
    /// What it finds must not depend on where slabs end.
    fn cut(&mut self, slab: &Slab, ending: SlabEnd) -> (usize, Self::Records);

    /// If more than this many bytes are left uncut, the rest of the text is given up.
    fn most_uncut(&self) -> usize {
        // This leaves room for a CR that may be half of a line end.
        ROW_BYTES + 1
    }
}

/// A run of a text that starts with a record. It is in the file's own encoding, in which digits,
/// quotes and line ends are as in ASCII, so only what is shown to somebody needs decoding.
pub(crate) struct Slab {
    buffer: Vec<u8>,
    span: Range<usize>,
    encoding: &'static Encoding,
    /// A place in the text, and its line. Lines are counted from here when a fault needs one.
    known_line: Cell<(usize, u64)>,
}

impl Slab {
    /// All of a text in UTF-8.
    pub(crate) fn whole(text: Vec<u8>) -> Self {
        Self { span: 0..text.len(), buffer: text, encoding: UTF_8, known_line: Cell::new((0, 1)) }
    }

    #[inline]
    pub(crate) fn text(&self) -> &[u8] {
        &self.buffer[self.span.clone()]
    }

    /// The text, less any CR at its end that may be half of a CRLF.
    pub(crate) fn text_to_cut(&self, is_all: bool) -> &[u8] {
        let text = self.text();
        text.strip_suffix(b"\r").filter(|_| !is_all).unwrap_or(text)
    }

    /// A part of the text in UTF-8. What its encoding does not allow becomes U+FFFD.
    #[inline]
    pub(crate) fn decode<'a>(&self, part: &'a [u8]) -> Cow<'a, str> {
        match str::from_utf8(part) {
            Ok(text) if self.encoding == UTF_8 => text.into(),
            _ => self.encoding.decode_without_bom_handling(part).0,
        }
    }

    /// The same lines in UTF-8, unless they are so already.
    pub(crate) fn in_utf8(&self) -> Option<Self> {
        (self.encoding != UTF_8).then(|| {
            let text = self.decode(self.text()).into_owned().into_bytes();
            Self { known_line: Cell::new((0, self.line_at(0))), ..Self::whole(text) }
        })
    }

    /// The place must not be between the two bytes of a CRLF.
    pub(crate) fn line_at(&self, place: usize) -> u64 {
        let (known, line) = self.known_line.get();
        let line = if place >= known {
            line + count_lines(&self.text()[known..place])
        } else {
            line - count_lines(&self.text()[place..known])
        };
        self.known_line.set((place, line));
        line
    }

    /// Its memory, to be used again.
    pub(crate) fn into_buffer(self) -> Vec<u8> {
        self.buffer
    }
}

/// The slabs of one text, whose records are noted as `R`.
pub(crate) struct Slabs<R> {
    blocks: Blocks,
    shared: Arc<Shared<R>>,
}

/// `cutter` is locked before any slot, and never after one.
struct Shared<R> {
    cutter: Mutex<Cutter<R>>,
    /// The slots that have been handed out and not yet cut, in order.
    waiting: Mutex<VecDeque<Arc<Mutex<Slot<R>>>>>,
    has_ended: AtomicBool,
}

enum Slot<R> {
    Uncut(Block),
    /// It has no slab if it lies inside a long record, or past the end of what can be read.
    Cut(Option<(Slab, R)>),
}

/// A slab that has been handed out. Its text may still have to be read.
pub(crate) struct PendingSlab<R> {
    /// The bytes of input that it stands for, to measure progress by.
    pub(crate) bytes: u64,
    slot: Arc<Mutex<Slot<R>>>,
    /// `None` if it was cut from the start.
    shared: Option<Arc<Shared<R>>>,
}

impl<R> Slabs<R> {
    pub(crate) fn new(blocks: Blocks, format: Box<dyn RecordFormat<Records = R>>) -> Self {
        let cutter = Cutter {
            format,
            encoding: blocks.encoding,
            uncut: Vec::new(),
            retry_at: 0,
            last_line: 1,
            ends_in_cr: false,
            has_ended: false,
        };
        let shared = Shared {
            cutter: Mutex::new(cutter),
            waiting: Mutex::default(),
            has_ended: AtomicBool::new(false),
        };
        Self { blocks, shared: Arc::new(shared) }
    }

    /// Hands out the next slab, which takes the memory of `buffer`. `None` at the end.
    pub(crate) fn next(&mut self, buffer: &mut Vec<u8>) -> Option<PendingSlab<R>> {
        if self.shared.has_ended.load(Relaxed) {
            return None;
        }
        let block = self.blocks.next(buffer)?;
        let bytes = block.span.len() as u64;
        let slot = Arc::new(Mutex::new(Slot::Uncut(block)));
        lock(&self.shared.waiting).push_back(Arc::clone(&slot));
        Some(PendingSlab { bytes, slot, shared: Some(Arc::clone(&self.shared)) })
    }

    /// Cuts every slab that has been handed out.
    pub(crate) fn cut_all(&self) {
        self.shared.cut_while(&|| true);
    }

    /// Reads on this thread alone, until `visit` fails.
    pub(crate) fn for_each(
        mut self,
        visit: &mut dyn FnMut(&Slab, R) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut buffer = Vec::new();
        while let Some(pending) = self.next(&mut buffer) {
            if let Some((slab, records)) = pending.cut() {
                visit(&slab, records)?;
                buffer = slab.into_buffer();
            }
        }
        Ok(())
    }
}

impl<R> PendingSlab<R> {
    /// For a format that finds its records by other means, as a workbook does.
    pub(crate) fn already_cut(slab: Slab, records: R) -> Self {
        let bytes = slab.text().len() as u64;
        Self { bytes, slot: Arc::new(Mutex::new(Slot::Cut(Some((slab, records))))), shared: None }
    }

    /// Reads it, and waits for its turn to be cut. `None` if it turns out to have no records.
    pub(crate) fn cut(self) -> Option<(Slab, R)> {
        if let Slot::Uncut(block) = &mut *take_turn(&self.slot) {
            block.load();
        }
        if let Some(shared) = &self.shared {
            shared.cut_while(&|| matches!(*lock(&self.slot), Slot::Uncut(_)));
        }
        match &mut *lock(&self.slot) {
            Slot::Cut(cut) => cut.take(),
            Slot::Uncut(_) => None,
        }
    }
}

impl<R> Shared<R> {
    fn cut_while(&self, is_needed: &dyn Fn() -> bool) {
        let mut cutter = take_turn(&self.cutter);
        while is_needed() {
            let Some(next) = lock(&self.waiting).pop_front() else { break };
            let mut slot = take_turn(&next);
            if let Slot::Uncut(block) = &mut *slot {
                *slot = Slot::Cut(cutter.cut(take(block)));
            }
        }
        self.has_ended.store(cutter.has_ended, Relaxed);
    }
}

/// What each slab leaves to the next.
struct Cutter<R> {
    format: Box<dyn RecordFormat<Records = R>>,
    /// `None` for as long as the text has been valid UTF-8.
    encoding: Option<&'static Encoding>,
    /// The text after the last whole record.
    uncut: Vec<u8>,
    /// A long record is tried again only at this length, so that its time stays linear.
    retry_at: usize,
    /// The line on which the blocks so far end.
    last_line: u64,
    ends_in_cr: bool,
    has_ended: bool,
}

impl<R> Cutter<R> {
    fn cut(&mut self, mut block: Block) -> Option<(Slab, R)> {
        if self.has_ended {
            return None;
        }
        block.load();
        let most_uncut = self.format.most_uncut();
        if self.uncut.len() > most_uncut {
            let fault = too_large(Message::new("size-of-case"), most_uncut);
            block = Block::failed(fault);
            self.last_line -= count_lines(&take(&mut self.uncut));
        }
        self.add_lines(&block);
        let ending = block.ending.take();
        self.has_ended = ending.is_some();
        let is_guess_due = self.encoding.is_none() && !block.is_utf8;
        if self.uncut.len() + block.span.len() < self.retry_at && !self.has_ended && !is_guess_due {
            self.uncut.extend_from_slice(block.text());
            return None;
        }

        let (buffer, span) = block.after(&mut self.uncut);
        if is_guess_due {
            self.encoding = Some(decode::guess(&buffer[span.clone()]));
        }
        let known_line = Cell::new((span.len(), self.last_line));
        let slab = Slab { buffer, span, encoding: self.encoding.unwrap_or(UTF_8), known_line };
        let (length, records) = self.format.cut(&slab, ending);
        self.uncut.extend_from_slice(&slab.text()[length..]);
        self.retry_at = (2 * self.uncut.len()).min(self.format.most_uncut() + 1);
        Some((slab, records))
    }

    fn add_lines(&mut self, block: &Block) {
        let splits_crlf = self.ends_in_cr && block.text().starts_with(b"\n");
        self.last_line += block.lines - u64::from(splits_crlf);
        self.ends_in_cr = block.text().ends_with(b"\r");
    }
}
