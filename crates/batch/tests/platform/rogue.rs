//! Programs that misbehave: `rogue HOW [ARGUMENT]`. Those that finish print 0.
//!
//! The benchmarks also build this file by itself.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{Write, stderr, stdout};
use std::process::Command;
use std::time::Duration;

const MIB: usize = 1 << 20;

pub(crate) fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let argument = arguments.get(2).map_or("", String::as_str);
    let again = |how: &str| {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args([how, argument]);
        command
    };
    match arguments[1].as_str() {
        "zero" => {}
        "crlf" => return print!("0\r\n\r\n"),
        "read" => drop(fs::read(argument).unwrap()),
        "loop" => loop {
            black_box(0);
        },
        "sleep" => sleep(),
        "abort" => {
            eprintln!("last words");
            std::process::abort();
        }
        "exit" => std::process::exit(argument.parse().unwrap()),
        "bad-address" => write_to_a_bad_address(),
        "flood" => while stdout().write_all(&[b'0'; 4096]).is_ok() {},
        "chatter" => (0..5000).for_each(|_| drop(stderr().write_all(&[b'x'; 4096]))),
        "binary" => drop(stdout().write_all(b"\xFF\x00\x1B[2J")),
        "hold" => {
            let _held = black_box(vec![1u8; argument.parse::<usize>().unwrap() * MIB]);
            // Wine tells of a program's memory only while it lives.
            std::thread::sleep(Duration::from_millis(200));
        }
        "eat" => {
            let _held: Vec<_> = (0..500).map(|_| black_box(vec![1u8; MIB])).collect();
            sleep();
        }
        "recurse" => drop(black_box(deep(100_000))),
        "child-eats" => drop(again("eat").status()),
        "child-loops" => drop(again("loop").status()),
        // The grandchild has lost its parent and left its group. It holds the pipes and a lock.
        "leave-a-grandchild" | "leave-a-grandchild-and-sleep" => {
            again("leave-a-child").status().unwrap();
            while fs::metadata(format!("{argument}.ready")).is_err() {
                std::thread::sleep(Duration::from_millis(5));
            }
            if arguments[1].ends_with("sleep") {
                sleep();
            }
        }
        "leave-a-child" => return leave(again("lock")),
        "lock" => {
            let locked = File::create(argument).unwrap();
            locked.lock().unwrap();
            fs::write(format!("{argument}.ready"), "").unwrap();
            sleep();
        }
        other => panic!("no such misbehaviour: {other}"),
    }
    println!("0");
}

fn sleep() {
    std::thread::sleep(Duration::from_secs(120));
}

/// This takes over 12 MB of stack.
fn deep(depth: u64) -> u64 {
    let frame = black_box([depth; 16]);
    if depth == 0 { 0 } else { black_box(deep(depth - 1)) + black_box(&frame)[3] - depth }
}

#[allow(unsafe_code)]
fn write_to_a_bad_address() {
    // SAFETY: there is none. The crash is the point.
    unsafe { std::ptr::without_provenance_mut::<u8>(black_box(8)).write_volatile(0) };
}

#[allow(clippy::zombie_processes, reason = "the child is meant to be left behind")]
fn leave(mut child: Command) {
    // Only Linux finds a process that has left both its parent and its group.
    #[cfg(target_os = "linux")]
    std::os::unix::process::CommandExt::process_group(&mut child, 0);
    child.spawn().unwrap();
}
