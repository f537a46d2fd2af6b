//! JUnit XML. Its totals come first but are known last, so the cases wait in a temporary file.

use std::io::{self, Seek, Write};
use std::sync::Mutex;

use askama::filters::{Html, escape};
use tempfile::SpooledTempFile;

use super::{Layout, Page, Row, Setup, Summary, Tone, column, lock};
use crate::visible;

pub(super) struct Junit {
    setup: Setup,
    cases: Mutex<SpooledTempFile>,
}

impl Junit {
    pub(super) fn new(setup: Setup) -> Self {
        Self { setup, cases: Mutex::new(SpooledTempFile::new(4 << 20)) }
    }

    fn element(&self, row: &Row<'_>, out: &mut Vec<u8>) -> io::Result<()> {
        let cell = |name| {
            column(self.setup.columns, name)
                .map(|at| row.cells[at].to_string())
                .filter(|text| !text.is_empty())
        };
        let class = cell("solution").or_else(|| cell("problem")).unwrap_or_else(|| "case".into());
        write!(
            out,
            "    <testcase classname=\"{}\" name=\"{}\"",
            xml(&class),
            xml(&cell("id").unwrap_or_default())
        )?;
        if let Some(milliseconds) = cell("time_ms").and_then(|time| time.parse::<f64>().ok()) {
            write!(out, " time=\"{:.3}\"", milliseconds / 1000.0)?;
        }
        let tag = match row.status.tone {
            Tone::Good => return writeln!(out, "/>"),
            Tone::Neutral => "skipped",
            Tone::Bad => "failure",
            Tone::Trouble => "error",
        };
        let named = ["answer", "expected"]
            .into_iter()
            .filter_map(|name| Some(format!("{name} {}", cell(name)?)));
        let facts: Vec<String> =
            [row.status.word.to_owned()].into_iter().chain(named).chain(cell("detail")).collect();
        let input = row
            .case
            .filter(|_| tag == "failure")
            .map(|case| super::html::excerpt(&case.to_string()))
            .unwrap_or_default();
        let kind =
            if tag == "skipped" { String::new() } else { format!(" type=\"{}\"", row.status.word) };
        writeln!(
            out,
            "><{tag}{kind} message=\"{}\">{input}</{tag}></testcase>",
            xml(&facts.join(", "))
        )
    }
}

fn xml(text: &str) -> String {
    let Ok(escaped) = escape(visible(text), Html);
    escaped.to_string()
}

impl Layout for Junit {
    fn add(&self, row: &Row<'_>, page: &mut Page) {
        self.element(row, &mut page.bytes).ok();
    }

    fn write(&self, page: &mut Page, _: &mut dyn Write) -> io::Result<()> {
        lock(&self.cases).write_all(&page.bytes)
    }

    fn end(&self, summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
        let count = |tone| {
            summary
                .counts
                .iter()
                .filter(|(status, _)| status.tone == tone)
                .map(|(_, count)| count)
                .sum::<u64>()
        };
        let [good, skipped, failures, errors] =
            [Tone::Good, Tone::Neutral, Tone::Bad, Tone::Trouble].map(count);
        let tests = good + skipped + failures + errors;
        let totals = format!(
            "name=\"{}\" tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\"",
            self.setup.title
        );
        writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>")?;
        writeln!(out, "<testsuites {totals}>\n  <testsuite {totals} skipped=\"{skipped}\">")?;
        let mut cases = lock(&self.cases);
        cases.rewind()?;
        io::copy(&mut *cases, out)?;
        let mut lines = Vec::new();
        for finding in &summary.findings {
            lines.push(xml(&finding.title));
            for (label, text) in &finding.facts {
                lines.extend([format!("{label}:")].into_iter().chain(text.lines().map(xml)));
            }
        }
        if !lines.is_empty() {
            writeln!(out, "    <system-out>{}</system-out>", lines.join("\n"))?;
        }
        writeln!(out, "  </testsuite>\n</testsuites>")
    }
}
