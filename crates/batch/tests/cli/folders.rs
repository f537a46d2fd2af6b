//! Problems from folders: plain pairs, ICPC packages, those of testcase.ac, and libraries of them.

use crate::desk::*;

const ADDS: &str = r#"--run "sh -c 'read a b; echo \$((a + b))'""#;
const SUBTRACTS: &str = r#"--run "sh -c 'read a b; echo \$((a - b))'""#;

const SUM: &str = "print(sum(map(int, input().split())))";
/// It is wrong where the first number is 3 or more.
const SUM_OF_SMALL: &str = "a, b = map(int, input().split())\nprint(min(a, 2) + b)";
/// The first four seeds give the largest inputs, and seed 8 the smallest on which the above fails.
const GENERATOR: &str = "import sys\nseed = int(sys.argv[1])\nprint(seed % 5, 1000 if seed < 5 else 7 if seed % 97 == 8 else 10)";

fn with_sum() -> Desk {
    Desk::with(&[
        ("sum/1.in", "4 0\n"),
        ("sum/1.out", "4\n"),
        ("sum/2.in", "1 2\n"),
        ("sum/2.out", "3\n"),
    ])
}

/// A folder of testcase.ac whose programs are in Python, with a right and a wrong solution.
fn with_generated_sum() -> Desk {
    Desk::with(&[
        ("sum/correct.py", SUM),
        ("sum/generator.py", GENERATOR),
        ("right.py", SUM),
        ("wrong.py", SUM_OF_SMALL),
    ])
}

