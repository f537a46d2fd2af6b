//! What is wrong with an input, and where.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use ladderpipe_core::Kind;

use crate::encoding::decode;
use crate::visible;

/// Why a case, an answer or a whole file cannot be used. It displays as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    file: String,
    line: Option<u64>,
    cause: String,
    hint: String,
    /// The faulty line, or the part of it around the fault, and the place of the caret in that.
    excerpt: Option<(String, Range<usize>)>,
    kind: Option<Kind>,
    /// Whether the system failed to read the file, whatever it holds.
    unreadable: bool,
}

/// The bytes of a long line that are shown on each side of a fault, and of the fault itself.
const CONTEXT: usize = 48;

impl Fault {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self(Box::new(Details { cause: cause.to_string(), ..Details::default() }))
    }

    pub(crate) fn unreadable(error: &std::io::Error) -> Self {
        let mut fault = Self::new(format_args!("cannot read it: {error}"));
        fault.0.unreadable = true;
        fault
    }

    pub(crate) fn is_unreadable(&self) -> bool {
        self.0.unreadable
    }

    pub(crate) fn on_line(mut self, line: u64) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Points at `span` of the line `text`.
    pub(crate) fn showing(mut self, text: &[u8], span: Range<usize>) -> Self {
        let span = span.start..span.end.min(span.start + CONTEXT);
        let before = &text[span.start.saturating_sub(CONTEXT)..span.start];
        let after = &text[span.end..text.len().min(span.end + CONTEXT)];
        let [before, marked, after] = [before, &text[span], after]
            .map(|part| visible(&decode(part).replace('\t', " ")).into_owned());
        let caret = before.len()..before.len() + marked.len();
        self.0.excerpt = Some(([before, marked, after].concat(), caret));
        self
    }

    pub(crate) fn hint(mut self, hint: impl fmt::Display) -> Self {
        self.0.hint = hint.to_string();
        self
    }

    pub(crate) fn of_kind(mut self, kind: Kind) -> Self {
        self.0.kind = Some(kind);
        self
    }

    pub(crate) fn in_file(mut self, file: &str) -> Self {
        file.clone_into(&mut self.0.file);
        self
    }

    /// The file, named as in the ids.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// The line, counted from 1, unless the fault is the whole file's.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// What is wrong, in a sentence.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// What the faulty case was taken to be.
    pub fn kind(&self) -> Option<Kind> {
        self.0.kind
    }

    /// The message for a person: the faulty line with a caret under it, in ANSI colours.
    pub fn render(&self) -> String {
        let Details { line, excerpt, .. } = &*self.0;
        let [cause, file, hint] =
            [&self.0.cause, &self.0.file, &self.0.hint].map(|text| visible(text));
        let title = Level::ERROR.primary_title(&*cause);
        let group = match (line, excerpt) {
            (Some(line), Some((text, caret))) => {
                let label = Some(&*hint).filter(|hint| !hint.is_empty());
                let snippet = Snippet::source(text).line_start(*line as usize).path(&*file);
                title.element(
                    snippet.annotation(AnnotationKind::Primary.span(caret.clone()).label(label)),
                )
            }
            _ => {
                let origin = Origin::path(&*file);
                let origin = line.iter().fold(origin, |origin, &line| origin.line(line as usize));
                title
                    .element(origin)
                    .elements((!hint.is_empty()).then(|| Level::HELP.message(&*hint)))
            }
        };
        Renderer::styled().render(&[group])
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.line {
            Some(line) => write!(f, "{}:{line}: {}", self.0.file, self.0.cause),
            None => write!(f, "{}: {}", self.0.file, self.0.cause),
        }
    }
}

impl std::error::Error for Fault {}

/// The start of some input, to quote in a cause.
pub(crate) fn quoted(bytes: &[u8]) -> String {
    let text = decode(&bytes[..bytes.len().min(4 * CONTEXT)]);
    let more = if text.chars().count() > 32 { "…" } else { "" };
    format!("`{}{more}`", visible(&text.chars().take(32).collect::<String>()))
}

/// `1 rung`, `2 rungs`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
