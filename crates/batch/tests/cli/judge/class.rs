//! A whole course in one command: the gradebook, the feedback and the scoreboard.

mod downloads;
mod marks;
mod privacy;

use crate::desk::*;

const PRINTS_ZERO: &str = "fn main() { println!(\"0\"); }";

/// Three grids, with the answers 1, 3 and 0.
const CASES: &str = "id,input\nopen,3 0 0 0 0 0 0 0 0 0\nlarger,4 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0\n\
    shut,3 0 0 1 0 0 0 0 0 0\n";
/// C that passes all three, the first two, and the last.
const RIGHT: &str = r#"#include <stdio.h>
int main() { int n, wall; scanf("%d %*d %*d %d", &n, &wall); puts(wall ? "0" : n == 3 ? "1" : "3"); }"#;
const TWO_THIRDS: &str = r#"#include <stdio.h>
int main() { puts(getchar() == '3' ? "1" : "3"); }"#;
const CONSTANT: &str = "#include <stdio.h>\nint main() { puts(\"0\"); }";
const SEVEN: &str = "#include <stdio.h>\nint main() { puts(\"7\"); }";
const USES_GRID: &str = "#include \"grid.h\"\nint main() { count(); }";

/// `RIGHT` as the header that `USES_GRID` needs.
fn grid_header() -> String {
    RIGHT.replace("int main", "void count")
}

/// These files in the folder `class`, beside the cases.
fn class_of(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::with(&[("cases.csv", CASES)]);
    files.iter().for_each(|(name, text)| desk.write(&format!("class/{name}"), text));
    desk
}

fn mark(desk: &Desk, arguments: &str) -> Said {
    let flags = "--problem 17070 --cases cases.csv --time-limit 30 --gradebook g.csv";
    desk.run(&format!("judge {arguments} {flags}"))
}

/// These columns of each row of `g.csv`, with a `|` between them.
fn cells(desk: &Desk, columns: &str) -> Vec<String> {
    let book = gradebook(desk, "g.csv");
    let columns: Vec<Vec<String>> = columns.split(' ').map(|name| book.column(name)).collect();
    let row = |row: usize| columns.iter().map(|it| &*it[row]).collect::<Vec<_>>().join("|");
    (0..columns[0].len()).map(row).collect()
}

fn sample_solution(name: &str) -> String {
    std::fs::read_to_string(repository().join("data/solutions").join(name)).unwrap()
}

fn gradebook(desk: &Desk, name: &str) -> Said {
    let text = desk.read(name).strip_prefix('\u{FEFF}').expect("Excel needs the mark").into();
    Said { code: 0, out: text, err: String::new() }
}

