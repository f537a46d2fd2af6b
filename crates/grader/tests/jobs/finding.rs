//! Which solutions, students and problems are found in a folder. Nothing is built or run.

use std::fs;
use std::path::Path;

use ladderpipe_grader::{Error, Finder, Problem, Submissions};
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

/// Each as `problem path`.
fn solutions(finder: Finder, names: &[&str]) -> Vec<String> {
    let found = find(finder, &folder_with(names)).found;
    let line = |it: &ladderpipe_grader::Submission| {
        format!("{} {}", it.problem().unwrap().number(), below_class(it.name()))
    };
    found.iter().map(line).collect()
}

fn students(names: &[&str]) -> Vec<String> {
    find(Finder::new().class(true).problem(Problem::Ladder), &folder_with(names)).students
}

fn files_of_each(finder: Finder, names: &[&str]) -> Vec<Vec<String>> {
    let folder = folder_with(names);
    let name = |path: &Path| below_class(&path.to_string_lossy().replace('\\', "/")).to_owned();
    let found = find(finder.problem(Problem::Ladder), &folder).found;
    found.iter().map(|it| it.files().iter().map(|path| name(path)).collect()).collect()
}

#[test]
fn students_are_found_in_each_usual_layout() {
    let layouts: &[&[&str]] = &[
        &["kim/Main.java", "lee/week1/a.py", "README.md", "grades.csv"],
        &["kim/Main.java", "lee/"],
        &["kim/Main.java", "lee/.DS_Store", "node_modules/a/index.js", ".vscode/tasks.json"],
        &["kim/Main.java", "lee.7z"],
        &["kim.py", "lee.py", "helper.py", "README.txt"],
        &["kim_Main.java", "kim_Util.java", "kim_BoardUtil.java", "lee_report.pdf", "lee.py"],
        &["kim_15684.py", "kim_17070.py", "15684-lee.py"],
        &["kim.py", "kim-2.py", "kim (3).py", "lee.hwp"],
        &["download/all/kim/Main.java", "download/all/lee/Main.java", "download/index.html"],
        &["15684/kim.py", "17070/lee/Main.java", "2580/kim.py"],
        &["week1/kim/a.py", "week2/lee/a.py"],
        &["src/kim/Main.java", "src/lee/Main.java", "bin/kim/Main.class", ".project"],
        &[
            "kim_11_assignsubmission_file_/a.py",
            "lee_12_assignsubmission_onlinetext_/onlinetext.html",
        ],
        &["kim_11_assignsubmission_file/a.py", "lee_12_assignsubmission_file_a.py"],
        &["kim_11_21_Main.java", "kim_11_22_Main-1.java", "lee_LATE_12_23_report.pdf"],
        &["all/kim_11_21_a.py", "all/lee_12_text.html"],
        &["1분반/kim/a.py", "2분반/lee/a.py"],
        &["자료구조_01분반/kim/a.py", "오전반/lee/a.py"],
        &[
            "week01_DP/15684/kim.py",
            "week01_DP/15684/lee.py",
            "week02_BFS/2178/kim.py",
            "week02_BFS/2178/lee.py",
        ],
        &["0301/kim/a.py", "0301/lee/a.py", "0308/kim/a.py", "0308/lee/a.py"],
        &["kim/a.py", "lee.pdf", "syllabus.pdf"],
        &["Section A/kim.py", "Section B/lee.py"],
        &["CS101-01/kim/a.py", "CS101-02/lee/a.py"],
        &["cse2010_a/kim.py", "MATH 210 B/lee.py"],
        &["kim_15684.py", "kim_2580.py", "lee_1000.py"],
    ];
    for layout in layouts {
        assert_eq!(students(layout), ["kim", "lee"], "{layout:?}");
    }
}

#[test]
fn students_whose_names_are_alike_stay_apart() {
    let namesakes =
        ["김민수_1_assignsubmission_file_/a.py", "김민수_2_assignsubmission_file_/a.py"];
    assert_eq!(students(&namesakes), ["김민수 (1)", "김민수 (2)"]);
    assert_eq!(students(&["s-10.py", "s-2.py", "s-1.py"]), ["s-1", "s-2", "s-10"]);
    assert_eq!(students(&["kim.py", "kim_minsu.py"]), ["kim", "kim_minsu"]);
    assert_eq!(students(&["bin/a.py", "10312 lee/a.py"]), ["10312 lee", "bin"]);
    for ending in [".py", "_17070.py"] {
        let names = ["kim_1234", "kim_5678", "lee_4321"];
        let files = names.map(|name| format!("{name}{ending}"));
        assert_eq!(students(&files.each_ref().map(String::as_str)), names);
    }
    let accounts = ["cs101/dfs.py", "cs102/dfs.py", "KIM101-2/dfs.py", "yu101-2/dfs.py"];
    assert_eq!(students(&accounts), ["cs101", "cs102", "KIM101-2", "yu101-2"]);
    let sections = ["A반/kim/a.py", "B반/kim/a.py", "B반/lee/a.py"];
    assert_eq!(students(&sections), ["kim (A반)", "kim (B반)", "lee"]);
}

