//! `export`.

use crate::desk::*;

fn untidy() -> Desk {
    Desk::with(&[
        ("t/a.txt", "\u{FEFF}Case 1\r\n3  2 4\r\n2 2\r\n1 1"),
        ("t/b.in", "2 1 2 1 1"),
        ("t/b.out", "1.0"),
    ])
}

#[test]
fn pairs_have_the_statements_form_and_true_answers() {
    let desk = untidy();
    desk.run("export t -o clean").exits(0).tells("2 cases of 15684");
    let files = ["1.in", "1.out", "2.in", "2.out"].map(|name| desk.read(&format!("clean/{name}")));
    assert_eq!(files, [STAIRS, "2\n", SWAP, "1\n"]);
}

#[test]
fn every_form_is_read_back_as_right() {
    let desk = untidy();
    for (flags, output) in
        [("", "a.zip"), ("", "a.csv"), ("--to icpc", "p"), ("--to icpc", "p.zip")]
    {
        desk.run(&format!("export t {flags} -o {output}")).exits(0);
        let said = desk.run(&format!("grade {output} --strict")).exits(0);
        let mut answers = said.column("answer");
        answers.sort();
        answers.dedup();
        assert_eq!(answers, ["1", "2"], "{output}");
    }
}

#[test]
fn an_invalid_case_or_a_wrong_answer_stops_it_by_name_and_nothing_is_written() {
    for (name, text) in [("t/c.in", "2 1 2\n1 2\n"), ("t/b.out", "3")] {
        let desk = untidy();
        desk.write(name, text);
        for output in ["clean", "a.zip", "a.csv"] {
            let id = &name[2..3];
            desk.run(&format!("export t -o {output}")).exits(2).tells(&format!("1 case: {id}"));
        }
        assert_eq!(desk.names(), ["t"]);
    }
}

#[test]
fn other_files_are_replaced_only_by_force_and_the_sources_never() {
    let desk = untidy();
    desk.write("clean/1.in", "mine");
    desk.run("export t -o clean").exits(2).tells("--force");
    assert_eq!(desk.read("clean/1.in"), "mine");
    desk.run("export t -o clean --force").exits(0);
    assert_eq!(desk.read("clean/1.in"), STAIRS);

    desk.write("clean/1.in", "3 2 4 2 2 1 1");
    desk.run("export clean -o clean --force").exits(2).tells("one of the inputs");
    assert_eq!(desk.read("clean/1.in"), "3 2 4 2 2 1 1");
}

#[test]
fn each_problem_of_a_mixed_source_gets_a_folder() {
    let desk = Desk::with(&[("t/1.in", SWAP), ("t/2.in", GRID)]);
    desk.run("export t -o clean").exits(0);
    assert_eq!([desk.read("clean/15684/1.in"), desk.read("clean/17070/1.in")], [SWAP, GRID]);
}

#[test]
#[ignore = "needs g++ and Python; .ci/run runs it"]
fn a_packages_solution_is_right_and_its_validator_is_strict() {
    let packages = [
        (15684, SWAP, ["2 1 2\n1 1", "2 1 2\n1  1\n", "3 2 1\n1 1\n1 2\n", "11 0 1\n", "2 0 01\n"]),
        (
            17070,
            GRID,
            ["3\n0 0 0\n0 0 0\n", "3\n0 1 0\n0 0 0\n0 0 0\n", "2\n0 0\n0 0\n", "", "3\r\n"],
        ),
    ];
    for (problem, sound, faulty) in packages {
        let desk = Desk::new();
        desk.run(&format!("export --suite --problem {problem} --to icpc -o p")).exits(0);
        desk.run("judge p/submissions/accepted/solution.cpp --cases p --time-limit 30").exits(0);
        let validate = |input: &str| {
            desk.write("given", input);
            desk.shell("python3 p/input_validators/validate.py < given").code
        };
        // The package format gives these two codes their meanings.
        assert_eq!(validate(sound), 42);
        assert_eq!(faulty.map(validate), [43; 5]);
    }
}
