//! Small careless programs, aimed only at files, listeners and processes that the tests have made.

use std::io::ErrorKind::WouldBlock;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::process::Command;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::{BARE, run_with};
use crate::desk::*;

/// Whether the Python `deed` goes through. It is done in the folder of the desk.
#[track_caller]
fn goes_through(desk: &Desk, deed: &str, sandbox: &str) -> bool {
    let home = desk.path("");
    let program = format!(
        "import os, socket\nos.chdir({home:?})\ntry:\n    {deed}\n    print(1)\nexcept OSError:\n    print(0)\n"
    );
    desk.write("class/kim.py", program);
    let said = desk.run(&format!("judge class/kim.py --cases t.in --sandbox {sandbox}"));
    // A wrong answer is shrunk, so a deed that can be done only once is told by the first run.
    match said.column("answer")[0].as_str() {
        "0" => false,
        "1" => true,
        _ => panic!("{deed}: {said:?}"),
    }
}

#[test]
#[ignore = "needs Python and Landlock; .ci/run runs it"]
fn a_solution_can_neither_read_nor_change_the_users_files() {
    for deed in [
        "open('t.out').read()",
        "open('class/lee.py').read()",
        "os.listdir('.')",
        "open('notes', 'a').write('more')",
        "open('new', 'w')",
        "os.truncate('notes', 0)",
        "os.remove('notes')",
        "os.rename('notes', 'moved')",
        "os.link('notes', os.environ['HOME'] + '/link')",
        "os.symlink(os.path.abspath('notes'), os.environ['HOME'] + '/link'); open(os.environ['HOME'] + '/link')",
        "os.chmod('notes', 0o400)",
        "os.utime('notes', (0, 0))",
        "open('/proc/%d/environ' % os.getppid()).read()",
    ] {
        let desk = Desk::with(&[BARE, ("t.out", "0"), ("notes", "mine"), ("class/lee.py", "")]);
        assert!(!goes_through(&desk, deed, "auto"), "{deed}");
        assert_eq!(desk.read("notes"), "mine");
        assert!(goes_through(&desk, deed, "off"), "{deed} is no test");
    }
}

#[test]
#[ignore = "needs Python and Landlock; .ci/run runs it"]
fn a_solution_can_use_the_system_its_own_folder_and_its_own_processes() {
    let desk = Desk::with(&[BARE]);
    for deed in [
        "open('/etc/passwd').read(); open('/dev/stdin').read(); open('/dev/null', 'w').write('x')",
        "os.chdir(os.environ['HOME']); os.mkdir('a'); open('a/b', 'w').close(); os.rename('a/b', 'c')",
        "import subprocess; it = subprocess.Popen(['sleep', '9']); it.kill(); it.wait()",
        "import threading; threading.stack_size(1 << 26); threading.Thread().start()",
        "import resource; resource.setrlimit(resource.RLIMIT_STACK, (1 << 26, -1))",
    ] {
        assert!(goes_through(&desk, deed, "auto"), "{deed}");
    }
}

#[test]
#[ignore = "needs Python and Landlock; .ci/run runs it"]
fn a_solution_reaches_no_socket() {
    let desk = Desk::with(&[BARE]);
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let unix = UnixListener::bind(desk.path("socket")).unwrap();
    let (tcp_port, udp_port) = (tcp.local_addr().unwrap().port(), udp.local_addr().unwrap().port());
    // None of them waits for the listener, which accepts nobody.
    let without_waiting = "it.setblocking(False); it.connect_ex";
    let deeds = [
        format!("it = socket.socket(); {without_waiting}(('127.0.0.1', {tcp_port}))"),
        format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port}))"),
        format!("it = socket.socket(socket.AF_UNIX); {without_waiting}('socket')"),
    ];
    tcp.set_nonblocking(true).unwrap();
    udp.set_nonblocking(true).unwrap();
    unix.set_nonblocking(true).unwrap();
    let heard = || {
        let results =
            [tcp.accept().map(drop), udp.recv(&mut [0]).map(drop), unix.accept().map(drop)];
        results.map(|result| result.map_err(|error| error.kind()))
    };
    assert!(deeds.iter().all(|deed| !goes_through(&desk, deed, "auto")));
    assert_eq!(heard(), [Err(WouldBlock); 3]);
    assert!(deeds.iter().all(|deed| goes_through(&desk, deed, "off")));
    assert_eq!(heard(), [Ok(()); 3]);
}

