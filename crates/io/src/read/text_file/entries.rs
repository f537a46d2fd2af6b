//! From the cases of a text, and its answers, to entries.

use super::pieces::{Piece, Pieces};
use crate::fault::Fault;
use crate::read::batch::{AnswerPart, Batch};
use crate::read::context::Context;
use crate::read::layout::CaseFile;
use crate::read::slabs::Part;
use crate::read::source::ReadScratch;
use crate::read::stored::StoredList;
use crate::read::stored_file::StoredFile;
use crate::read::text::quick::Spacing;
use crate::read::text::{AnswerSheet, Author};

/// Where the answers to a file's cases are.
pub(super) enum AnswerPlace<'a> {
    Nowhere,
    InText,
    Beside(StoredFile<'a>),
}

impl<'a> AnswerPlace<'a> {
    pub(super) fn of(file: &'a CaseFile, context: &'a Context) -> Self {
        match (&file.answer, &context.outputs) {
            (Some(file), Some(outputs)) => {
                Self::Beside(StoredFile { file, prefix: outputs.prefix(), author: Author::Program })
            }
            _ if !context.options.wants_stored() => Self::Nowhere,
            (Some(answer), None) => Self::Beside(StoredFile {
                file: answer,
                prefix: &file.prefix,
                author: Author::Person,
            }),
            (None, _) => Self::InText,
        }
    }

    /// A sheet that keeps the answers in the text, if those are the ones.
    pub(super) fn new_sheet(&self) -> AnswerSheet {
        AnswerSheet::new(matches!(self, Self::InText))
    }
}

/// The answers to a file, whose sheet has been told of all of it.
pub(super) fn answers(
    file: &CaseFile,
    sheet: &mut AnswerSheet,
    context: &Context,
    scratch: &mut ReadScratch,
) -> StoredList {
    let AnswerPlace::Beside(beside) = AnswerPlace::of(file, context) else {
        let mut answers = sheet.answers.take().unwrap_or_default();
        answers.place_faults(|fault| fault.in_file(&file.label()));
        return answers;
    };
    let (answers, unused) = beside.read(sheet.cases, scratch);
    context.warn_of(unused, || beside.label());
    answers
}

/// A text file whose answers are known.
pub(super) struct AnsweredText<'a> {
    pub(super) file: &'a CaseFile,
    pub(super) answers: &'a StoredList,
    pub(super) context: &'a Context,
}

impl AnsweredText<'_> {
    /// Adds an entry for each case of the part, and one for any fault of the file as a whole, until
    /// the batch is full. `false` if there are no more.
    pub(super) fn add_entries(&self, part: &mut Part<Pieces>, batch: &mut Batch) -> bool {
        let first_entry = batch.entry_count();
        let first_case = batch.cases().len();
        let is_first = part.rows.before == 0;
        self.add_cases(part, batch);
        let has_more = !part.rows.waiting.is_empty();
        let ending = part.rows.ending.take_if(|_| !has_more);
        let is_last = ending.is_some();
        if let Some(Err(fault)) = ending {
            batch.extend_id(&self.file.id);
            batch.end_with_fault(self.in_file(fault));
        }

        let entries = batch.entry_count() - first_entry;
        if let Some(file) = &self.file.answer_file
            && (entries > 0 || is_last)
        {
            let cases = first_case..batch.cases().len();
            let is_sound = cases.len() == entries;
            batch.add_answer_part(AnswerPart {
                file: file.clone(),
                cases,
                is_sound,
                is_first,
                is_last,
            });
        }
        has_more
    }

    fn add_cases(&self, part: &mut Part<Pieces>, batch: &mut Batch) {
        let (pieces, mut lines) = part.rows_and_lines();
        let options = &self.context.options;
        let is_only_entry =
            pieces.before + pieces.waiting.len() == 1 && pieces.ending == Some(Ok(()));
        while !batch.is_full()
            && let Some(piece) = pieces.waiting.pop_front()
        {
            let stored = self.answers.get(pieces.before);
            pieces.before += 1;
            batch.extend_id(&self.file.id);
            if !is_only_entry {
                batch.extend_id("#");
                batch.extend_id(itoa::Buffer::new().format(pieces.before));
            }
            match piece {
                Piece::Parsed { start, .. } => {
                    pieces.cases.take_into(batch.cases_mut());
                    batch.end_with_case(None, stored, options, |fault| {
                        let header = Spacing::Literal.skip(lines.text, start);
                        self.in_file(fault.on_line(lines.line_at(header)))
                    });
                }
                Piece::Plain { stretch, section } => {
                    let stretch = &pieces.stretches[stretch];
                    let text = stretch.text(lines.text);
                    let first_line = lines.line_at(stretch.span.start);
                    match section.case(text, first_line) {
                        Ok(case) => {
                            batch.add_case(case, section.header.lines(text, first_line), options);
                            batch.end_with_case(None, stored, options, |fault| {
                                self.in_file(fault.on_line(first_line + section.header.lines_above))
                            });
                        }
                        Err(fault) => batch.end_with_fault(self.in_file(fault)),
                    }
                }
            }
        }
    }

    fn in_file(&self, fault: Fault) -> Fault {
        fault.in_file(&self.file.label())
    }
}
