//! The name that is given to a mistake, and what is said of it.

use super::{BARE, run_with};
use crate::desk::*;

/// A right solution of the ladder, with one line for each thing that the tests break.
const LADDER: &str = "
import sys
from itertools import combinations
n, m, h, *rest = map(int, sys.stdin.read().split())
given = list(zip(rest[::2], rest[1::2]))
def touches(a, b, rungs): return (a, b - 1) in rungs or (a, b + 1) in rungs
def solved(rungs):
    on = list(range(n + 2))
    for _, b in sorted(rungs): on[b], on[b + 1] = on[b + 1], on[b]
    return on == sorted(on)
places = [(a, b) for a in range(1, h + 1) for b in range(1, n)]
free = [p for p in places if p not in given and not touches(*p, given)]
def works(added): return not any(touches(*p, added) for p in added) and solved(given + list(added))
answer = next((k for k in range(4) if any(map(works, combinations(free, k)))), -1)
print(answer)
";

/// Its answer is -1, but three rungs to a fourth line would fix it.
const NEEDS_A_SPARE_LINE: &str = "3 9 9  1 1  2 2  3 1  4 2  5 1  6 2  7 1  8 1  9 2";

/// Judges `LADDER`, with these edits, on the one case.
fn judge_edited(edits: &[(&str, &str)], case: &str) -> Said {
    let mut source = LADDER.to_owned();
    for (right, wrong) in edits {
        assert!(source.contains(right), "{right}");
        source = source.replace(right, wrong);
    }
    Desk::with(&[("s.py", &source), ("t.in", case)]).run("judge s.py --cases t.in").exits(1)
}

