//! `judge --baseline`, as the check of a change.

use super::with_cases;
use crate::desk::*;

/// The cases of `with_cases` have the answers 0, 1, 2 and 0. The program knows those that start so.
fn knows(desk: &Desk, name: &str, starts: &[&str]) {
    let answers = [("2 1", 1), ("3 2", 2)].into_iter().filter(|(start, _)| starts.contains(start));
    let arms: String =
        answers.map(|(start, answer)| format!("'{start}'*) echo {answer};; ")).collect();
    desk.write(name, format!("read line; case $line in {arms} *) echo 0;; esac"));
}

fn check(desk: &Desk, names: &str) -> Said {
    let runs: String = names.split(' ').map(|name| format!(" --run 'sh {name}'")).collect();
    desk.run(&format!("judge{runs} --cases t --baseline old.csv"))
}

fn with_baseline() -> Desk {
    let desk = with_cases();
    knows(&desk, "right", &["2 1", "3 2"]);
    knows(&desk, "half", &["2 1"]);
    desk.run("judge --run 'sh right' --run 'sh half' --cases t -o old.csv").exits(1);
    desk
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn only_a_solution_that_got_worse_or_is_new_and_fails_is_a_regression() {
    let desk = with_baseline();
    assert_eq!(check(&desk, "right half").exits(0).tells("No regression in 2 solutions").out, "");
    assert_eq!(check(&desk, "half").exits(0).out, "");
    knows(&desk, "new", &["2 1", "3 2"]);
    assert_eq!(check(&desk, "new").exits(0).out, "new      sh new: AC\n");
    knows(&desk, "new", &[]);
    assert!(check(&desk, "new").exits(1).out.starts_with("new      sh new: WA on 2"));
    knows(&desk, "right", &["2 1"]);
    let said = check(&desk, "right").exits(1).tells("right answer");
    assert!(said.out.starts_with("worse    sh right: AC -> WA on 3"), "{}", said.out);
    knows(&desk, "half", &["3 2"]);
    assert!(check(&desk, "half").exits(1).out.starts_with("worse    sh half: WA -> WA on 2"));
    knows(&desk, "half", &["2 1", "3 2"]);
    assert_eq!(check(&desk, "half").exits(0).out, "fixed    sh half: WA -> AC\n");
    let said = desk.run("judge --run ./absent --run 'sh half' --cases t --baseline old.csv");
    said.exits(2).tells("1 of 2 solutions could not be judged");
}

#[test]
fn a_change_that_touches_none_of_ours_passes_and_a_mistyped_path_does_not() {
    let old = "id,answer,verdict,solution\n1,0,AC,.\\15684\\gone.py\n";
    let desk = Desk::with(&[
        ("old.csv", old),
        ("README.md", ""),
        ("2580/a.py", "print(0)"),
        ("tool.py", "f()"),
    ]);
    let deleted = ["15684/gone.py 1000/gone.py", "15684/Makefile", ".gitignore", "LICENSE"];
    for changed in ["", "README.md", "2580/a.py tool.py", "."].into_iter().chain(deleted) {
        let said = desk.run(&format!("judge --baseline old.csv {changed}")).exits(0);
        assert_eq!(said.tells("none of the files solves 15684, 17070 or 17069").out, "");
    }
    desk.run("judge --baseline old.csv 15684/typo.py").exits(2).tells("cannot read");
    desk.run(r#"judge --baseline old.csv '"\353\260\261/15684.py"'"#)
        .exits(2)
        .tells("Git has quoted");
    desk.run("judge --baseline old.csv solutoins").exits(2).tells("cannot read");
    desk.run("judge --baseline old.csv README.md -o old.csv").exits(2).tells("will not overwrite");
    desk.write("grades.csv", "id,answer,verdict\n1,0,AC\n");
    desk.run("judge --baseline grades.csv README.md").exits(2).tells("has no solutions in it");
}

#[test]
fn diff_folds_a_run_of_skips_only_for_people() {
    let table = |verdicts: [&str; 4]| {
        let rows = (1..).zip(verdicts).map(|(id, verdict)| format!("c{id},,{verdict},a.py\n"));
        format!("id,answer,verdict,solution\n{}", rows.collect::<String>())
    };
    let desk = Desk::with(&[
        ("old.csv", &table(["AC"; 4])),
        ("new.csv", &table(["WA", "SKIP", "SKIP", "SKIP"])),
    ]);
    assert_eq!(desk.run("diff old.csv new.csv").exits(1).column("id"), ["c1", "c2", "c3", "c4"]);
    for format in ["table", "markdown", "html"] {
        let shown = desk.run(&format!("diff old.csv new.csv --format {format}")).exits(1).out;
        assert!(
            shown.contains("c2 … c4") && shown.contains("3 cases") && !shown.contains("c3"),
            "{shown}"
        );
    }
}
