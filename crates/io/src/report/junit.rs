//! JUnit XML. Its totals come first but are known last, so the cases wait in a temporary file.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Seek, Write};

use askama::filters::{Html, escape};
use ladderpipe_messages::Lang;
use quick_xml::Writer;
use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesDecl, BytesStart, BytesText, Event};
use quick_xml::name::QName;
use tempfile::SpooledTempFile;

use super::encoder::{Encoder, Ending, RowBuffer};
use super::jsonl;
use super::row::{Cell, KeptRow, Row, Tone};
use super::summary::{Finding, Summary};
use super::writer::{AnyEncoder, Setup};
use crate::wording::excerpt;
use crate::wording::{is_invisible, visible};

type Xml<'a> = Writer<&'a mut dyn Write>;

/// Up to this many bytes of cases wait in memory.
const BYTES_IN_MEMORY: usize = 4 << 20;

pub(super) fn encoder(setup: Setup) -> AnyEncoder {
    let cases = SpooledTempFile::new(BYTES_IN_MEMORY);
    AnyEncoder::new(Junit { cases, names: UniqueNames::default(), seconds: 0.0 }, setup)
}

/// The cases so far.
struct Junit {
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

impl Encoder for Junit {
    fn add(row: &Row<'_>, buffer: &mut RowBuffer) {
        buffer.kept.push(KeptRow::of(row));
    }

    fn write(&mut self, buffer: &mut RowBuffer, _: &mut dyn Write) -> io::Result<()> {
        let mut xml = Writer::new(&mut buffer.bytes as &mut dyn Write);
        for row in &buffer.kept {
            self.write_case(row, &buffer.setup, &mut xml)?;
        }
        self.cases.write_all(&buffer.bytes)
    }

