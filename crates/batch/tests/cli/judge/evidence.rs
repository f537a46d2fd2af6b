//! A finding says no more than the runs prove, and only what its reader can act on.

use crate::desk::*;

/// A right solution of the pipe. The tests put code at each word in capitals.
const TABLE: &str = r#"#include <stdio.h>
#include <time.h>
int n, wall[40][40];
long long across[40][40], down[40][40], slant[40][40];
HELPERS
int main(void) {
    START
    scanf("%d", &n);
    for (int r = 1; r <= n; r++) for (int c = 1; c <= n; c++) scanf("%d", &wall[r][c]);
    across[1][2] = 1;
    for (int r = 1; r <= n; r++) for (int c = 3; c <= n; c++) if (!wall[r][c]) {
        across[r][c] = across[r][c - 1] + slant[r][c - 1];
        down[r][c] = down[r - 1][c] + slant[r - 1][c];
        if (!wall[r - 1][c] && !wall[r][c - 1])
            slant[r][c] = across[r - 1][c - 1] + down[r - 1][c - 1] + slant[r - 1][c - 1];
    }
    long long routes = across[n][n] + down[n][n] + slant[n][n];
    BEFORE
    printf("%lld\n", routes);
    AFTER
}"#;

const PRINT: &str = r#"printf("%lld\n", routes);"#;
const NO_PRINT: (&str, &str) = (PRINT, "");

fn edited(edits: &[(&str, &str)]) -> String {
    let blanks = ["HELPERS", "START", "BEFORE", "AFTER"].map(|place| (place, ""));
    edits.iter().chain(&blanks).fold(TABLE.into(), |source, (old, new)| source.replace(old, new))
}

fn open_grid(side: usize) -> String {
    format!("{side}\n{}", format!("{}\n", "0 ".repeat(side)).repeat(side))
}

/// Judges `TABLE`, with these edits, on open grids of these sides.
fn judge(edits: &[(&str, &str)], sides: &[usize], flags: &str) -> Said {
    let desk = Desk::with(&[("a.c", &edited(edits))]);
    sides.iter().for_each(|&side| desk.write(&format!("t/{side}.in"), open_grid(side)));
    desk.run(&format!("judge a.c --problem 17069 --cases t {flags}")).exits(1)
}

