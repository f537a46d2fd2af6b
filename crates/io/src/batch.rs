//! Parsed cases, in buffers that are used again and again.

use std::ops::Range;

use ladderpipe_core::{Case, Kind, Problem};

use crate::limits::{MIB, heap_bytes};
use crate::text::lines::Lines;
use crate::{AnswerFile, Fault, ReadOptions, Stored};

/// Entries of a [`Chunk`](crate::Chunk), in input order.
#[derive(Default)]
pub struct Batch {
    /// All ids, end to end, each valid UTF-8. The last may still be growing.
    ids: Vec<u8>,
    slots: Vec<Slot>,
    cases: Vec<Case>,
    /// One for each case, if they are kept.
    inputs: Vec<String>,
    /// About the memory that the large cases take.
    heap: usize,
    pub(crate) answer_files: Vec<(Range<usize>, AnswerFile)>,
}

struct Slot {
    id_end: usize,
    problem: Option<Problem>,
    stored: Stored,
    /// Without one, the entry has the next of the cases.
    fault: Option<Fault>,
}

/// What becomes one row of a result table.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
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
        self.case.map_or_else(Fault::kind, |case| Some(case.kind()))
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
        let (mut id_start, mut next_case) = (0, 0);
        self.slots.iter().map(move |slot| {
            let id = &ids[std::mem::replace(&mut id_start, slot.id_end)..slot.id_end];
            let (case, input) = match &slot.fault {
                Some(fault) => (Err(fault), None),
                None => {
                    next_case += 1;
                    (
                        Ok(&self.cases[next_case - 1]),
                        self.inputs.get(next_case - 1).map(String::as_str),
                    )
                }
            };
            Entry { id, case, stored: &slot.stored, problem: slot.problem, input }
        })
    }

    /// With `plan_answer_files`, each input file that has no fault: its part of
    /// [`cases`](Self::cases), and where its answers belong.
    #[doc(hidden)]
    pub fn answer_files(&self) -> &[(Range<usize>, AnswerFile)] {
        &self.answer_files
    }

    pub(crate) fn clear(&mut self) {
        self.ids.clear();
        self.slots.clear();
        self.cases.clear();
        self.inputs.clear();
        self.answer_files.clear();
        self.heap = 0;
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.slots.len() >= 4096 || self.heap >= 4 * MIB
    }

    /// An entry is built in steps: its id, then its case if it has one, then a `push`.
    #[inline]
    pub(crate) fn extend_id(&mut self, text: &str) {
        self.ids.extend_from_slice(text.as_bytes());
    }

    /// The same for the first `length` of these bytes, which must be ASCII.
    #[inline]
    pub(crate) fn extend_short_id(&mut self, ascii: &[u8; 16], length: usize) {
        self.ids.extend(*ascii);
        self.ids.truncate(self.ids.len() - 16 + length);
    }

    pub(crate) fn forget_id(&mut self) {
        self.ids.truncate(self.slots.last().map_or(0, |slot| slot.id_end));
    }

    #[inline]
    pub(crate) fn cases_mut(&mut self) -> &mut Vec<Case> {
        &mut self.cases
    }

    pub(crate) fn add_case(&mut self, case: Case, text: Lines<'_>, options: &ReadOptions) {
        if options.keep_inputs {
            self.inputs.push(crate::text::clean(&case, text));
        }
        self.heap += heap_bytes(&case);
        self.cases.push(case);
    }

    /// Ends an entry with the case last added, if that suits the problem `named` and the options.
    #[inline(always)]
    pub(crate) fn push_case(
        &mut self,
        named: Option<Problem>,
        stored: Stored,
        options: &ReadOptions,
        place: impl FnOnce(Fault) -> Fault,
    ) {
        let Some(case) = self.cases.last() else { return };
        let problem = options.problem.or(named);
        let checked =
            named.map_or(Ok(()), |named| named.check_kind(case)).and_then(|()| match problem {
                _ if options.strict => {
                    problem.unwrap_or(Problem::usual_for(case.kind())).check(case)
                }
                Some(problem) => problem.check_kind(case),
                None => Ok(()),
            });
        match checked {
            // A constant is written straight into place, where a copy would wait for its own stores.
            Ok(()) if matches!(stored, Stored::Missing) => {
                self.slots.push(Slot {
                    id_end: self.ids.len(),
                    problem,
                    stored: Stored::Missing,
                    fault: None,
                });
            }
            Ok(()) => {
                self.slots.push(Slot { id_end: self.ids.len(), problem, stored, fault: None })
            }
            Err(error) => {
                let fault = place(Fault::new(error).of_kind(case.kind()));
                self.cases.pop();
                self.inputs.truncate(self.cases.len());
                self.push_fault(fault);
            }
        }
    }

    pub(crate) fn push_fault(&mut self, fault: Fault) {
        self.slots.push(Slot {
            id_end: self.ids.len(),
            problem: None,
            stored: Stored::Missing,
            fault: Some(fault),
        });
    }

    /// Gives each entry the answer that `find` has for its id.
    pub(crate) fn replace_stored(&mut self, find: impl Fn(&str) -> Stored) {
        let (ids, mut id_start) = (str::from_utf8(&self.ids).unwrap_or_default(), 0);
        for slot in &mut self.slots {
            slot.stored = find(&ids[std::mem::replace(&mut id_start, slot.id_end)..slot.id_end]);
        }
    }
}
