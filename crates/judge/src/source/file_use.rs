//! The lines of a source that open a local file.
//!
//! A call counts if its path is a string, or a variable that is given one. That leaves out
//! `open(0)`, and a function of the student's own that happens to be called `open`.

use super::file_call::FileCall;
use super::listing::NumberedCode;
use super::preprocessor;
use super::targets::{PathTarget, variables_in};
use super::tokens::{Syntax, tokens};

/// A line of the source that opens a local file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileUse {
    /// Its number, from 1.
    pub line: usize,
    /// Its text, without the spaces around it.
    pub source: String,
    /// Whether the file is to be written, and not read.
    pub is_for_writing: bool,
}

pub(crate) fn file_uses(code: &NumberedCode, syntax: Syntax) -> Vec<FileUse> {
    let mut tokens: Vec<_> = tokens(code.text(), syntax).collect();
    if syntax == Syntax::C {
        tokens = preprocessor::preprocessed(&tokens);
    }
    let variables = variables_in(&tokens);
    let lines: Vec<&str> = code.text().lines().collect();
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
            uses.push(FileUse { line: token.line, source: source.into(), is_for_writing });
        }
        // A call among the arguments names the same file.
        index = call.end;
    }
    uses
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
                    marked.push(FileUse { line, source: text.trim().into(), is_for_writing });
                }
            }
            assert_eq!(found_in(source, syntax), marked);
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