#[track_caller]
fn named(said: Said, name: &str) -> Said {
    assert_eq!(said.column("mistake").concat(), name, "{}", said.err);
    said
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn a_program_that_counts_very_many_routes_is_not_told_to_use_a_table() {
    let late = "while (n == 32 && clock() < CLOCKS_PER_SEC * 3 / 10);";
    let said = named(judge(&[("BEFORE", late)], &[32], "--time-limit 0.2"), "too-slow");
    assert!(!said.tells("even on very many routes").err.contains("each route"));
    let endless = "while (n == 32) clock();";
    named(judge(&[("BEFORE", endless)], &[31, 32], "--time-limit 0.2"), "").tells("never ends");
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn a_recursion_that_never_ends_is_not_slow() {
    let deep = "int on(int k) { volatile char pad[999]; pad[0] = k; return on(k + 1) + pad[0]; }";
    let edits = [("HELPERS", deep), ("BEFORE", "if (n == 16) on(0);")];
    named(judge(&edits, &[16], "--memory-limit 64"), "").tells("a recursion that never ends");
    // The compiler makes a loop of this one, so it runs out of time.
    let flat = "int on(int k) { clock(); return on(k); }";
    for hang in ["if (n == 16) on(0);", "if (routes && !wall[1][3] && n != 5) on(0);"] {
        let said = judge(&[("HELPERS", flat), ("BEFORE", hang)], &[16], "--time-limit 0.1");
        assert_eq!(named(said, "").column("verdict"), ["TLE"]);
    }
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn a_line_that_opens_a_file_is_blamed_only_if_it_runs() {
    for (path, mode, name) in [
        ("input.txt", r#""r", stdin"#, "reads-a-file"),
        ("/nowhere/input.txt", r#""r", stdin"#, "reads-a-file"),
        ("output.txt", r#""w", stdout"#, "no-output"),
        ("/nowhere/output.txt", r#""w", stdout"#, "no-output"),
    ] {
        let call = format!("freopen(\"{path}\", {mode});");
        let helper = format!("void local(void) {{ {call} }}");
        named(judge(&[("START", &call)], &[4], ""), name).tells(&call);
        if !path.starts_with('/') {
            let edits = [("HELPERS", &*helper), ("START", "local();")];
            named(judge(&edits, &[4], ""), name).tells(&call);
        }
        let unused = format!("{helper}\n#ifdef LOCAL\nvoid home(void) {{ {call} }}\n#endif");
        let edits = [("HELPERS", &*unused), ("START", &format!("if (0) {call}")), NO_PRINT];
        let said = named(judge(&edits, &[4], ""), "no-output").tells("never reached");
        assert!(!said.err.contains("freopen"), "{}", said.err);
    }
    let both = r#"freopen("output.txt", "w", stdout); freopen("src/input.txt", "r", stdin);"#;
    named(judge(&[("START", both)], &[4], ""), "reads-a-file");
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn an_answer_among_debugging_lines_is_found_wherever_it_stands() {
    let rows = r#"for (int r = 1; r <= n; r++) printf("row %d: %lld\n", r, down[r][3]);"#;
    let bare = r#"printf("%d\n", n);"#;
    for (before, after) in [(rows, ""), ("", rows), (rows, rows), (bare, bare)] {
        named(judge(&[("BEFORE", before), ("AFTER", after)], &[4], ""), "extra-output");
    }
    named(judge(&[("BEFORE", rows), NO_PRINT], &[4], ""), "");
    let many = r#"for (int line = 0; line < 12; line++) puts("here");"#;
    judge(&[("AFTER", many)], &[4], "--lang ko").tells("… 외 3줄");
}

#[test]
#[ignore = "needs gcc and g++; .ci/run runs it"]
fn void_main_and_a_bad_exit_after_the_right_answer_are_named() {
    let void_main = ("int main", "void main");
    named(judge(&[void_main], &[4], ""), "void-main").tells("line 6: void main(void)");
    named(judge(&[("AFTER", "return 1;")], &[4], ""), "exit-code");
    named(judge(&[("BEFORE", "return 1;")], &[4], ""), "");
    for (file, source, name) in [
        ("a.cpp", "void main() {}", "void-main"),
        ("a.cpp", "// void main()\nint main() { typo; }", ""),
        ("a.c", "void main() { typo; }", ""),
    ] {
        let desk = Desk::with(&[(file, source), ("t.in", SWAP)]);
        named(desk.run(&format!("judge {file} --cases t.in")).exits(1), name);
    }
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn a_search_that_goes_left_of_line_one_only_below_the_first_row_is_named() {
    let source = r#"#include <stdio.h>
        int lines, rows, has[32][14];
        int is_solved(void) {
            for (int start = 1; start <= lines; start++) {
                int at = start;
                for (int row = 1; row <= rows; row++) at += has[row][at + 1] - has[row][at];
                if (at != start) return 0;
            }
            return 1;
        }
        int search(int left, int row, int gap) {
            if (!left) return is_solved();
            for (; row <= rows; row++, gap = 0) for (; gap < lines; gap++) {
                int *slot = &has[row][gap + 1];
                if (slot[-1] || slot[0] || slot[1]) continue;
                *slot = 1;
                int found = search(left - 1, row, gap);
                *slot = 0;
                if (found) return 1;
            }
            return 0;
        }
        int main(void) {
            int given, row, gap, added = 0;
            scanf("%d %d %d", &lines, &given, &rows);
            while (given--) scanf("%d %d", &row, &gap), has[row][gap + 1] = 1;
            while (added < 4 && !search(added, 1, 1)) added++;
            printf("%d\n", added < 4 ? added : -1);
        }"#;
    let said = Desk::with(&[("15684.c", source)]).run("judge 15684.c").exits(1);
    named(said, "left-of-first-line").tells("! no such line");
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn a_students_page_asks_for_no_flag_and_no_installation() {
    let desk = Desk::with(&[
        ("long/sample.in", &open_grid(40)),
        ("long/sample.out", "0"),
        ("class/kim.py", "while True: pass"),
    ]);
    let flags = "--problem long --time-limit 0.2";
    for (lang, too_long) in [("en", "too long to show"), ("ko", "너무 길어서")] {
        let said = desk.run(&format!("judge class/kim.py {flags} --lang {lang}")).exits(1);
        said.tells("--time-limit");
        desk.run(&format!("judge class {flags} --lang {lang} --feedback {lang}")).exits(1);
        let page = desk.read(&format!("{lang}/kim.html"));
        for advice in ["--time-limit", "--save", "pypy3"] {
            assert!(!page.contains(advice), "{advice}: {page}");
        }
        assert!(page.contains(too_long), "{page}");
    }
}
