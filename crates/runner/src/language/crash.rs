//! The cause of a crash, and the lines that have indexed past an array, from what a runtime or a
//! sanitizer has written to standard error.
//!
//! A program may write anything there, and a trace quotes its code. So a line counts only if it has
//! the form, and stands in the place, that the runtime gives it.

use std::path::{MAIN_SEPARATOR, Path};

use ladderpipe_messages::Message;

use crate::run::outcome::{BadIndex, Run};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Crash {
    pub(crate) cause: String,
    /// Whether the runtime gave up for lack of memory.
    pub(crate) is_out_of_memory: bool,
}

/// The way in which one runtime reports a crash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CrashFormat {
    Cpp,
    Rust,
    Go,
    Jvm,
    Python,
    Node,
}

impl CrashFormat {
    pub(crate) const ALL: &[Self] =
        &[Self::Python, Self::Jvm, Self::Node, Self::Cpp, Self::Rust, Self::Go];

    fn read(self, lines: &[&str]) -> Option<Crash> {
        match self {
            Self::Cpp => cpp(lines),
            Self::Rust => rust(lines),
            Self::Go => go(lines),
            Self::Jvm => jvm(lines),
            Self::Python => python(lines),
            Self::Node => node(lines),
        }
    }
}

/// The cause in the first of these formats that fits, or else the last line that is no trace.
pub(crate) fn crash_in(stderr: &str, crash_formats: &[CrashFormat]) -> Option<Crash> {
    let last_line = || Some(Crash::new(last_unindented(&lines_of(stderr))?, false));
    reported_crash_in(stderr, crash_formats).or_else(last_line)
}

/// The cause in the first of these formats that fits.
pub(crate) fn reported_crash_in(stderr: &str, crash_formats: &[CrashFormat]) -> Option<Crash> {
    let lines = lines_of(stderr);
    crash_formats.iter().find_map(|format| format.read(&lines))
}

fn lines_of(stderr: &str) -> Vec<&str> {
    stderr.lines().filter(|line| !line.trim().is_empty()).collect()
}

/// Whether the output has what a JVM says when it fails before it has run anything.
pub(crate) fn says_jvm_did_not_start(run: &Run) -> bool {
    const OPENINGS: [&str; 2] =
        ["Error occurred during initialization of VM", "# There is insufficient memory"];
    let stdout = String::from_utf8_lossy(&run.stdout);
    stdout.lines().take(3).any(|line| OPENINGS.iter().any(|opening| line.starts_with(opening)))
}

impl Crash {
    fn new(cause: &str, is_out_of_memory: bool) -> Self {
        Self { cause: cause.trim().into(), is_out_of_memory }
    }
}

fn is_indented(line: &str) -> bool {
    line.starts_with([' ', '\t'])
}

fn last_unindented<'a>(lines: &[&'a str]) -> Option<&'a str> {
    lines.iter().copied().rfind(|line| !is_indented(line))
}

/// The lines from the last one that is the `start` of a report.
fn from_last<'a, 'b>(
    lines: &'a [&'b str],
    is_start: impl Fn(&str) -> bool,
) -> Option<&'a [&'b str]> {
    Some(&lines[lines.iter().rposition(|line| is_start(line))?..])
}

/// The exception's type, and with GCC's library its message on a line below.
fn cpp(lines: &[&str]) -> Option<Crash> {
    const WITH_GCC: &str = "terminate called after throwing an instance of ";
    const WITH_CLANG: &str = "libc++abi: terminating ";
    let report = from_last(lines, |line| line.contains(WITH_GCC) || line.starts_with(WITH_CLANG))?;
    let is_out_of_memory = report[0].contains("std::bad_alloc");
    let mut crash = Crash::new(report[0], is_out_of_memory);
    if let Some(message) = report.get(1).and_then(|line| line.trim().strip_prefix("what():")) {
        crash.cause = format!("{}: {}", crash.cause, message.trim());
    }
    Some(crash)
}

