//! Something to say, in a language that is chosen later.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::io;

use fluent_bundle::FluentArgs;
use serde::{Serialize, Serializer};

use crate::{Lang, grouped};

const EXACT_IN_A_DOUBLE: u64 = 1 << f64::MANTISSA_DIGITS;

/// Something to say, in a language that is chosen later.
///
/// It displays and serializes in English, which is the language of a table's cells. It is also an
/// error, so that it can travel inside an [`io::Error`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[must_use]
pub struct Message(Words);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Words {
    Listed { id: Cow<'static, str>, arguments: Vec<(&'static str, Argument)> },
    Verbatim(String),
    Joined { parts: Vec<Message>, separator: &'static str },
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Argument {
    Count(u64),
    Message(Message),
}

impl Message {
    /// The message with this id in the files. An id may name an attribute, as in `overflow.advice`.
    pub fn new(id: impl Into<Cow<'static, str>>) -> Self {
        Self(Words::Listed { id: id.into(), arguments: Vec::new() })
    }

    /// A text that is not ours to translate, such as a path or what a compiler has said.
    pub fn verbatim(text: impl Display) -> Self {
        Self(Words::Verbatim(text.to_string()))
    }

    /// Several messages in a row.
    pub fn joined(parts: impl IntoIterator<Item = Self>, separator: &'static str) -> Self {
        Self(Words::Joined { parts: parts.into_iter().collect(), separator })
    }

    /// Our own message inside the error, or else what the system has said.
    pub fn of_io(error: &io::Error) -> Self {
        if let Some(ours) = error.get_ref().and_then(|inner| inner.downcast_ref::<Self>()) {
            return ours.clone();
        }
        let id = match error.kind() {
            io::ErrorKind::NotFound => "system-not-found",
            io::ErrorKind::PermissionDenied => "system-not-allowed",
            io::ErrorKind::IsADirectory => "system-is-a-folder",
            io::ErrorKind::NotADirectory => "system-is-no-folder",
            io::ErrorKind::StorageFull => "system-disk-is-full",
            io::ErrorKind::ReadOnlyFilesystem => "system-read-only",
            _ => return Self::verbatim(error),
        };
        Self::new(id).with("said", error)
    }

    /// Gives it an argument that is shown as it is.
    pub fn with(self, name: &'static str, value: impl Display) -> Self {
        self.saying(name, Self::verbatim(value))
    }

    /// Gives it an argument that is said in the same language.
    pub fn saying(self, name: &'static str, message: Self) -> Self {
        self.with_argument(name, Argument::Message(message))
    }

    /// Gives it a number that may choose a plural, and whose digits are grouped.
    pub fn counting(self, name: &'static str, count: impl TryInto<u64>) -> Self {
        self.with_argument(name, Argument::Count(count.try_into().unwrap_or(u64::MAX)))
    }

    fn with_argument(mut self, name: &'static str, argument: Argument) -> Self {
        if let Words::Listed { arguments, .. } = &mut self.0 {
            arguments.push((name, argument));
        }
        self
    }

    /// `place: message`, where the place is a path, a line or an id.
    pub fn about(self, place: impl Display) -> Self {
        Self::joined([Self::verbatim(place), self], ": ")
    }

    /// Its words, or its id if the language has none for it.
    pub fn text(&self, lang: Lang) -> String {
        match &self.0 {
            Words::Verbatim(text) => text.clone(),
            Words::Joined { parts, separator } => {
                parts.iter().map(|part| part.text(lang)).collect::<Vec<_>>().join(separator)
            }
            Words::Listed { id, arguments } => {
                let mut values = FluentArgs::new();
                for (name, argument) in arguments {
                    match argument {
                        // Fluent's numbers are doubles, which would round a larger count.
                        Argument::Count(count @ ..EXACT_IN_A_DOUBLE) => values.set(*name, *count),
                        Argument::Count(count) => values.set(*name, grouped(*count)),
                        Argument::Message(message) => values.set(*name, message.text(lang)),
                    }
                }
                let text = lang.format(id, Some(&values));
                debug_assert!(text.is_some(), "no message {id}");
                text.map_or_else(|| id.to_string(), Cow::into_owned)
            }
        }
    }
}

/// Nothing is said.
impl Default for Message {
    fn default() -> Self {
        Self(Words::Verbatim(String::new()))
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text(Lang::English))
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl std::error::Error for Message {}
