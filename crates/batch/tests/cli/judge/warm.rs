//! A warm JVM, and the forks of one Python, give the verdicts that new processes give.
//!
//! The cases are bare ladders of 1 to 12 rows, whose answer is 0. A program picks what to do by the
//! number of rows, `h`. Most tests use the library, so that one build is judged in both ways.

use std::process::Command;
use std::time::Duration;

use ladderpipe_grader::{CaseLoader, CaseSets, Cases, Judge, Judged, ReadOptions, Sandbox};
use ladderpipe_runner::{Builder, Program};

use crate::desk::*;

const CASES: usize = 12;

/// A desk with the cases in `t`, and a `Main.java` that reads `h` and goes on with the `body`.
fn desk_with(body: &str) -> Desk {
    let source = format!(
        "import java.io.*; import java.util.*;
        public class Main {{
            static int runs;
            static int endless() {{ return endless() + 1; }}
            public static void main(String[] arguments) throws Exception {{
                Scanner in = new Scanner(System.in);
                in.nextInt(); in.nextInt();
                int h = in.nextInt();
                {body}
            }}
        }}"
    );
    with_cases(Desk::with(&[("Main.java", &source)]))
}

fn with_cases(desk: Desk) -> Desk {
    for rows in 1..=CASES {
        desk.write(&format!("t/{rows:02}.in"), format!("2 0 {rows}"));
    }
    desk
}

struct Solution {
    program: Program,
    cases: Cases,
}

impl Solution {
    fn with(body: &str) -> Self {
        Self::on(&desk_with(body), "Main.java", Sandbox::Auto)
    }

    /// A Python program for PyPy and the same for CPython, which a `match` is too new for PyPy to
    /// take.
    fn in_python(source: &str, sandbox: Sandbox) -> [Self; 2] {
        ["", "match 0:\n  case _: pass"].map(|ending| {
            let source = format!("import os, sys\n{source}\n{ending}\n");
            Self::on(&with_cases(Desk::with(&[("main.py", &source)])), "main.py", sandbox)
        })
    }

    fn on(desk: &Desk, file: &str, sandbox: Sandbox) -> Self {
        let loader = CaseLoader::open(&[desk.path("t")], ReadOptions::default(), &[]).unwrap();
        Self {
            program: Builder::new(sandbox).build(&desk.path(file)).unwrap(),
            cases: CaseSets::load(loader).unwrap().of(None).clone(),
        }
    }

    /// Checks the verdicts of both ways, and gives what the usual one has found.
    #[track_caller]
    fn gets(&self, judge: Judge, verdicts: &str) -> Judged {
        let supervisor = || {
            let mut command = Command::new(BINARY);
            command.arg("__supervisor");
            Ok(command)
        };
        let judge = judge.shrink(false).diagnose(false).supervisor(supervisor);
        let fresh = judge.clone().fresh(true).run(&self.program, &self.cases).unwrap();
        assert_eq!(verdicts_of(&fresh), verdicts);
        assert_eq!((fresh.warm_cases(), fresh.mistake()), (0, None));
        let usual = judge.run(&self.program, &self.cases).unwrap();
        assert_eq!(verdicts_of(&usual), verdicts);
        assert!(!usual.cases.iter().any(|row| row.result.is_warm && row.result.is_failure()));
        usual
    }
}

fn verdicts_of(judged: &Judged) -> String {
    let verdicts: Vec<_> = judged.cases.iter().map(|row| row.result.verdict.to_string()).collect();
    verdicts.join(" ")
}