/// The place of a panic, and its message on the line below.
fn rust(lines: &[&str]) -> Option<Crash> {
    let last = lines.iter().rfind(|line| !line.starts_with("note: "))?;
    if last.starts_with("memory allocation of ") && last.ends_with(" bytes failed") {
        return Some(Crash::new(last, true));
    }
    let is_panic = |line: &str| line.starts_with("thread '") && line.contains(" panicked at ");
    let report = from_last(lines, is_panic)?;
    Some(Crash::new(report.get(1).unwrap_or(&report[0]), false))
}

/// A line above the traces of the goroutines.
fn go(lines: &[&str]) -> Option<Crash> {
    let is_cause = |line: &str| line.starts_with("panic: ") || line.starts_with("fatal error: ");
    let report = from_last(lines, is_cause)?;
    report.iter().find(|line| line.starts_with("goroutine "))?;
    let is_out_of_memory =
        report[0].starts_with("fatal error: ") && report[0].ends_with("out of memory");
    Some(Crash::new(report[0], is_out_of_memory))
}

/// The line above the trace, or the last cause below it.
fn jvm(lines: &[&str]) -> Option<Crash> {
    const OPENING: &str = "Exception in thread \"";
    const OUT_OF_MEMORY: &str = "java.lang.OutOfMemoryError";
    // With no memory left even for a trace, the JVM says only this.
    if let Some(last) = lines.last()
        && last.strip_prefix("Exception: ").is_some_and(|rest| rest.starts_with(OUT_OF_MEMORY))
    {
        return Some(Crash::new(last, true));
    }
    // It has found nothing to run.
    if let Some(first) = lines.first()
        && (first.starts_with("Error: Main method") || first.starts_with("Error: Could not find"))
    {
        return Some(Crash::new(first, false));
    }
    // The program may have left a line unfinished before the report.
    let report = from_last(lines, |line| line.contains(OPENING) && !is_indented(line))?;
    let (_, thread_and_exception) = report[0].split_once(OPENING)?;
    let (_, uncaught) = thread_and_exception.split_once("\" ")?;
    let root_cause = report.iter().rev().find_map(|line| line.strip_prefix("Caused by: "));
    let exception = root_cause.unwrap_or(uncaught);
    // The same error is thrown when the system has no thread to give.
    let is_out_of_memory =
        exception.starts_with(OUT_OF_MEMORY) && !exception.contains("native thread");
    Some(Crash::new(exception, is_out_of_memory))
}

/// The line below the last frame of the trace.
fn python(lines: &[&str]) -> Option<Crash> {
    let report = from_last(lines, |line| line.starts_with("  File \""))?;
    let exception = report.iter().find(|line| !is_indented(line))?;
    let is_last = lines.last() == Some(exception);
    let is_out_of_memory = is_last && exception.split(':').next() == Some("MemoryError");
    Some(Crash::new(exception, is_out_of_memory))
}

/// The line below the quoted source and its caret. Node's version comes last, and says nothing.
fn node(lines: &[&str]) -> Option<Crash> {
    let is_out_of_heap =
        |line: &str| line.starts_with("FATAL ERROR: ") && line.ends_with("heap out of memory");
    // The frames of Node's own stack follow, numbered from 1.
    if let Some(report) = from_last(lines, is_out_of_heap)
        && report.iter().any(|line| line.trim_start().starts_with("1: "))
    {
        return Some(Crash::new(report[0], true));
    }
    let names_an_error = |line: &str| {
        let first_word = line.split([' ', ':']).next().unwrap_or_default();
        first_word.ends_with("Error") && first_word.chars().all(char::is_alphanumeric)
    };
    let report = from_last(lines, |line| line.trim().chars().all(|sign| sign == '^'))?;
    let below_the_caret = report.get(1..)?;
    let error = below_the_caret.iter().find(|line| names_an_error(line));
    let cause = error.or(below_the_caret.first())?;
    Some(Crash::new(cause, *cause == "RangeError: Array buffer allocation failed"))
}

