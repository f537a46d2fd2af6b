//! Which solution counts, and what it scores.

use super::*;

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn a_folder_that_may_hold_several_students_has_no_mark_until_a_pattern_says() {
    let desk = class_of(&[("am/alice.c", RIGHT), ("am/bob.c", TWO_THIRDS), ("pm/carol.c", RIGHT)]);
    mark(&desk, "class").exits(2).tells("2 students, one for each entry").tells("--students");
    assert_eq!(cells(&desk, "student 17070_verdict total"), ["am|INVALID|", "pm|AC|100"]);
    mark(&desk, "class --students '**/{student}.c'").exits(1);
    assert_eq!(cells(&desk, "student total"), ["alice|100", "bob|66", "carol|100"]);
    mark(&desk, "class --students '{student}/'").exits(0);
    assert!(cells(&desk, "total note")[0].starts_with("100|17070: the best of 2 solutions counts"));
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn an_archive_that_cannot_be_opened_earns_no_zero() {
    let desk =
        class_of(&[("kim/a.c", RIGHT), ("lee/hw.7z", "7z"), ("oh/hw.zip", "PK\x03\x04 cut")]);
    mark(&desk, "class").exits(2);
    assert_eq!(cells(&desk, "17070_verdict total"), ["AC|100", "INVALID|", "INVALID|"]);
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn an_earlier_try_does_not_count_for_a_later_one_that_cannot_be_opened() {
    let desk = class_of(&[
        ("kim_v1.c", TWO_THIRDS),
        ("kim_v2.7z", "7z"),
        ("lee_v1.7z", "7z"),
        ("lee_v2.c", TWO_THIRDS),
    ]);
    mark(&desk, "class --students '{student}_v{try}.*'").exits(2);
    assert_eq!(cells(&desk, "17070_verdict total"), ["INVALID|", "WA|66"]);
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn an_earlier_try_does_not_count_for_a_later_one_that_cannot_be_placed() {
    let desk = class_of(&[("kim/v1/17070.c", RIGHT), ("kim/v2/hw.c", SEVEN)]);
    desk.write("cases.csv", format!("{CASES}swap,2 1 2 1 1\n"));
    mark(&desk, "class --problem 15684 --students '{student}/v{try}/'").exits(2);
    assert_eq!(cells(&desk, "17070_verdict total"), ["INVALID|"]);
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn the_highest_try_counts() {
    let desk = class_of(&[("kim@a.b_9_handin.c", RIGHT), ("kim@a.b_10_handin.c", TWO_THIRDS)]);
    mark(&desk, "class --students '{student}@*_{try}_handin.*'").exits(1);
    assert_eq!(cells(&desk, "student total note"), ["kim|66|17070: the latest of 2 tries counts"]);
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn a_file_that_names_no_problem_goes_to_the_one_that_it_passes_or_else_has_no_mark() {
    let ladder = r#"#include <stdio.h>
int main() { int m; scanf("%*d %d", &m); printf("%d", m); }"#;
    let desk = class_of(&[
        ("kim/15684.c", ladder),
        ("kim/17070.c", TWO_THIRDS),
        ("lee/hw1.c", ladder),
        ("lee/hw2.c", RIGHT),
        ("oh/17070.c", RIGHT),
        ("oh/사다리.c", SEVEN),
        ("yu/17070.c", RIGHT),
    ]);
    desk.write("cases.csv", format!("{CASES}swap,2 1 2 1 1\nbare,2 0 1\n"));
    mark(&desk, "class --problem 15684 -o class.html").exits(2);
    assert_eq!(
        cells(&desk, "student 15684_verdict 17070_verdict total"),
        ["kim|AC|WA|83", "lee|AC|AC|100", "oh|INVALID|AC|", "yu|MISSING|AC|50"]
    );
    let notes = cells(&desk, "note");
    assert!(notes[1].contains("17070: hw2.c does not name this problem"), "{notes:?}");
    assert!(notes[2].contains("사다리.c"), "{notes:?}");
    let page = desk.read("class.html");
    assert!(page.contains("<td>yu</td>") && page.contains("<b>83</b>"));
    assert!(page.contains("Commonest mistakes"));
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn a_lone_file_with_a_strange_number_counts_only_if_it_passes_the_first_cases() {
    let desk = class_of(&[("kim/hw_1229.c", RIGHT), ("lee/2580.c", SEVEN)]);
    mark(&desk, "class").exits(1);
    assert_eq!(cells(&desk, "17070_verdict"), ["AC", "MISSING"]);
    assert_eq!(cells(&desk, "note")[1], "for another problem: 2580.c");
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn a_guess_scores_little_a_crash_adds_nothing_and_one_mistake_costs_less() {
    let program = |body: &str| {
        format!(
            "#include <stdio.h>\nint main() {{ int n, m, h; scanf(\"%d %d %d\", &n, &m, &h); {body} }}"
        )
    };
    let guess = r#"printf("%d", m > 3 ? -1 : m);"#;
    let desk = class_of(&[
        ("constant.c", &program(r#"puts("-1");"#)),
        ("crash.c", &program(&format!("int a[2]; if (m > 40) a[m * 99999999] = 1; {guess}"))),
        ("guess.c", &program(guess)),
        ("mostly_constant.c", &program(r#"puts(m ? "-1" : "0");"#)),
        ("slip.cpp", &sample_solution("15684/spare_line.cpp")),
    ]);
    desk.run("judge class --problem 15684 --time-limit 30 --gradebook g.csv").exits(1);
    let scores: Vec<u8> =
        cells(&desk, "15684_score").iter().map(|it| it.parse::<u8>().unwrap()).collect();
    assert!(matches!(scores[..], [0, _, ..25, 0, 25..100]) && scores[1] <= scores[2], "{scores:?}");
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn a_table_of_the_suites_answers_does_not_pass_and_the_same_class_gets_the_same_marks() {
    let desk = Desk::new();
    desk.run("export --suite --problem 17070 -o suite").exits(0);
    let mut table = String::new();
    for file in std::fs::read_dir(desk.path("suite")).unwrap().map(|it| it.unwrap().path()) {
        if file.extension().is_some_and(|extension| extension == "in") {
            let [input, answer] =
                ["in", "out"].map(|it| std::fs::read_to_string(file.with_extension(it)).unwrap());
            let numbers = input.split_whitespace().map(|number| number.parse::<u64>().unwrap());
            let hash = numbers.fold(0, |hash, number| (hash * 131 + number + 1) % 1_000_000_007);
            table += &format!("if (h == {hash}) return !puts(\"{}\");\n", answer.trim());
        }
    }
    let source = format!(
        "#include <stdio.h>\nint main() {{ long long h = 0, x;\n\
        while (scanf(\"%lld\", &x) == 1) h = (h * 131 + x + 1) % 1000000007;\n{table} puts(\"0\"); }}"
    );
    desk.write("class/kim.c", &source);
    desk.write("again.zip", zipped(&[("all/kim.c", source.as_bytes())]));
    desk.run("judge class --problem 17070").exits(0);
    let rows = ["class", "again.zip"].map(|class| {
        let said = desk.run(&format!("judge {class} --problem 17070 --gradebook g.csv")).exits(1);
        (said.column("expected"), cells(&desk, "17070_verdict total"))
    });
    assert_eq!(rows[0], rows[1]);
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn the_first_students_are_told_apart_though_their_names_hold_commas() {
    let desk = class_of(&[("Kim, Ara/a.c", RIGHT), ("Lee, Bo/a.c", RIGHT), ("oh/a.c", RIGHT)]);
    mark(&desk, "class").exits(0).tells(": “Kim, Ara”, “Lee, Bo”, oh\n");
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn the_class_page_is_in_the_chosen_language() {
    let desk = class_of(&[("am/alice.c", RIGHT), ("am/bob.c", SEVEN), ("pm/carol.c", SEVEN)]);
    mark(&desk, "class -o class.html --lang ko").exits(2).tells("am: 17070: 점수가 다른 풀이 2개");
    let page = desk.read("class.html");
    for words in ["<h2>확인할 것", "<li>am: 17070: 점수가 다른", "<th>총점", "<h2>많이 한 실수"]
    {
        assert!(page.contains(words), "{words}");
    }
}
