//! What is wrong with single cases, and with their files.

use std::collections::HashMap;

use ladderpipe_io::{CaseFile, Verdict};
use rayon::prelude::*;

use super::file_form::{answer_flaw, input_flaw};
use super::finding::{AuditFinding, FindingKind};
use crate::problem::{LegalCase, LoadedCase, Puzzle};

/// The files of cases, by the ids of the cases in them.
pub(super) struct FileIndex<'a>(HashMap<&'a str, &'a CaseFile>);

impl<'a> FileIndex<'a> {
    pub(super) fn new(files: &'a [CaseFile]) -> Self {
        Self(files.iter().map(|file| (file.id(), file)).collect())
    }

    /// The text file that has this case, alone or among others. A table's rows have none.
    pub(super) fn file_of(&self, id: &str) -> Option<&'a CaseFile> {
        let shared = || self.0.get(id.rsplit_once('#')?.0);
        self.0.get(id).or_else(shared).copied()
    }
}

pub(super) fn case_findings(cases: &[LoadedCase], files: &FileIndex<'_>) -> Vec<AuditFinding> {
    let of_one = |read: &LoadedCase| match &read.legal {
        Ok(legal) => {
            let id = &read.id;
            let found = [out_of_bounds(id, legal), malformed(id, legal, files), answer(id, legal)];
            found.into_iter().flatten().collect()
        }
        Err(why) => vec![FindingKind::Invalid.of(&read.id, format!("{why}; mend it or remove it"))],
    };
    let mut findings: Vec<AuditFinding> = cases.par_iter().flat_map_iter(of_one).collect();
    findings.extend(duplicates(cases));
    findings
}

fn out_of_bounds(id: &str, legal: &LegalCase) -> Option<AuditFinding> {
    let why = legal.puzzle.problem.check(&legal.puzzle.case).err()?;
    let detail = format!("{why}, so a right solution may fail it; make it smaller or remove it");
    Some(FindingKind::OutOfBounds.of(id, detail))
}

fn malformed(id: &str, legal: &LegalCase, files: &FileIndex<'_>) -> Option<AuditFinding> {
    let file = files.file_of(id)?;
    let flaws: Vec<String> = if file.id() == id {
        // Only the start of a file is at hand, which is enough for a case within the bounds.
        let is_short = legal.puzzle.input.len() < CaseFile::MOST_BYTES / 4;
        let input = file.input_bytes().filter(|_| is_short);
        let of_input = input.and_then(|bytes| input_flaw(&bytes, &legal.puzzle.input));
        let of_answer = || answer_flaw(&file.answer_bytes()?, legal.stored.answer()?);
        of_input.into_iter().chain(of_answer()).collect()
    } else {
        vec!["its file holds several cases, and a program reads only one".into()]
    };
    let detail = format!("{}; `export` writes clean files", flaws.join("; "));
    (!flaws.is_empty()).then(|| FindingKind::Malformed.of(id, detail))
}

fn answer(id: &str, legal: &LegalCase) -> Option<AuditFinding> {
    let (verdict, why) = legal.stored_verdict();
    let (kind, advice) = match verdict {
        Verdict::Accepted => return None,
        Verdict::Missing => (
            FindingKind::MissingAnswer,
            "`solve --write-answers` adds it, with --force if its file is empty",
        ),
        Verdict::WrongAnswer => (FindingKind::WrongAnswer, "correct it"),
        _ => (FindingKind::Invalid, "correct the answer"),
    };
    Some(kind.of(id, format!("{why}; {advice}")))
}

fn duplicates(cases: &[LoadedCase]) -> Vec<AuditFinding> {
    let mut first_ids = HashMap::new();
    let mut findings = Vec::new();
    for LoadedCase { id, legal, .. } in cases {
        let Ok(LegalCase { puzzle: Puzzle { case, problem, .. }, .. }) = legal else { continue };
        if let Some(first) = first_ids.get(&(problem, case)) {
            let detail = format!("it is the same case as {first}; remove it");
            findings.push(FindingKind::Duplicate.of(id, detail));
        } else {
            first_ids.insert((problem, case), id);
        }
    }
    findings
}