impl BadIndex {
    fn at(line: usize, what: Message, code: &NumberedCode) -> Option<Self> {
        Some(Self { line, source: code.line(line)?.into(), what })
    }
}

/// The exception that a program has died of, if that was for an index.
pub(crate) fn bad_index_in_crash(
    stderr: &str,
    format: CrashFormat,
    code: &NumberedCode,
) -> Option<BadIndex> {
    let cause = reported_crash_in(stderr, &[format])?.cause;
    let (above, below) = stderr.rsplit_once(&cause)?;
    let names_a_line = |said| code.line_named_in(said);
    let mentions = |words| cause.contains(words);
    let line = match format {
        CrashFormat::Jvm if cause.split(':').next()?.ends_with("IndexOutOfBoundsException") => {
            below.lines().skip(1).take_while(|it| it.starts_with('\t')).find_map(names_a_line)
        }
        // Taking from an empty list is an `IndexError` too.
        CrashFormat::Python if cause.starts_with("IndexError") && mentions("out of range") => {
            above.lines().rev().filter(|it| it.starts_with("  File ")).find_map(names_a_line)
        }
        CrashFormat::Rust
            if mentions("index out of bounds") || mentions("out of range for slice") =>
        {
            above.lines().next_back().and_then(names_a_line)
        }
        CrashFormat::Go
            if mentions("index out of range") || mentions("slice bounds out of range") =>
        {
            below.lines().find_map(names_a_line)
        }
        _ => None,
    };
    let what = cause.trim_start_matches("java.lang.").trim_start_matches("panic: runtime error: ");
    BadIndex::at(line?, Message::verbatim(what), code)
}

/// The first fault of each line that the sanitizers have reported, in the order of the reports.
pub(crate) fn bad_indexes_in_sanitizer_reports(stderr: &str, code: &NumberedCode) -> Vec<BadIndex> {
    let lines: Vec<&str> = stderr.lines().collect();
    let mut found: Vec<BadIndex> = Vec::new();
    for start in 0..lines.len() {
        if let Some(bad) = reported_first_in(&lines[start..], code)
            && !found.iter().any(|earlier| earlier.line == bad.line)
        {
            found.push(bad);
        }
    }
    found
}

/// The fault whose report starts on the first of the `lines`, if one does.
fn reported_first_in(lines: &[&str], code: &NumberedCode) -> Option<BadIndex> {
    let (first, rest) = lines.split_first()?;
    if let Some((place, what)) = first.split_once(": runtime error: ") {
        let line = code.line_named_in(place).filter(|_| what.contains("out of bounds"))?;
        return BadIndex::at(line, Message::verbatim(what), code);
    }
    let what = bad_access(first, rest).or_else(|| refused_by_the_library(first))?;
    // A later trace tells only where the memory came from.
    let is_a_frame = |line: &&&str| line.trim_start().starts_with('#');
    let mut trace = rest.iter().skip_while(|line| !is_a_frame(line)).take_while(is_a_frame);
    BadIndex::at(trace.find_map(|frame| code.line_named_in(frame))?, what, code)
}

/// A read or a write that the address sanitizer has caught beside an array.
fn bad_access(heading: &str, rest: &[&str]) -> Option<Message> {
    let (_, kind) = heading.split_once("ERROR: AddressSanitizer: ")?;
    let array = kind.split_once("-buffer-")?.0;
    let is_a_write = rest.first()?.starts_with("WRITE");
    let id = if is_a_write { "index-write" } else { "index-read" };
    Some(Message::new(id).with("array", array))
}

