//! The baseline for judging: `spawn PROGRAM FILE...` only runs the program on each file in turn.

use std::fs::File;
use std::process::{Command, Stdio};

fn main() -> std::io::Result<()> {
    let mut arguments = std::env::args_os().skip(1);
    let program = arguments.next().expect("usage: spawn PROGRAM FILE...");
    for file in arguments {
        Command::new(&program).stdin(File::open(file)?).stdout(Stdio::null()).status()?;
    }
    Ok(())
}
