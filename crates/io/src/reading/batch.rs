//! Parsed cases, in buffers that are used again and again.

use std::ops::Range;

use ladderpipe_core::{Case, Kind, Problem};

use crate::fault::{Fault, FaultKind};
use crate::files::AnswerFile;
use crate::limits::{MIB, heap_bytes};
use crate::options::ReadOptions;
use crate::stored::Stored;
use crate::text::{self, Lines};

const MOST_ENTRIES: usize = 4096;
const MOST_HEAP_BYTES: usize = 4 * MIB;

/// Entries of a [`Chunk`](crate::Chunk), in input order.
#[derive(Default)]
pub struct Batch {
    /// All ids, end to end, each valid UTF-8. The last may still be growing.
    ids: Vec<u8>,
    slots: Vec<EntryFacts>,
    cases: Vec<Case>,
    /// One for each case, if they are kept.
    inputs: Vec<String>,
    /// About the memory that the large cases take.
    heap_bytes: usize,
    answer_files: Vec<(Range<usize>, AnswerFile)>,
    answer_parts: Vec<AnswerPart>,
}

/// The cases that a batch has of an input file that takes several batches.
pub struct AnswerPart {
    /// Where the answers belong.
    pub file: AnswerFile,
    /// Their places among [`Batch::cases`].
    pub cases: Range<usize>,
    /// Whether no entry among them has a fault.
    pub is_sound: bool,
    /// Whether the input file starts with them.
    pub is_first: bool,
    /// Whether it ends with them.
    pub is_last: bool,
}

/// What a batch keeps for each entry, besides its id and its case.
struct EntryFacts {
    id_end: usize,
    problem: Option<Problem>,
    stored: Stored,
    /// Without one, the entry has the next of the cases.
    fault: Option<Fault>,
}

/// What becomes one row of a result table.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    /// Its name in the table.
    pub id: &'a str,
    /// The case, or why there is none.
    pub case: Result<&'a Case, &'a Fault>,
    /// The answer that came with it.
    pub stored: &'a Stored,
    /// The statement that the options or its table name for it.
    pub problem: Option<Problem>,
    /// With [`ReadOptions::keep_inputs`], the case in the statement's form, its rungs in the
    /// source's order.
    pub input: Option<&'a str>,
}

impl Entry<'_> {
    /// What the case is, or what a faulty one was taken to be.
    #[inline]
    pub fn kind(&self) -> Option<Kind> {
        match self.case {
            Ok(case) => Some(case.kind()),
            Err(fault) => fault.case_kind(),
        }
    }
}

impl Batch {
    /// The cases of the entries that have one, in order.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// Every entry, faulty or not.
    #[inline]
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry<'_>> {
        // Checking all the ids at once costs far less than checking each.
        let ids = str::from_utf8(&self.ids).unwrap_or_default();
        let mut id_start = 0;
        let mut next_case = 0;
        self.slots.iter().map(move |slot| {
            let id = &ids[id_start..slot.id_end];
            id_start = slot.id_end;
            let stored = &slot.stored;
            let problem = slot.problem;
            if let Some(fault) = &slot.fault {
                return Entry { id, case: Err(fault), stored, problem, input: None };
            }
            let case = Ok(&self.cases[next_case]);
            let input = self.inputs.get(next_case).map(String::as_str);
            next_case += 1;
            Entry { id, case, stored, problem, input }
        })
    }

    /// With [`ReadOptions::plan_answer_files`], each input file that is all here and has no fault:
    /// its part of [`cases`](Self::cases), and where its answers belong.
    pub fn answer_files(&self) -> &[(Range<usize>, AnswerFile)] {
        &self.answer_files
    }

    /// The same for the files that are here only in part.
    pub fn answer_parts(&self) -> &[AnswerPart] {
        &self.answer_parts
    }

    pub(super) fn is_empty(&self) -> bool {
        self.slots.is_empty() && self.answer_parts.is_empty()
    }

    #[inline]
    pub(super) fn entry_count(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn clear(&mut self) {
        self.ids.clear();
        self.slots.clear();
        self.cases.clear();
        self.inputs.clear();
        self.answer_files.clear();
        self.answer_parts.clear();
        self.heap_bytes = 0;
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.slots.len() >= MOST_ENTRIES || self.heap_bytes >= MOST_HEAP_BYTES
    }

    /// An entry is built in steps: its id, then its case if it has one, then its end.
    #[inline]
    pub(super) fn extend_id(&mut self, text: &str) {
        self.ids.extend_from_slice(text.as_bytes());
    }

    /// Gives up the entry that has only an id so far.
    pub(super) fn forget_id(&mut self) {
        self.ids.truncate(self.slots.last().map_or(0, |slot| slot.id_end));
    }

    /// For the vector parser, which builds a small case in its place.
    #[inline]
    pub(super) fn cases_mut(&mut self) -> &mut Vec<Case> {
        &mut self.cases
    }

    /// Adds the case that `lines` start with.
    pub(super) fn add_case(&mut self, case: Case, lines: Lines<'_>, options: &ReadOptions) {
        if options.keep_inputs {
            self.inputs.push(text::in_statement_form(&case, lines));
        }
        self.heap_bytes += heap_bytes(&case);
        self.cases.push(case);
    }

    /// Ends an entry with the case last added. If that does not suit the options or the problem
    /// `named`, the entry gets a fault instead, which `place` completes with its file and line.
    #[inline(always)]
    pub(super) fn end_with_case(
        &mut self,
        named: Option<Problem>,
        stored: Stored,
        options: &ReadOptions,
        place: impl FnOnce(Fault) -> Fault,
    ) {
        let Some(case) = self.cases.last() else { return };
        if let Err(error) = options.check(case, named) {
            let fault = Fault::new(FaultKind::OutOfBounds, error.message()).in_case_of(case.kind());
            self.cases.pop();
            self.inputs.truncate(self.cases.len());
            self.end_with_fault(place(fault));
            return;
        }
        let id_end = self.ids.len();
        let problem = options.problem.or(named);
        // A slot that is made once there is room for it is written straight into place, where one
        // that is pushed would be copied, and wait for its own stores.
        self.slots.extend(std::iter::once_with(|| EntryFacts {
            id_end,
            problem,
            stored,
            fault: None,
        }));
    }

    pub(super) fn end_with_fault(&mut self, fault: Fault) {
        self.slots.push(EntryFacts {
            id_end: self.ids.len(),
            problem: None,
            stored: Stored::Missing,
            fault: Some(fault),
        });
    }

    pub(super) fn add_answer_part(&mut self, part: AnswerPart) {
        if !(part.is_first && part.is_last) {
            self.answer_parts.push(part);
        } else if part.is_sound {
            self.answer_files.push((part.cases, part.file));
        }
    }

    /// Gives each entry from `first` on the answer that `find` has for its id.
    pub(super) fn replace_stored(&mut self, first: usize, mut find: impl FnMut(&str) -> Stored) {
        let ids = str::from_utf8(&self.ids).unwrap_or_default();
        let mut id_start = self.slots[..first].last().map_or(0, |slot| slot.id_end);
        for slot in &mut self.slots[first..] {
            slot.stored = find(&ids[id_start..slot.id_end]);
            id_start = slot.id_end;
        }
    }
}
