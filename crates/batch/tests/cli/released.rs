//! The released command lines, each with the exit code and the standard output that it gave.
//!
//! The transcripts in `tests/format-1` are a record of the released binary, so a difference is a
//! broken promise, unless the changelog has its upgrade step. `[..]` stands for any text in a line and `...` for any lines. They cover what is
//! not promised: times, wording, help, HTML, JUnit, and columns after the judge's last.
//!
//! A step is `$ ladderpipe ARGUMENTS`, perhaps with `< FILE`, then `exit CODE` and the output. Or it
//! is `$ cat FILE` and the contents of a file that an earlier step wrote.

use std::fs;

use crate::desk::*;

/// A desk with the files of `tests/format-1`, and some folders of cases and answers.
fn desk_with_cases() -> Desk {
    let desk = Desk::with(&[
        ("unanswered/1.in", SWAP),
        ("answered/1.in", SWAP),
        ("answered/1.out", "7\n"),
        ("outputs/1.out", "1\n"),
    ]);
    for entry in fs::read_dir(repository().join("crates/batch/tests/format-1")).unwrap() {
        let entry = entry.unwrap();
        desk.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    desk
}

/// What the transcript would show for this command.
fn record(desk: &Desk, command: &str) -> String {
    if let Some(file) = command.strip_prefix("cat ") {
        return desk.read(file);
    }
    let arguments = command.strip_prefix("ladderpipe").unwrap();
    let said = match arguments.split_once(" < ") {
        Some((arguments, file)) => desk.feed(arguments, desk.read(file)),
        None => desk.run(arguments),
    };
    eprint!("{}", said.err);
    format!("exit {}\n{}", said.code, said.out)
}

fn replay(transcript: &str) {
    let desk = desk_with_cases();
    let text = desk.read(transcript);
    for step in text.strip_prefix("$ ").unwrap().split("\n$ ") {
        let (command, released) = step.split_once('\n').unwrap();
        eprintln!("$ {command}");
        snapbox::Assert::new().normalize_paths(false).eq(record(&desk, command), released);
    }
}

#[test]
fn help_and_completions_are_as_released() {
    replay("help.transcript");
}

#[test]
fn solve_and_grade_are_as_released() {
    replay("solve-and-grade.transcript");
}

#[test]
fn diff_is_as_released() {
    replay("diff.transcript");
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn judge_is_as_released() {
    replay("judge.transcript");
}

#[test]
fn explain_is_as_released() {
    replay("explain.transcript");
}

#[test]
fn gen_is_as_released() {
    replay("gen.transcript");
}

#[test]
fn bench_is_as_released() {
    replay("bench.transcript");
}
