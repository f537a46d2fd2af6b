use crate::desk::*;

#[test]
fn with_no_source_it_stands_in_for_a_solution() {
    for (case, answer) in THREE {
        let said = Desk::new().feed("solve", case).exits(0);
        assert_eq!((said.out.trim_end(), &*said.err), (answer, ""));
    }
}

#[test]
fn rows_follow_the_contract() {
    let desk = Desk::with(&[
        ("week1/2.in", SWAP),
        ("week1/2.out", "7"),
        ("week1/10.in", GRID),
        ("week1/11.in", "4 2 3\n1 1\n1 2\n"),
    ]);
    let said = desk
        .run("solve . --witness")
        .exits(2)
        .tells("3 | 1 2\n  | ^^^ two rungs on row 1 would share line 2");
    let rows = "id,problem,answer,expected,verdict,detail,witness
week1/2,ladder,1,,OK,,2:1
week1/10,pipe,3,,OK,,
week1/11,ladder,,,INVALID,week1/11.in:3: rung 1 2 touches rung 1 1 on line 2,
";
    assert_eq!(said.tells("3 cases: 2 OK, 1 INVALID").out, rows);
}

#[test]
fn output_is_the_same_at_any_number_of_jobs_and_the_engines_agree() {
    let desk = Desk::new();
    desk.run("gen --count 3000 -o many.csv").exits(0);
    for flags in ["--witness", "--witness --max-added 5 --format swea", "--format html"] {
        let [one, two, five] = [1, 2, 5]
            .map(|jobs| desk.run(&format!("solve many.csv {flags} -j {jobs}")).exits(0).out);
        assert!(one == two && one == five, "{flags}");
    }
    desk.run("gen --count 100 --problem ladder -o few.csv").exits(0);
    let [one, two] = [1, 2].map(|jobs| {
        desk.run(&format!("grade few.csv --engine backtrack --witness -j {jobs}")).exits(0).out
    });
    assert_eq!(one, two);
}

#[test]
fn the_cap_can_be_moved_or_lifted() {
    let four_swaps = "8 4 2  1 1  1 3  1 5  1 7\n2 1 1  1 1\n";
    for (cap, answers) in [("3", "-1\n-1\n"), ("4", "4\n-1\n"), ("any", "4\n-1\n")] {
        for engine in ["fast", "backtrack"] {
            assert_eq!(
                Desk::new()
                    .feed(&format!("solve --max-added {cap} --engine {engine}"), four_swaps)
                    .out,
                answers
            );
        }
    }
}

#[test]
fn a_search_past_the_timeout_is_tle_and_the_next_case_is_still_solved() {
    let cases = format!("40{}\n{SWAP}", " 0".repeat(1600));
    let said = Desk::new().feed("solve - --engine backtrack --timeout 0.05", cases).exits(1);
    assert_eq!([said.column("verdict"), said.column("answer")], [["TLE", "OK"], ["", "1"]]);
}

#[test]
fn strict_holds_cases_to_the_statement() {
    let (desk, empty) = (Desk::new(), format!("16{}", " 0".repeat(256)));
    assert_eq!(desk.feed("solve", &empty).exits(0).out, "3397993\n");
    desk.feed("solve --strict", &empty)
        .exits(2)
        .tells("the answer is 3397993, but 17070 allows at most 1000000");
    desk.feed("solve --strict --problem 17069", &empty).exits(0);
    desk.feed("solve --strict -", format!("problem,input\n17069,{empty}")).exits(0);
    desk.feed("solve --strict", "11 0 3").exits(2).tells("N is 11");
    desk.feed("solve --problem pipe", SWAP).exits(2).tells("this is a ladder case");
}