#[track_caller]
fn named(said: Said, name: &str) -> Said {
    assert_eq!(said.column("mistake")[0], name, "{}", said.err);
    said
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn a_mistake_of_the_catalogue_is_named_with_its_evidence_and_drawn() {
    let said = judge_edited(&[("b in range(1, n)", "b in range(1, n + 1)")], NEEDS_A_SPARE_LINE);
    named(said, "right-of-last-line").tells("predicts its answer").tells("═══╡   ! no such line");
    let said = judge_edited(&[("range(1, h + 1)", "range(h + 1)")], "2 1 1  1 1");
    named(said, "outside-the-rows").tells("    2   ╞═══╡   ! no such row");
    let said = judge_edited(&[(" or (a, b + 1) in rungs", "")], "3 2 3  1 2  3 1");
    named(said, "touching-rungs").tells("the one on its right").tells("! rungs touch");
    let said = judge_edited(&[("range(4)", "range(3)")], "6 3 2  1 1  1 3  1 5");
    named(said, "wrong-cap").tells("it stops at two rungs");
    named(judge_edited(&[("), -1)", "), 4)")], "2 1 1  1 1"), "no-minus-one");
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn of_two_mistakes_the_one_behind_the_first_failure_is_in_the_column() {
    let both = [("range(4)", "range(3)"), ("range(1, h + 1)", "range(1, h + 2)")];
    named(judge_edited(&both, "2 1 1  1 1"), "outside-the-rows").tells("mistake  wrong-cap");
    let said = judge_edited(&both, "6 3 2  1 1  1 3  1 5");
    named(said, "wrong-cap").tells("mistake  outside-the-rows");
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn a_mistake_that_is_not_listed_gets_no_name_but_what_its_cases_share() {
    let said =
        judge_edited(&[("print(answer)", "print(answer - (answer == 3))")], "6 3 2 1 1 1 3 1 5");
    named(said, "").tells("failing cases: three rungs are needed\n").tells("none is like that");
    // This one is never too low, but it is its walk that is wrong, and not its search.
    let said = judge_edited(&[("on == sorted(on)", "on == sorted(on) and n != 4")], "4 0 1");
    named(said, "").tells("no known mistake fits");
    let said = judge_edited(&[("p not in given and", "p not in given and p != (2, 1) and")], SWAP);
    named(said, "misses-a-fix").tells("never too low");
}

#[test]
#[ignore = "needs gcc, g++, a JDK and Python; .ci/run runs it"]
fn plain_mistakes_are_named_and_get_no_picture() {
    let freopen = "#include <cstdio>\nint n;\nint main() {\n  freopen(\"input.txt\", \"r\", stdin);\n  scanf(\"%d\", &n); printf(\"%d\", n);\n}";
    let java = "import java.io.*;\nclass Main { public static void main(String[] a) throws Exception {\nSystem.setIn(new FileInputStream(\"in.txt\"));\n} }";
    let debugging = LADDER.replace("print(answer)", "print(free)\nprint('답:', answer)");
    for (file, source, name, words) in [
        ("a.cpp", freopen, "reads-a-file", "line 4: freopen(\"input.txt\", \"r\", stdin);"),
        ("a.java", java, "reads-a-file", "line 3: System.setIn("),
        ("a.py", &debugging, "extra-output", "only the answer"),
        ("b.py", &LADDER.replace("print(answer)", ""), "no-output", "it prints nothing"),
        ("a.c", "#include <iostream>\nint main() { std::cout << 1; }", "cpp-as-c", "ends in .cpp"),
        (
            "b.c",
            "#include <stdio.h>\nint n; int main() { scanf_s(\"%d\", &n); }",
            "visual-studio-only",
            "_s",
        ),
    ] {
        let desk = Desk::with(&[(file, source), ("t.in", SWAP)]);
        let said = named(desk.run(&format!("judge {file} --cases t.in")).exits(1), name);
        assert!(!said.tells(words).err.contains('│'), "{file}");
    }
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn a_file_that_is_opened_only_at_home_is_not_blamed_for_another_failure() {
    let at_home = "import sys\nif len(sys.argv) > 1: sys.stdin = open('input.txt')";
    named(judge_edited(&[("import sys", at_home), ("print(answer)", "print(anser)")], SWAP), "");
    named(judge_edited(&[("import sys", at_home), ("print(answer)", "")], SWAP), "no-output");
}

#[test]
#[ignore = "needs gcc with its sanitizers, and Python; .ci/run runs it"]
fn the_line_that_goes_out_of_bounds_is_shown() {
    let right = std::fs::read_to_string(repository().join("data/solutions/17070/right.c")).unwrap();
    let short = "int main(void) {\n    static volatile int seen[6];\n    int at;\n    if (scanf(\"%d\", &at) == 1) seen[at] = 1;\n    if (at > 5) return puts(\"7\") < 0;\n    rewind(stdin);";
    assert!(right.contains("int main(void) {"));
    let desk = Desk::with(&[("17070.c", &right.replace("int main(void) {", short)), BARE]);
    let said = desk.run("judge 17070.c").exits(1).tells("seen[at] = 1;").tells("index 6");
    assert_eq!(said.column("mistake").concat(), "out-of-bounds");

    let said = judge_edited(&[("range(n + 2)", "range(min(n + 2, 5))")], "6 1 2  1 5");
    named(said, "out-of-bounds").tells("line 9: for _, b in sorted(rungs)");
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn a_slow_program_is_told_what_to_prune_unless_it_is_also_wrong() {
    let stairs = "10 5 30  1 1  1 3  1 5  1 7  1 9";
    let desk = Desk::with(&[("t.in", stairs), ("slow.py", LADDER)]);
    desk.write("wrong.py", LADDER.replace("range(1, h + 1)", "range(h + 1)"));
    let judge = |file| desk.run(&format!("judge {file} --cases t.in --time-limit 0.3")).exits(1);
    named(judge("slow.py"), "too-slow").tells("back out if");
    assert_eq!(named(judge("wrong.py"), "").column("verdict"), ["TLE"]);
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn a_constant_has_no_name_and_its_family_is_not_given_as_a_cause() {
    for constant in ["-1", "0", "1", "0 1 2 3 -1"] {
        for problem in [15684, 17070] {
            let said =
                Desk::new().run(&format!("judge --run 'echo {constant}' --problem {problem}"));
            assert_eq!(said.column("mistake").concat(), "", "{}", said.err);
            let failed_on = said.err.lines().find(|line| line.contains("failed on")).unwrap();
            assert!(!failed_on.contains(':'), "{failed_on}");
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn korean_comes_from_the_flag_or_the_locale_and_leaves_the_table_in_english() {
    let desk = Desk::with(&[BARE]);
    let line = "judge --run 'true 사다리_조작'";
    let by_flag = desk.run(&format!("{line} --lang ko"));
    let mut in_locale = desk.command(line);
    in_locale.env_remove("LADDERPIPE_LANG").env_remove("LANGUAGE").env("LC_ALL", "ko_KR.UTF-8");
    for said in [by_flag, in_locale.output().unwrap().into()] {
        let said = said.exits(1).tells("틀렸습니다").tells("        실수  no-output: 아무것도");
        assert_eq!(named(said, "no-output").column("detail")[0], "it printed nothing");
    }
    run_with(&desk, &[("LC_ALL", "ko_KR.UTF-8")], &format!("{line} --lang en"))
        .tells("wrong answer");
}
