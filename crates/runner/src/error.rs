//! Why a program could not be built or run.

/// Why there is no [`Program`](crate::Program) or no [`Run`](crate::Run). Only [`Error::Compile`]
/// is the program's own fault.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The source does not build; this is what the compiler said.
    #[error("it does not compile:\n{0}")]
    Compile(String),
    /// The file's extension is none of the languages'.
    #[error("no language has this extension; the known ones are c, cpp, rs, go, java, kt, py, js")]
    UnknownLanguage,
    /// A compiler, an interpreter or a command is not there; these are the names that were tried.
    #[error("{} was not found; install it, or put it on the PATH", .0.join(" or "))]
    NotFound(Vec<String>),
    /// A command is empty, or a quote in it never closes.
    #[error("the command is empty, or a quote in it never closes")]
    BadCommand,
    /// The work was ended by its [`Cancel`](crate::Cancel).
    #[error("interrupted")]
    Interrupted,
    /// The system refused something that the runner needs.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// A compiler or an interpreter fails whatever program it is given.
    #[error("{tool} cannot start, or fails on any program: {said}")]
    BrokenTool {
        /// Its name.
        tool: String,
        /// The start of what it said, or how it ended.
        said: String,
        /// Whether it was in the sandbox, which may be the reason.
        is_confined: bool,
    },
    /// A compiler was ended before it could say whether the source is good.
    #[error("the compiler {tool} did not finish: {cause}")]
    CompilerStopped {
        /// Its name.
        tool: String,
        /// What ended it.
        cause: String,
    },
    /// This system cannot confine programs, for this reason.
    #[error("there is no sandbox here: {0}")]
    NoSandbox(String),
}

impl Error {
    /// What to tell a person.
    pub fn message(&self) -> ladderpipe_messages::Message {
        self.to_string().into()
    }
}
