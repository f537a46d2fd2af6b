//! The lines of a source that open a local file.
//!
//! A call counts if its path is a string, or a variable that is given one. That leaves out
//! `open(0)`, and a function of the student's own that happens to be called `open`.

use std::collections::HashMap;
use std::ops::Range;

use super::crash::NumberedCode;
use super::tokens::{CodeToken, Syntax, TokenKind, preprocessed, tokens};

/// A line of the source that opens a local file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileUse {
    /// Its number, from 1.
    pub line: usize,
    /// Its text, without the spaces around it.
    pub source: String,
    /// Whether the file is to be written, and not read.
    pub is_for_writing: bool,
    /// The path as the source spells it, if that is one string.
    pub path: Option<String>,
    /// Whether it stands in `main` itself, and under no condition.
    pub is_sure_to_run: bool,
}

pub(crate) fn file_uses(code: &NumberedCode, syntax: Syntax) -> Vec<FileUse> {
    let mut tokens: Vec<_> = tokens(code.text(), syntax).collect();
    if syntax == Syntax::C {
        tokens = preprocessed(&tokens);
    }
    let variables = variables_in(&tokens);
    let lines: Vec<&str> = code.text().lines().collect();
    let sure_statements = sure_statements_in(&tokens);
    let mut uses = Vec::new();
    let mut index = 0;
    while let Some(token) = tokens.get(index) {
        let call =
            FileCall::at(&tokens, index).filter(|call| call.target(&variables) == PathTarget::File);
        let Some(call) = call else {
            index += 1;
            continue;
        };
        let source = lines.get(token.line - 1).map_or("", |line| line.trim());
        let is_for_writing = call.is_for_writing(&variables);
        let is_new = !uses.iter().rev().take(2).any(|earlier: &FileUse| {
            earlier.line == token.line && earlier.is_for_writing == is_for_writing
        });
        if is_new {
            let later = sure_statements.partition_point(|statement| statement.end <= index);
            uses.push(FileUse {
                line: token.line,
                source: source.into(),
                is_for_writing,
                path: call.spelled_path(&variables).map(String::from),
                is_sure_to_run: sure_statements.get(later).is_some_and(|it| it.contains(&index)),
            });
        }
        // A call among the arguments names the same file.
        index = call.end;
    }
    uses
}

/// The places of the statements in `main`'s own block that have no condition in them. They end at a
/// `return`, and at an `#if`, whose condition may not be known.
fn sure_statements_in(tokens: &[CodeToken<'_>]) -> Vec<Range<usize>> {
    let is_main = |pair: &[CodeToken<'_>]| pair[0].is("main") && pair[1].is("(");
    let main = tokens.windows(2).position(is_main).unwrap_or(tokens.len());
    let mut statements = Vec::new();
    let (mut start, mut depth, mut brackets) = (main, 0, 0);
    for (index, token) in tokens.iter().enumerate().skip(main) {
        brackets += i32::from(token.is("(")) - i32::from(token.is(")"));
        if !token.is_any_of(&[";", "{", "}"]) || brackets > 0 {
            continue;
        }
        let statement = &tokens[start..index];
        let has = |words: &[&str]| statement.iter().any(|token| token.is_any_of(words));
        let is_sure = depth == 1 && !has(&["if", "else", "while", "for", "?", "define"]);
        let is_doubled = |sign| statement.windows(2).any(|it| it[0].is(sign) && it[1].is(sign));
        if is_sure && !is_doubled("&") && !is_doubled("|") {
            statements.push(start..index);
        }
        depth += i32::from(token.is("{")) - i32::from(token.is("}"));
        if depth == 0 || (is_sure && has(&["return"])) || (has(&["#"]) && has(&["if"])) {
            break;
        }
        start = index + 1;
    }
    statements
}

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
struct FileCall<'t, 'a> {
    /// What stands before the dot, as `fout` in `fout.open`.
    owner: &'a str,
    is_a_writer: bool,
    path: &'t [CodeToken<'a>],
    later_arguments: Vec<&'t [CodeToken<'a>]>,
    /// What is called on its result, as `writeText` in Kotlin's `File("a").writeText`.
    next_method: &'a str,
    /// The index of the token after it.
    end: usize,
}

