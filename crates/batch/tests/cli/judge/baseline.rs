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
        assert_eq!(said.tells("none of the files is a solution").out, "");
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
    let said = desk.run("diff old.csv new.csv").exits(1).tells("3 rows could not be compared");
    assert_eq!(said.column("id"), ["c1", "c2", "c3", "c4"]);
    for format in ["table", "markdown", "html"] {
        let shown = desk.run(&format!("diff old.csv new.csv --format {format}")).exits(1).out;
        assert!(
            shown.contains("c2 … c4") && shown.contains("3 cases") && !shown.contains("c3"),
            "{shown}"
        );
    }
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn a_failing_solution_that_loses_later_cases_is_worse() {
    let desk = Desk::with(&[("s", "echo 0")]);
    let judge = "judge --run 'sh s' --problem 17070 -q";
    desk.run(&format!("{judge} -o old.csv")).exits(1);
    desk.run(&format!("{judge} -o cut.csv --max-failures 1")).exits(1);
    assert_eq!(desk.run(&format!("{judge} --baseline old.csv")).exits(0).err, "");
    // It is as it was on the smallest grids, which come first.
    desk.write("s", "read n; if [ $n -lt 10 ]; then echo 0; else echo -1; fi");
    let said = desk.run(&format!("{judge} --baseline old.csv -o new.csv")).exits(1);
    assert!(said.out.starts_with("worse    sh s: WA -> WA on "), "{said:?}");
    assert!(desk.run("diff old.csv new.csv").exits(1).column("change").contains(&"failing".into()));
    desk.run(&format!("{judge} --baseline cut.csv")).exits(0).tells("sh s may have got worse");
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn a_baseline_that_shares_no_case_does_not_pass() {
    let desk = with_baseline();
    let old = desk.read("old.csv");
    for other in [old.replace('\n', "\nx").trim_end_matches('x'), &old.replace("ladder", "sum")] {
        desk.write("old.csv", other);
        let said = check(&desk, "right half").exits(2).tells("shares no case");
        assert!(said.out.starts_with("unsure   sh right: AC -> AC\nunsure   sh half"), "{said:?}");
    }
    desk.write("old.csv", "id,solution,verdict\n");
    check(&desk, "right").exits(2).tells("has no solutions in it");
}

#[test]
fn a_baseline_whose_solutions_are_there_and_are_not_judged_does_not_pass() {
    let old = "id,problem,verdict,solution\n1,1000,AC,1000/a.py\n";
    let desk = Desk::with(&[("old.csv", old), ("1000/a.py", "print(3)")]);
    desk.run("judge . --baseline old.csv").exits(2).tells("1000/a.py").tells("--problems");
}

#[test]
#[cfg(unix)]
#[ignore = "needs Python; .ci/run runs it"]
fn a_solution_is_known_by_any_spelling_of_its_path() {
    let desk = Desk::with(&[("t/1.in", "2 0 1"), ("study/kim/a.py", "print(0)")]);
    std::os::unix::fs::symlink("study", desk.path("link")).unwrap();
    let root = desk.path("").display().to_string();
    let flags = format!("--cases {root}t --problem 15684");
    desk.run(&format!("judge study {flags} -o old.csv")).exits(0);
    let moved = desk.read("old.csv").replace("study/kim/", r"C:\work\study\kim\");
    desk.write("moved.csv", moved);
    for (folder, path, baseline) in [
        (".", &*format!("{root}study"), "old.csv"),
        (".", "t/../link//kim", "old.csv"),
        ("study/kim", "a.py", "../../old.csv"),
        (".", &format!("{root}study"), "moved.csv"),
    ] {
        let line = format!("cd {folder}; ladderpipe judge {path} {flags} --baseline {baseline}");
        assert_eq!(desk.shell(&line).exits(0).tells("No regression in 1 solution").out, "");
    }
    desk.write("new/study/kim/a.py", "print(0)");
    let said = desk.run(&format!("judge new {flags} --baseline old.csv")).exits(0);
    assert!(said.out.starts_with("new "), "{said:?}");
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn a_problem_from_a_folder_has_baselines_too() {
    let long = "word\n".repeat(500);
    let desk = Desk::with(&[("s", "sed 's/end/END/'")]);
    for problem in ["합", "other"] {
        for (case, text) in [("1", format!("{long}end\n")), ("2", "1.00000E+20\n".into())] {
            desk.write(&format!("{problem}/{case}.in"), &text);
            desk.write(&format!("{problem}/{case}.out"), &text);
        }
    }
    let judge = |flags: &str| desk.run(&format!("judge --run 'sh s' --problem {flags}"));
    judge("합 -o old.csv").exits(1);
    assert_eq!(judge("합 --baseline old.csv").exits(0).out, "");
    judge("other --baseline old.csv").exits(2).tells("shares no case");

    desk.write("s", "sed 's/end/End/'");
    judge("합 -o new.csv").exits(1);
    assert_eq!(desk.run("diff old.csv new.csv").exits(1).column("change"), ["changed"]);
    desk.write("s", "sed 's/end/END/; s/20/21/'");
    let said = judge("합 --baseline old.csv").exits(1);
    assert!(said.out.starts_with("worse    sh s: WA -> WA on 2"), "{said:?}");
}
