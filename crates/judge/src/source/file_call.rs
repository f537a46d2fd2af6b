//! The calls that open a file, in any of the languages.

use super::targets::{MOST_TOKENS, PathTarget, Variables, target_of};
use super::tokens::{CodeToken, TokenKind};

/// What opens a file for reading, unless its mode says otherwise. `a.b` is also `a::b`.
const READERS: &str = "fopen fopen_s freopen freopen_s open ifstream fstream \
    File FileInputStream FileReader RandomAccessFile Paths.get Path.of \
    readFileSync readFile createReadStream openSync \
    os.Open os.OpenFile ReadFile fs.read fs.read_to_string";
const WRITERS: &str = "ofstream FileOutputStream FileWriter PrintStream PrintWriter \
    Files.write Files.writeString Files.newBufferedWriter \
    writeFileSync writeFile appendFileSync createWriteStream \
    os.Create WriteFile File.create fs.write";
const WRITING_FLAGS: &[&str] = &["O_WRONLY", "O_CREAT", "O_CREATE", "out", "app"];

/// A call of something that opens files.
pub(super) struct FileCall<'t, 'a> {
    /// What stands before the dot, as `fout` in `fout.open`.
    owner: &'a str,
    is_a_writer: bool,
    path: &'t [CodeToken<'a>],
    later_arguments: Vec<&'t [CodeToken<'a>]>,
    /// What is called on its result, as `writeText` in Kotlin's `File("a").writeText`.
    next_method: &'a str,
    /// The index of the token after it.
    pub(super) end: usize,
}

impl<'t, 'a> FileCall<'t, 'a> {
    pub(super) fn at(tokens: &'t [CodeToken<'a>], index: usize) -> Option<Self> {
        let name = tokens.get(index).filter(|token| token.kind == TokenKind::Word)?.text;
        // A stream of C++ is opened where it is declared: `ifstream in("a")`.
        let is_declared =
            name.ends_with("fstream") && tokens.get(index + 1)?.kind == TokenKind::Word;
        let opening = index + 1 + usize::from(is_declared);
        let has_braces = name.ends_with("fstream") && tokens.get(opening)?.is("{");
        if !tokens.get(opening)?.is("(") && !has_braces {
            return None;
        }
        let owner = match &tokens[..index] {
            [.., owner, dot] if dot.is(".") => owner.text,
            [.., owner, first, second] if first.is(":") && second.is(":") => owner.text,
            _ => "",
        };
        let is_among = |openers: &str| {
            let is_this =
                |opener: &str| opener == name || opener.split_once('.') == Some((owner, name));
            openers.split_whitespace().any(is_this)
        };
        if !is_among(READERS) && !is_among(WRITERS) {
            return None;
        }
        let arguments = split_arguments(&tokens[opening + 1..])?;
        let end = opening + 1 + arguments.iter().map(|argument| argument.len() + 1).sum::<usize>();
        // Microsoft's forms first take the place for their result.
        let mut arguments = arguments.into_iter().skip(usize::from(name.ends_with("_s")));
        let next_method = match tokens.get(end..) {
            Some([dot, method, ..]) if dot.is(".") => method.text,
            _ => "",
        };
        let path = arguments.next()?;
        let is_a_writer = is_among(WRITERS);
        Some(Self {
            owner,
            is_a_writer,
            path,
            later_arguments: arguments.collect(),
            next_method,
            end,
        })
    }

    pub(super) fn target(&self, variables: &Variables<'_>) -> PathTarget {
        let variable = match self.path {
            [name] => variables.get(name.text),
            [name, dot, ..] if dot.is(".") => variables.get(name.text),
            _ => None,
        };
        target_of(self.path).max(variable.map_or(PathTarget::Unknown, |known| known.target))
    }

    pub(super) fn is_for_writing(&self, variables: &Variables<'_>) -> bool {
        let is_a_writing_mode = |token: &CodeToken<'_>| match token.kind {
            TokenKind::Quoted => token.text.len() <= 3 && token.text.starts_with(['w', 'a', 'x']),
            _ => token.is_any_of(WRITING_FLAGS),
        };
        self.is_a_writer
            || self.later_arguments.iter().copied().flatten().any(is_a_writing_mode)
            || self.next_method.to_lowercase().contains("write")
            || variables.get(self.owner).is_some_and(|owner| owner.is_an_ofstream)
    }
}

/// The arguments of a call, given what follows its opening bracket. `None` if it does not close.
fn split_arguments<'t, 'a>(tokens: &'t [CodeToken<'a>]) -> Option<Vec<&'t [CodeToken<'a>]>> {
    let mut arguments = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate().take(MOST_TOKENS) {
        depth += i32::from(token.is_any_of(&["(", "[", "{"]));
        depth -= i32::from(token.is_any_of(&[")", "]", "}"]));
        if depth < 0 || (depth == 0 && token.is(",")) {
            arguments.push(&tokens[start..index]);
            start = index + 1;
        }
        if depth < 0 {
            return Some(arguments);
        }
    }
    None
}
