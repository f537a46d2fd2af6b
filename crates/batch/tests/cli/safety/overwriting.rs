//! What an output may replace, and what is kept.

use std::fs;

use crate::desk::*;

/// Two folders of cases with different answers, and a cache folder that starts empty.
struct Machine {
    desk: Desk,
    cache: tempfile::TempDir,
}

impl Machine {
    fn new() -> Self {
        let files = [("a/1.in", SWAP), ("a/1.out", "1"), ("b/1.in", STAIRS), ("b/1.out", "2")];
        Self { desk: Desk::with(&files), cache: tempfile::tempdir().unwrap() }
    }

    /// The same files, as if they had been checked out somewhere else.
    fn another(self) -> Self {
        Self { cache: tempfile::tempdir().unwrap(), ..self }
    }

    fn run(&self, line: &str) -> Said {
        let mut command = self.desk.command(line);
        command.env("LADDERPIPE_CACHE", self.cache.path()).output().unwrap().into()
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.desk.path(name)).unwrap()
    }

    #[track_caller]
    fn refuses(&self, line: &str, name: &str) {
        let before = self.bytes(name);
        self.run(line).exits(2).tells(&format!("will not overwrite {name}")).tells("--force");
        assert!(self.bytes(name) == before, "{line}");
    }
}

#[test]
fn every_command_refuses_a_file_that_is_not_ours_unless_forced() {
    let machine = Machine::new();
    machine.run("grade a -o r.csv").exits(0);
    let commands = [
        "solve a -o",
        "grade a -o",
        "diff r.csv r.csv -o",
        "audit a -o",
        "bench a --engine fast --runs 1 --threads 1 -o",
        "explain a --svg",
        "gen --count 2 -o",
        "export a -o",
    ];
    for command in commands {
        machine.desk.write("mine.csv", "name,note\nkim,my own note\n");
        machine.refuses(&format!("{command} mine.csv"), "mine.csv");
        assert_ne!(machine.run(&format!("{command} mine.csv --force")).code, 2, "{command}");
        assert!(!machine.desk.read("mine.csv").contains("my own"), "{command}");
    }
}

#[test]
fn a_file_of_any_format_is_refused() {
    let machine = Machine::new();
    let workbook = zipped(&[("docProps/core.xml", b"<?xml?><dc:title>Term</dc:title>")]);
    let files: [(&str, &[u8]); 9] = [
        ("README.md", b"# ladderpipe grade\n"),
        ("index.html", b"<!DOCTYPE html><title>My page</title>"),
        ("pom.xml", b"<?xml version=\"1.0\"?><project/>"),
        ("settings.json", b"{\"id\": 1}"),
        ("notes.txt", b"to do"),
        ("expected.txt", b"7\n"),
        ("own.csv", b"id,answer,verdict\na,1,AC\n"),
        ("report.docx", b"\0\0\0\0"),
        ("term.xlsx", &workbook),
    ];
    for (name, contents) in files {
        machine.desk.write(name, contents);
        machine.refuses(&format!("grade a -o {name}"), name);
    }
}

#[test]
fn an_output_of_another_kind_is_refused() {
    let machine = Machine::new();
    for name in ["r.csv", "r.html", "r.xlsx"] {
        machine.run(&format!("grade a -o {name}")).exits(0);
        machine.refuses(&format!("audit a -o {name}"), name);
        machine.refuses(&format!("explain a --svg {name}"), name);
    }
    machine.refuses("gen -o r.csv", "r.csv");
    machine.run("gen --count 2 -o cases.csv").exits(0);
    machine.refuses("grade a -o cases.csv", "cases.csv");
}

#[test]
fn a_table_or_a_picture_is_known_on_another_machine() {
    let machine = Machine::new();
    let tables = "-o r.csv -o r.tsv -o r.jsonl -o r.xlsx -o r.md -o r.html -o r.xml -o r";
    let findings = "-o f.csv -o f.jsonl -o f.xlsx -o f.md -o f.html";
    let write_all = |machine: &Machine, source: &str| {
        machine.run(&format!("grade {source} {tables} --format table --bom")).exits(0);
        machine.run(&format!("audit {source} {findings}")).exits(1);
        machine.run(&format!("explain {source} --svg r.svg")).exits(0);
    };
    write_all(&machine, "a");
    let machine = machine.another();
    for name in ["r.csv", "r.md", "r.html", "r.xml", "r", "r.svg"] {
        machine.desk.write(name, machine.desk.read(name).replace('\n', "\r\n"));
    }
    write_all(&machine, "b");
    assert!(machine.desk.read("r.csv").contains("1,ladder,2,2,AC"));
    assert!(machine.desk.names().iter().all(|name| !name.contains("earlier")));
}

#[test]
fn a_result_table_is_known_however_it_was_saved_again() {
    let machine = Machine::new();
    for table in saved_again("id;problem;answer;expected;verdict;detail\n예제;ladder;0;;OK;\n") {
        machine.desk.write("r.csv", table);
        machine.run("grade a -o r.csv").exits(0);
    }
}