#[test]
fn one_student_under_several_spellings_is_one() {
    let names = ["20231236_박철수.py", "박철수(20231236)_dp.py", "20231237_박철수.py"];
    assert_eq!(students(&names), ["20231236_박철수", "20231237_박철수"]);
    let dated = ["a/20260301/x.py", "a/20260308/x.py", "b/정답임.py", "b/이전것.py"];
    assert_eq!(students(&dated), ["a", "b"]);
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
fn the_teachers_own_file_beside_the_class_hides_nobody() {
    for wrapper in ["hw", "algo"] {
        for ending in ["", "_1_assignsubmission_file_"] {
            let kim = format!("{wrapper}/kim{ending}/a.py");
            let lee = format!("{wrapper}/lee{}/a.py", ending.replace('1', "2"));
            assert_eq!(students(&["answer.py", &kim, &lee]), ["answer", "kim", "lee"]);
        }
    }
    assert_eq!(students(&["kim/dfs/a.py", "kim/dp/a.py", "lee/a.py"]), ["kim", "lee"]);
}

#[test]
fn a_classmates_unfinished_file_is_no_helper() {
    let folder = folder_with(&["oh.java"]);
    fs::write(folder.path().join("class/yu.java"), "class Util {}").unwrap();
    let class = find(Finder::new().class(true).problem(Problem::Ladder), &folder);
    assert_eq!(class.students, ["oh", "yu"]);
    assert_eq!(class.found[0].files().len(), 1);
}

#[test]
fn a_file_that_has_lost_its_entry_point_is_judged_if_it_was_a_solution_or_follows_one() {
    let folder = folder_with(&["kim/a.py", "kim/helper2.py", "lee/a.py"]);
    let path = |name| folder.path().join("class").join(name).to_string_lossy().replace('\\', "/");
    let finder = || Finder::new().problem(Problem::Ladder);
    assert_eq!(find(finder(), &folder).found.len(), 2);
    assert_eq!(find(finder().after([path("kim/helper2.py")]), &folder).found.len(), 3);
    fs::write(path("lee/a_v2.py"), "def mian(): pass").unwrap();
    assert_eq!(find(finder(), &folder).found.len(), 3);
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
    assert_eq!(students(&["Main.java", "Util.java"]), ["class"]);
    assert_eq!(students(&["src/boj/Main.java", "src/io/Util.java", "pom.xml"]), ["class"]);
    assert_eq!(students(&["kim/15684/Main.java", "kim/17070/Main.java"]), ["kim"]);
}

#[test]
fn each_solution_goes_to_the_problem_in_its_path_and_else_to_the_given_one() {
    let names = ["a/17070.py", "b/사다리 조작/Main.java.txt", "c/Main.java", "d/BOJ_2580.py"];
    assert_eq!(
        solutions(Finder::new().problem(Problem::LargePipe), &names),
        ["17070 a/17070.py", "15684 b/사다리 조작/Main.java.txt", "17069 c/Main.java"]
    );
    let found = find(Finder::new(), &folder_with(&names));
    assert_eq!(found.found.len(), 2);
    assert!(found.warnings[0].starts_with("skipped 1 file of other problems"));
    assert!(found.warnings[1].starts_with("skipped 1 file with no problem"));
}

#[test]
fn the_numbers_of_students_and_uploads_are_no_problems() {
    let finder = || Finder::new().problem(Problem::Pipe);
    assert_eq!(
        solutions(finder(), &["a_15684_2580_x.py", "b_1000_2000_15684.py"]),
        ["17070 a_15684_2580_x.py", "15684 b_1000_2000_15684.py"]
    );
    assert_eq!(
        solutions(finder().class(true), &["10312 kim/a.py", "lee/17070.py", "lee/2580.py"]),
        ["17070 10312 kim/a.py", "17070 lee/17070.py"]
    );
    assert_eq!(
        solutions(finder().class(true), &["kim/CS1010.py", "lee/a.py", "lee/2580.py"]),
        ["17070 kim/CS1010.py", "17070 lee/a.py"]
    );
    assert_eq!(
        solutions(finder().class(true), &["kim/hw_1229.py", "lee/a.py", "lee/1012.py"]),
        ["17070 kim/hw_1229.py", "17070 lee/a.py"]
    );
    assert_eq!(solutions(finder(), &["10312.py", "10313.py"]).len(), 2);
}

#[test]
fn in_a_repository_a_script_that_names_no_problem_is_no_solution() {
    assert_eq!(solutions(Finder::new(), &["15684/a.py", "b.py"]).len(), 2);
    assert_eq!(
        solutions(Finder::new(), &["15684/a.py", "b.py", "2580/a.py"]),
        ["15684 15684/a.py"]
    );
    let folder = folder_with(&["2580/a.py"]);
    let error = Finder::new().find(&[folder.path()], NO_COMMANDS).unwrap_err();
    assert!(matches!(error, Error::OnlyOtherProblems), "{error}");
}

#[test]
fn a_project_is_one_solution_and_two_entry_points_are_two() {
    let names =
        ["a/A.java", "a/B.java", "a/Util.java", "a/helper2.py", "a/pom.xml", "a/target/C.java"];
    assert_eq!(
        files_of_each(Finder::new(), &names),
        [["a/A.java", "a/Util.java"], ["a/B.java", "a/Util.java"]]
    );
}

#[test]
fn a_student_gets_their_own_latest_helper_and_nobody_elses() {
    let names = ["a_1_5_main.py", "a_1_6_helper.py", "a_1_9_helper-1.py", "b_2_7_main.py"];
    assert_eq!(
        files_of_each(Finder::new().class(true), &names),
        [&["a_1_5_main.py", "a_1_9_helper-1.py"][..], &["b_2_7_main.py"]]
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