    fn end(&mut self, ending: Ending<'_>, out: &mut dyn Write) -> io::Result<()> {
        let Ending { setup, summary, .. } = ending;
        let tests: u64 = summary.counts.iter().map(|(_, count)| count).sum();
        let totals = [
            attribute("name", setup.title),
            attribute("tests", &tests.to_string()),
            attribute("failures", &count_of(Tone::Bad, summary)),
            attribute("errors", &count_of(Tone::Trouble, summary)),
            attribute("time", &format!("{:.3}", self.seconds)),
        ];
        let suites = BytesStart::new("testsuites").with_attributes(totals.clone());
        let mut suite = BytesStart::new("testsuite").with_attributes(totals);
        suite.push_attribute(attribute("skipped", &count_of(Tone::Neutral, summary)));

        let mut xml = Writer::new(out);
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        new_line(&mut xml, 0)?.write_event(Event::Start(suites.borrow()))?;
        new_line(&mut xml, 1)?.write_event(Event::Start(suite.borrow()))?;
        self.cases.rewind()?;
        io::copy(&mut self.cases, xml.get_mut())?;
        if !summary.findings.is_empty() {
            let lines: Vec<String> = summary.findings.iter().flat_map(lines_of).collect();
            let element = new_line(&mut xml, 2)?.create_element("system-out");
            element.write_text_content(content(&lines.join("\n")))?;
        }
        new_line(&mut xml, 1)?.write_event(Event::End(suite.to_end()))?;
        new_line(&mut xml, 0)?.write_event(Event::End(suites.to_end()))?;
        new_line(&mut xml, 0)?;
        Ok(())
    }
}

impl Junit {
    fn write_case(&mut self, row: &KeptRow, setup: &Setup, xml: &mut Xml<'_>) -> io::Result<()> {
        let solution = text_in(row, setup, "solution");
        let id = text_in(row, setup, "id").unwrap_or_default();
        let name = self.names.give(solution.as_deref().unwrap_or(""), &id);
        let class = solution.or_else(|| text_in(row, setup, "problem"));
        let seconds = seconds_of(row, setup);
        self.seconds += seconds;

        let comment = BytesText::from_escaped(format!("row {}", as_comment(row, setup)));
        new_line(xml, 2)?.write_event(Event::Comment(comment))?;
        let case = new_line(xml, 2)?.create_element("testcase").with_attributes([
            attribute("classname", class.as_deref().unwrap_or("case")),
            attribute("name", &name),
            attribute("time", &format!("{seconds:.3}")),
        ]);
        if row.status.tone == Tone::Good {
            case.write_empty()?;
        } else {
            case.write_inner_content(|xml| write_outcome(row, setup, xml))?;
        }
        Ok(())
    }
}

/// The text of a cell that is not empty.
fn text_in(row: &KeptRow, setup: &Setup, column: &str) -> Option<String> {
    Some(row.shown(setup.place(column)?)).filter(|text| !text.is_empty())
}

/// Only programs are timed, so that the bytes of any other report never vary.
fn seconds_of(row: &KeptRow, setup: &Setup) -> f64 {
    match setup.place("time_ms").map(|place| row.cell(place)) {
        Some(Cell::Figure(Some(milliseconds), _)) => milliseconds.round_ties_even() / 1000.0,
        _ => 0.0,
    }
}

/// The whole row in JSON, for `diff`: JUnit itself has no place for the answer of a case that
/// passes. Whatever could end a comment or break the XML is written as an escape.
fn as_comment(row: &KeptRow, setup: &Setup) -> String {
    let cells: Vec<Cell<'_>> = (0..setup.columns.len()).map(|place| row.cell(place)).collect();
    let mut json = Vec::new();
    jsonl::add_object(&setup.columns, &cells, &mut json);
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

/// Writes the element that says why a case has not passed. Its text repeats its message, since the
/// text is all that GitLab shows.
fn write_outcome(row: &KeptRow, setup: &Setup, xml: &mut Xml<'_>) -> io::Result<()> {
    let mut facts = vec![row.status.word.to_owned()];
    for column in ["answer", "expected", "line", "old", "new"] {
        let label = setup.label(column, Lang::English);
        facts.extend(text_in(row, setup, column).map(|text| format!("{label} {text}")));
    }
    facts.extend(text_in(row, setup, "detail"));
    let verdict = attribute("type", row.status.word);
    let element = match row.status.tone {
        Tone::Bad => xml.create_element("failure").with_attribute(verdict),
        Tone::Trouble => xml.create_element("error").with_attribute(verdict),
        Tone::Good | Tone::Neutral => xml.create_element("skipped"),
    };
    let failed_case = row.case.as_ref().filter(|_| row.status.tone == Tone::Bad);
    let message = facts.join(", ");
    let text = match failed_case {
        Some(case) => format!("{message}\ninput:\n{}", excerpt(&case.to_string())),
        None => message.clone(),
    };
    element.with_attribute(attribute("message", &message)).write_text_content(content(&text))?;
    Ok(())
}

fn count_of(tone: Tone, summary: &Summary) -> String {
    let of_tone = summary.counts.iter().filter(|(status, _)| status.tone == tone);
    of_tone.map(|(_, count)| count).sum::<u64>().to_string()
}

fn lines_of(finding: &Finding) -> Vec<String> {
    let mut lines = vec![visible(&finding.title).into_owned()];
    for (label, text) in &finding.facts {
        lines.push(format!("{label}:"));
        lines.extend(text.lines().map(|line| visible(line).into_owned()));
    }
    lines
}

/// Each case is on a line of its own, outcome and all, which the library's indenting would break.
fn new_line<'a, 'b>(xml: &'a mut Xml<'b>, depth: usize) -> io::Result<&'a mut Xml<'b>> {
    write!(xml.get_mut(), "\n{:1$}", "", 2 * depth)?;
    Ok(xml)
}

fn attribute(name: &'static str, value: &str) -> Attribute<'static> {
    Attribute { key: QName(name), value: escaped(&visible(value)).into() }
}

/// The text must have no control character but line ends.
fn content(text: &str) -> BytesText<'static> {
    BytesText::from_escaped(escaped(text))
}

/// Format 1 spells `<` as `&#60;`, as the pages do, where the XML library would write `&lt;`.
fn escaped(text: &str) -> String {
    let Ok(escaped) = escape(text, Html);
    escaped.to_string()
}
