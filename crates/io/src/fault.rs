//! What is wrong with an input, and where.

use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::{fmt, io};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use ladderpipe_core::Kind;
use serde::Serialize;

use crate::visible::visible;

/// Why a case, an answer or a whole file cannot be used. It displays as `file:line: cause`.
///
/// ```
/// use ladderpipe_io::{FaultKind, ReadOptions, Reader};
///
/// let fault = Reader::open(&["no/such/folder"], ReadOptions::default()).err().unwrap();
/// assert_eq!(fault.fault_kind(), FaultKind::Unreadable);
/// assert_eq!(fault.io_error().unwrap().kind(), std::io::ErrorKind::NotFound);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Fault(Box<Details>);

/// The sort of a [`Fault`], for a program to match on. The wording of a cause may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FaultKind {
    /// The system failed to read the file. [`Fault::io_error`] says why.
    Unreadable,
    /// The file is in a format that is not read here.
    WrongFormat,
    /// An archive is damaged.
    Damaged,
    /// The input is past one of the size limits.
    TooLarge,
    /// A file or a cell holds no case.
    NoCase,
    /// A case breaks the rules of its problem, or is not written as one.
    BadCase,
    /// A case is legal, but not one that the named statement allows.
    OutOfBounds,
    /// A stored answer cannot be used.
    BadAnswer,
    /// A table's header, or one of its rows, is not in order.
    BadTable,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Details {
    kind: FaultKind,
    file: String,
    line: Option<u64>,
    cause: String,
    hint: Option<String>,
    #[serde(skip)]
    excerpt: Option<Excerpt>,
    /// What the faulty case was taken to be.
    problem: Option<Kind>,
    #[serde(skip)]
    io_error: Option<SharedError>,
}

/// The faulty line, or the part of it around the fault.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    text: String,
    caret: Range<usize>,
}

/// An `io::Error` that lets a fault be cloned and compared.
#[derive(Clone, Debug)]
struct SharedError(Arc<io::Error>);

impl PartialEq for SharedError {
    fn eq(&self, other: &Self) -> bool {
        self.0.kind() == other.0.kind()
    }
}

impl Eq for SharedError {}

// The error is never changed, so no panic can leave it half changed.
impl UnwindSafe for SharedError {}
impl RefUnwindSafe for SharedError {}

/// The bytes of a long line that are shown on each side of a fault, and of the fault itself.
const EXCERPT_BYTES: usize = 48;

impl Fault {
    pub(crate) fn new(kind: FaultKind, cause: impl fmt::Display) -> Self {
        Self(Box::new(Details {
            kind,
            file: String::new(),
            line: None,
            cause: cause.to_string(),
            hint: None,
            excerpt: None,
            problem: None,
            io_error: None,
        }))
    }

    pub(crate) fn unreadable(error: io::Error) -> Self {
        let mut fault = Self::new(FaultKind::Unreadable, format_args!("cannot read it: {error}"));
        fault.0.io_error = Some(SharedError(Arc::new(error)));
        fault
    }

    pub(crate) fn in_file(mut self, file: &str) -> Self {
        file.clone_into(&mut self.0.file);
        self
    }

    pub(crate) fn on_line(mut self, line: u64) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Points at `span` of the faulty line.
    pub(crate) fn showing(mut self, line: &[u8], span: Range<usize>) -> Self {
        let shown = |part: Range<usize>| {
            let text = String::from_utf8_lossy(&line[part]).replace('\t', " ");
            visible(&text).into_owned()
        };
        let end = span.end.min(span.start + EXCERPT_BYTES);
        let before = shown(span.start.saturating_sub(EXCERPT_BYTES)..span.start);
        let marked = shown(span.start..end);
        let after = shown(end..line.len().min(end + EXCERPT_BYTES));
        let caret = before.len()..before.len() + marked.len();
        self.0.excerpt = Some(Excerpt { text: before + &marked + &after, caret });
        self
    }

    pub(crate) fn hint(mut self, hint: impl fmt::Display) -> Self {
        self.0.hint = Some(hint.to_string());
        self
    }

    pub(crate) fn in_case_of(mut self, problem: Kind) -> Self {
        self.0.problem = Some(problem);
        self
    }

    /// What sort of fault it is.
    pub fn fault_kind(&self) -> FaultKind {
        self.0.kind
    }

    /// The system's own error, behind a [`FaultKind::Unreadable`].
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.io_error.as_ref().map(|shared| &*shared.0)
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

    /// What the faulty case was taken to be. For the sort of fault, see [`Self::fault_kind`].
    pub fn kind(&self) -> Option<Kind> {
        self.0.problem
    }

    /// The message for a person: the faulty line with a caret under it, in ANSI colours.
    pub fn render(&self) -> String {
        let cause = visible(&self.0.cause);
        let file = visible(&self.0.file);
        let hint = self.0.hint.as_deref().map(visible);
        let mut message = Group::with_title(Level::ERROR.primary_title(cause));
        if let Some(line) = self.0.line
            && let Some(excerpt) = &self.0.excerpt
        {
            let caret = AnnotationKind::Primary.span(excerpt.caret.clone()).label(hint);
            let snippet = Snippet::source(&excerpt.text).line_start(line as usize).path(file);
            message = message.element(snippet.annotation(caret));
        } else {
            let mut origin = Origin::path(file);
            if let Some(line) = self.0.line {
                origin = origin.line(line as usize);
            }
            message = message.element(origin).elements(hint.map(|hint| Level::HELP.message(hint)));
        }
        Renderer::styled().render(&[message])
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

impl std::error::Error for Fault {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.io_error()?)
    }
}