impl<'t, 'a> FileCall<'t, 'a> {
    fn at(tokens: &'t [CodeToken<'a>], index: usize) -> Option<Self> {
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

    fn target(&self, variables: &Variables<'_>) -> PathTarget {
        let variable = match self.path {
            [name] => variables.get(name.text),
            [name, dot, ..] if dot.is(".") => variables.get(name.text),
            _ => None,
        };
        target_of(self.path).max(variable.map_or(PathTarget::Unknown, |known| known.target))
    }

    fn spelled_path(&self, variables: &Variables<'a>) -> Option<&'a str> {
        match self.path {
            [string] if string.kind == TokenKind::Quoted => Some(string.text),
            [name] => variables.get(name.text)?.string,
            [name, dot, ..] if dot.is(".") => variables.get(name.text)?.string,
            _ => None,
        }
    }

    fn is_for_writing(&self, variables: &Variables<'_>) -> bool {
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

const STANDARD_PATHS: &[&str] =
    &["dev/stdin", "dev/stdout", "dev/stderr", "dev/null", "dev/fd/0", "dev/fd/1", "self/fd/0"];
const STANDARD_STREAMS: &[&str] = &["stdin", "stdout", "stderr", "FileDescriptor"];

/// No call or value is read further than this, so the work stays linear in the source's length.
const MOST_TOKENS: usize = 100;

/// What an expression may stand for. If it may be either of two, the later variant is taken, since
/// an expression that may be a standard stream has usually been written to be one at the judge.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum PathTarget {
    #[default]
    Unknown,
    File,
    StandardStream,
}

/// What is known of each variable and each macro, by its name.
#[derive(Default)]
struct Variable<'a> {
    target: PathTarget,
    /// The last value that it is given, if that is one string.
    string: Option<&'a str>,
    is_an_ofstream: bool,
}

type Variables<'a> = HashMap<&'a str, Variable<'a>>;

fn variables_in<'a>(tokens: &[CodeToken<'a>]) -> Variables<'a> {
    let mut variables = Variables::new();
    for start in 0..tokens.len() {
        let (name, value) = match &tokens[start..] {
            [kind, name, ..] if kind.is("ofstream") => {
                variables.entry(name.text).or_default().is_an_ofstream = true;
                continue;
            }
            [define, name, value @ ..] if define.is("define") => (name, value),
            [name, rest @ ..] if name.kind == TokenKind::Word => (name, assigned_in(rest)),
            _ => continue,
        };
        let value = first_statement(value);
        let target = target_of(value);
        if target != PathTarget::Unknown {
            let known = variables.entry(name.text).or_default();
            known.target = known.target.max(target);
            known.string = if let [string] = value { Some(string.text) } else { None };
        }
    }
    variables
}

/// What follows the `=` of an assignment, given what follows a name. A type or a length may come
/// between them, as in `path: &str =` and `path[20] =`.
fn assigned_in<'t, 'a>(after_name: &'t [CodeToken<'a>]) -> &'t [CodeToken<'a>] {
    let has_more = after_name.first().is_some_and(|next| next.is_any_of(&[":", "["]));
    let reach = if has_more { 4 } else { 1 };
    let Some(sign) = after_name.iter().take(reach).position(|token| token.is("=")) else {
        return &[];
    };
    let value = &after_name[sign + 1..];
    if value.first().is_some_and(|next| next.is("=")) { &[] } else { value }
}

/// It ends with a semicolon, or with a line that no operator joins to the next.
fn first_statement<'t, 'a>(tokens: &'t [CodeToken<'a>]) -> &'t [CodeToken<'a>] {
    let joins = |token: &CodeToken<'_>| token.is_any_of(&["?", ":", "+"]);
    let goes_on = |one: &CodeToken<'_>, next: &CodeToken<'_>| {
        !next.is(";") && (one.line == next.line || joins(one) || joins(next))
    };
    tokens[..tokens.len().min(MOST_TOKENS)].chunk_by(goes_on).next().unwrap_or_default()
}

