//! Stand-ins for compilers and interpreters. Each checks that it is called as the real one has to be.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use crate::desk::Desk;

/// Puts this binary on the desk, where it acts as its name says.
pub(crate) fn place(desk: &Desk, name: &str) {
    let path = desk.path(&format!("{name}{EXE_SUFFIX}"));
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    // A file that we write could still be open in a child of another thread, and then cannot start.
    if fs::hard_link(this_binary(), &path).is_err() {
        fs::copy(this_binary(), &path).unwrap();
    }
}

fn this_binary() -> PathBuf {
    std::env::current_exe().unwrap()
}

pub(crate) fn act_as(name: &str) {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let has = |argument: &str| arguments.iter().any(|it| it == argument);
    let after = |flag: &str| &arguments[arguments.iter().position(|it| it == flag).unwrap() + 1];
    let home = this_binary().parent().unwrap().parent().unwrap().to_owned();
    match name {
        "g++" if has("-v") => eprintln!("Target: x86_64-w64-mingw32"),
        "g++" => {
            assert!(arguments.iter().any(|it| it.starts_with("-Wl,--stack,")));
            assert!(Path::new(after("-idirafter")).join("bits/stdc++.h").is_file());
            let source = arguments.iter().find(|it| it.ends_with(".cpp")).unwrap();
            if fs::read_to_string(source).unwrap().contains("오류") {
                eprintln!("{source}:1:1: error: 오류");
                std::process::exit(1);
            }
            fs::copy(this_binary(), after("-o")).unwrap();
        }
        "main" => {
            assert_eq!(fs::read_dir(".").unwrap().count(), 0);
            assert_eq!(std::env::var_os("SECRET"), None);
            fs::write("input.txt", "").unwrap();
            print!("0\r\n");
        }
        "pypy3" | "python" => {
            eprintln!(
                "Python was not found; run without arguments to install from the Microsoft Store"
            );
            std::process::exit(49);
        }
        "py" | "python3" if has("-I") => println!("{}", this_binary().display()),
        "javac" | "java" if has("-version") => {
            eprintln!("    java.home = {}\n    java.class.version = 61.0", home.display());
        }
        "javac" => assert!(arguments.iter().any(|it| it.ends_with("사다리.java"))),
        "java" => {
            assert_eq!(
                arguments.last().unwrap(),
                if cfg!(windows) { "StartMain" } else { "사다리" }
            );
            println!("0");
        }
        "py" | "python3" => println!("0"),
        other => panic!("no stand-in is called {other}"),
    }
}