#[test]
fn a_result_table_that_somebody_has_added_to_is_refused() {
    let machine = Machine::new();
    machine.run("grade a -o r.csv -o r.md").exits(0);
    machine.desk.write("r.csv", machine.desk.read("r.csv").replace("detail", "detail,비고"));
    machine.desk.write("r.md", machine.desk.read("r.md") + "\nAsk Kim about this.\n");
    machine.refuses("grade a -o r.csv", "r.csv");
    machine.refuses("grade a -o r.md", "r.md");
}

#[test]
fn answers_and_cases_are_replaced_while_they_are_as_we_wrote_them() {
    let commands = [
        ("solve a -o", "solve b -o", "r.txt"),
        ("solve a --format swea -o", "solve b --format swea -o", "r"),
        ("gen --count 2 -o", "gen --count 2 --seed 2 -o", "c.csv"),
        ("export a -o", "export b -o", "c.csv"),
        ("export a -o", "export b -o", "c.zip"),
    ];
    for (first, second, name) in commands {
        let [first, second] = [first, second].map(|command| format!("{command} {name}"));
        let machine = Machine::new();
        machine.run(&first).exits(0);
        let earlier = machine.bytes(name);
        machine.run(&second).exits(0);
        assert!(machine.bytes(name) != earlier, "{second}");

        // Elsewhere nothing shows whose the file is, until it has been written there as it is.
        let machine = machine.another();
        machine.refuses(&first, name);
        machine.run(&second).exits(0);
        machine.run(&first).exits(0);

        machine.desk.write(name, [&earlier[..], b"7\n"].concat());
        machine.refuses(&first, name);
    }
}

#[test]
fn gen_refuses_cases_that_were_written_by_hand_under_its_header() {
    let machine = Machine::new();
    machine.desk.write("c.csv", "id,problem,input,expected\nby-hand,15684,2 1 2 1 1,1\n");
    machine.refuses("gen --count 2 -o c.csv", "c.csv");
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn a_saved_case_is_kept_once_and_is_never_taken_for_a_case() {
    let machine = Machine::new();
    fs::create_dir(machine.desk.path("saved")).unwrap();
    let save = |printed: &str| {
        machine.run(&format!("judge --run 'echo {printed}' --cases a --save saved/x.in")).exits(1)
    };
    let copies = || fs::read_dir(machine.desk.path("saved")).unwrap().count() - 1;
    save("7");
    let first = machine.desk.read("saved/x.in");
    assert!(!save("7").err.contains("kept") && copies() == 0);

    save("0").tells("The earlier saved/x.in is kept as saved/x.earlier-1.in");
    assert_eq!(machine.desk.read("saved/x.earlier-1.in"), first);
    assert_ne!(machine.desk.read("saved/x.in"), first);
    save("7").tells("x.earlier-2.in");
    save("0").tells("x.earlier-1.in");
    assert_eq!(copies(), 2);

    machine.desk.write("saved/x.in", GRID);
    save("0").tells("x.earlier-3.in");
    assert_eq!(machine.desk.read("saved/x.earlier-3.in"), GRID);
    assert_eq!(machine.run("solve saved").exits(0).column("id"), ["x"]);
    assert_eq!(machine.run("solve saved/x.earlier-3.in").exits(0).column("answer"), ["3"]);
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn a_case_that_was_written_by_hand_is_refused_before_any_program_runs() {
    let machine = Machine::new();
    machine.desk.write("mine.in", GRID);
    let line = "judge --run 'touch ran' --sandbox off --cases a --save mine.in";
    machine.refuses(line, "mine.in");
    assert!(!machine.desk.path("ran").exists());
    machine.run(&format!("{line} --force")).exits(1).tells("kept as mine.earlier-1.in");
    assert_eq!(machine.desk.read("mine.earlier-1.in"), GRID);
}

#[test]
fn an_exported_folder_is_replaced_whole_while_it_is_as_we_wrote_it() {
    let machine = Machine::new();
    machine.run("export a b -o clean").exits(0);
    machine.run("export clean/2.in -o clean").exits(2).tells("one of the inputs");
    machine.run("export b -o ./clean").exits(0);
    assert_eq!(machine.run("grade clean").exits(0).column("expected"), ["2"]);

    machine.desk.write("clean/notes.md", "mine");
    machine.run("export a -o clean").exits(2).tells("--force");
    machine.run("export a -o clean --force").exits(0);
    machine.run("export b -o clean").exits(2).tells("--force");
    assert_eq!(machine.desk.read("clean/notes.md"), "mine");
}

#[test]
fn a_new_case_of_an_audit_never_gets_an_answer_that_was_left_there() {
    let machine = Machine::new();
    machine.desk.write("a/2.ans", "77");
    machine.desk.write("a/3.out", "77");
    machine.run("audit a --fill");
    assert!(machine.run("grade a").exits(0).column("id").len() > 3);
}
