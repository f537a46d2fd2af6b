//! From a text file of cases, and the file of its answers, to entries.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::batch::Batch;
use super::layout::{CaseFile, ProgramOutputs};
use super::limits::{HEAD_BYTES, MIB, TEXT_BYTES, too_large};
use super::options::ReadOptions;
use super::source::{Opened, ReadScratch, SourceFile};
use super::stored::Stored;
use super::text::{self, Author, FoundCase, Scan, Unused};
use crate::fault::{Fault, FaultKind};
use crate::lock::lock;

/// Only one thread at a time holds a text of more than this.
const LARGE_TEXT_BYTES: u64 = 4 * MIB as u64;

/// A text file that waits to be parsed.
pub(crate) struct TextFile {
    /// Its number among the files of cases.
    pub(crate) number: usize,
    /// Its start, if the reader has had to open it to see that it is no table.
    pub(crate) opened: Option<Result<Opened, Fault>>,
}

/// Parses text files on any thread. All the chunks of a reader share one.
#[derive(Default)]
pub(crate) struct TextFileParser {
    options: ReadOptions,
    outputs: Option<ProgramOutputs>,
    /// Held while a large text is in memory, so that many threads do not hold many.
    large_text: Mutex<()>,
    /// By file, so that their order does not depend on the threads.
    warnings: Mutex<BTreeMap<String, Vec<String>>>,
}

impl TextFileParser {
    pub(crate) fn new(options: ReadOptions, outputs: Option<ProgramOutputs>) -> Self {
        Self { options, outputs, ..Self::default() }
    }

    pub(crate) fn options(&self) -> &ReadOptions {
        &self.options
    }

    pub(crate) fn outputs(&self) -> Option<&ProgramOutputs> {
        self.outputs.as_ref()
    }

