//! A folder to work in, and what the binary says there.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_ladderpipe");

pub(crate) const NULL_DEVICE: &str = if cfg!(windows) { "NUL" } else { "/dev/null" };

/// Three cases whose answers can be worked out by hand: 1, 3 and 2.
pub(crate) const SWAP: &str = "2 1 2\n1 1\n";
pub(crate) const GRID: &str = "4\n0 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n";
pub(crate) const STAIRS: &str = "3 2 4\n2 2\n1 1\n";
pub(crate) const THREE: [(&str, &str); 3] = [(SWAP, "1"), (GRID, "3"), (STAIRS, "2")];

/// Held by a test that loads the machine, and by one whose shrinking needs it quiet.
pub(crate) fn the_machine() -> MutexGuard<'static, ()> {
    static MACHINE: Mutex<()> = Mutex::new(());
    MACHINE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A file of `tests/sources`, which other programs have written.
pub(crate) fn sample(name: &str) -> Vec<u8> {
    fs::read(repository().join("crates/batch/tests/sources").join(name)).unwrap()
}

pub(crate) struct Desk(tempfile::TempDir);

#[derive(Debug)]
pub(crate) struct Said {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Desk {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self::new();
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    pub(crate) fn with_sample(name: &str) -> Self {
        let desk = Self::new();
        desk.write(name, sample(name));
        desk
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().to_string_lossy().into()).collect();
        names.sort();
        names
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(shlex::split(line).unwrap())
            .current_dir(self.0.path())
            .env("LADDERPIPE_LANG", "en")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub(crate) fn run(&self, line: &str) -> Said {
        self.command(line).output().unwrap().into()
    }

    pub(crate) fn feed(&self, line: &str, input: impl AsRef<[u8]>) -> Said {
        self.write(".stdin", input);
        self.run_from(line, ".stdin")
    }

    /// As `LINE < NAME` would.
    pub(crate) fn run_from(&self, line: &str, name: &str) -> Said {
        let file = fs::File::open(self.path(name)).unwrap();
        self.command(line).stdin(file).output().unwrap().into()
    }

    /// As `LINE >> NAME` would.
    pub(crate) fn run_onto(&self, line: &str, name: &str) -> Said {
        let file = fs::File::options().append(true).open(self.path(name)).unwrap();
        self.command(line).stdout(file).output().unwrap().into()
    }

    pub(crate) fn hard_link(&self, file: &str, link: &str) {
        fs::hard_link(self.path(file), self.path(link)).unwrap();
    }

    /// Runs a shell script in which `ladderpipe` is the binary.
    pub(crate) fn shell(&self, script: &str) -> Said {
        let mut folders = vec![Path::new(BINARY).parent().unwrap().to_owned()];
        folders.extend(std::env::split_paths(&std::env::var_os("PATH").unwrap()));
        let path = std::env::join_paths(folders).unwrap();
        let mut shell = Command::new("sh");
        shell
            .args(["-c", script])
            .env("PATH", path)
            .env("LADDERPIPE_LANG", "en")
            .env_remove("CLICOLOR_FORCE")
            .current_dir(self.0.path());
        shell.stdin(Stdio::null()).output().unwrap().into()
    }
}

impl From<Output> for Said {
    fn from(output: Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!err.contains("panicked at crates"), "{err}");
        Self { code: output.status.code().unwrap_or(-1), out, err }
    }
}

impl Said {
    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub(crate) fn tells(self, words: &str) -> Self {
        assert!(self.err.contains(words), "{words:?} is not in:\n{}", self.err);
        self
    }

    /// A column of the CSV on standard output, as the `csv` crate reads it.
    #[track_caller]
    pub(crate) fn column(&self, name: &str) -> Vec<String> {
        let mut reader = csv::Reader::from_reader(self.out.as_bytes());
        let at = reader.headers().unwrap().iter().position(|column| column == name);
        let at = at.unwrap_or_else(|| panic!("no column {name}: {self:?}"));
        reader.records().map(|row| row.unwrap()[at].to_owned()).collect()
    }
}

#[track_caller]
pub(crate) fn wait_until(is_done: impl Fn() -> bool) {
    for _ in 0..3000 {
        if is_done() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("it has not happened in 30 s");
}

pub(crate) fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes_of).collect()
}

pub(crate) fn cp949(text: &str) -> Vec<u8> {
    encoding_rs::EUC_KR.encode(text).0.into_owned()
}

/// The text in each encoding, and with each kind of line end.
pub(crate) fn saved_again(text: &str) -> Vec<Vec<u8>> {
    let texts = ["\n", "\r\n", "\r"].map(|end| text.replace('\n', end));
    let encodings = |text: &String| {
        let marked = format!("\u{FEFF}{text}");
        let wide = [utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)];
        [text.clone().into_bytes(), cp949(text), marked.into_bytes()].into_iter().chain(wide)
    };
    texts.iter().flat_map(encodings).collect()
}

pub(crate) fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Builds one of `tests/programs` on the desk.
pub(crate) fn build(desk: &Desk, name: &str) {
    let source = repository().join(format!("crates/batch/tests/programs/{name}.rs"));
    let built = Command::new("rustc")
        .args(["-O", "--edition", "2021", "-o"])
        .args([desk.path(name), source])
        .output();
    Said::from(built.unwrap()).exits(0);
}