#[test]
#[ignore = "needs a JDK; .ci/run runs it"]
fn each_case_has_its_own_statics_streams_and_exit() {
    let solution = Solution::with(
        r#"switch (h) {
            case 2: System.out.println(runs++); in.close(); System.out.close(); System.err.close(); break;
            case 3: System.out.println(0); System.exit(1); break;
            case 4: new BufferedWriter(new OutputStreamWriter(System.out)).write("0\n"); break;
            case 5: try { System.out.println(0); System.exit(0); } catch (Throwable any) { System.out.println(1); } break;
            case 6: try { System.exit(0); } finally { System.out.println(0); } break;
            case 7: System.out.println(0); in.nextInt(); break;
            case 8: System.out.write('0'); break;
            case 9: System.out.println(0); System.setOut(System.err); break;
            default: System.out.println(runs++); System.exit(0);
        }"#,
    );
    let judge = Judge::new().time_limit(Duration::from_secs(30));
    let judged = solution.gets(judge, "AC AC RE WA AC WA RE WA AC AC AC AC");
    // The first case always has a new process.
    assert_eq!(judged.warm_cases(), 6);
}

#[test]
#[ignore = "needs a JDK; .ci/run runs it"]
fn a_case_that_never_ends_leaves_the_others_to_another_jvm() {
    // The wrong answer comes first, since a first failure that is out of time would be run on.
    let solution = Solution::with("while (h == 3) runs++; System.out.println(h == 2 ? 1 : 0);");
    let judge = Judge::new().time_limit(Duration::from_millis(1500));
    let judged = solution.gets(judge, "AC WA TLE AC AC AC AC AC AC AC AC AC");
    assert!(judged.warm_cases() > 0);
}

#[test]
#[ignore = "needs a JDK; .ci/run runs it"]
fn memory_is_judged_in_new_processes() {
    // The second fits in the heap, but not in the limit beside the JVM itself.
    for hungry in
        ["runs = new int[1 << 28].length", "runs = new byte[440][1 << 18].length", "endless()"]
    {
        let solution = Solution::with(&format!("if (h == 3) {hungry}; System.out.println(0);"));
        let judge = Judge::new().memory_limit_mib(128).max_failures(1);
        solution.gets(judge, &format!("AC AC MLE{}", " SKIP".repeat(CASES - 3)));
    }
}

#[test]
#[ignore = "needs a JDK; .ci/run runs it"]
fn a_program_that_reaches_past_its_case_has_only_new_processes() {
    let thread = "Thread main = Thread.currentThread();
        new Thread(() -> { while (main.isAlive()) Thread.yield(); if (h == 2) System.exit(3); }).start();";
    let descriptor = "if (h == 2) System.out.print(new FileInputStream(FileDescriptor.in).read());";
    let file = r#"if (h == 2) new FileReader("input.txt");"#;
    // In one JVM, this would be right on every case but the first that it is given.
    let property = r#"if (System.setProperty("seen", "1") == null && h > 1) System.out.print(1);"#;
    for (body, verdict) in [(thread, "RE"), (descriptor, "WA"), (file, "RE"), (property, "WA")] {
        let solution = Solution::with(&format!("{body} System.out.println(0);"));
        assert!(!solution.program.can_run_warm(), "{body}");
        let verdicts = format!("AC {verdict}{}", " SKIP".repeat(CASES - 2));
        assert_eq!(solution.gets(Judge::new().max_failures(1), &verdicts).warm_cases(), 0);
    }
}