    /// What parsing has found so far.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let mut warnings: Vec<String> = lock(&self.warnings).values().flatten().cloned().collect();
        if let Some(outputs) = &self.outputs {
            warnings.extend(outputs.unused());
        }
        warnings
    }

    /// Adds an entry for each case of the file, and one for any fault of the file as a whole.
    pub(crate) fn parse(
        &self,
        case_file: CaseFile,
        opened: Option<Result<Opened, Fault>>,
        scratch: &mut ReadScratch,
        batch: &mut Batch,
    ) {
        let opened = opened.or_else(|| open_if_small(&case_file.input, scratch));
        let is_large = case_file.files().any(|file| file.may_exceed(LARGE_TEXT_BYTES));
        let _alone = is_large.then(|| lock(&self.large_text));
        match read_whole(&case_file.input, opened) {
            Ok(text) => self.add_entries(case_file, text::scan(&text::unwrapped(&text), 1), batch),
            Err(fault) => self.add_entries(case_file, Scan::failed(fault), batch),
        }
    }

    fn add_entries(&self, case_file: CaseFile, scan: Scan<'_>, batch: &mut Batch) {
        let label = case_file.label();
        self.warn_of(scan.unused, &label);
        let count = scan.cases.len();
        let is_several = count + usize::from(scan.fault.is_some()) > 1;
        let first_case = batch.cases().len();
        let mut answers = self.answers_beside(&case_file, count).map(Vec::into_iter);
        for (number, mut found) in (1usize..).zip(releasing(scan.cases)) {
            batch.extend_id(&case_file.id);
            if is_several {
                batch.extend_id("#");
                batch.extend_id(itoa::Buffer::new().format(number));
            }
            found.stored = match &mut answers {
                Some(answers) => answers.next().unwrap_or_default(),
                None => found.stored.placed(|fault| fault.in_file(&label)),
            };
            self.end_entry(found, &label, batch);
        }
        let all_are_sound = batch.cases().len() - first_case == count;
        if let Some(fault) = scan.fault {
            batch.extend_id(&case_file.id);
            batch.end_with_fault(fault.in_file(&label));
        } else if all_are_sound && let Some(answer_file) = case_file.answer_file {
            batch.add_answer_file(first_case, answer_file);
        }
    }

    fn end_entry(&self, found: FoundCase<'_>, label: &str, batch: &mut Batch) {
        match found.case {
            Ok(case) => {
                batch.add_case(case, found.lines.clone(), &self.options);
                batch.end_with_case(None, found.stored, &self.options, |fault| {
                    let header = found.lines.peek().map_or(1, |line| line.number);
                    fault.on_line(header).in_file(label)
                });
            }
            Err(fault) => batch.end_with_fault(fault.in_file(label)),
        }
    }

    /// The answers that take the place of any in the text itself. `None` if those are to be used.
    fn answers_beside(&self, case_file: &CaseFile, count: usize) -> Option<Vec<Stored>> {
        match (&case_file.answer, &self.outputs) {
            (Some(file), Some(outputs)) => {
                Some(self.read_answers(file, outputs.prefix(), count, Author::Program))
            }
            _ if !self.options.wants_stored() => Some(Vec::new()),
            (Some(file), None) => {
                Some(self.read_answers(file, &case_file.prefix, count, Author::Person))
            }
            (None, _) => None,
        }
    }

    /// With a folder of outputs, gives each row of a table the output that has its id.
    pub(crate) fn take_answers_from_outputs(&self, batch: &mut Batch) {
        let Some(outputs) = &self.outputs else { return };
        batch.replace_stored(|id| {
            let Some(file) = outputs.for_id(id) else { return Stored::Missing };
            self.read_answers(file, outputs.prefix(), 1, Author::Program).pop().unwrap_or_default()
        });
    }

    /// The answers in `file` for `count` cases.
    fn read_answers(
        &self,
        file: &SourceFile,
        prefix: &str,
        count: usize,
        author: Author,
    ) -> Vec<Stored> {
        let mut unused = Unused::default();
        let answers = match read_whole(file, None) {
            Ok(text) if author == Author::Person => {
                text::answers_in_file(&text::unwrapped(&text), count, author, &mut unused)
            }
            Ok(text) => text::answers_in_file(&text, count, author, &mut unused),
            Err(fault) if fault.fault_kind() == FaultKind::Unreadable => {
                vec![Stored::Unusable(fault); count]
            }
            Err(fault) => vec![author.blame(fault); count],
        };
        let label = format!("{prefix}{}", file.path);
        self.warn_of(unused, &label);
        answers.into_iter().map(|stored| stored.placed(|fault| fault.in_file(&label))).collect()
    }

    fn warn_of(&self, unused: Unused, file: &str) {
        let warnings = unused.warnings(file);
        if !warnings.is_empty() {
            lock(&self.warnings).insert(file.to_owned(), warnings);
        }
    }
}

/// `None` if the file has to be read as a stream.
fn open_if_small(file: &SourceFile, scratch: &mut ReadScratch) -> Option<Result<Opened, Fault>> {
    let mut bytes = Vec::new();
    match file.read_if_small(scratch, &mut bytes, HEAD_BYTES) {
        Ok(true) => Some(SourceFile::in_memory("", bytes.into()).open()),
        Ok(false) => None,
        Err(fault) => Some(Err(fault)),
    }
}

fn read_whole(file: &SourceFile, opened: Option<Result<Opened, Fault>>) -> Result<Vec<u8>, Fault> {
    let refusal = || {
        too_large("a text file", TEXT_BYTES)
            .hint("split it, or keep the cases in a CSV, which may be of any size")
    };
    if file.size > Some(TEXT_BYTES as u64) {
        return Err(refusal());
    }
    let opened = opened.unwrap_or_else(|| file.open())?;
    opened.into_bytes(TEXT_BYTES)?.ok_or_else(refusal)
}

/// The items in order, giving their memory back on the way, so that a million are not held twice.
fn releasing<T>(mut items: Vec<T>) -> impl Iterator<Item = T> {
    items.reverse();
    std::iter::from_fn(move || {
        if items.len().is_multiple_of(1 << 15) {
            items.shrink_to_fit();
        }
        items.pop()
    })
}