fn verdicts(desk: &Desk, line: &str) -> String {
    desk.run(line).column("verdict").join(" ")
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn plain_pairs_are_bytes_in_any_layout_and_never_ladders() {
    for [input, answer] in [
        ["1.in", "1.out"],
        ["tests/1.in", "tests/1.ans"],
        ["input/input1.txt", "output/output1.txt"],
        ["1/input.txt", "1/output.txt"],
        ["01", "01.a"],
        ["I.1", "O.1"],
        ["1.txt", "1_out.txt"],
    ] {
        // The answer is a legal ladder, and the input is none.
        let desk = Desk::with(&[("p/notes.txt", "hard"), ("p/README.md", "2 0 1")]);
        desk.write(&format!("p/{input}"), b"2 \xFF\0 1\n");
        desk.write(&format!("p/{answer}"), "2 0 1\n");
        let said = desk.run(r#"judge --run "tr '\0\377' '0 '" --problem p"#).exits(0);
        assert_eq!([said.column("problem"), said.column("verdict")], [["p"], ["AC"]], "{input}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn a_test_in_a_folder_of_inputs_may_have_any_name() {
    let desk = Desk::new();
    let names = ["a", "b", "big_input", "no_answer", "result"];
    for name in names {
        desk.write(&format!("p/in/{name}.txt"), name);
        desk.write(&format!("p/out/{name}.txt"), name);
    }
    let said = desk.run("judge --run cat --problem p").exits(0);
    assert_eq!(said.column("id"), names.map(|name| format!("in/{name}")));

    for name in ["a", "no_answer"] {
        std::fs::remove_file(desk.path(&format!("p/out/{name}.txt"))).unwrap();
    }
    assert_eq!(verdicts(&desk, "judge --run cat --problem p"), "INVALID AC AC INVALID AC");
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn every_command_takes_the_same_files_for_inputs_and_no_notes() {
    let desk = Desk::with(&[("sum/correct.py", SUM), ("sum/week3.txt", "Add two numbers.")]);
    desk.write("sum/singlegen.py", "print(5, 5)");
    let said = desk.run("judge sum/correct.py --problem sum").exits(0).tells("week3: skipped");
    assert_eq!(said.column("id"), ["singlegen.py"]);

    for name in ["sample_1.in", "testcase_1.txt", "testcase_wrong_answer.txt"] {
        desk.write(&format!("sum/{name}"), "1 2\n");
    }
    let stored = ["sample_1", "testcase_1", "testcase_wrong_answer"];
    assert_eq!(desk.run("solve sum --problem sum").exits(0).column("id"), stored);
    assert_eq!(desk.run("judge sum/correct.py --problem sum").exits(0).column("id")[..3], stored);
    desk.run("solve sum --problem sum --write-answers").tells("3 answer files written");
    assert_eq!(verdicts(&desk, "grade sum --problem sum"), "AC AC AC");
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn a_package_is_graded_by_each_groups_flags_from_any_of_its_folders() {
    let desk = Desk::with(&[
        ("p/problem.yaml", "name: Sum\n"),
        ("p/submissions/accepted/sum.py", SUM),
        ("p/data/secret/exact/1.in", "1 2\n"),
        ("p/data/secret/exact/1.ans", "4\n"),
        ("p/data/secret/near/1.in", "1 2\n"),
        ("p/data/secret/near/1.ans", "4\n"),
        ("p/data/secret/near/testdata.yaml", "output_validator_flags: float_tolerance 2\n"),
    ]);
    for source in ["p", "p/data", "p/data/secret"] {
        assert_eq!(verdicts(&desk, &format!("grade {source} --problem p")), "WA AC", "{source}");
    }

    // The later versions of the format have no key that asks for a validator.
    desk.write("p/output_validators/any/any.py", "exit(42)");
    desk.write("p/problem.yaml", "problem_format_version: 2023-07-draft\n");
    assert_eq!(verdicts(&desk, "grade p --problem p"), "AC AC");
    desk.run("grade p --problem p -o p/problem.yaml --force").exits(2).tells("one of the inputs");
}

#[test]
fn a_library_that_is_given_wrongly_is_named() {
    let desk = Desk::with(&[("top/boj/1000/metadata.yaml", ""), ("1000.py", "")]);
    desk.run("judge 1000.py --problem top/boj").exits(2).tells("give it as --problems");
    desk.run("judge 1000.py --problems top")
        .exits(2)
        .tells(". The problems of this run, where each subfolder of top is one: boj");
    let mut command = desk.command("judge 1000.py");
    let said = Said::from(command.env("LADDERPIPE_PROBLEMS", "gone").output().unwrap());
    said.exits(2).tells("LADDERPIPE_PROBLEMS names gone");
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn a_wrong_output_shows_its_first_line_that_differs_in_short_cells() {
    let lines: String = (1..=100_000).map(|number| format!("{number}\n")).collect();
    let desk = Desk::with(&[("p/1.in", &lines), ("p/1.out", &lines)]);
    desk.run("judge --run cat --problem p").exits(0);
    let said = desk.run("judge --run 'sed s/^77777$/7/' --problem p --save big.in").exits(1);
    assert_eq!(said.column("detail"), [r#"line 77777: it printed "7", and "77777" is right"#]);
    assert!(said.out.len() < 400 && said.err.len() < 1000, "{said:?}");
    assert_eq!(desk.read("big.in"), lines);
}

#[test]
#[ignore = "it moves 64 MiB several times; .ci/run runs it"]
fn an_input_and_an_output_of_64_mib_work() {
    let text = "0123456789abcde\n".repeat(4 << 20);
    let desk = Desk::with(&[("p/1.in", &text), ("p/1.out", &text)]);
    desk.run("judge --run cat --problem p --time-limit 30").exits(0);
    let said = desk.run("judge --run 'sed $d' --problem p --time-limit 30").exits(1);
    assert!(said.column("detail")[0].starts_with("line 4194303: its output ends"), "{said:?}");
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn tests_are_taken_as_editors_save_them() {
    let desk = Desk::new();
    let texts =
        ["홀수입니다\n", "홀수입니다\r\n"].map(|text| saved_again(text).into_iter().take(5));
    for answer in texts.into_iter().flatten() {
        desk.write("p/1.in", utf16("\u{FEFF}홀수입니다\n", u16::to_le_bytes));
        desk.write("p/1.out", answer);
        desk.run("judge --run cat --problem p").exits(0);
    }
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn numbers_may_differ_only_by_the_tolerance_that_is_asked_for() {
    let desk = Desk::with(&[("p/1.in", "1 3\n"), ("p/1.out", "0.333333333\n")]);
    let judge = "judge --run 'echo 0.3333' --problem p";
    assert_eq!(verdicts(&desk, judge), "WA");
    assert_eq!(verdicts(&desk, &format!("{judge} --float-tolerance 1e-4")), "AC");
    assert_eq!(verdicts(&desk, &format!("{judge} --float-tolerance 1e-6")), "WA");
    desk.run("judge --run cat --problem 17070 --float-tolerance 0.5")
        .exits(2)
        .tells("--problem FOLDER");

    // With no checker, nothing shows that another output is wrong.
    desk.write("p/metadata.yaml", "isSpecialJudge: true");
    desk.run(judge).exits(2).tells("has no checker");
    assert_eq!(verdicts(&desk, &format!("{judge} --float-tolerance 1e-6")), "WA");
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn a_folder_of_testcase_ac_has_its_own_limits_and_minds_spaces_within_a_line() {
    let desk = Desk::with(&[
        ("p/metadata.yaml", "timeLimitMs: 1500\nmemoryLimitMb: 128\n"),
        ("p/sample_1.in", "a  b\r\nc"),
        ("p/sample_1.out", "a  b\nc\n"),
    ]);
    desk.run("judge --run cat --problem p").exits(0).tells("ms of 1.5s").tells("MB of 128");
    assert_eq!(verdicts(&desk, "judge --run 'echo \"a  b c  \"' --problem p"), "AC");
    assert_eq!(verdicts(&desk, "judge --run 'echo a b c' --problem p"), "WA");
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn a_package_has_its_own_limits_and_the_flags_of_each_group() {
    let desk = Desk::with(&[
        ("p/problem.yaml", "limits:\n  memory: 300\n"),
        ("p/domjudge-problem.ini", "timelimit = '3'\n"),
        ("p/data/sample/1.in", "YES 0.51\n"),
        ("p/data/sample/1.ans", "yes 0.51\n"),
        ("p/data/secret/testdata.yaml", "output_validator_flags: float_tolerance 0.1\n"),
        ("p/data/secret/near/1.in", "YES 0.51\n"),
        ("p/data/secret/near/1.ans", "yes 0.5\n"),
        ("p/data/secret/strict/test_group.yaml", "output_validator_args: [case_sensitive]\n"),
        ("p/data/secret/strict/1.in", "YES\n"),
        ("p/data/secret/strict/1.ans", "yes\n"),
        ("p/data/invalid_input/1.in", "no test\n"),
    ]);
    let said = desk.run("judge --run cat --problem p").tells("ms of 3s").tells("MB of 300");
    assert_eq!(said.column("id"), ["sample/1", "secret/near/1", "secret/strict/1"]);
    assert_eq!(said.column("verdict"), ["AC", "AC", "WA"]);
}

#[test]
fn a_folder_that_cannot_be_judged_says_why() {
    for (file, text, words) in [
        ("problem.yaml", "type: interactive", "p cannot be judged: it is interactive"),
        ("problem.yaml", "type: [scoring, interactive]", "it is interactive"),
        ("problem.yaml", "validation: custom interactive", "it is interactive"),
        ("interactor.cpp", "", "it is interactive"),
        ("problem.yaml", "validation: custom", "asks for its own output validator"),
        ("problem.yaml", "validator_flags: float_tolerance", "has no number after it"),
        ("problem.yaml", "a: [", "problem.yaml is not valid YAML"),
        ("metadata.yaml", "timeLimitMs: 2s", "timeLimitMs in its metadata.yaml is no number"),
        ("checker.pas", "", "checker.pas is in no known language"),
        ("testcase_1.in", "1 2", "no answer, and no reference solution"),
        ("notes.txt", "1 2", "it has no test"),
    ] {
        let desk = Desk::with(&[(&format!("p/{file}"), text), ("a.py", "")]);
        desk.run("judge a.py --problem p").exits(2).tells(words);
    }
    with_sum().run("judge --run cat --problem smu").exits(2).tells("smu is no folder");
}

#[test]
fn the_other_commands_say_that_they_know_only_the_built_in_problems() {
    let desk = with_sum();
    for command in ["audit sum", "export sum", "gen", "explain sum/1.in", "bench"] {
        desk.run(&format!("{command} --problem sum")).exits(2).tells("only the built-in problems");
    }
    let said =
        desk.run("judge --run cat --cases sum --sandbox off").exits(2).tells("--problem FOLDER");
    assert_eq!((said.out.as_str(), said.err.lines().count()), ("", 1));
    desk.run("grade sum").exits(2).tells("--problem FOLDER");
    desk.run("grade sum --problem sum").exits(2).tells("no reference solution");
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn stored_cases_all_run_and_no_output_replaces_one() {
    let desk = with_sum();
    assert_eq!(verdicts(&desk, &format!("judge {SUBTRACTS} --problem sum")), "AC WA");
    desk.run(&format!("judge {ADDS} --problem sum -o sum/1.out --force")).exits(2);
    assert_eq!(desk.read("sum/1.out"), "4\n");
    desk.run(&format!("judge {ADDS} --problem sum --stress 9")).tells("it needs a generator");
    desk.write("mine/a.in", "5 5\n");
    desk.write("mine/a.out", "10\n");
    assert_eq!(desk.run(&format!("judge {ADDS} --problem sum --cases mine")).column("id"), ["a"]);
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn generated_cases_follow_the_fixed_ones_and_the_smallest_failure_is_shown() {
    let desk = with_generated_sum();
    desk.write("sum/testcase_big.txt", "4000 4000");
    desk.write("sum/singlegen_1.py", "print(1, 100000)");
    let said = desk.run("judge right.py --problem sum").exits(0);
    assert_eq!(said.column("id")[..3], ["testcase_big", "singlegen_1.py", "generator.py:8"]);
    let said = desk.run("judge wrong.py --problem sum --save small.in").exits(1);
    said.tells("failed on  testcase_big").tells("smallest  generator.py:8");
    assert_eq!(desk.read("small.in"), "3 7\n");

    // What the programs have printed is kept only for as long as they are the same.
    desk.write("sum/correct.py", SUM_OF_SMALL);
    desk.run("judge wrong.py --problem sum").exits(0);
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn stress_goes_on_with_other_seeds_that_its_own_repeats() {
    let desk = with_generated_sum();
    desk.write(
        "sum/generator.py",
        "import sys\nprint(1 if int(sys.argv[1]) < 501 else sys.argv[1], 1)",
    );
    let failing_id = |seed: u64| {
        let said = desk.run(&format!("judge wrong.py --problem sum --stress 60 --seed {seed}"));
        said.exits(1).column("id").pop().unwrap()
    };
    assert!(failing_id(7).starts_with("stress-7/generator.py:"));
    assert_eq!(failing_id(7), failing_id(7));
    assert_ne!(failing_id(7)[8..], failing_id(8)[8..]);

    // A generator that ignores its seed never prints the failing input again.
    desk.write(
        "sum/generator.py",
        "import random, sys\nprint(1 if int(sys.argv[1]) < 501 else random.randint(3, 10**12), 0)",
    );
    let said = desk.run("judge wrong.py --problem sum --stress 60 --save small.in").exits(1);
    let saved = desk.read("small.in");
    let right = format!("\"{}\" is right", saved.split(' ').next().unwrap());
    assert!(said.column("detail").pop().unwrap().ends_with(&right), "{saved} {said:?}");
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn the_validator_has_the_last_word_but_cannot_excuse_everything() {
    let desk = with_generated_sum();
    desk.write("sum/generator.py", "import sys\nprint(int(sys.argv[1]) % 4, 1)");
    desk.write("sum/validator.py", "assert int(input().split()[0]) < 3, 'too large'");
    let said = desk.run("judge wrong.py --problem sum").exits(2);
    assert_eq!(said.column("verdict"), ["AC", "AC", "INVALID", "AC"]);
    assert!(said.column("detail")[2].contains("validator.py rejects the input"));

    desk.write("sum/validator.py", "raise ValueError");
    let said = desk.run("judge wrong.py --problem sum").exits(2).tells("every other input");
    assert_eq!(said.column("verdict"), ["INVALID"; 4]);
}

#[test]
#[ignore = "needs Python and g++; .ci/run runs it"]
fn a_program_of_the_folder_that_fails_is_named_and_blames_nobody() {
    for (file, text, words) in [
        ("correct.py", "print(", "sum/correct.py does not build"),
        ("correct.py", "1 / 0", "sum/correct.py has failed: exit code 1: ZeroDivisionError"),
        ("correct.py", "while True: pass", "sum/correct.py has failed: over 10s"),
        ("generator.py", "exit(3)", "on case generator.py:"),
        ("checker.py", "1 / 0", "sum/checker.py has failed"),
        ("checker.py", "exit(3)", "sum/checker.py has failed: exit code 3"),
        (
            "checker.cpp",
            "#include \"testlib.h\"\n",
            "sum/checker.cpp does not build: it needs testlib.h",
        ),
    ] {
        let desk = with_generated_sum();
        desk.write(&format!("sum/{file}"), text);
        let said = desk.run("judge right.py --problem sum").exits(2).tells(words);
        assert!(said.column("verdict").iter().all(|verdict| verdict == "INVALID"), "{said:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Python and Landlock; .ci/run runs it"]
fn a_folders_programs_are_confined_and_a_solution_cannot_read_its_answers() {
    let desk = with_sum();
    let answer = desk.path("sum/1.out");
    desk.write("peeks.py", format!("print(open({answer:?}).read())"));
    assert_eq!(verdicts(&desk, "judge peeks.py --problem sum"), "RE RE");
    desk.write("sum/correct.py", format!("open({answer:?}, 'w')"));
    desk.run(&format!("judge {ADDS} --problem sum")).exits(2).tells("sum/correct.py");
    assert_eq!(desk.read("sum/1.out"), "4\n");
}

#[test]
#[ignore = "needs Python and g++; .ci/run runs it"]
fn checkers_of_both_kinds_decide_and_give_their_reason() {
    let header = "#include <cstdio>\ninline int number(const char *name) { int n = 0; fscanf(fopen(name, \"r\"), \"%d\", &n); return n; }";
    let checker = "#include \"testlib.h\"\nint main(int, char **v) { return number(v[2]) >= number(v[3]) ? 0 : (fputs(\"too small\", stderr), 1); }";
    let validator = "import sys\nif int(input()) >= int(open(sys.argv[2]).read()) + int(sys.argv[4]): exit(42)\n\
        open(sys.argv[3] + 'judgemessage.txt', 'w').write('too small')\nexit(43)";
    let desk = Desk::with(&[
        ("third_party/testlib/testlib.h", header),
        ("set/plain/check.cpp", checker),
        ("set/plain/1.in", ""),
        ("set/plain/1.out", "5"),
        ("icpc/problem.yaml", "validation: custom\nvalidator_flags: '0'"),
        ("icpc/output_validators/larger/main.py", validator),
        ("icpc/data/secret/1.in", ""),
        ("icpc/data/secret/1.ans", "5"),
    ]);
    for problem in ["set/plain", "icpc"] {
        let said = desk.run(&format!("judge --run 'echo 9' --run 'echo 4' --problem {problem}"));
        assert_eq!(
            [said.column("verdict"), said.column("detail")],
            [["AC", "WA"], ["", "too small"]]
        );
    }
}

#[test]
#[ignore = "needs Python and g++; .ci/run runs it"]
fn the_plain_mistakes_are_named() {
    let desk = with_generated_sum();
    desk.write("s/file.py", "import sys\nsys.stdin = open('input.txt')\nprint(input())");
    desk.write("s/index.c", "#include <stdio.h>\nint t[3];\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); t[a * 9999999] = b; printf(\"%d\", a + t[a * 9999999]); }");
    desk.write("s/wordy.py", "print('sum:', sum(map(int, input().split())))");
    let mut mistakes = desk.run("judge s --problem sum").exits(1).column("mistake");
    mistakes.retain(|mistake| !mistake.is_empty());
    assert_eq!(mistakes, ["reads-a-file", "out-of-bounds", "extra-output"]);
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn a_library_judges_what_it_can_and_counts_the_rest() {
    let desk = Desk::with(&[
        ("lib/1000/1.in", "1 2\n"),
        ("lib/1000/1.out", "3\n"),
        ("lib/1000/rejected.py", "print(0)"),
        ("lib/1001/1.in", "1 2\n"),
        ("lib/17070/1.in", "1 2\n"),
        ("lib/17070/1.out", "3\n"),
        ("boj/BOJ_1000.py", SUM),
        ("boj/1001/a.py", "print(0)"),
        ("boj/2580/a.py", "print(0)"),
    ]);
    let said = desk.run("judge . --problems lib").exits(0).tells("1001").tells("2580");
    assert_eq!([said.column("solution"), said.column("problem")], [["boj/BOJ_1000.py"], ["1000"]]);

    desk.write("boj/17070.py", SUM);
    let with_variable = |line: &str| {
        let mut command = desk.command(line);
        let mut problems = Said::from(command.env("LADDERPIPE_PROBLEMS", "lib").output().unwrap())
            .column("problem");
        problems.dedup();
        problems.sort();
        problems
    };
    assert_eq!(with_variable("judge boj"), ["1000", "pipe"]);
    assert_eq!(with_variable("judge boj --problem 17070"), ["pipe"]);
    assert_eq!(with_variable("judge boj --problem 1000"), ["1000"]);
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn a_class_is_marked_on_several_problems_and_its_pages_keep_the_tests_private() {
    let desk = with_sum();
    for (name, text) in [
        ("sum/secret.in", "31415 9\n"),
        ("sum/secret.out", "31424\n"),
        ("twice/1.in", "21\n"),
        ("twice/1.out", "42\n"),
        ("class/kim/sum.py", SUM),
        ("class/kim/hw.py", "print(2 * int(input()))"),
        ("class/lee/sum.py", SUM_OF_SMALL),
        ("class/park/hw.py", "print('?')"),
    ] {
        desk.write(name, text);
    }
    desk.run("judge class --problem sum --problem twice --gradebook g.csv --feedback pages")
        .exits(2);
    let book = Said { code: 0, out: desk.read("g.csv"), err: String::new() };
    assert_eq!(book.column("sum_score"), ["100", "0", ""]);
    assert_eq!(book.column("twice_verdict"), ["AC", "MISSING", "INVALID"]);
    let page = desk.read("pages/lee.html");
    assert!(["31415", "31424", "secret", "4 0\n"].iter().all(|it| !page.contains(it)), "{page}");
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn grade_and_solve_take_the_true_answers_from_the_reference() {
    let desk = with_generated_sum();
    desk.write("sum/validator.py", "assert len(input().split()) == 2");
    for (name, text) in [
        ("1.in", "1 2\n"),
        ("1.ans", "3"),
        ("2.in", "2 2\n"),
        ("2.ans", "5"),
        ("3.in", "4 4\n"),
        ("4.in", "7\n"),
    ] {
        desk.write(&format!("tests/{name}"), text);
    }
    let said = desk.run("grade tests --problem sum").exits(2).tells("validator.py rejects");
    assert_eq!(said.column("verdict"), ["AC", "WA", "MISSING", "INVALID"]);
    assert_eq!(said.column("detail")[1], r#"line 1: stored "5", true "4""#);

    desk.run("solve tests --problem sum --write-answers").tells("1 answer file written, 2 kept");
    assert_eq!([desk.read("tests/2.ans").trim(), desk.read("tests/3.ans").trim()], ["5", "8"]);
    assert!(!desk.path("tests/4.ans").exists());

    desk.write("sum/correct.py", "print('a  b\\n' * 99, end='')");
    assert_eq!(desk.feed("solve --problem sum", "1 2").exits(0).out, "a  b\n".repeat(99));
}

#[test]
#[ignore = "needs Python and g++; .ci/run runs it"]
fn an_exported_package_accepts_its_own_solution() {
    let desk = Desk::with(&[("t/1.in", SWAP), ("t/2.in", STAIRS), ("t/3.in", "2 0 1")]);
    desk.run("export t --to icpc -o package").exits(0);
    desk.run("judge package/submissions --problem package").exits(0).tells("passed 3 of 3");
    desk.run("judge --run 'echo 1' --problem package").exits(1);
}
