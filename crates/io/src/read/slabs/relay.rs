//! Handing slabs out, and settling them in order.
//!
//! A thread that needs its slab settled settles all those before it too, whoever holds them. It
//! waits only for a slab that is being worked on, so chunks may be parsed in any order, or never.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::blocks::Blocks;
use super::format::Format;
use super::slab::{Handover, Slab, Stage};
use crate::lock::{lock, take_turn};
use crate::read::batch::Batch;
use crate::read::text::quick::{QuickParser, count_lines};

/// A file that is being handed out in slabs, whatever its format.
pub(crate) trait SlabSource: Send {
    /// Makes `ticket` that of the next slab, using any old one's memory again, and gives the bytes
    /// of the file that it stands for. `None` once the file has ended.
    fn issue(
        &mut self,
        ticket: &mut Option<Box<dyn Ticket>>,
        parser: &mut QuickParser,
    ) -> Option<u64>;
}

/// The right to the entries of one slab.
pub(crate) trait Ticket: Any + Send {
    /// Adds its next entries to the batch. `false` if there are no more.
    fn add_entries(&mut self, parser: &mut QuickParser, batch: &mut Batch) -> bool;
}

type SharedSlab<F> = Arc<Mutex<Slab<F>>>;

/// What the slabs of one file share. `handover` is locked before any slab, and never after one.
struct Relay<F: Format> {
    format: F,
    unsettled: Mutex<VecDeque<SharedSlab<F>>>,
    handover: Mutex<Handover<F>>,
    has_ended: AtomicBool,
}

impl<F: Format> Relay<F> {
    /// Settles slabs in order for as long as there is need.
    fn settle_while(&self, is_needed: impl Fn() -> bool, parser: &mut QuickParser) {
        let mut handover = take_turn(&self.handover);
        while is_needed() {
            let Some(next) = lock(&self.unsettled).pop_front() else { break };
            take_turn(&next).settle(&self.format, &mut handover, parser);
        }
        self.has_ended.store(handover.has_ended, Relaxed);
    }
}

/// The slabs of one file.
pub(crate) struct Slabs<F: Format> {
    blocks: Blocks,
    relay: Arc<Relay<F>>,
    has_begun: bool,
}

impl<F: Format> Slabs<F> {
    /// The rows start after `header`, which is the start of the text, and in this `mode`.
    pub(crate) fn new(
        format: F,
        blocks: Blocks,
        header: &[u8],
        mode: F::Mode,
        tally: F::Tally,
    ) -> Self {
        let handover = Handover {
            uncut: Vec::new(),
            line: 1 + count_lines(header),
            mode,
            to_skip: header.len(),
            retry_at: 0,
            has_ended: false,
            tally,
        };
        let relay = Relay {
            format,
            unsettled: Mutex::default(),
            handover: Mutex::new(handover),
            has_ended: AtomicBool::new(false),
        };
        Self { blocks, relay: Arc::new(relay), has_begun: false }
    }

    /// Settles every slab that is out, and takes the tally of them all.
    pub(crate) fn finish(&self, parser: &mut QuickParser) -> F::Tally
    where
        F::Tally: Default,
    {
        self.relay.settle_while(|| true, parser);
        std::mem::take(&mut lock(&self.relay.handover).tally)
    }
}

impl<F: Format> SlabSource for Slabs<F> {
    fn issue(&mut self, ticket: &mut Option<Box<dyn Ticket>>, _: &mut QuickParser) -> Option<u64> {
        if self.blocks.have_ended() || self.relay.has_ended.load(Relaxed) {
            return None;
        }
        let slab = ticket.take().and_then(SlabTicket::into_free_slab).unwrap_or_default();
        let bytes = lock(&slab).issue(&mut self.blocks, !self.has_begun);
        self.has_begun = true;
        lock(&self.relay.unsettled).push_back(Arc::clone(&slab));
        *ticket = Some(Box::new(SlabTicket { relay: Arc::clone(&self.relay), slab }));
        Some(bytes)
    }
}

struct SlabTicket<F: Format> {
    relay: Arc<Relay<F>>,
    slab: SharedSlab<F>,
}

impl<F: Format> SlabTicket<F> {
    /// The slab of an old ticket, if it is of this format and no relay still needs it.
    fn into_free_slab(ticket: Box<dyn Ticket>) -> Option<SharedSlab<F>> {
        let ticket: Box<dyn Any> = ticket;
        let slab = ticket.downcast::<Self>().ok()?.slab;
        (Arc::strong_count(&slab) == 1).then_some(slab)
    }
}

impl<F: Format> Ticket for SlabTicket<F> {
    fn add_entries(&mut self, parser: &mut QuickParser, batch: &mut Batch) -> bool {
        let format = &self.relay.format;
        take_turn(&self.slab).guess(format, parser);
        let is_unsettled = || take_turn(&self.slab).stage != Stage::Settled;
        if is_unsettled() {
            self.relay.settle_while(is_unsettled, parser);
        }
        take_turn(&self.slab).add_entries(format, parser, batch)
    }
}