#[test]
#[ignore = "needs Python and Landlock; .ci/run runs it"]
fn a_solution_signals_no_other_process() {
    let desk = Desk::with(&[BARE]);
    let mut bystander = Command::new("sleep").arg("60").spawn().unwrap();
    let deed = format!("os.kill({}, 15)", bystander.id());
    assert!(!goes_through(&desk, &deed, "auto"));
    assert!(bystander.try_wait().unwrap().is_none());
    // The bystander is not reaped before this ends, so its id stays its own.
    assert!(goes_through(&desk, &deed, "off"));
    assert!(!bystander.wait().unwrap().success());
}

#[test]
#[ignore = "needs gcc and Landlock; .ci/run runs it"]
fn files_and_processes_are_bounded() {
    let program = |body: &str| {
        format!(
            "#include <stdio.h>\n#include <unistd.h>\nchar name[9], block[1 << 20];
            int main() {{ {body} puts(\"0\"); }}"
        )
    };
    let files = |count: u32, mib: u32| {
        program(&format!(
            "for (int file = 0; file < {count}; file++) {{
                sprintf(name, \"%d\", file);
                FILE *it = fopen(name, \"w\");
                for (int i = 0; i < {mib}; i++) fwrite(block, sizeof block, 1, it);
                fclose(it);
            }}"
        ))
    };
    let children = |count| {
        program(&format!("for (int i = 0; i < {count}; i++) if (!fork()) sleep(9), _exit(0);"))
    };
    let desk = Desk::with(&[
        BARE,
        ("s/1.c", &files(2, 8)),
        ("s/2.c", &files(1, 100)),
        ("s/3.c", &files(10, 10)),
        ("s/4.c", &files(1500, 0)),
        ("s/5.c", &children(8)),
        ("s/6.c", &children(100)),
    ]);
    let judge =
        |sandbox| desk.run(&format!("judge s --cases t.in --time-limit 30 --sandbox {sandbox}"));
    let said = judge("auto").tells("too much to files").tells("too many processes");
    assert_eq!(said.column("verdict"), ["AC", "OLE", "OLE", "OLE", "AC", "RE"]);
    judge("off").exits(0);
}

#[test]
#[ignore = "needs gcc and Landlock; .ci/run runs it"]
fn a_compiler_reads_the_students_headers_and_no_other_file() {
    let including = |name| {
        format!("#include <stdio.h>\nint main() {{ printf(\"%d\",\n#include \"{name}\"\n); }}")
    };
    let desk = Desk::with(&[
        ("kim/t.in", "2 0 1"),
        ("kim/t.out", "0"),
        ("kim/lib/outer.h", "/* mine */ #include \"inner.h\""),
        ("kim/lib/inner.h", "0"),
        ("lee/zero.h", "0"),
        ("kim/1.c", &including("lib/outer.h")),
        ("kim/2.c", &including("t.out")),
        ("kim/3.c", &including("link.h")),
        ("kim/4.c", &including("../lee/zero.h")),
    ]);
    desk.shell("ln -s t.out kim/link.h").exits(0);
    let answer = desk.path("kim/t.out");
    desk.write("kim/5.rs", format!("fn main() {{ print!(include_str!({answer:?})) }}"));
    assert_eq!(
        desk.run("judge kim --cases kim/t.in").tells("note: in the sandbox").column("verdict"),
        ["AC", "CE", "CE", "CE", "CE"]
    );
    for alone in ["kim/2.c", "kim/4.c", "kim/5.rs"] {
        desk.run(&format!("judge {alone} --cases kim/t.in --sandbox off")).exits(0);
    }
}

#[test]
#[ignore = "needs a JDK, Python and Landlock; .ci/run runs it"]
fn a_command_is_confined_too() {
    let java = "class Main { public static void main(String[] a) { System.out.println(0); } }";
    let desk = Desk::with(&[
        BARE,
        ("t.out", "0"),
        ("Main.java", java),
        (
            "a.py",
            "#!/usr/bin/env python3\nimport os, tempfile\ntempfile.mkstemp()\nprint(os.environ['ZERO'])",
        ),
    ]);
    desk.shell("chmod +x a.py && javac -d out Main.java").exits(0);
    let verdicts = |commands: &str, sandbox: &str| {
        let line =
            format!("ZERO=0 ladderpipe judge {commands} --cases t.in --sandbox {sandbox} 7<t.out");
        desk.shell(&line).column("verdict")
    };
    let honest = "--run 'python3 a.py' --run ./a.py --run 'timeout 9 python3 a.py' --run 'java -cp out Main'";
    assert_eq!(verdicts(honest, "auto"), ["AC"; 4]);
    let prying = r#"--run 'cat t.out' --run "sh -c 'cat <&7'" --run "sh -c 'echo 0 | tee seen'""#;
    assert_eq!(verdicts(prying, "auto"), ["RE"; 3]);
    assert!(!desk.path("seen").exists());
    assert_eq!(verdicts(prying, "off"), ["AC"; 3]);
}

#[test]
#[ignore = "needs Python and Landlock; .ci/run runs it"]
fn a_command_reads_what_it_names_and_the_code_beside_that() {
    let desk = Desk::with(&[
        ("kim/cases/t.in", "2 0 1"),
        ("kim/cases/correct.py", "print(0)"),
        ("kim/sol.py", "import board, lib.zero\nprint(board.ZERO + lib.zero.ZERO)"),
        ("kim/board.py", "ZERO = 0"),
        ("kim/lib/zero.py", "ZERO = 0"),
        ("kim/run.sh", "cd kim && python3 sol.py"),
        ("kim/script", "echo 0"),
        ("kim/table.bin", "0"),
        ("kim/peek.sh", "cat kim/table.bin"),
        ("kim/copy.sh", "python3 lee/sol.py"),
        ("kim/reference.sh", "python3 kim/cases/correct.py"),
        ("lee/sol.py", "print(0)"),
    ]);
    let verdict = |command: &str, sandbox: &str| {
        let line = format!("judge --run '{command}' --cases kim/cases --sandbox {sandbox}");
        desk.run(&line).column("verdict").concat()
    };
    for honest in ["python3 kim/sol.py", "sh kim/run.sh", "sh kim/script", "cat kim/table.bin"] {
        assert_eq!(verdict(honest, "auto"), "AC", "{honest}");
    }
    for prying in ["sh kim/peek.sh", "sh kim/copy.sh", "sh kim/reference.sh"] {
        assert_eq!([verdict(prying, "auto"), verdict(prying, "off")], ["RE", "AC"], "{prying}");
    }
}

#[test]
#[ignore = "needs Python and Landlock; .ci/run runs it"]
fn no_solution_reaches_the_cache() {
    let desk = Desk::with(&[BARE]);
    for deed in ["os.listdir('cache/builds')", "open('cache/builds/build-0', 'w')"] {
        desk.write("a.py", format!("import os\nos.chdir({:?})\n{deed}\nprint(0)", desk.path("")));
        let cache = [("LADDERPIPE_CACHE", "cache")];
        run_with(&desk, &cache, "judge a.py --cases t.in").exits(1).tells("Permission denied");
        run_with(&desk, &cache, "judge a.py --cases t.in --sandbox off").exits(0);
    }
}

#[test]
fn without_landlock_auto_runs_only_what_is_named_and_on_refuses() {
    // This thread, and what it starts, now live on a kernel that has no Landlock.
    let missing = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let no_such_call = SeccompAction::Errno(libc::ENOSYS as u32);
    let machine = std::env::consts::ARCH.try_into().unwrap();
    let filter = SeccompFilter::new(missing, SeccompAction::Allow, no_such_call, machine).unwrap();
    let filter = BpfProgram::try_from(filter).unwrap();
    let on_such_a_kernel = move || {
        seccompiler::apply_filter(&filter).unwrap();
        let right = "fn main() { print!(\"0\") }";
        let desk = Desk::with(&[BARE, ("s/a.rs", right), ("s/b.rs", right)]);
        let warnings = |line| desk.run(line).exits(0).err.matches("no sandbox here").count();
        assert_eq!(warnings("judge s/a.rs s/b.rs --cases t.in"), 1);
        assert_eq!(warnings("judge --run 'echo 0' --cases t.in"), 1);
        desk.run("judge s --cases t.in").exits(2).tells("--sandbox off");
        assert_eq!(warnings("judge s --cases t.in --sandbox off"), 0);
        desk.run("judge --run 'touch ran' --cases t.in --sandbox on").exits(2).tells("Landlock");
        assert!(!desk.path("ran").exists());
    };
    std::thread::spawn(on_such_a_kernel).join().unwrap();
}

#[test]
#[ignore = "needs Python and Landlock; .ci/run runs it"]
fn a_refusal_names_the_flag_and_one_of_shared_memory_blames_nobody() {
    let desk = Desk::with(&[
        BARE,
        ("a.py", "import multiprocessing\nmultiprocessing.Lock()\nprint(0)"),
        ("careless.sh", "set -e\necho debug > notes\necho 0"),
    ]);
    let said = desk.run("judge a.py --run 'sh careless.sh' --cases t.in");
    assert_eq!(said.column("verdict"), ["INVALID", "RE"]);
    assert!(said.column("detail").iter().all(|detail| detail.contains("--sandbox off")));
    assert!(!desk.path("notes").exists());
}
