//! JUnit XML. Its totals come first but are known last, so the cases wait in a temporary file.

use std::io::{self, Seek, Write};
use std::sync::Mutex;

use askama::filters::{Html, escape};
use tempfile::SpooledTempFile;

use crate::lock::lock;
use crate::visible::visible;
use crate::wording::excerpt;
use crate::write::report::layout::{Layout, Page};
use crate::write::report::row::{Cell, Row, Tone};
use crate::write::report::setup::{FormatOptions, Setup};
use crate::write::report::summary::{Finding, Summary};

/// Up to this many bytes of cases wait in memory.
const BYTES_IN_MEMORY: usize = 4 << 20;

pub(in crate::write::report) fn layout(setup: Setup, _: FormatOptions) -> Box<dyn Layout> {
    Box::new(Junit { setup, cases: Mutex::new(SpooledTempFile::new(BYTES_IN_MEMORY)) })
}

struct Junit {
    setup: Setup,
    cases: Mutex<SpooledTempFile>,
}

impl Junit {
    fn cell<'a>(&self, row: &Row<'a>, name: &str) -> Option<Cell<'a>> {
        row.cells.get(self.setup.place(name)?).copied()
    }

    /// The text of a cell that is not empty.
    fn text(&self, row: &Row<'_>, name: &str) -> Option<String> {
        Some(self.cell(row, name)?.to_string()).filter(|text| !text.is_empty())
    }

    fn write_case(&self, row: &Row<'_>, out: &mut Vec<u8>) -> io::Result<()> {
        let class = self.text(row, "solution").or_else(|| self.text(row, "problem"));
        let class = xml(class.as_deref().unwrap_or("case"));
        let name = xml(&self.text(row, "id").unwrap_or_default());
        write!(out, "    <testcase classname=\"{class}\" name=\"{name}\"")?;
        if let Some(Cell::Figure(Some(milliseconds), _)) = self.cell(row, "time_ms") {
            write!(out, " time=\"{:.3}\"", milliseconds / 1000.0)?;
        }
        if row.status.tone == Tone::Good {
            return writeln!(out, "/>");
        }
        writeln!(out, ">{}</testcase>", self.outcome(row))
    }

    /// The element that says why a case has not passed.
    fn outcome(&self, row: &Row<'_>) -> String {
        let verdict = row.status.word;
        let mut facts = vec![verdict.to_owned()];
        for name in ["answer", "expected"] {
            facts.extend(self.text(row, name).map(|text| format!("{name} {text}")));
        }
        facts.extend(self.text(row, "detail"));
        let message = xml(&facts.join(", "));
        match row.status.tone {
            Tone::Bad => {
                let input = row.case.map(|case| excerpt(&case.to_string())).unwrap_or_default();
                format!("<failure type=\"{verdict}\" message=\"{message}\">{input}</failure>")
            }
            Tone::Trouble => format!("<error type=\"{verdict}\" message=\"{message}\"></error>"),
            _ => format!("<skipped message=\"{message}\"></skipped>"),
        }
    }
}

impl Layout for Junit {
    fn add(&self, row: &Row<'_>, page: &mut Page) {
        // Writing to a vector cannot fail.
        self.write_case(row, &mut page.bytes).ok();
    }

    fn write(&self, page: &mut Page, _: &mut dyn Write) -> io::Result<()> {
        lock(&self.cases).write_all(&page.bytes)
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
        let totals = format!(
            "name=\"{name}\" tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\""
        );
        writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>")?;
        writeln!(out, "<testsuites {totals}>\n  <testsuite {totals} skipped=\"{skipped}\">")?;
        let mut cases = lock(&self.cases);
        cases.rewind()?;
        io::copy(&mut *cases, out)?;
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
