//! The `console` blocks of the README and the manual, run in order beside a copy of `data/`.
//!
//! `[..]` stands for any text in a line, and `...` for any lines. Standard error comes with the rest.

use crate::desk::*;

fn run_blocks(fence: &str) -> usize {
    let pages = |folder| std::fs::read_dir(repository().join(folder)).unwrap();
    let manual = pages("docs").chain(pages("docs/guides")).map(|entry| entry.unwrap().path());
    let manual = manual.filter(|page| page.is_file());
    let mut count = 0;
    for page in manual.chain([repository().join("README.md")]) {
        let (desk, text) = (Desk::new(), std::fs::read_to_string(&page).unwrap());
        desk.shell(&format!("cp -R '{}' data", repository().join("data").display())).exits(0);
        for block in
            text.split(fence).skip(1).map(|rest| format!("\n{}", rest.split("```").next().unwrap()))
        {
            for example in block.split("\n$ ").skip(1) {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                eprintln!("{}: {command}", page.display());
                let said = desk.shell(&format!("exec 2>&1; {command}"));
                snapbox::assert_data_eq!(said.out.trim_end(), shown.trim_end());
                count += 1;
            }
        }
    }
    count
}

#[test]
#[cfg_attr(windows, ignore = "the examples are for a POSIX shell")]
fn examples_print_what_they_show() {
    assert!(run_blocks("```console\n") >= 15);
}

#[test]
#[ignore = "needs a JDK and Python; .ci/run runs it"]
fn examples_with_compilers_print_what_they_show() {
    let _machine = the_machine();
    assert!(run_blocks("```console compilers\n") >= 1);
}