/// An index for which GCC's library has aborted the program, from `[]` or from `at`.
fn refused_by_the_library(said: &str) -> Option<Message> {
    let is_from_brackets = said.contains("::operator[]") && said.contains("Assertion '");
    let is_from_at = said.trim_start().starts_with("what():") && said.contains("__n (which is ");
    if !is_from_brackets && !is_from_at {
        return None;
    }
    let containers = ["vector", "array", "deque", "string"].into_iter();
    // The outermost container is named before the types of its elements.
    let first_named = containers.filter_map(|name| Some((said.find(name)?, name))).min();
    Some(Message::new("index-of-container").with("container", first_named?.1))
}

/// Code as numbered lines, and the places in it that a runtime names.
pub(crate) struct NumberedCode {
    /// Every line ends in `\n` alone.
    text: String,
    /// The ways in which a runtime may spell the file.
    names: [String; 3],
}

impl NumberedCode {
    /// `path` is where the text was built from.
    pub(crate) fn new(text: &str, path: &Path) -> Self {
        let whole = path.display().to_string();
        let with_slashes = whole.replace(MAIN_SEPARATOR, "/");
        let file_name = path.file_name().unwrap_or_default().display().to_string();
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Self { text, names: [whole, with_slashes, file_name] }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The line of this number, counted from 1, without the spaces around it.
    pub(super) fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?).map(str::trim)
    }

    /// The number in `FILE:7`, or in Python's `"FILE", line 7`, if the file is this one.
    fn line_named_in(&self, said: &str) -> Option<usize> {
        self.names.iter().find_map(|name| {
            let (before, after) = said.rsplit_once(name)?;
            let is_whole_name = before.is_empty() || before.ends_with([' ', '\t', '(', '"']);
            let after = after.strip_prefix(':').or(after.strip_prefix("\", line "))?;
            let digits = after.split(|letter: char| !letter.is_ascii_digit()).next()?;
            digits.parse().ok().filter(|_| is_whole_name)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn reads_as(format: CrashFormat, stderr: &str, cause: &str, is_out_of_memory: bool) {
        let expected = Some(Crash::new(cause, is_out_of_memory));
        assert_eq!(crash_in(stderr, &[format]), expected);
        assert_eq!(crash_in(stderr, CrashFormat::ALL), expected);
        assert_eq!(crash_in(&stderr.replace('\n', "\r\n"), CrashFormat::ALL), expected);
    }

    #[test]
    fn python_is_out_of_memory_only_by_its_own_last_line() {
        let trace = "Traceback (most recent call last):\n  File \"a.py\", line 1, in <module>\n";
        let quoted = format!("{trace}    x=[][1]  # MemoryError\n      ^^^\nIndexError: range\n");
        reads_as(CrashFormat::Python, &quoted, "IndexError: range", false);
        reads_as(CrashFormat::Python, &format!("{trace}MemoryError\n"), "MemoryError", true);
        let message = "ValueError: MemoryError";
        reads_as(CrashFormat::Python, &format!("{trace}{message}\n"), message, false);
        reads_as(CrashFormat::Python, "MemoryError\n", "MemoryError", false);
    }

    #[test]
    fn the_jvm_gives_the_root_cause() {
        let opening = "Exception in thread \"main\"";
        let heap = "java.lang.OutOfMemoryError: Java heap space";
        reads_as(
            CrashFormat::Jvm,
            &format!("{opening} {heap}\n\tat A.main(A.java:1)\n"),
            heap,
            true,
        );
        let wrapped = format!("debug{opening} java.lang.Error\n\tat A\nCaused by: X: {heap}\n");
        reads_as(CrashFormat::Jvm, &wrapped, &format!("X: {heap}"), false);
        reads_as(CrashFormat::Jvm, heap, heap, false);
    }

    #[test]
    fn node_gives_its_error_and_not_its_version() {
        let place = "a.js:1\nthrow Error('heap out of memory')\n^\n\n";
        let error = "Error: heap out of memory";
        let thrown =
            format!("{place}{error}\n    at a.js:1:7 {{\n  code: 1\n}}\n\nNode.js v20.1.0\n");
        reads_as(CrashFormat::Node, &thrown, error, false);
        let text = format!("{place}no way\n(Use `node --trace-uncaught`)\n\nNode.js v20.1.0\n");
        reads_as(CrashFormat::Node, &text, "no way", false);
        let fatal =
            "FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory";
        reads_as(CrashFormat::Node, &format!("{fatal}\n 1: 0xb7 node::Abort()\n"), fatal, true);
    }

    #[test]
    fn compiled_languages_give_their_messages() {
        let thrown = "terminate called after throwing an instance of";
        let cpp = format!("{thrown} 'std::runtime_error'\n  what():  std::bad_alloc\n");
        let cause = format!("{thrown} 'std::runtime_error': std::bad_alloc");
        reads_as(CrashFormat::Cpp, &cpp, &cause, false);
        let hungry = format!("{thrown} 'std::bad_alloc'");
        reads_as(CrashFormat::Cpp, &hungry, &hungry, true);

        let rust = "thread 'main' (7) panicked at a.rs:1:2:\nindex out of bounds\nnote: run with\n";
        reads_as(CrashFormat::Rust, rust, "index out of bounds", false);
        let hungry = "memory allocation of 8 bytes failed";
        reads_as(CrashFormat::Rust, hungry, hungry, true);

        let trace = "\n\ngoroutine 1 [running]:\nmain.main()\n\ta.go:3 +0x1\n";
        let (panic, hungry) = ("panic: out of memory", "fatal error: runtime: out of memory");
        reads_as(CrashFormat::Go, &format!("{panic}{trace}"), panic, false);
        reads_as(CrashFormat::Go, &format!("{hungry}{trace}"), hungry, true);
    }

    #[test]
    fn another_runtimes_words_are_only_words() {
        let words = "memory allocation of 8 bytes failed";
        assert_eq!(crash_in(words, &[]), Some(Crash::new(words, false)));
        assert_eq!(crash_in(" \n", CrashFormat::ALL), None);
    }

    fn code(name: &str) -> NumberedCode {
        NumberedCode::new("one\r\n\ttwo \rthree\n", format!("/build/{name}").as_ref())
    }

    #[test]
    fn go_gives_the_deepest_line_of_the_students_file() {
        let stderr = "panic: runtime error: index out of range [5] with length 3\n\n\
            goroutine 1 [running]:\nsort.f()\n\t/go/src/sort/main.go:1 +0x1\n\
            main.f(...)\n\t/build/main.go:2\nmain.main()\n\t/build/main.go:3 +0x1\n";
        let what = Message::verbatim("index out of range [5] with length 3");
        let expected = BadIndex { line: 2, source: "two".into(), what };
        assert_eq!(bad_index_in_crash(stderr, CrashFormat::Go, &code("main.go")), Some(expected));
    }

    #[test]
    fn a_line_that_kotlin_has_made_up_for_inlined_code_is_not_blamed() {
        let stderr = "Exception in thread \"main\" java.lang.ArrayIndexOutOfBoundsException: 5\n\
            \tat MainKt.f(main.kt:40)\n\tat MainKt.main(main.kt:2)\n";
        assert_eq!(bad_index_in_crash(stderr, CrashFormat::Jvm, &code("main.kt")), None);
    }

    #[test]
    fn other_files_and_the_place_of_an_allocation_are_not_blamed() {
        let stderr = "/home/domain.c:1:2: runtime error: index 3 out of bounds for type 'int [3]'\n\
            ==1==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x1\n\
            READ of size 4\n    #0 0x1 in f /home/other.h:2\n\n\
            allocated by thread T0 here:\n    #0 0x1 in main /build/main.c:3\n";
        assert_eq!(bad_indexes_in_sanitizer_reports(stderr, &code("main.c")), []);
    }
}
