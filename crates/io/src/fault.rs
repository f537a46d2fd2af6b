//! What is wrong with an input, and where.

use std::ops::Range;
use std::sync::Arc;
use std::{fmt, io};

use annotate_snippets::renderer::DEFAULT_TERM_WIDTH;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use ladderpipe_core::{Flaw, Kind, Word};
use ladderpipe_messages::{Lang, Message, visible};
use serde::Serialize;

/// Why a case, an answer or a whole file cannot be used. It displays as `file:line: cause`.
///
/// ```
/// use ladderpipe_io::{FaultKind, ReadOptions, Reader};
///
/// let fault = Reader::open(&["no/such/folder"], ReadOptions::default()).err().unwrap();
/// assert_eq!(fault.kind(), FaultKind::Unreadable);
/// assert_eq!(fault.io_error().unwrap().kind(), std::io::ErrorKind::NotFound);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Fault(Box<Details>);

/// The sort of a [`Fault`], for a program to match on. The wording of a cause may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FaultKind {
    /// The system failed to read the file. [`Fault::io_error`] says why.
    Unreadable,
    /// The file is in a format that is not read here.
    WrongFormat,
    /// An archive or a workbook is damaged.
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
    /// In a workbook, the sheet and the cell.
    cell: Option<String>,
    cause: Message,
    hint: Option<Message>,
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
    /// For a line of a cell or of a JSON string, its number in that text and not in the file.
    inner_line: Option<u64>,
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

/// The bytes of a long line that are shown on each side of a fault, and of the fault itself.
const EXCERPT_BYTES: usize = 48;

impl Fault {
    pub(crate) fn new(kind: FaultKind, cause: Message) -> Self {
        Self(Box::new(Details {
            kind,
            file: String::new(),
            line: None,
            cell: None,
            cause,
            hint: None,
            excerpt: None,
            problem: None,
            io_error: None,
        }))
    }

    /// A fault that points at a part of a line.
    pub(crate) fn at(place: Word<'_>, kind: FaultKind, cause: Message) -> Self {
        Self::new(kind, cause).on_line(place.line.number).showing(place.line.text, place.span())
    }

    /// A stream that refuses to go on passes its own fault inside the error, and that is given back.
    pub(crate) fn unreadable(error: io::Error) -> Self {
        let error = match error.downcast::<Self>() {
            Ok(fault) => return fault,
            Err(error) => error,
        };
        let cause = Message::new("file-unreadable").saying("why", Message::of_io(&error));
        let mut fault = Self::new(FaultKind::Unreadable, cause);
        if cfg!(windows) && error.kind() == io::ErrorKind::InvalidFilename {
            fault = fault.hint(Message::new("file-unreadable.windows-name"));
        }
        fault.0.io_error = Some(SharedError(Arc::new(error)));
        fault
    }

    pub(crate) fn extend_cause(&mut self, more: Message) {
        self.0.cause = Message::joined([self.0.cause.clone(), more], "");
    }

    pub(crate) fn in_file(mut self, file: &str) -> Self {
        file.clone_into(&mut self.0.file);
        self
    }

    pub(crate) fn on_line(mut self, line: u64) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Places a fault of a text that stands, escaped, in the value on this line of the file.
    pub(crate) fn in_value_on_line(self, line: u64) -> Self {
        self.inside_a_value().on_line(line)
    }

    /// Places a fault of the text in a workbook's cell, such as `Sheet1!B3`.
    pub(crate) fn in_cell(mut self, cell: String, row: u64) -> Self {
        self.0.cell = Some(cell);
        self.inside_a_value().on_line(row)
    }

    fn inside_a_value(mut self) -> Self {
        if let Some(excerpt) = &mut self.0.excerpt {
            excerpt.inner_line = self.0.line;
        }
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
        self.0.excerpt = Some(Excerpt { text: before + &marked + &after, caret, inner_line: None });
        self
    }

    pub(crate) fn hint(mut self, hint: Message) -> Self {
        self.0.hint = Some(hint);
        self
    }

    pub(crate) fn in_case_of(mut self, problem: Kind) -> Self {
        self.0.problem = Some(problem);
        self
    }

    /// What sort of fault it is.
    pub fn kind(&self) -> FaultKind {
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

    /// The line, or in a workbook the row, counted from 1, unless the fault is the whole file's.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// What is wrong, in a sentence.
    pub fn cause(&self) -> &Message {
        &self.0.cause
    }

    /// The place and the cause, on one line.
    pub fn message(&self) -> Message {
        self.0.cause.clone().about(self.place())
    }

    /// What the faulty case was taken to be.
    pub fn case_kind(&self) -> Option<Kind> {
        self.0.problem
    }

    /// The message for a person: the faulty line with a caret under it, in ANSI colours. Of a
    /// line that is longer than `width`, the part around the caret is shown.
    pub fn render(&self, lang: Lang, width: Option<usize>) -> String {
        let said = |message: &Message| visible(&message.text(lang)).into_owned();
        let hint = self.0.hint.as_ref().map(said);
        let place = self.place();
        let origin = Origin::path(visible(&place));
        let error = Level::ERROR.with_name(lang.word("fault-label-error"));
        let help = Level::HELP.with_name(lang.word("fault-label-help"));
        let mut message = Group::with_title(error.primary_title(said(&self.0.cause)));
        if let Some(line) = self.0.line
            && let Some(excerpt) = &self.0.excerpt
        {
            let caret = AnnotationKind::Primary.span(excerpt.caret.clone()).label(hint);
            let snippet = Snippet::source(&excerpt.text).annotation(caret);
            message = match excerpt.inner_line {
                Some(inner) => message.element(origin).element(snippet.line_start(inner as usize)),
                None => {
                    message.element(snippet.line_start(line as usize).path(visible(self.file())))
                }
            };
        } else {
            message = message.element(origin).elements(hint.map(|hint| help.message(hint)));
        }
        Renderer::styled().term_width(width.unwrap_or(DEFAULT_TERM_WIDTH)).render(&[message])
    }

    /// The file, and the cell or the line in it.
    fn place(&self) -> String {
        let file = &self.0.file;
        match (&self.0.cell, self.0.line) {
            (Some(cell), _) => format!("{file}:{cell}"),
            (None, Some(line)) => format!("{file}:{line}"),
            (None, None) => file.clone(),
        }
    }
}

/// What a library has said of a damaged file. It speaks only English, so a translation says more.
pub(crate) fn damage(said: impl fmt::Display) -> Message {
    Message::new("file-damage").with("said", said)
}

impl From<Flaw<'_>> for Fault {
    fn from(flaw: Flaw<'_>) -> Self {
        let mut fault = Self::at(flaw.place, FaultKind::BadCase, *flaw.cause);
        fault.0.hint = flaw.hint.map(|hint| *hint);
        fault
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Fault {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.io_error()?)
    }
}
