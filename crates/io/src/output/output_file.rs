//! The one rule for overwriting: an output replaces only a file of its own kind that we wrote.
//!
//! Where people edit that kind of file, the earlier version is first given another name.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use ladderpipe_messages::Message;

use super::guard::Destination;
use super::kind::{FileStart, OutputKind};
use super::record::{Checksum, Record};
use super::whole_file::WholeFile;
use crate::pairing::KEPT_MARK;
use crate::wording::visible;

/// A file that is written whole, and only where the rule allows. Its errors name its path.
pub struct OutputFile {
    file: WholeFile,
    /// The path as the user gave it.
    name: PathBuf,
    kind: OutputKind,
    leave: Leave,
    without_times: Option<Checksum>,
}

/// What an output may do to the file in its place.
#[derive(Clone, Copy, PartialEq)]
enum Leave {
    Replace,
    /// The file may be anybody's, so it may only be written again as it is.
    Repeat,
}

/// An earlier version of an output, under its new name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptCopy {
    /// The output.
    pub of: PathBuf,
    /// Where the earlier version now is.
    pub path: PathBuf,
}

impl OutputFile {
    /// Begins the file. It fails as [`OutputFile::check`] does, or if nothing can be written there.
    pub fn create(path: &Path, kind: OutputKind, force: bool) -> io::Result<Self> {
        let leave = leave_for(path, &kind, force)?;
        let file = WholeFile::create(path).map_err(|error| cannot_write(path, error))?;
        Ok(Self { file, name: path.into(), kind, leave, without_times: None })
    }

    /// Fails if a file is at `path` that such an output may not replace. With `force` it may
    /// replace any.
    pub fn check(path: &Path, kind: &OutputKind, force: bool) -> io::Result<()> {
        leave_for(path, kind, force).map(drop)
    }

    /// Tells what the file says apart from measured times, in any spelling. An earlier version that
    /// differs only in its times, and that nobody has edited, is then not kept.
    pub fn set_without_times(&mut self, contents: &[u8]) {
        self.without_times = Some(Checksum::of(contents));
    }

    /// Gives the file its name, and says where an earlier version has gone.
    pub fn finish(self) -> io::Result<Option<KeptCopy>> {
        let name = self.name.clone();
        if self.leave == Leave::Repeat && !self.repeats(self.file.path()) {
            return Err(refusal(&name, &self.kind));
        }
        let kept = self.put_in_place().map_err(|error| cannot_write(&name, error))?;
        Ok(kept.map(|path| KeptCopy { of: name, path }))
    }

    fn put_in_place(self) -> io::Result<Option<PathBuf>> {
        let path = self.file.path().to_owned();
        let mut record = None;
        if let Some(draft) = self.file.draft()
            && (self.kind.is_unmarked() || self.kind.is_edited())
        {
            let checksum = Checksum::of_file(draft)?;
            let kind = self.kind.name().into();
            record = Some(Record { kind, checksum, without_times: self.without_times });
        }
        let kept = self.would_lose_a_version().then(|| keep_copy(&path)).transpose()?;
        self.file.finish()?;
        if let Some(record) = record {
            record.save(&path);
        }
        Ok(kept)
    }

    fn would_lose_a_version(&self) -> bool {
        let path = self.file.path();
        let differs_only_in_times = |earlier: Record| {
            self.without_times.is_some()
                && earlier.without_times == self.without_times
                && earlier.is_true_of(path)
        };
        self.kind.is_edited()
            && holds_something(path)
            && !self.repeats(path)
            && !Record::of(path).is_some_and(differs_only_in_times)
    }

    fn repeats(&self, old: &Path) -> bool {
        self.file.draft().is_none_or(|draft| are_the_same(draft, old))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| cannot_write(&self.name, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn leave_for(path: &Path, kind: &OutputKind, force: bool) -> io::Result<Leave> {
    let is_file = matches!(Destination::of(path), Destination::File(_));
    if force || !is_file || !holds_something(path) {
        return Ok(Leave::Replace);
    }
    let start = FileStart::of(path);
    // An edit does not make a file another's, as long as the edited version will be kept.
    let is_on_record = |record: Record| {
        record.kind == kind.name() && (kind.is_edited() || record.is_true_of(path))
    };
    if start.as_ref().is_some_and(|start| kind.is_shown_by(start))
        || Record::of(path).is_some_and(is_on_record)
    {
        Ok(Leave::Replace)
    } else if start.is_some_and(|start| kind.may_equal(&start)) {
        Ok(Leave::Repeat)
    } else {
        Err(refusal(path, kind))
    }
}

fn holds_something(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|about| about.len() > 0)
}

/// Line ends do not count, since Git changes them on Windows.
fn are_the_same(first: &Path, second: &Path) -> bool {
    let bytes_of = |path| {
        let bytes = BufReader::new(File::open(path).ok()?).bytes().map(Result::ok);
        Some(bytes.filter(|byte| *byte != Some(b'\r')))
    };
    let Some((mut first, mut second)) = bytes_of(first).zip(bytes_of(second)) else { return false };
    first.all(|byte| byte.is_some() && second.next() == Some(byte)) && second.next().is_none()
}

/// Copies the file to the first free name of its series, unless a copy there holds it already.
fn keep_copy(path: &Path) -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("{KEPT_MARK}{number}"));
        if let Some(extension) = path.extension() {
            name.push(".");
            name.push(extension);
        }
        let copy = path.with_file_name(name);
        if copy.symlink_metadata().is_err() {
            WholeFile::copy_of(path, &copy)?.finish_new()?;
            return Ok(copy);
        }
        if copy.is_file() && are_the_same(path, &copy) {
            return Ok(copy);
        }
        number += 1;
    }
}

impl KeptCopy {
    /// Where the earlier version has gone.
    pub fn message(&self) -> Message {
        let [of, path] = [&self.of, &self.path].map(|path| path.to_string_lossy());
        Message::new("write-kept-copy").with("of", visible(&of)).with("path", visible(&path))
    }
}

fn refusal(path: &Path, kind: &OutputKind) -> io::Error {
    let cause = Message::new("write-onto-other-kind").with("path", path.display());
    io::Error::other(cause.saying("kind", kind.in_words()))
}

pub(super) fn cannot_write(place: &Path, error: io::Error) -> io::Error {
    let cause = Message::new("write-failed").with("path", place.display());
    io::Error::new(error.kind(), cause.saying("why", Message::of_io(&error)))
}
