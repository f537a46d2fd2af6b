//! Why a program could not be built or run.

use std::io;

use ladderpipe_messages::Message;

/// Why there is no [`Program`](crate::Program) or no [`Run`](crate::Run). Only [`Error::Compile`]
/// is the program's own fault.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.message())]
pub enum Error {
    /// The source does not build; this is what the compiler said.
    Compile(Message),
    /// The file's extension is none of the languages'.
    UnknownLanguage,
    /// A compiler, an interpreter or a command is not there; these are the names that were tried.
    NotFound(Vec<String>),
    /// A command is empty, or a quote in it never closes.
    BadCommand,
    /// The work was ended by its [`Cancel`](crate::Cancel).
    Interrupted,
    /// The system refused something that the runner needs.
    Io(io::Error),
    /// A compiler or an interpreter fails whatever program it is given.
    BrokenTool {
        /// Its name.
        tool: String,
        /// The start of what it said, or how it ended.
        said: Message,
        /// Whether it was in the sandbox, which may be the reason.
        is_confined: bool,
    },
    /// A compiler was ended before it could say whether the source is good.
    CompilerStopped {
        /// Its name.
        tool: String,
        /// What ended it.
        cause: Message,
    },
    /// This system cannot confine programs, for this reason.
    NoSandbox(Message),
}

impl Error {
    /// What to tell a person.
    pub fn message(&self) -> Message {
        match self {
            Self::Compile(said) => {
                Message::new("source-does-not-compile").saying("said", said.clone())
            }
            Self::UnknownLanguage => Message::new("source-unknown-language"),
            Self::NotFound(names) => {
                let or = Message::new("tool-or");
                let names = names.iter().flat_map(|name| [or.clone(), Message::verbatim(name)]);
                Message::new("tool-not-found").saying("names", Message::joined(names.skip(1), " "))
            }
            Self::BadCommand => Message::new("command-malformed"),
            Self::Interrupted => Message::new("run-interrupted"),
            Self::Io(error) => Message::of_io(error),
            Self::BrokenTool { tool, said, .. } => {
                Message::new("tool-broken").with("tool", tool).saying("said", said.clone())
            }
            Self::CompilerStopped { tool, cause } => {
                Message::new("compiler-stopped").with("tool", tool).saying("cause", cause.clone())
            }
            Self::NoSandbox(cause) => Message::new("sandbox-absent").saying("cause", cause.clone()),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
