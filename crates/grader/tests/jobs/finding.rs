//! Which solutions, students and problems are found in a folder. Nothing is built or run.

use std::fs;
use std::path::Path;

use ladderpipe_grader::{
    Error, Finder, Lang, Message, Problem, ProblemName, Roster, StudentPattern, Submission,
    Submissions,
};
use tempfile::TempDir;

const NO_COMMANDS: &[&str] = &[];

/// A name that ends in `/` is a folder's, and one that has `elper` or `Util` in it has no entry point.
fn folder_with(names: &[&str]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for name in names {
        let path = folder.path().join("class").join(name);
        if name.ends_with('/') {
            fs::create_dir_all(path).unwrap();
            continue;
        }
        let text = match (name.contains(".java"), name.contains("elper") || name.contains("Util")) {
            (true, true) => "class Util {}",
            (true, false) => "class Main { public static void main(String[] a) { new Util(); } }",
            (false, true) => "def f(): return 0",
            (false, false) => "import helper\nprint(0)",
        };
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn find(finder: Finder, folder: &TempDir) -> Submissions {
    finder.find(&[folder.path().join("class")], NO_COMMANDS).unwrap()
}

fn below_class(path: &str) -> &str {
    path.split_once("/class/").unwrap().1
}

/// Each as `problem path`, with `?` for one that is to be tried on each problem.
fn solutions(finder: Finder, names: &[&str]) -> Vec<String> {
    let found = find(finder, &folder_with(names)).found;
    let line = |it: &Submission| {
        format!("{} {}", it.problem_name().unwrap_or("?"), below_class(it.name()))
    };
    found.iter().map(line).collect()
}

fn class() -> Finder {
    Finder::new().class(true).problem(Problem::Ladder)
}

fn students_by(finder: Finder, names: &[&str]) -> Vec<String> {
    find(finder, &folder_with(names)).students.into_iter().map(|it| it.name).collect()
}

fn students(names: &[&str]) -> Vec<String> {
    students_by(class(), names)
}

fn with_roster(text: &str) -> Finder {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    class().roster(Roster::read(file.path()).unwrap())
}

/// The student of each solution, or `-` if it is nobody's.
fn owners(finder: Finder, names: &[&str]) -> Vec<String> {
    let owner = |name: &&str| {
        let found = find(finder.clone(), &folder_with(names)).found;
        let solution = found.iter().find(|it| below_class(it.name()) == *name).unwrap();
        solution.student().unwrap_or("-").to_owned()
    };
    names.iter().map(owner).collect()
}

fn files_of_each(finder: Finder, names: &[&str]) -> Vec<Vec<String>> {
    let folder = folder_with(names);
    let name = |path: &Path| below_class(&path.to_string_lossy().replace('\\', "/")).to_owned();
    let found = find(finder.problem(Problem::Ladder), &folder).found;
    found.iter().map(|it| it.files().iter().map(|path| name(path)).collect()).collect()
}

#[test]
fn each_entry_at_the_top_is_a_student() {
    let layouts: &[&[&str]] = &[
        &["kim/Main.java", "lee/week1/a.py", "README.md", "grades.csv", "syllabus.pdf"],
        &["kim/Main.java", "lee/"],
        &["kim/Main.java", "lee/.DS_Store", "node_modules/a/index.js", ".vscode/tasks.json"],
        &["kim/Main.java", "lee.7z"],
        &["kim/최신본/a.py", "kim/정리본/a.py", "lee/연구소.py"],
        &["kim.py", "lee.hwp", "grid.h", "README.txt"],
        &["kim_15684.py", "kim_17070.py", "15684-lee.py"],
        &["kim_15684.py", "kim_2580.py", "lee_1000.py"],
        &["kim_사다리 조작.py", "lee.py"],
        &["kim_15684/a.py", "lee_15684/a.py", "lee_17070/a.py"],
        &["알고리즘_과제3_kim.py", "알고리즘_과제3_lee.py"],
        &["1반_15684_kim_제출.py", "1반_15684_lee_제출.py"],
        &["hw_3_2026_kim.py", "hw_3_2026_lee.py"],
        &["algo-hw3-kim/a.py", "algo-hw3-lee/a.py"],
        &["download/all/kim/Main.java", "download/all/lee/Main.java", "download/index.html"],
        &["download/kim/Main.java", "download/lee/"],
        &["15684/kim.py", "17070/lee/Main.java", "2580/kim.py"],
        &["BOJ_15684/kim.py", "BOJ_2580/lee.py"],
        &["src/kim/Main.java", "src/lee/Main.java", "bin/kim/Main.class", ".project"],
    ];
    for layout in layouts {
        assert_eq!(students(layout), ["kim", "lee"], "{layout:?}");
    }
}

#[test]
fn course_systems_downloads_need_no_pattern() {
    let time = "attempt_2026-10-05-21-14-07";
    let layouts: &[(&str, &[&str])] = &[
        (
            "Moodle",
            &["kim_11_assignsubmission_file_/a.py", "lee_12_assignsubmission_onlinetext_/a.html"],
        ),
        ("Moodle", &["kim_11_assignsubmission_file/a.py", "lee_12_assignsubmission_file_a.py"]),
        ("Moodle", &["hw/kim_assignsubmission_file/a.py", "hw/lee_assignsubmission_file/a.py"]),
        ("Canvas", &["kim_11_21_Main.java", "kim_11_22_Main-1.java", "lee_LATE_12_23_report.pdf"]),
        ("Canvas", &["all/kim_11_21_a.py", "all/lee_12_text.html"]),
        ("Blackboard", &[&format!("HW_3_kim_{time}_a.py"), &format!("HW_3_lee_{time}.txt")]),
        (
            "Blackboard",
            &[
                "과제 3_kim_시도_2026-10-05-21-14-07_a.py",
                "과제 3_lee_시도_2026-10-05-21-14-08_a.py",
            ],
        ),
    ];
    for (system, layout) in layouts {
        assert_eq!(students(layout), ["kim", "lee"], "{layout:?}");
        let rule = find(class(), &folder_with(layout)).how_students_were_found();
        assert_eq!(
            rule.text(Lang::English),
            format!("2 students, by the names that {system} gives")
        );
    }
    let users = [&*format!("HW_john_doe_{time}_a.py"), &format!("HW_jane_doe_{time}_a.py")];
    assert_eq!(students(&users), ["jane_doe", "john_doe"]);
    let anonymous = ["anon_Zr4wq_50004_a.py", "LATE_anon_9dTe3_50003_a.py"];
    assert_eq!(students(&anonymous), ["anon_9dTe3", "anon_Zr4wq"]);
    let groups = ["Ladder_32_assignsubmission_file/a.py", "Pipe_33_assignsubmission_file/a.py"];
    assert_eq!(students(&groups), ["Ladder", "Pipe"]);
    assert_eq!(students(&["kim_15684_10_a.py", "lee_15684_10_b.py"]), ["kim_10_a", "lee_10_b"]);
}

#[test]
fn students_whose_names_are_alike_stay_apart() {
    let namesakes =
        ["김민수_1_assignsubmission_file_/a.py", "김민수_2_assignsubmission_file_/a.py"];
    assert_eq!(students(&namesakes), ["김민수 (1)", "김민수 (2)"]);
    assert_eq!(students(&["1번.py", "10번.py", "2번.py"]), ["1번", "2번", "10번"]);
    assert_eq!(students(&["kim.py", "kim_minsu.py"]), ["kim", "kim_minsu"]);
    assert_eq!(students(&["bin/a.py", "10312 lee/a.py", "Makefile"]), ["10312 lee", "bin"]);
    assert_eq!(
        students(&["CS101_HW3_20991111.py", "CS101_HW3_20992222.py"]),
        ["20991111", "20992222"]
    );
    assert_eq!(students(&["hw_3_20991111_a.py", "hw_3_20992222_a.py"]), ["20991111", "20992222"]);
    assert_eq!(students(&["kim_3_2099_a.py", "kim_3_2100_a-1.py", "kim_3_2101_17070.py"]), ["kim"]);
    for ending in [".py", "_15684.py"] {
        let names = ["kim_1234", "kim_5678", "lee_4321"];
        let files = names.map(|name| format!("{name}{ending}"));
        assert_eq!(students(&files.each_ref().map(String::as_str)), names);
    }
}

#[test]
fn a_pattern_serves_any_other_layout() {
    let layouts: &[(&str, &[&str])] = &[
        ("*/{student}/", &["week1/kim/a.py", "week2/lee/a.py", "week2/kim/b/a.py"]),
        ("**/{student}.py", &["kim.py", "late/more/lee.py"]),
        ("src/main/c/{student}/", &["src/main/c/kim/1/a.py", "src/main/c/lee/a.py", "tool.py"]),
        (
            "*/*_{student}_*",
            &["2021-08-07/15684_kim_사다리_조작.py", "2021-08-07/2578_lee_빙고.py"],
        ),
        (
            "{student}@*_{try}_handin.*",
            &["kim@a.b_1_handin.py", "kim@a.b_2_handin.py", "lee@a.b_1_handin.py"],
        ),
        ("{student}_*", &["kim_Main.java", "kim_Util.java", "lee_report.pdf"]),
        (r".\{id}_{student}\", &["2023-12345_kim/a.py", "10312_lee/a.py"]),
    ];
    for (pattern, layout) in layouts {
        let finder = class().students(pattern.parse().unwrap());
        assert_eq!(students_by(finder, layout), ["kim", "lee"], "{pattern}");
    }
    let by = |pattern: &str| class().students(pattern.parse().unwrap());
    assert_eq!(students_by(by("{student}.*"), &["j.doe.py", "j.roe.py"]), ["j.doe", "j.roe"]);
    assert_eq!(
        students_by(by("{student}_{id}.py"), &["a_b_1.py", "a_b_2.py"]),
        ["a_b (1)", "a_b (2)"]
    );
    let error =
        by("{student}.c").find(&[folder_with(&["a/b.py"]).path()], NO_COMMANDS).unwrap_err();
    assert!(error.to_string().contains("such as `class/a/b.py`"), "{error}");
    for bad in ["*.c", "{name}/{id}", "{student}/{student}"] {
        assert!(bad.parse::<StudentPattern>().is_err(), "{bad}");
    }
}

#[test]
fn a_path_is_that_of_the_one_on_the_roster_whose_id_or_name_is_in_it() {
    let roster = "번호,학번,이름\n1,00123,김민수\n2,00456,김민수\n3,789,이지우\n4,2023-12345,Park Bo\n5,3,Park\n";
    let (paths, expected): (Vec<_>, Vec<_>) = [
        ("a/과제_00123.py", "김민수 (00123)"),
        ("b/김민수456/main.py", "김민수 (00456)"),
        ("hw3_이지우.py", "이지우"),
        ("0789.py", "이지우"),
        ("bo_PARK.py", "Park Bo"),
        ("2023-12345/a.py", "Park Bo"),
        ("park.py", "Park"),
        ("김민수.py", "-"),
        ("00123_이지우.py", "-"),
        ("이지우진.py", "-"),
        ("3번.py", "Park"),
        ("hw3_stranger.py", "-"),
    ]
    .into_iter()
    .unzip();
    assert_eq!(owners(with_roster(roster), &paths), expected);
}

#[test]
fn a_download_is_matched_with_a_roster_by_id_and_else_by_name() {
    let download = ["kimminsu_11_21_a.py", "kimminsu_12_22_a.py", "leebo_13_23_a.py"];
    let export = "Student,ID\n    Points Possible,\n\"Kim, Minsu\",12\n\"Lee, Bo\",13\n";
    assert_eq!(owners(with_roster(export), &download), ["-", "Kim, Minsu", "Lee, Bo"]);
    assert_eq!(owners(with_roster("Minsu Kim\nBo Lee\n"), &download), ["-", "-", "Bo Lee"]);
    assert_eq!(students_by(with_roster("id,name\n13,Lee\nTotal,\n"), &download), ["Lee"]);
    assert_eq!(students_by(with_roster(export), &download), ["Kim, Minsu", "Lee, Bo"]);
}

#[test]
fn a_header_that_is_given_stands_for_a_known_solution_that_includes_it_from_afar() {
    let folder = folder_with(&["common/pipe.h", "lee/17070/main.c"]);
    let path = |name| format!("{}/class/{name}", folder.path().display()).replace('\\', "/");
    let main = path("lee/17070/main.c");
    fs::write(&main, "#include \"../../common/pipe.h\"\nint main() {}").unwrap();
    let found =
        Finder::new().after([&main]).find(&[path("common/pipe.h")], NO_COMMANDS).unwrap().found;
    assert_eq!(found.iter().map(|it| it.name()).collect::<Vec<_>>(), [main]);
}

#[test]
fn a_source_that_is_put_beside_a_download_hides_nobody() {
    let names = [
        "answer.py",
        "hw/kim_1_assignsubmission_file_/a.py",
        "hw/lee_2_assignsubmission_file_/a.py",
        "hw/oh/a.py",
    ];
    assert_eq!(students(&names), ["answer", "kim", "lee", "oh"]);
}

#[test]
fn outside_a_class_too_no_solution_is_anothers_helper() {
    let folder = folder_with(&["lee.py", "park/b.py", "park/helper2.py", "lib/helper3.py"]);
    let path = |name: &str| folder.path().join("class").join(name);
    fs::write(path("kim.py"), "import lee, park.helper2, lib.helper3\nprint(0)").unwrap();
    let files = |given: &[&str]| {
        let given: Vec<_> = given.iter().map(|name| path(name)).collect();
        let found = Finder::new().problem(Problem::Ladder).find(&given, NO_COMMANDS).unwrap().found;
        found[0].files()
    };
    for given in [&[""][..], &["kim.py", "lee.py"]] {
        assert_eq!(files(given), [path("kim.py"), path("lib/helper3.py")]);
    }
    assert_eq!(files(&["kim.py"]).len(), 4);
}

#[test]
fn a_classmates_unfinished_file_is_no_helper() {
    let folder = folder_with(&["oh.java"]);
    fs::write(folder.path().join("class/yu.java"), "class Util {}").unwrap();
    let class = find(Finder::new().class(true).problem(Problem::Ladder), &folder);
    assert_eq!(class.found[1].student(), Some("yu"));
    assert_eq!(class.found[0].files().len(), 1);
}

#[test]
fn a_file_that_has_lost_its_entry_point_is_judged_if_it_was_a_solution_or_follows_one() {
    let folder = folder_with(&["kim/a.py", "kim/helper2.py", "lee/a.py"]);
    let path = |name| folder.path().join("class").join(name).to_string_lossy().replace('\\', "/");
    let finder = || Finder::new().problem(Problem::Ladder);
    assert_eq!(find(finder(), &folder).found.len(), 2);
    assert_eq!(find(finder().after([path("kim/helper2.py")]), &folder).found.len(), 3);
    let tries =
        ["kim_1_10_helper.py", "kim_1_11_a.py", "lee_2_12_a.py", "lee_LATE_2_13_helper2.py"];
    assert_eq!(solutions(class(), &tries).len(), 3);
}

#[test]
fn a_deleted_helper_stands_for_the_solutions_that_still_ask_for_it() {
    let folder = folder_with(&["15684/a.py", "15684/Other.java"]);
    let path = |name| format!("{}/class/15684/{name}", folder.path().display()).replace('\\', "/");
    let finder = Finder::new().after([path("a.py"), path("Other.java")]);
    let found = finder.find(&[path("helper.py")], NO_COMMANDS).unwrap().found;
    assert_eq!(found.iter().map(|it| it.name()).collect::<Vec<_>>(), [path("a.py")]);
    assert!(finder.find(&[path("typo.py")], NO_COMMANDS).is_err());
}

#[test]
fn one_persons_folder_is_one_student() {
    assert_eq!(students(&["15684.py", "17070.py"]), ["class"]);
    assert_eq!(students(&["all/kim/Main.java", "all/kim/Util.java"]), ["kim"]);
    assert_eq!(
        students(&["kim/src/boj/Main.java", "kim/src/io/Util.java", "kim/pom.xml"]),
        ["kim"]
    );
    assert_eq!(students(&["kim/15684/Main.java", "kim/17070/Main.java"]), ["kim"]);
}

#[test]
fn each_solution_goes_to_the_problem_in_its_path() {
    let names = ["a/17070.py", "b/사다리 조작/Main.java.txt", "c/Main.java", "d/BOJ_35224.py"];
    assert_eq!(
        solutions(Finder::new(), &names),
        ["17070 a/17070.py", "15684 b/사다리 조작/Main.java.txt"]
    );
    let found = find(Finder::new(), &folder_with(&names));
    assert!(found.warnings[0].to_string().starts_with("skipped 1 file of other problems"));
    assert!(found.warnings[1].to_string().starts_with("skipped 1 file with no problem"));
    let folder = folder_with(&["2580/a.py"]);
    let error = Finder::new().find(&[folder.path()], NO_COMMANDS).unwrap_err();
    assert!(matches!(error, Error::OnlyOtherProblems), "{error}");
}

#[test]
fn a_given_problem_takes_the_files_that_name_none_but_not_a_repositorys_other_solutions() {
    let finder = || Finder::new().problem(Problem::Pipe);
    assert_eq!(solutions(finder(), &["a/CS1010.py", "b/CS1010.py"]).len(), 2);
    let repository = ["파이프 옮기기 1.py", "치킨 배달.py", "15684.py", "2580/a.py", "tools/a.py"];
    for finder in [finder(), Finder::new().problem(Problem::Pipe).with_own_cases(true)] {
        assert_eq!(solutions(finder, &repository), ["17070 파이프 옮기기 1.py"]);
    }
    assert_eq!(solutions(Finder::new(), &repository[..2]), ["17070 파이프 옮기기 1.py"]);

    let folder = folder_with(&repository);
    let found = finder().find(&[folder.path().join("class/15684.py")], NO_COMMANDS).unwrap().found;
    assert_eq!((found[0].problem(), found[0].was_named_by_user()), (Some(Problem::Pipe), true));
}

#[test]
fn what_is_typed_with_the_given_problem_in_its_path_is_for_that_whatever_its_other_numbers() {
    let folder = folder_with(&["15684/kim_2024.py", "15684/main.py", "2580/a.py"]);
    for typed in [&["15684/kim_2024.py", "15684/main.py", "2580/a.py"][..], &["15684"]] {
        let paths: Vec<_> = typed.iter().map(|it| folder.path().join("class").join(it)).collect();
        let found = Finder::new().problem(Problem::Ladder).find(&paths, NO_COMMANDS).unwrap().found;
        let names: Vec<&str> = found.iter().map(|it| below_class(it.name())).collect();
        assert_eq!(names, ["15684/kim_2024.py", "15684/main.py"]);
    }
}

#[test]
fn a_problems_own_programs_are_no_solutions_and_its_folder_is_no_student() {
    let folder = folder_with(&["kim/a.py", "lee/a.py", "week3/sum/correct.py", "checker.py"]);
    let places = ["week3/sum", "checker.py"].map(|it| folder.path().join("class").join(it));
    let found = find(class().pass_over_programs(places), &folder);
    assert_eq!((found.students.len(), found.found.len()), (2, 2));
}

#[test]
fn a_librarys_problems_are_known_by_their_names_and_the_rest_are_counted() {
    let finder = || Finder::new().library(["1000", "2580", "2024", "hello"]);
    let names = ["2024/1000.py", "2024/30000.py", "15684.py", "BOJ_2580/a.py", "Hello.py"];
    let mut found = find(finder(), &folder_with(&names));
    assert_eq!(found.problem_names(), ["15684", "1000", "2580", "hello"]);
    found.leave_out("1000", Message::verbatim("it has no reference"));
    found.leave_out("hello", Message::verbatim("it is interactive"));
    assert_eq!(found.problem_names(), ["15684", "2580"]);
    assert!(
        found.warnings[0]
            .to_string()
            .starts_with("skipped 1 file of problems that the library lacks")
    );
    assert_eq!(
        found.warnings[1..].iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "skipped 2 solutions of 2 problems that cannot be judged: 1000 (it has no reference), hello (it is interactive)"
        ]
    );
}

#[test]
fn a_folder_that_holds_other_problems_is_no_problem_of_the_library() {
    let finder = Finder::new().library(["1000", "1012", "2023"]);
    let names = ["1000/a.py", "1012/1000.py", "1012/뱀.py", "2023/3/1012/a.py", "2023/3/연구소.py"];
    assert_eq!(
        solutions(finder, &names),
        ["1000 1000/a.py", "1000 1012/1000.py", "1012 2023/3/1012/a.py"]
    );
}

#[test]
fn a_members_solutions_under_unknown_titles_are_only_tried_on_the_given_problem() {
    assert_eq!(
        solutions(class(), &["a/사다리 조작.py", "b/뱀.py", "b/연구소.py", "c/main.py"]),
        ["15684 a/사다리 조작.py", "? b/뱀.py", "? b/연구소.py", "15684 c/main.py"]
    );
}

#[test]
fn a_students_file_that_names_no_problem_is_tried_only_if_one_is_unsolved() {
    let names = ["a/15684.py", "a/old.py", "a/합.py", "b/15684.py", "b/hw2.py", "c/hw1.py"];
    assert_eq!(
        solutions(class().problem(ProblemName::new("sum", Some("합"))), &names),
        ["15684 a/15684.py", "sum a/합.py", "15684 b/15684.py", "? b/hw2.py", "? c/hw1.py"]
    );
    assert_eq!(
        solutions(Finder::new().class(true), &["kim/17070.py", "lee/ladder.py"]),
        ["17070 kim/17070.py", "? lee/ladder.py"]
    );
}

#[test]
fn the_numbers_of_students_and_uploads_are_no_problems() {
    let finder = || Finder::new().problem(Problem::Pipe);
    assert_eq!(
        solutions(finder(), &["a_15684_2580_파이프 옮기기-2.py", "b_1000_2000_17070.py"]),
        ["17070 a_15684_2580_파이프 옮기기-2.py", "17070 b_1000_2000_17070.py"]
    );
    assert_eq!(
        solutions(finder().class(true), &["10312 kim/a.py", "lee/17070.py", "lee/2580.py"]),
        ["17070 10312 kim/a.py", "17070 lee/17070.py"]
    );
    assert_eq!(
        solutions(finder().class(true), &["kim/hw_1229.py", "lee/1012.py", "lee/2580.py"]),
        ["? kim/hw_1229.py"]
    );
    assert_eq!(solutions(finder().class(true), &["10312.py", "10313.py"]).len(), 2);
    let names = ["kim/10312_17070.py", "kim/10312_hw2.py", "lee/17070.py"];
    assert_eq!(solutions(class().problem(Problem::Pipe), &names)[1], "? kim/10312_hw2.py");
    let download = ["kim_1_20_10312_a.py", "kim_1_21_10312_b.py", "lee_2_22_a.py"];
    assert_eq!(solutions(class(), &download).len(), 3);
}

#[test]
fn the_digest_depends_on_the_sources_and_not_on_their_names_or_place() {
    let digest = |names| find(class(), &folder_with(names)).digest();
    assert_eq!(digest(&["kim/a.py", "lee/Main.java"]), digest(&["x/b/Main.java", "x/c/d.py"]));
    assert_ne!(digest(&["kim/a.py", "lee/Main.java"]), digest(&["kim/a.py", "lee/a.py"]));
}

#[test]
fn a_project_is_one_solution_and_two_entry_points_are_two() {
    let names = [
        "a/A.java",
        "a/B.java",
        "a/Util.java",
        "a/helper2.py",
        "a/pom.xml",
        "a/target/C.java",
        "b/",
    ];
    assert_eq!(
        files_of_each(Finder::new(), &names),
        [["a/A.java", "a/Util.java"], ["a/B.java", "a/Util.java"]]
    );
}

#[test]
fn a_student_gets_their_own_latest_helper_and_nobody_elses() {
    let names = ["a_1_15_main.py", "a_1_16_helper.py", "a_1_19_helper-1.py", "b_2_17_main.py"];
    assert_eq!(
        files_of_each(Finder::new().class(true), &names),
        [&["a_1_15_main.py", "a_1_19_helper-1.py"][..], &["b_2_17_main.py"]]
    );
}

#[test]
fn a_helper_that_is_given_stands_for_the_programs_that_need_it() {
    let folder = folder_with(&["15684/main.py", "15684/helper.py", "15684/Other.java"]);
    let given = [folder.path().join("class/15684/helper.py")];
    let found = Finder::new().find(&given, NO_COMMANDS).unwrap().found;
    assert_eq!(
        found.iter().map(|it| below_class(it.name())).collect::<Vec<_>>(),
        ["15684/main.py"]
    );
}
