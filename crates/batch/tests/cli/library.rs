//! The programs of `docs/guides/library.md`, which use the names that a release promises.

use std::error::Error;
use std::process::Command;

use crate::desk::*;

type Main = fn() -> Result<(), Box<dyn Error>>;

mod grade {
    include!("../programs/guide/grade.rs");
    pub(super) const MAIN: super::Main = main;
}

mod judge {
    include!("../programs/guide/judge.rs");
    pub(super) const MAIN: super::Main = main;
}

mod audit {
    include!("../programs/guide/audit.rs");
    pub(super) const MAIN: super::Main = main;
}

const GUIDE: &str = include_str!("../../../../docs/guides/library.md");

fn blocks(language: &str) -> Vec<&'static str> {
    let after_fences: Vec<&str> = GUIDE.split(&format!("```{language}\n")).skip(1).collect();
    after_fences.into_iter().map(|rest| rest.split("```").next().unwrap()).collect()
}

/// What a program prints when it is run beside `data`.
///
/// A test cannot read its own output, so the one called `test` is started again in a new process,
/// where this function runs the program and exits.
fn printed_by(test: &str, main: Main) -> String {
    const IS_THE_PROGRAM: &str = "LADDERPIPE_TEST_IS_THE_PROGRAM";
    const START: &str = "The program starts here.\n";
    if std::env::var_os(IS_THE_PROGRAM).is_some() {
        print!("{START}");
        main().unwrap();
        std::process::exit(0);
    }
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", &format!("library::{test}"), "--nocapture", "--include-ignored"])
        .env(IS_THE_PROGRAM, "1")
        .current_dir(repository())
        .output();
    let said = Said::from(output.unwrap()).exits(0);
    said.out.split_once(START).expect("no test has that name").1.to_owned()
}

#[test]
fn the_guide_shows_the_programs_that_are_tested() {
    let tested = [
        include_str!("../programs/guide/grade.rs"),
        include_str!("../programs/guide/judge.rs"),
        include_str!("../programs/guide/audit.rs"),
    ];
    assert_eq!(blocks("rust"), tested);
}

#[test]
fn grading_prints_what_the_guide_says() {
    let printed = printed_by("grading_prints_what_the_guide_says", grade::MAIN);
    assert!(GUIDE.contains(&format!("It prints `{}`.", printed.trim_end())), "{printed}");
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn judging_prints_what_the_guide_shows() {
    let _machine = the_machine();
    assert_eq!(printed_by("judging_prints_what_the_guide_shows", judge::MAIN), blocks("text")[0]);
}

#[test]
fn auditing_ends_as_the_guide_shows() {
    let printed = printed_by("auditing_ends_as_the_guide_shows", audit::MAIN);
    assert!(printed.ends_with(blocks("text")[1]), "{printed}");
}