#[test]
fn ids_that_we_make_up_never_repeat() {
    let two = SWAP.repeat(2);
    let desk = Desk::with(&[
        ("a/1.in", SWAP),
        ("a/1.txt", SWAP),
        ("a/2.in", &two),
        ("a/2#1.in", SWAP),
        ("b/a/t.csv", "input\n2 0 1\n"),
    ]);
    assert_eq!(desk.run("solve a").column("id"), ["1.in", "1.txt", "2#1", "2#2", "2#1.in"]);
    assert_eq!(desk.run("solve b a/1.in").column("id"), ["b/a/t.csv/1", "1"]);
    let mut ids = desk.run("solve a a b/a").column("id");
    ids.sort();
    assert!(ids.len() == 11 && ids.windows(2).all(|pair| pair[0] != pair[1]), "{ids:?}");
}

#[test]
fn missing_answers_are_written_in_the_folders_own_naming() {
    let layouts = [
        ["1.in", "1.ans", "2.in", "2.ans"],
        ["01", "01.a", "02", "02.a"],
        ["input/input1.txt", "output/output1.txt", "input/input2.txt", "output/output2.txt"],
        ["1/input.txt", "1/expected_output.txt", "2/input.txt", "2/expected_output.txt"],
        ["I.1", "O.1", "I.2", "O.2"],
        ["in/1.txt", "answers/1.txt", "in/2.txt", "answers/2.txt"],
    ];
    for [input, answer, other, missing] in layouts {
        let desk = Desk::with(&[(input, SWAP), (answer, "9\n"), (other, GRID)]);
        desk.run("solve . --write-answers").exits(0).tells("1 answer file written, 1 kept");
        assert_eq!([desk.read(answer), desk.read(missing)], ["9\n", "3\n"]);
        desk.run("solve . --write-answers --force").exits(0);
        desk.run("grade .").exits(0);
    }
}

#[test]
fn with_no_example_the_marker_is_exchanged() {
    let names = [
        ("1.in", "1.out"),
        ("2.IN", "2.OUT"),
        ("input/Input3.txt", "output/Output3.txt"),
        ("I.4", "O.4"),
        ("05", "05.a"),
        ("6.txt", "6.out"),
        ("입력7.txt", "출력7.txt"),
    ];
    let desk = Desk::with(&names.map(|(input, _)| (input, SWAP)));
    desk.write("bad.in", "2 1 2\n");
    desk.run("solve . --write-answers").exits(2);
    names.iter().for_each(|(_, answer)| assert_eq!(desk.read(answer), "1\n"));
    assert!(!desk.path("bad.out").exists());
    desk.feed("solve - --write-answers", SWAP).exits(2).tells("needs a folder");
}

#[test]
fn every_command_has_help_with_an_example_and_completions() {
    let (desk, commands) = (
        Desk::new(),
        ["solve", "grade", "diff", "judge", "explain", "gen", "bench", "completions"],
    );
    let script = desk.run("completions bash").exits(0).out;
    for command in commands {
        assert!(
            desk.run(&format!("{command} --help")).exits(0).out.contains("Example"),
            "{command}"
        );
        assert!(script.contains(command));
    }
    for usage in [
        "",
        "solve -j 0",
        "solve --timeout -1",
        "solve --timeout nan",
        "solve --max-added x",
        "grade",
        "solve --force",
    ] {
        desk.run(usage).exits(2);
    }
}

#[test]
fn written_answers_are_the_ones_that_grade_finds() {
    let desk = Desk::with(&[("t/1", GRID), ("t/1.in", SWAP), ("t/readme_example.in", STAIRS)]);
    desk.run("solve t --write-answers").exits(0);
    desk.run("grade t").exits(0).tells("3 AC");

    let desk = Desk::with(&[
        ("input/input1.txt", SWAP),
        ("output/output1.txt", "9"),
        ("input/input2.txt", GRID),
    ]);
    desk.run("solve input --write-answers").exits(0).tells("1 kept");
    assert_eq!(desk.read("output/output2.txt"), "3\n");
    assert_eq!(desk.run("grade input").column("verdict"), ["WA", "AC"]);
}
