//! A solution reaches only its own student's files, and a page shows only those.

use super::*;

#[test]
#[ignore = "needs gcc and Python; .ci/run runs it"]
fn nobody_passes_by_a_classmates_file_beside_theirs_or_sees_it() {
    let park = format!("{}\n#define SECRET_OF_PARK\n", sample_solution("17070/right.c"));
    let desk = class_of(&[
        ("choi.c", "#include \"park.c\"\n"),
        ("han.c", "#define int oops\n#include \"park.c\"\nint main() {}\n"),
        ("kim.py", "import lee\nprint(end='')\n"),
        ("lee.py", "t = open(0).read()\nprint(0 if '1' in t else 1 if t[0] == '3' else 3)"),
        ("park.c", &park),
    ]);
    for sandbox in ["auto", "off"] {
        mark(&desk, &format!("class --feedback pages --sandbox {sandbox}")).exits(1);
        assert_eq!(cells(&desk, "17070_verdict"), ["CE", "CE", "RE", "AC", "AC"]);
        assert!(!desk.read("pages/han.html").contains("wall"));
    }
    for given in ["class", "class/choi.c class/kim.py class/lee.py class/park.c"] {
        let said = desk.run(&format!("judge {given} --problem 17070 --cases cases.csv")).exits(1);
        let mut passing = said.column("solution");
        let mut verdicts = said.column("verdict").into_iter();
        passing.retain(|_| verdicts.next().unwrap() == "AC");
        passing.dedup();
        assert_eq!(passing, ["class/lee.py", "class/park.c"]);
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs gcc; .ci/run runs it"]
fn a_link_is_followed_only_within_its_students_files() {
    let desk = class_of(&[("kim/main.c", RIGHT), ("own/draft.c", RIGHT)]);
    desk.write("private/PRIVATE.c", "PRIVATE marks");
    desk.shell(
        "cd class && mkdir file folder mate && ln -s ../../private/PRIVATE.c file/main.c && \
        ln -s ../../private folder/src && ln -s ../kim/main.c mate/main.c && \
        ln -s draft.c own/main.c && tar cf ../class.tar kim mate own",
    )
    .exits(0);
    mark(&desk, "class --feedback pages").exits(2).tells("is a link");
    assert_eq!(
        cells(&desk, "student 17070_verdict"),
        ["file|INVALID", "folder|INVALID", "kim|AC", "mate|INVALID", "own|AC"]
    );
    desk.shell("grep -r PRIVATE pages g.csv").exits(1);
    mark(&desk, "class.tar").exits(2);
    assert_eq!(cells(&desk, "17070_verdict"), ["AC", "INVALID", "AC"]);
    let said = desk.run("judge class --problem 17070 --cases cases.csv").exits(0);
    assert!(!said.err.contains("PRIVATE"));
}

#[test]
#[ignore = "needs gcc and Python; .ci/run runs it"]
fn a_page_has_no_path_of_the_teachers() {
    let desk = class_of(&[
        ("teachers-drawer/kim/main.c", "int main() { oops }"),
        ("teachers-drawer/lee/main.py", "import json\nprint(json.loads('?'))"),
    ]);
    let place = desk.path("").display().to_string();
    mark(&desk, &format!("'{place}class' --feedback pages")).exits(1);
    for (student, file) in [("kim", "kim/main.c"), ("lee", "lee/main.py")] {
        let page = desk.read(&format!("pages/{student}.html"));
        assert!(page.contains(file), "{page}");
        assert!(!page.contains("teachers-drawer") && !page.contains(&place), "{page}");
    }
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn only_the_teacher_is_told_what_to_do_about_a_file_that_cannot_be_opened() {
    let desk = class_of(&[("kim/a.c", RIGHT), ("lee/hw.7z", "7z")]);
    mark(&desk, "class --feedback pages").exits(2);
    assert_eq!(cells(&desk, "note")[1], "hw.7z: only zip and tar are opened; unpack it first");
    let page = desk.read("pages/lee.html");
    assert!(page.contains("hw.7z could not be opened") && !page.contains("unpack"), "{page}");
}
