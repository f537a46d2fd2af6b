use crate::desk::*;

#[test]
fn a_seed_always_gives_the_same_bytes() {
    let made = |flags| Desk::new().run(&format!("gen --count 50 {flags}")).exits(0).out;
    assert_eq!(made("--seed 5 -j 1"), made("--seed 5 -j 3"));
    assert_ne!(made("--seed 5"), made("--seed 6"));
}

#[test]
fn what_it_writes_passes_a_strict_grade() {
    let desk = Desk::new();
    desk.run("gen --suite -o suite.csv").exits(0);
    desk.run("grade suite.csv --strict").exits(0);
    desk.run("gen --family braid --count 20 -o braids").exits(0);
    assert_eq!(
        desk.run("grade braids --strict --engine backtrack").exits(0).column("id")[19],
        "020-braid"
    );
    desk.run("gen --family braid --problem pipe").exits(2).tells("choose from at-limit, corner, ");
}

#[test]
fn other_files_of_the_same_names_are_kept_unless_forced() {
    let desk = Desk::with(&[("t/002-braid.in", "mine")]);
    desk.run("gen --family braid --count 3 -o t").exits(2).tells("--force");
    assert!(desk.read("t/002-braid.in") == "mine" && !desk.path("t/001-braid.in").exists());
    desk.run("gen --family braid --count 3 -o t --force").exits(0);
    desk.run("gen --family braid --count 4 -o t").exits(0);
    desk.write("mine.csv", "input\n2 0 1\n");
    desk.run("gen -o mine.csv").exits(2).tells("--force");
    desk.run("gen -o cases.zip").exits(2).tells("a folder or a .csv");
}

#[test]
fn distinct_repeats_no_case() {
    let desk = Desk::new();
    let different = |flags: &str| {
        let said = desk.run(&format!("gen --problem 17070 --count 100 {flags}")).exits(0);
        said.column("input").into_iter().collect::<std::collections::HashSet<_>>().len()
    };
    assert!(different("") < 100);
    assert_eq!(different("--distinct"), 100);
}

#[test]
fn gen_and_export_speak_korean() {
    let desk = Desk::new();
    desk.run("gen --problem 17070 --count 2 -o t --lang ko")
        .exits(0)
        .tells("케이스 2개를 썼습니다");
    desk.run("gen -o t.zip --lang ko").exits(2).tells("t.zip에는 쓸 수 없습니다");
    desk.run("export t -o t.zip --lang ko").exits(0).tells("17070의 케이스 2개를 썼습니다");
    desk.run("export t --to icpc --lang ko").exits(2).tells("파일이 여러 개입니다");
}