#[test]
#[ignore = "needs a JDK and Python; .ci/run runs it"]
fn a_project_is_one_solution() {
    let main =
        "public class Main { public static void main(String[] a) { System.out.println(ONE); } }";
    let desk = Desk::with(&[
        ("cases/1.in", "2 1 3\n1 1\n"),
        ("cases/1.out", "1\n"),
        ("two/Main.java", &main.replace("ONE", "Util.one()")),
        ("two/Util.java", "class Util { static int one() { return 1; } }"),
        ("eclipse/src/module-info.java", "module m {}"),
        ("eclipse/src/a/package-info.java", "package a;"),
        ("eclipse/src/a/Main.java", &format!("package a;\n{}", main.replace("ONE", "1"))),
        ("kim/main.py", "from helper import f\nprint(f())\n"),
        ("kim/helper.py", "def f(): return 1\n"),
    ]);
    for (given, main) in [
        ("two", "two/Main.java"),
        ("two/Main.java", "two/Main.java"),
        ("eclipse", "eclipse/src/a/Main.java"),
        ("kim", "kim/main.py"),
        ("kim/helper.py kim/main.py", "kim/main.py"),
    ] {
        let said = desk.run(&format!("judge {given} --cases cases -q")).exits(0);
        assert_eq!([said.column("solution"), said.column("verdict")], [[main], ["AC"]]);
    }
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn a_download_becomes_a_gradebook_and_a_page_for_each_student() {
    let right = sample_solution("17070/right.c");
    let narrow = right.replace(" && !wall[r][c - 1]", "");
    let constant = |answer| format!("#include <stdio.h>\nint main(void) {{ puts(\"{answer}\"); }}");
    let copied = format!("// All mine.\n{}", right.replace("    ", "\t"));
    let inner = zipped(&[("hw/파이프 옮기기 1.c", copied.as_bytes())]);
    let desk = Desk::new();
    desk.write(
        "all.zip",
        zipped(&[
            ("Ahn_1_assignsubmission_file_/17070.c", right.as_bytes()),
            ("=Bae_2_assignsubmission_file_/hw.zip", &inner),
            ("cho_3_31_17070.c", constant(1).as_bytes()),
            ("cho_LATE_3_32_17070-1.c", narrow.as_bytes()),
            ("<do>_4_41_17070.c", constant(0).as_bytes()),
            ("<do>_4_42_15684.c", constant(-1).as_bytes()),
            ("은_5_assignsubmission_file_/hw.zip", b"PK cut short"),
        ]),
    );
    desk.run("judge all.zip --gradebook g.csv --feedback f -o r.html")
        .exits(2)
        .tells("5 students × 2 problems");
    assert_eq!(desk.names(), ["all.zip", "f", "g.csv", "r.html"]);

    let book = gradebook(&desk, "g.csv");
    assert!(book.out.starts_with(
        "student,15684_verdict,15684_score,15684_mistake,15684_time_ms,15684_solution,17070_verdict,"
    ));
    assert_eq!(book.column("student"), ["<do>", "'=Bae", "Ahn", "cho", "은"]);
    assert_eq!(book.column("15684_verdict"), ["WA", "MISSING", "MISSING", "MISSING", "INVALID"]);
    assert_eq!(book.column("15684_score"), ["0", "0", "0", "0", ""]);
    assert_eq!(book.column("17070_verdict"), ["WA", "AC", "AC", "WA", "INVALID"]);
    let mut scores = book.column("17070_score");
    assert!(scores.remove(3).parse::<u8>().unwrap() < 100);
    assert_eq!(scores, ["0", "100", "100", ""]);
    assert_eq!(book.column("17070_mistake")[3], "diagonal-past-wall");
    let notes = book.column("note");
    assert_eq!(notes[2], "17070: same code as =Bae, but for comments and spacing");
    assert_eq!(notes[3], "17070: the latest of 2 tries counts; 17070: handed in late");
    assert!(notes[4].starts_with("hw.zip: "), "{notes:?}");

    let page = desk.read("f/cho.html");
    assert!(page.contains("diagonal-past-wall") && page.contains("<svg"));
    assert!(!desk.read("f/Ahn.html").contains("Bae"));
    assert!(!desk.read("f/_do_.html").contains("<do>"));
    assert!(desk.read("f/은.html").contains("INVALID"));

    let report = desk.read("r.html");
    assert!(report.contains(">15684, 17070<") && report.contains("subtitle\">20"));
    assert!(report.contains("AC <b>2</b>") && report.contains("WA <b>4</b>"));
    assert!(report.contains("href=\"#why-3\"") && report.contains("id=\"why-3\""));
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn nobody_passes_by_including_a_classmates_work() {
    let desk = Desk::new();
    let right = sample_solution("17070/right.c");
    let files = [("kim/a.c", right.as_bytes()), ("lee/a.c", b"#include \"../kim/a.c\"\n")];
    desk.write("17070.zip", zipped(&files));
    desk.run("judge 17070.zip --gradebook g.csv").exits(1);
    assert_eq!(gradebook(&desk, "g.csv").column("17070_verdict"), ["AC", "CE"]);
}

#[test]
#[cfg_attr(windows, ignore = "it needs rustc, which Wine lacks")]
fn a_second_run_inside_the_class_finds_the_same_students() {
    let desk = Desk::with(&[("kim/a.rs", PRINTS_ZERO), ("con/.keep", ""), ("mine/1.in", "2 0 1")]);
    for _ in 0..2 {
        desk.run("judge . --cases mine --gradebook g.csv --feedback pages").exits(1);
        let book = gradebook(&desk, "g.csv");
        assert_eq!(
            [book.column("student"), book.column("15684_score")],
            [["con", "kim"], ["0", "100"]]
        );
    }
    assert!(desk.read("pages/_con.html").contains("no source file"));
}

#[test]
fn a_bad_output_is_refused_before_anything_is_judged() {
    let desk = Desk::with(&[("15684/kim.rs", PRINTS_ZERO), ("f/kim.html", "my own page")]);
    desk.run("judge 15684 --sandbox off --gradebook g.pdf")
        .exits(2)
        .tells("must end in .xlsx, .csv or .tsv");
    desk.run("judge 15684 --sandbox off --feedback f").exits(2).tells("kim.html");
    desk.run("judge 15684 --sandbox off --feedback 15684/kim.rs").exits(2).tells("kim.rs");
    desk.run("judge 15684 --sandbox off --gradebook g.csv -o g.csv").exits(2).tells("two outputs");
    desk.run("judge 15684 --sandbox off --gradebook g.csv --max-failures 1")
        .exits(2)
        .tells("needs every case");
    assert_eq!(desk.names(), ["15684", "f"]);
    assert_eq!(desk.read("f/kim.html"), "my own page");
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn the_scoreboard_ranks_by_verdict_and_then_by_total_time() {
    let desk = Desk::with(&[("t.in", "2 0 1")]);
    desk.write("slow.sh", "i=0; while [ $i -lt 100000 ]; do i=$((i+1)); done; echo 0");
    let runs = "--run false --run 'echo 1' --run 'sh slow.sh' --run 'echo 0'";
    let board = desk.run(&format!("judge {runs} --cases t.in --format table")).exits(1).out;
    let lines = board.lines().filter(|line| line.contains("/1 "));
    let order: Vec<_> = lines.map(|line| line.split(['│', '┆']).nth(1).unwrap().trim()).collect();
    assert_eq!(order, ["echo 0", "sh slow.sh", "echo 1", "false"]);
}
