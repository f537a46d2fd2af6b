//! Programs that misbehave: `rogue HOW [ARGUMENT]`. Those that finish print 0.

use std::hint::black_box;
use std::io::{stderr, stdout, Write};
use std::process::Command;
use std::time::Duration;

fn deep(depth: u64) -> u64 {
    let frame = black_box([depth; 16]);
    if depth == 0 {
        0
    } else {
        black_box(deep(depth - 1)) + frame[3] - depth
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let argument = arguments.get(2).map_or("", String::as_str);
    let again = |how: &str| {
        let mut command = Command::new(&arguments[0]);
        command.args([how, argument]);
        command
    };
    match &*arguments[1] {
        "loop" => loop {
            black_box(0);
        },
        "sleep" => std::thread::sleep(Duration::from_secs(600)),
        "abort" => {
            eprintln!("last words");
            std::process::abort();
        }
        "flood" => while stdout().write_all(&[b'0'; 4096]).is_ok() {},
        "chatter" => (0..5000).for_each(|_| drop(stderr().write_all(&[b'x'; 4096]))),
        "binary" => drop(stdout().write_all(b"\xFF\x00\x1B[2J")),
        "hold" => drop(black_box(vec![1u8; argument.parse::<usize>().unwrap() << 20])),
        "eat" => (0..4000).for_each(|_| std::mem::forget(black_box(vec![1u8; 1 << 20]))),
        "recurse" => drop(black_box(deep(500_000))),
        "child-eats" => drop(again("eat").status()),
        "child-loops" => drop(again("loop").status()),
        // The child is in a group of its own, holds the pipes, and leaves its id in a file.
        "escape" | "escape-and-sleep" => {
            let child =
                std::os::unix::process::CommandExt::process_group(&mut again("sleep"), 0).spawn();
            std::fs::write(argument, format!("{} {}\n", child.unwrap().id(), std::process::id()))
                .unwrap();
            if arguments[1] != "escape" {
                std::thread::sleep(Duration::from_secs(600));
            }
        }
        other => panic!("no such misbehaviour: {other}"),
    }
    println!("0");
}
