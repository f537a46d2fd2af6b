//! Reading a file of answers.

use super::limits::{HEAD_BYTES, room_in_text, too_large};
use super::source::{ReadScratch, SourceFile};
use super::stored::{Stored, StoredList};
use super::text::{self, Author, Unused};
use crate::fault::{Fault, FaultKind};

pub(crate) struct StoredFile<'a> {
    pub(crate) file: &'a SourceFile,
    /// What stands before its path in faults.
    pub(crate) prefix: &'a str,
    pub(crate) author: Author,
}

impl StoredFile<'_> {
    pub(crate) fn label(&self) -> String {
        format!("{}{}", self.prefix, self.file.path)
    }

    /// Its answers for `count` cases, and its lines that are not used.
    pub(crate) fn read(&self, count: usize, scratch: &mut ReadScratch) -> (StoredList, Unused) {
        let mut answers = StoredList::default();
        let mut unused = Unused::default();
        match self.text(room_in_text(count), scratch) {
            Ok(text) => text::answers_in_file(&text, count, self.author, &mut answers, &mut unused),
            Err(fault) if fault.fault_kind() == FaultKind::Unreadable => {
                answers.fill(0..count, Stored::Unusable(fault));
            }
            Err(fault) => answers.fill(0..count, self.author.blame(fault)),
        }
        answers.place_faults(|fault| fault.in_file(&self.label()));
        (answers, unused)
    }

    fn text(&self, limit: usize, scratch: &mut ReadScratch) -> Result<Vec<u8>, Fault> {
        let mut text = Vec::new();
        if self.file.read_if_plain(scratch, &mut text, HEAD_BYTES)? {
            return Ok(text);
        }
        let refusal = || too_large("the answers to these cases", limit);
        if self.file.size > Some(limit as u64) {
            return Err(refusal());
        }
        self.file.open()?.into_bytes(limit)?.ok_or_else(refusal)
    }
}
