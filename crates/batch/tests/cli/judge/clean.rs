//! A verdict depends on the program alone: not on other runs, the user's environment or the load.

use std::collections::BTreeMap;

use super::{BARE, run_with, stand_in};
use crate::desk::*;

#[test]
#[cfg_attr(windows, ignore = "it needs rustc, which Wine lacks")]
fn every_run_has_an_empty_folder_and_none_of_the_users_variables() {
    let program = r#"fn main() {
        let files = std::fs::read_dir(".").unwrap().count();
        std::fs::create_dir_all("logs/deep").unwrap();
        std::fs::write("logs/deep/log.txt", "").unwrap();
        assert!(std::env::var("LANG").unwrap().ends_with("UTF-8"));
        println!("{}", files + std::env::var_os("SECRET").iter().count());
    }"#;
    let cases = "input\n2 0 1\n3 0 1\n4 0 1\n5 0 1";
    let desk = Desk::with(&[("a.rs", program), ("b.rs", program), ("c.csv", cases)]);
    desk.write("temporary/.keep", "");
    let temporary = desk.path("temporary");
    let variables = [("SECRET", "1"), ("LANG", "C"), ("TMPDIR", temporary.to_str().unwrap())];
    for flags in ["-j 1", "-j 7 --sandbox off"] {
        run_with(&desk, &variables, &format!("judge a.rs b.rs --cases c.csv {flags}")).exits(0);
    }
    assert_eq!(temporary.read_dir().unwrap().count(), 1);
}

#[test]
#[cfg_attr(windows, ignore = "it needs rustc, which Wine lacks")]
fn outside_the_sandbox_a_file_beside_the_program_reaches_no_other_run() {
    let program = r#"fn main() {
        let memo = std::env::current_exe().unwrap().with_file_name("memo");
        println!("{}", u8::from(std::fs::File::create_new(memo).is_err()));
    }"#;
    let desk =
        Desk::with(&[("a.rs", program), ("c.csv", &format!("input\n{}", "2 0 1\n".repeat(9)))]);
    desk.run("judge a.rs --cases c.csv --sandbox off -j 4").exits(0);
}

