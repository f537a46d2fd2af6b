//! A case as `gen` and `export` write it: in the statement's form, with its true answer.

use std::io;

use ladderpipe_core::{Answer, Problem, Sample};

/// The first line of a table of cases.
pub(crate) const CSV_HEADER: &[u8] = b"id,problem,input,expected\n";

pub(crate) struct CleanCase {
    pub(crate) id: String,
    pub(crate) problem: Problem,
    /// In the statement's form.
    pub(crate) input: String,
    pub(crate) answer: Answer,
}

impl CleanCase {
    /// The sample at this index of its problem's list. Among several problems each has a folder.
    pub(crate) fn of_sample(sample: &Sample, index: u64, is_among_several: bool) -> Self {
        let problem = sample.family.problem();
        let folder = if is_among_several { format!("{problem}/") } else { String::new() };
        Self {
            id: folder + &sample.id(index),
            problem,
            input: sample.case.to_scrambled_string(),
            answer: sample.answer.clone(),
        }
    }

    /// The text of its answer file.
    pub(crate) fn output(&self) -> String {
        format!("{}\n", self.answer)
    }
}

pub(crate) fn csv_rows(cases: &[CleanCase]) -> io::Result<Vec<u8>> {
    let mut rows = csv::Writer::from_writer(Vec::new());
    for CleanCase { id, problem, input, answer } in cases {
        rows.write_record([id, &problem.to_string(), input.trim_end(), &answer.to_string()])?;
    }
    rows.into_inner().map_err(|error| error.into_error())
}
