//! The lines that have indexed past an array, from what a sanitizer or a runtime has written.

use super::listing::NumberedCode;
use crate::run::last_words::{self, CrashFormat};
use crate::run::outcome::BadIndex;

impl BadIndex {
    fn at(line: usize, what: &str, code: &NumberedCode) -> Option<Self> {
        Some(Self { line, source: code.line(line)?.into(), what: what.into() })
    }
}

/// The exception that a program has died of, if that was for an index.
pub(crate) fn bad_index_in_crash(
    stderr: &str,
    format: CrashFormat,
    code: &NumberedCode,
) -> Option<BadIndex> {
    let cause = last_words::reported_crash_in(stderr, &[format])?.cause;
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
    BadIndex::at(line?, what, code)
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
        return BadIndex::at(line, what, code);
    }
    let what = bad_access(first, rest).or_else(|| refused_by_the_library(first))?;
    // A later trace tells only where the memory came from.
    let is_a_frame = |line: &&&str| line.trim_start().starts_with('#');
    let mut trace = rest.iter().skip_while(|line| !is_a_frame(line)).take_while(is_a_frame);
    BadIndex::at(trace.find_map(|frame| code.line_named_in(frame))?, &what, code)
}

/// A read or a write that the address sanitizer has caught beside an array.
fn bad_access(heading: &str, rest: &[&str]) -> Option<String> {
    let (_, kind) = heading.split_once("ERROR: AddressSanitizer: ")?;
    let array = match kind.split_once("-buffer-")?.0 {
        "global" => "a global array",
        "heap" => "an array on the heap",
        _ => "a local array",
    };
    let access = if rest.first()?.starts_with("WRITE") { "write" } else { "read" };
    Some(format!("{access} out of bounds of {array}"))
}

/// An index for which GCC's library has aborted the program, from `[]` or from `at`.
fn refused_by_the_library(said: &str) -> Option<String> {
    let is_from_brackets = said.contains("::operator[]") && said.contains("Assertion '");
    let is_from_at = said.trim_start().starts_with("what():") && said.contains("__n (which is ");
    if !is_from_brackets && !is_from_at {
        return None;
    }
    let containers = ["vector", "array", "deque", "string"].into_iter();
    // The outermost container is named before the types of its elements.
    let first_named = containers.filter_map(|name| Some((said.find(name)?, name))).min();
    Some(format!("index out of bounds for a std::{}", first_named?.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(name: &str) -> NumberedCode {
        NumberedCode::new("one\r\n\ttwo \rthree\n", format!("/build/{name}").as_ref())
    }

    #[test]
    fn go_gives_the_deepest_line_of_the_students_file() {
        let stderr = "panic: runtime error: index out of range [5] with length 3\n\n\
            goroutine 1 [running]:\nsort.f()\n\t/go/src/sort/main.go:1 +0x1\n\
            main.f(...)\n\t/build/main.go:2\nmain.main()\n\t/build/main.go:3 +0x1\n";
        let what = "index out of range [5] with length 3".into();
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