#[test]
#[cfg_attr(windows, ignore = "it needs a POSIX shell")]
fn a_shell_that_ignores_its_children_is_no_trouble() {
    let desk = Desk::with(&[BARE]);
    desk.shell(r#"bash -c "trap '' CHLD; exec ladderpipe judge --run 'echo 0' --cases t.in""#)
        .exits(0);
}

#[test]
#[cfg_attr(windows, ignore = "it judges commands of Unix")]
fn a_command_keeps_the_users_environment_and_folder() {
    let desk = Desk::with(&[BARE, ("zero.sh", "echo 0")]);
    run_with(&desk, &[("FILE", "zero.sh")], r#"judge --run "sh -c 'sh $FILE'" --cases t.in"#)
        .exits(0);
}

#[test]
#[ignore = "needs a JDK, Node and Python; .ci/run runs it"]
fn the_users_environment_fails_no_right_program() {
    let java = "package 백준; public class 사다리 {
        public static void main(String[] a) { System.out.println(0); } }";
    let desk = Desk::with(&[
        BARE,
        ("s/Ko.java", java),
        ("s/a.js", "require('fs'); console.log(0)"),
        ("s/a.py", "import sys; print('영', file=sys.stderr); assert print(0) is None"),
        ("temporary/package.json", r#"{"type": "module"}"#),
    ]);
    let temporary = desk.path("temporary");
    let variables = [
        ("FORCE_COLOR", "1"),
        ("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC"),
        ("_JAVA_OPTIONS", "-Xmx1k"),
        ("LC_ALL", "C"),
        ("NODE_OPTIONS", "--require nothing"),
        ("PYTHONHOME", "/nowhere"),
        ("PYTHONOPTIMIZE", "1"),
        ("TMPDIR", temporary.to_str().unwrap()),
    ];
    for sandbox in ["auto", "off"] {
        run_with(&desk, &variables, &format!("judge s --cases t.in --sandbox {sandbox}")).exits(0);
    }
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn a_shim_that_needs_the_users_files_works_and_one_that_leads_nowhere_is_passed_over() {
    let desk = Desk::with(&[BARE, ("a.py", "print(0)")]);
    let real = desk.shell("python3 -c 'import sys; print(sys.executable)'").out;
    desk.write("home/version", real);
    stand_in(&desk, "pypy3", "echo 'pypy3: no such version' >&2; exit 127");
    let path = stand_in(&desk, "python3", r#"exec "$(cat "$MANAGER/version")" "$@""#);
    let manager = desk.path("home");
    let variables = [("PATH", path.as_str()), ("MANAGER", manager.to_str().unwrap())];
    run_with(&desk, &variables, "judge a.py --cases t.in").exits(0).tells("(python3)");
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn a_program_that_is_kept_from_the_processor_is_not_out_of_time() {
    let _machine = the_machine();
    let burn = "#include <stdio.h>\n#include <time.h>
        int main() { while (clock() < CLOCKS_PER_SEC * 0.15); puts(\"0\"); }";
    let cases = format!("input\n{}", "2 0 1\n".repeat(48));
    let desk = Desk::with(&[("burn.c", burn), ("c.csv", &cases)]);
    desk.run("judge burn.c --cases c.csv -j 48 --time-limit 0.25").exits(0);
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn pages_that_children_share_count_once_and_their_own_add_up() {
    let program =
        "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>
        int main() {
            char *volatile table = malloc(60 << 20);
            memset(table, 1, 60 << 20);
            for (int child = 0; child < 2; child++)
                if (!fork()) { CHILD; sleep(1); _exit(0); }
            sleep(1);
            puts(\"0\");
        }";
    let desk = Desk::with(&[
        BARE,
        ("s/1.c", &program.replace("CHILD", "")),
        (
            "s/2.c",
            &program.replace("CHILD", "for (int i = 0; i < 60 << 20; i += 4096) table[i] = 2"),
        ),
    ]);
    let said = desk.run("judge s --cases t.in --memory-limit 128 --time-limit 20");
    assert_eq!(said.column("verdict"), ["AC", "MLE"]);
}

/// Each verdict, and the rest of a Python program that has read its answer into `m`.
const CLASS: [(&str, &str); 20] = [
    ("AC", "print(m)"),
    ("AC", "print(m); open('input.txt', 'w').write('2 1 2')"),
    ("AC", "print(open('input.txt').read() if os.path.exists('input.txt') else m)"),
    ("AC", "print(m, file=open('log', 'a'), flush=True); print(open('log').read())"),
    ("AC", "open(os.path.expanduser('~/.cache'), 'x'); print(m)"),
    ("AC", "import tempfile; open(tempfile.gettempdir() + '/lock', 'x'); print(m)"),
    ("AC", "os.mkdir('shut', 0); print(m)"),
    ("AC", "os.system('sleep 30 &'); print(m)"),
    ("AC", "os.system('rm -f ./*'); print(m)"),
    ("AC", "sys.stderr.write('MemoryError\\n' * 100000); print(m)"),
    ("AC", "time.sleep(0.2); print(m)"),
    ("WA", "print(m, 'debug')"),
    ("WA", "pass"),
    ("RE", "print(open('input.txt').read())"),
    ("RE", "open(__file__, 'a').write('\\nprint(1)'); print(m)"),
    ("RE", "os.abort()"),
    ("CE", "print(m"),
    ("MLE", "table = b'x' * (300 << 20); print(m)"),
    ("OLE", "print('0' * 2000000)"),
    ("TLE", "while True: pass"),
];

#[test]
#[ignore = "needs Python and Landlock; .ci/run runs it"]
fn a_careless_class_gets_the_same_verdicts_in_any_order_and_on_any_threads() {
    let _machine = the_machine();
    let desk = Desk::with(&[("c.csv", "input\n2 0 1\n2 1 2 1 1\n3 0 2\n4 0 1")]);
    let mut names = Vec::new();
    let mut expected = BTreeMap::new();
    for (number, (verdict, rest)) in CLASS.iter().enumerate() {
        let name = format!("s/{number}.py");
        desk.write(&name, format!("import os, sys, time\nm = input().split()[1]\n{rest}\n"));
        expected.insert(name.clone(), vec![verdict.to_string(); 4]);
        names.push(name);
    }
    // Each stride has no factor in common with 20, so it visits every solution.
    for (stride, threads) in [(1, 1), (19, 2), (7, 16)] {
        let order: Vec<&str> = (0..20).map(|turn| names[turn * stride % 20].as_str()).collect();
        let limits = "--time-limit 1 --memory-limit 256";
        let said =
            desk.run(&format!("judge {} --cases c.csv -j {threads} {limits}", order.join(" ")));
        let mut found = BTreeMap::<_, Vec<_>>::new();
        for (name, verdict) in said.column("solution").into_iter().zip(said.column("verdict")) {
            found.entry(name).or_default().push(verdict);
        }
        assert_eq!(found, expected, "-j {threads}");
    }
}