#[test]
#[ignore = "needs a JDK; .ci/run runs it"]
fn the_fresh_flag_starts_a_jvm_for_every_case() {
    let desk = desk_with("System.out.println(0);");
    let distinct_peaks = |flags| {
        let said = desk.run(&format!("judge Main.java --cases t -j 1 --time-limit 30 {flags}"));
        let mut peaks = said.exits(0).column("memory_kib");
        peaks.dedup();
        peaks.len()
    };
    // The rows of one JVM share its peak of memory.
    assert!(distinct_peaks("") <= 2);
    assert!(distinct_peaks("--fresh") > 2);
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn each_fork_of_python_reads_and_ends_as_a_new_process_does() {
    let reading = r#"
ways = [input, sys.stdin.readline, lambda: open(0).read(), lambda: open("/dev/stdin").read(),
        lambda: os.read(0, os.fstat(0).st_size), sys.stdin.buffer.read]
h = int(ways[os.fstat(0).st_size * os.getpid() % len(ways)]().split()[2])
assert __name__ == "__main__" and sys.argv == [__file__] and "struct" not in globals()
def deep(n): return n and deep(n - 1)
"#;
    let endings = r#"
if h == 2: print(0); sys.exit()
if h == 3: print(0); exit(3)
if h == 4: print(0); os._exit(0)
if h == 5: import atexit; atexit.register(print, 0); sys.exit()
if h == 6: import atexit; atexit.register(print, 1)
if h == 7:
    import threading, time
    threading.Thread(target=lambda: time.sleep(0.05) or print(0)).start(); sys.exit()
if h == 8: deep(5000)
if h == 9: sys.setrecursionlimit(10**6); deep(50_000)
if h == 10: print(0, flush=True); os.kill(os.getpid(), 11)
if h == 11: sys.stderr.write("x" * 100_000)
print(0)"#;
    for solution in Solution::in_python(&format!("{reading}{endings}"), Sandbox::Auto) {
        let judge = Judge::new().time_limit(Duration::from_secs(60));
        let judged = solution.gets(judge, "AC AC RE WA AC WA AC RE AC RE AC AC");
        // The first case and the one that prints too much have new processes.
        assert_eq!(judged.warm_cases(), 5, "{}", solution.program.tool());
    }
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn what_is_printed_as_python_ends_counts_in_a_fork_too() {
    let source = r#"h = int(input().split()[2])
class Late:
    def __del__(self): print(1)
def unfinished():
    try: yield
    finally: print(1)
if h == 2: late = Late()
if h == 3: late = unfinished(); next(late)
if h == 4: late = open(1, "w", closefd=False); late.write("1")
if h == 5: os.write(1, b"0"); os.close(1)
if h == 6: print(0); sys.exit(0.0)
if h == 7: print(0); sys.stdout.close(); sys.exit()
print(0)"#;
    let [_, cpython] = Solution::in_python(source, Sandbox::Auto);
    cpython.gets(Judge::new(), "AC WA WA WA RE RE AC AC AC AC AC AC");
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn nothing_passes_from_one_fork_of_python_to_the_next() {
    // Each of these would be right on a case that met what an earlier one had left.
    let in_a_file = |path| format!("met = os.path.exists({path}); open({path}, 'w').close()");
    let in_a_process = "met = os.path.exists('late'); import time
if os.fork() == 0:
    os.closerange(0, 3); time.sleep(0.03); open('late', 'w').close(); os._exit(0)
time.sleep(0.02)";
    let in_a_module = "import math; met = math.pi == 3 or 'A' in os.environ
math.pi = 3; os.environ['A'] = ''";
    for (meeting, sandbox) in [
        (in_a_module.into(), Sandbox::Auto),
        (in_a_file("'memo'"), Sandbox::Auto),
        (in_a_file("__file__ + '.memo'"), Sandbox::Off),
        (in_a_process.into(), Sandbox::Auto),
    ] {
        let source =
            format!("h = int(input().split()[2])\n{meeting}\nprint(int(h > 1 and not met))");
        for solution in Solution::in_python(&source, sandbox) {
            solution.gets(Judge::new(), &format!("AC{}", " WA".repeat(CASES - 1)));
        }
    }
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn the_limits_hold_for_each_fork_of_python() {
    let source = "h = int(input().split()[2])
if h == 2: print(1)
while h == 3: pass
if h == 4: import time; time.sleep(60)
if h == 11: kept = b'x' * (h * 30 << 20)
while h == 12: print('0' * 1000)
print(0)";
    for solution in Solution::in_python(source, Sandbox::Auto) {
        let judge = Judge::new().time_limit(Duration::from_millis(800)).memory_limit_mib(256);
        solution.gets(judge, "AC WA TLE TLE AC AC AC AC AC AC MLE OLE");
    }
}
