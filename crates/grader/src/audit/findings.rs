//! The sorts of finding, and those about single cases and their files.

use std::collections::HashMap;

use ladderpipe_core::{Answer, Problem};
use ladderpipe_io::report::{Status, Tone};
use ladderpipe_io::{CaseFile, Message, Verdict, quoted};
use rayon::prelude::*;
use serde::Serialize;

use crate::problem::{LegalCase, LoadedCase, Puzzle};

/// One thing that is wrong with a set of tests, which is one row of an audit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct AuditFinding {
    /// Its sort.
    pub finding: FindingKind,
    /// The case, the mistake's name, or what is missing.
    pub id: String,
    /// What is wrong, and what to do.
    pub detail: Message,
    /// Only what is wrong.
    #[serde(skip)]
    pub(super) fault: Message,
    /// The problem whose cases have this hole, if several are audited.
    #[serde(skip)]
    pub(super) problem: Option<Problem>,
}

/// The sorts of finding, in the order of an audit's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FindingKind {
    /// It is not a legal case.
    Invalid,
    /// The case is legal, but past the statement's bounds.
    OutOfBounds,
    /// We can read it, but a program that is given the file as it is could not.
    Malformed,
    /// The stored answer is not the true one.
    WrongAnswer,
    /// No answer is stored.
    MissingAnswer,
    /// An earlier case is the same ladder or grid.
    Duplicate,
    /// A known mistake, or a solution that is said to be wrong, passes every case.
    Uncaught,
    /// No case reaches some bound, gives some answer, or is slow for a plain search.
    Uncovered,
}

impl FindingKind {
    /// Its word in the `finding` column, such as `out-of-bounds`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Invalid => "invalid",
            Self::OutOfBounds => "out-of-bounds",
            Self::Malformed => "malformed",
            Self::WrongAnswer => "wrong-answer",
            Self::MissingAnswer => "missing-answer",
            Self::Duplicate => "duplicate",
            Self::Uncaught => "uncaught",
            Self::Uncovered => "uncovered",
        }
    }

    /// A case that would misjudge a program is worse than one that is absent or idle.
    pub(super) fn status(self) -> Status {
        let tone = if self < Self::Duplicate { Tone::Bad } else { Tone::Trouble };
        Status { word: self.word(), tone }
    }

    /// `detail` says the `fault`, and what to do about it.
    pub(super) fn of(self, id: &str, fault: Message, detail: Message) -> AuditFinding {
        let detail = detail.saying("fault", fault.clone());
        AuditFinding { finding: self, id: id.into(), detail, fault, problem: None }
    }
}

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
        Err(why) => {
            vec![FindingKind::Invalid.of(&read.id, why.clone(), Message::new("audit-invalid"))]
        }
    };
    let mut findings: Vec<AuditFinding> = cases.par_iter().flat_map_iter(of_one).collect();
    findings.extend(duplicates(cases));
    findings
}

fn out_of_bounds(id: &str, legal: &LegalCase) -> Option<AuditFinding> {
    let why = legal.puzzle.problem.check(&legal.puzzle.case).err()?;
    Some(FindingKind::OutOfBounds.of(id, why.message(), Message::new("audit-out-of-bounds")))
}

fn malformed(id: &str, legal: &LegalCase, files: &FileIndex<'_>) -> Option<AuditFinding> {
    let file = files.file_of(id)?;
    let flaws: Vec<Message> = if file.id() == id {
        // Only the start of a file is at hand, which is enough for a case within the bounds.
        let is_short = legal.puzzle.input.len() < CaseFile::MOST_BYTES / 4;
        let input = file.input_bytes().filter(|_| is_short);
        let of_input = input.and_then(|bytes| input_flaw(&bytes, &legal.puzzle.input));
        let of_answer = || answer_flaw(&file.answer_bytes()?, legal.stored.answer()?);
        of_input.into_iter().chain(of_answer()).collect()
    } else {
        vec![Message::new("flaw-several-cases")]
    };
    let flaws = (!flaws.is_empty()).then(|| Message::joined(flaws, "; "))?;
    Some(FindingKind::Malformed.of(id, flaws, Message::new("audit-malformed")))
}

fn answer(id: &str, legal: &LegalCase) -> Option<AuditFinding> {
    let (verdict, why) = legal.stored_verdict();
    let (kind, detail) = match verdict {
        Verdict::Accepted => return None,
        Verdict::Missing => (FindingKind::MissingAnswer, Message::new("audit-missing-answer")),
        Verdict::WrongAnswer => (FindingKind::WrongAnswer, Message::new("audit-wrong-answer")),
        _ => (FindingKind::Invalid, Message::new("audit-invalid-answer")),
    };
    Some(kind.of(id, why, detail))
}

fn duplicates(cases: &[LoadedCase]) -> Vec<AuditFinding> {
    let mut first_ids = HashMap::new();
    let mut findings = Vec::new();
    for LoadedCase { id, legal, .. } in cases {
        let Ok(LegalCase { puzzle: Puzzle { case, problem, .. }, .. }) = legal else { continue };
        if let Some(first) = first_ids.get(&(problem, case)) {
            let fault = Message::new("flaw-same-case").with("first", first);
            findings.push(FindingKind::Duplicate.of(id, fault, Message::new("audit-duplicate")));
        } else {
            first_ids.insert((problem, case), id);
        }
    }
    findings
}

/// What is wrong with the bytes of an input file, whose case in the statement's form is `clean`.
///
/// Solutions read either word by word or line by line, and both skip spaces and a carriage return.
/// So a file will do if each of its lines has the words of the same line of the statement's form.
fn input_flaw(bytes: &[u8], clean: &str) -> Option<Message> {
    if let Some(flaw) = encoding_flaw(bytes) {
        return Some(flaw.with("file", "input"));
    }
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.trim_ascii_end().split('\n');
    for (number, wanted) in (1..).zip(clean.lines()) {
        let line = lines.next().unwrap_or_default();
        if !line.split_ascii_whitespace().eq(wanted.split(' ')) {
            let flaw = Message::new("flaw-line").with("line", number);
            return Some(flaw.saying("found", shown(line)).saying("wanted", shown(wanted)));
        }
    }
    let more = lines.find(|line| !line.trim_ascii().is_empty())?;
    Some(Message::new("flaw-more-input").saying("found", shown(more)))
}

/// What is wrong with the bytes of an answer file, which we have read as `stored`.
fn answer_flaw(bytes: &[u8], stored: &Answer) -> Option<Message> {
    if let Some(flaw) = encoding_flaw(bytes) {
        return Some(flaw.with("file", "answer"));
    }
    let text = String::from_utf8_lossy(bytes);
    let written = text.trim_ascii();
    let flaw = || Message::new("flaw-answer").saying("found", shown(written));
    (written != stored.to_string()).then(|| flaw().with("wanted", stored))
}

/// The message still needs its `file`, which is `input` or `answer`.
fn encoding_flaw(bytes: &[u8]) -> Option<Message> {
    if bytes.contains(&0) {
        Some(Message::new("flaw-utf-16"))
    } else if bytes.starts_with("\u{FEFF}".as_bytes()) {
        Some(Message::new("flaw-byte-order-mark"))
    } else if bytes.trim_ascii().contains(&b'\r') && !bytes.contains(&b'\n') {
        Some(Message::new("flaw-carriage-returns"))
    } else {
        None
    }
}

fn shown(line: &str) -> Message {
    match line.trim_ascii() {
        "" => Message::new("flaw-empty"),
        line => Message::verbatim(quoted(line)),
    }
}
