//! JUnit XML. Its totals come first but are known last, so the cases wait in a temporary file.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Seek, Write};
use std::sync::Mutex;

use askama::filters::{Html, escape};
use tempfile::SpooledTempFile;

use super::jsonl;
use crate::lock::lock;
use crate::visible::{is_invisible, visible};
use crate::wording::excerpt;
use crate::write::report::gather::KeptRow;
use crate::write::report::layout::{Layout, Page};
use crate::write::report::row::{Cell, Row, Tone};
use crate::write::report::setup::{FormatOptions, Setup};
use crate::write::report::summary::{Finding, Summary};

/// Up to this many bytes of cases wait in memory.
const BYTES_IN_MEMORY: usize = 4 << 20;

pub(in crate::write::report) fn layout(setup: Setup, _: FormatOptions) -> Box<dyn Layout> {
    let cases = SpooledTempFile::new(BYTES_IN_MEMORY);
    let suite = Suite { cases, names: UniqueNames::default(), seconds: 0.0 };
    Box::new(Junit { setup, suite: Mutex::new(suite) })
}

struct Junit {
    setup: Setup,
    suite: Mutex<Suite>,
}

/// The cases so far.
struct Suite {
    cases: SpooledTempFile,
    names: UniqueNames,
    seconds: f64,
}

/// GitLab keeps only the first case of each name in a class, and a table may repeat an id.
#[derive(Default)]
struct UniqueNames {
    /// How often each name has been asked for. Only its hash is kept, since a rare clash merely
    /// numbers a name that did not need it.
    uses: HashMap<u64, u32>,
    hasher: RandomState,
}

impl UniqueNames {
    /// The id itself the first time, and then with `~2`, `~3` and so on.
    fn give(&mut self, solution: &str, id: &str) -> String {
        let mut name = id.to_owned();
        let mut uses = self.count_use(solution, id);
        while uses > 1 {
            name = format!("{id}~{uses}");
            if self.count_use(solution, &name) == 1 {
                break;
            }
            uses = self.count_use(solution, id);
        }
        name
    }

    fn count_use(&mut self, solution: &str, name: &str) -> u32 {
        let uses = self.uses.entry(self.hasher.hash_one([solution, name])).or_default();
        *uses += 1;
        *uses
    }
}

impl Junit {
    /// The text of a cell that is not empty.
    fn text(&self, row: &KeptRow, name: &str) -> Option<String> {
        Some(row.shown(self.setup.place(name)?)).filter(|text| !text.is_empty())
    }

    /// Only programs are timed, so that the bytes of any other report never vary.
    fn seconds(&self, row: &KeptRow) -> f64 {
        match self.setup.place("time_ms").map(|place| row.cell(place)) {
            Some(Cell::Figure(Some(milliseconds), _)) => milliseconds.round_ties_even() / 1000.0,
            _ => 0.0,
        }
    }

    fn write_case(&self, row: &KeptRow, suite: &mut Suite, out: &mut Vec<u8>) -> io::Result<()> {
        let solution = self.text(row, "solution");
        let id = self.text(row, "id").unwrap_or_default();
        let name = xml(&suite.names.give(solution.as_deref().unwrap_or(""), &id));
        let class = xml(&solution.or_else(|| self.text(row, "problem")).unwrap_or("case".into()));
        let seconds = self.seconds(row);
        suite.seconds += seconds;
        writeln!(out, "    <!--row {}-->", self.row_as_comment(row))?;
        write!(out, "    <testcase classname=\"{class}\" name=\"{name}\" time=\"{seconds:.3}\"")?;
        if row.status.tone == Tone::Good {
            return writeln!(out, "/>");
        }
        writeln!(out, ">{}</testcase>", self.outcome(row))
    }

    /// The whole row in JSON, for `diff`: JUnit itself has no place for the answer of a case that
    /// passes. Whatever could end a comment or break the XML is written as an escape.
    fn row_as_comment(&self, row: &KeptRow) -> String {
        let cells: Vec<Cell<'_>> =
            (0..self.setup.columns.len()).map(|place| row.cell(place)).collect();
        let mut json = Vec::new();
        jsonl::add_object(self.setup.columns, &cells, &mut json);
        let mut comment = String::new();
        for sign in String::from_utf8_lossy(&json).chars() {
            let is_second_dash = sign == '-' && comment.ends_with('-');
            if is_second_dash || matches!(sign, '<' | '>' | '&') || is_invisible(sign) {
                comment += &format!("\\u{:04x}", u32::from(sign));
            } else {
                comment.push(sign);
            }
        }
        comment
    }

    /// The element that says why a case has not passed.
    fn outcome(&self, row: &KeptRow) -> String {
        let verdict = row.status.word;
        let mut facts = vec![verdict.to_owned()];
        for name in ["answer", "expected"] {
            facts.extend(self.text(row, name).map(|text| format!("{name} {text}")));
        }
        facts.extend(self.text(row, "detail"));
        let message = xml(&facts.join(", "));
        match row.status.tone {
            Tone::Bad => {
                let input =
                    row.case.as_ref().map(|case| excerpt(&case.to_string())).unwrap_or_default();
                format!("<failure type=\"{verdict}\" message=\"{message}\">{input}</failure>")
            }
            Tone::Trouble => format!("<error type=\"{verdict}\" message=\"{message}\"></error>"),
            _ => format!("<skipped message=\"{message}\"></skipped>"),
        }
    }
}

impl Layout for Junit {
    fn add(&self, row: &Row<'_>, page: &mut Page) {
        page.gathered.kept.push(KeptRow::of(row));
    }

    fn write(&self, page: &mut Page, _: &mut dyn Write) -> io::Result<()> {
        let mut suite = lock(&self.suite);
        for row in &page.gathered.kept {
            self.write_case(row, &mut suite, &mut page.bytes)?;
        }
        suite.cases.write_all(&page.bytes)
    }

    fn end(&self, summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
        let count = |tone| -> u64 {
            let of_tone = summary.counts.iter().filter(|(status, _)| status.tone == tone);
            of_tone.map(|(_, count)| count).sum()
        };
        let skipped = count(Tone::Neutral);
        let failures = count(Tone::Bad);
        let errors = count(Tone::Trouble);
        let tests = count(Tone::Good) + skipped + failures + errors;
        let name = xml(self.setup.title);
        let mut suite = lock(&self.suite);
        let counts = format!("tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\"");
        let totals = format!("name=\"{name}\" {counts} time=\"{:.3}\"", suite.seconds);
        writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>")?;
        writeln!(out, "<testsuites {totals}>\n  <testsuite {totals} skipped=\"{skipped}\">")?;
        suite.cases.rewind()?;
        io::copy(&mut suite.cases, out)?;
        if !summary.findings.is_empty() {
            let findings: Vec<String> = summary.findings.iter().map(finding_text).collect();
            writeln!(out, "    <system-out>{}</system-out>", findings.join("\n"))?;
        }
        writeln!(out, "  </testsuite>\n</testsuites>")
    }
}

fn finding_text(finding: &Finding) -> String {
    let mut lines = vec![xml(&finding.title)];
    for (label, text) in &finding.facts {
        lines.push(format!("{label}:"));
        lines.extend(text.lines().map(xml));
    }
    lines.join("\n")
}

fn xml(text: &str) -> String {
    let Ok(escaped) = escape(visible(text), Html);
    escaped.to_string()
}