fn target_of(expression: &[CodeToken<'_>]) -> PathTarget {
    let is_standard = |token: &CodeToken<'_>| match token.kind {
        TokenKind::Quoted => STANDARD_PATHS.iter().any(|path| token.text.ends_with(path)),
        _ => token.is_any_of(STANDARD_STREAMS),
    };
    let is_a_stream_of_java = |three: &[CodeToken<'_>]| {
        three[0].is("System") && matches!(three[2].text, "in" | "out" | "err")
    };
    let may_be_descriptor_0 =
        |pair: &[CodeToken<'_>]| pair[0].is_any_of(&["?", ":"]) && pair[1].is("0");
    if expression.iter().any(is_standard)
        || expression.windows(3).any(is_a_stream_of_java)
        || expression.windows(2).any(may_be_descriptor_0)
    {
        PathTarget::StandardStream
    } else if expression.iter().any(|token| token.kind == TokenKind::Quoted) {
        PathTarget::File
    } else {
        PathTarget::Unknown
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In each source, a line that ends in `READ` or `WRITE` is to be found so, and no other.
    const SOURCES: &[(Syntax, &str)] = &[
        (
            Syntax::C,
            r#"#include <fstream>
            #define PATH "in.txt"
            #define UNUSED freopen("in.txt", "r", stdin)
            #define USED freopen("in.txt", "r", stdin) // READ
            int open(int x) { USED; return 1'000 + '"'; } // freopen("in.txt", "r", stdin);
            /* fopen("a", "r");
               사다리 */ puts("fopen(\"a\", \"r\")");
            freopen(PATH, "r", stdin); // READ
            freopen("out.txt", "w", stdout); // WRITE
            freopen(NULL, "rb", stdin); fopen("/dev/stdin", "r");
            freopen_s(&file, "in.txt", "r", stdin); // READ
            std::ifstream in{"in.txt"}; // READ
            ofstream fout;
            fout.open("out.txt"); // WRITE"#,
        ),
        (
            Syntax::C,
            r#"#ifndef ONLINE_JUDGE
            fopen("a", "r");
            #if 1
            fopen("a", "r");
            #endif
            #else
            fopen("a", "r"); // READ
            #endif
            #if defined(LOCAL) || (!defined BOJ && 1) || _DEBUG
            fopen("a", "r");
            #elif 0
            fopen("a", "r");
            #endif
            #define LOCAL
            #ifdef LOCAL
            fopen("a", "r"); // READ
            #endif
            #if __cplusplus > 201103L
            fopen("a", "r"); // READ
            #endif"#,
        ),
        (
            Syntax::Python,
            r#"'''
            sys.stdin = open('input.txt')
            '''
            # sys.stdin = open('input.txt')
            data = open(0, 'r').read() + open(sys.stdin.fileno()).read() + open('/dev/stdin').read()
            half = 7 // 2; sys.stdin = open('input.txt', encoding='ascii') # READ
            with open("log", mode="a") as log: pass # WRITE"#,
        ),
        (
            Syntax::JavaScript,
            r#"const path = process.platform === 'linux'
                ? '/dev/stdin'
                : './input.txt'
            fs.readFileSync(path); fs.readFileSync(0, 'utf8'); fs.readFileSync('./dev/stdin')
            fs.readFileSync(process.platform === 'linux' ? 0 : 'input.txt')
            require('fs').readFileSync(__dirname + `/input.txt`) // READ"#,
        ),
        (
            Syntax::Other,
            r#"System.setIn(new FileInputStream("res/input.txt")); // READ
            new FileInputStream(FileDescriptor.in);
            new PrintWriter(new OutputStreamWriter(System.out, "UTF-8"));
            new PrintWriter(new File("out.txt")); // WRITE
            String name = "input.txt";
            new BufferedReader(new FileReader(name)); // READ
            File("out.txt").printWriter() // WRITE
            file, _ := os.Open("input.txt") // READ
            const INPUT: &str = "input.txt";
            fn f<'a>() { File::open(INPUT) } // READ
            stdin().read_to_string(&mut name); out.write("0");
            File::create("out.txt") // WRITE"#,
        ),
    ];

    fn found_in(source: &str, syntax: Syntax) -> Vec<FileUse> {
        file_uses(&NumberedCode::new(source, "main".as_ref()), syntax)
    }

    #[test]
    fn just_the_lines_that_open_a_file_are_found() {
        for &(syntax, source) in SOURCES {
            let mut marked = Vec::new();
            for (line, text) in (1..).zip(source.lines()) {
                let is_for_writing = text.ends_with("WRITE");
                if is_for_writing || text.ends_with("READ") {
                    marked.push((line, text.trim().to_owned(), is_for_writing));
                }
            }
            let found = found_in(source, syntax).into_iter();
            let found: Vec<_> = found.map(|it| (it.line, it.source, it.is_for_writing)).collect();
            assert_eq!(found, marked);
        }
    }

    #[test]
    fn a_call_is_sure_to_run_only_in_main_and_under_no_condition() {
        for (source, is_sure) in [
            ("int main() { int n; CALL; }", true),
            ("int main() { for (;;) { break; } if (0) return 1; FILE *in = CALL; }", true),
            ("int main() { if (0) CALL; }", false),
            ("int main() { if (0) { f(); CALL; } }", false),
            ("int main() { for (; 0;) CALL; }", false),
            ("int main() { local && CALL; }", false),
            ("int main() { return 0; CALL; }", false),
            ("int main() {\n#if LEVEL > 2\nf(); CALL;\n#endif\n}", false),
            ("int main(); void unused() { CALL; } int main() {}", false),
            ("int main() {} void unused() { CALL; }", false),
        ] {
            let code = format!("#define IN \"/a\"\n{}", source.replace("CALL", "fopen(IN, \"r\")"));
            let found = &found_in(&code, Syntax::C)[0];
            assert_eq!(
                (found.path.as_deref(), found.is_sure_to_run),
                (Some("/a"), is_sure),
                "{source}"
            );
        }
    }

    #[test]
    fn a_source_cut_anywhere_gives_only_lines_that_it_has() {
        for &(syntax, source) in SOURCES {
            for (cut, _) in source.char_indices() {
                for part in [&source[..cut], &source[cut..]] {
                    assert!(found_in(part, syntax).iter().all(|it| !it.source.is_empty()));
                }
            }
        }
    }
}
