//! The two things that `diff` is given: whether they are tables or outputs, and which output of
//! one goes with which of the other.

use std::cmp::Ordering;
use std::path::Path;

use ladderpipe_messages::Message;

use super::ResultTable;
use super::file::{file_at, has_header_of_results};
use super::words::{self, Agreement, Side, SideFault};
use crate::fault::{Fault, FaultKind};
use crate::files::path::{file_name, is_hidden, natural_order, sort_by_path};
use crate::files::{
    Skipped, SourceFile, Unpacker, is_named_as_archive, is_standard_input, walk_sizing,
};

/// What two runs have left behind.
pub enum TwoRuns {
    /// The old and the new result table.
    Tables(ResultTable, ResultTable),
    /// The outputs of any program.
    Outputs(OutputPairs),
}

impl TwoRuns {
    /// Two files are tables if either has the header of a result table. Any other two files are
    /// outputs, and so is all that a folder or an archive holds. `-` is standard input.
    ///
    /// It fails if either cannot be read, or if only one is a single file.
    pub fn open(old: &Path, new: &Path) -> Result<Self, Fault> {
        if is_standard_input(old) && is_standard_input(new) {
            let fault = Fault::new(FaultKind::Unreadable, Message::new("runs-both-standard-input"));
            return Err(fault.hint(Message::new("runs-both-standard-input.hint")).in_file("-"));
        }
        let (old_run, new_run) = rayon::join(|| Run::open(old), || Run::open(new));
        match (old_run?, new_run?) {
            (Run::Listed(old), Run::Listed(new)) => Ok(Self::Outputs(OutputPairs::of(old, new))),
            (Run::File(old_file), Run::File(new_file)) => {
                if has_header_of_results(&old_file) || has_header_of_results(&new_file) {
                    let (old, new) = rayon::join(
                        || ResultTable::of_file(&old_file, old),
                        || ResultTable::of_file(&new_file, new),
                    );
                    return Ok(Self::Tables(old?, new?));
                }
                Ok(Self::Outputs(OutputPairs::of_two(old_file, new_file)))
            }
            (Run::File(_), Run::Listed(_)) => Err(unlike(old, new)),
            (Run::Listed(_), Run::File(_)) => Err(unlike(new, old)),
        }
    }
}

fn unlike(file: &Path, folder: &Path) -> Fault {
    let cause = Message::new("runs-unlike").with("folder", folder.display());
    let fault = Fault::new(FaultKind::WrongFormat, cause);
    fault.hint(Message::new("runs-unlike.hint")).in_file(&file.to_string_lossy())
}

enum Run {
    /// It can be read more than once.
    File(SourceFile),
    Listed(ListedOutputs),
}

struct ListedOutputs {
    /// In natural order.
    files: Vec<SourceFile>,
    is_archive: bool,
    warnings: Vec<Message>,
}

impl Run {
    fn open(path: &Path) -> Result<Self, Fault> {
        Self::unnamed(path).map_err(|fault| fault.in_file(&path.to_string_lossy()))
    }

    fn unnamed(path: &Path) -> Result<Self, Fault> {
        let is_folder =
            !is_standard_input(path) && path.metadata().map_err(Fault::unreadable)?.is_dir();
        let mut skipped = Skipped::default();
        let mut unpacker = Unpacker::default();
        let mut files = if is_folder {
            let files = walk_sizing(path, usize::MAX, is_named_as_archive, &mut skipped);
            unpacker.unpack_among(files, &mut skipped)
        } else {
            let file = file_at(path).readable_again()?;
            match unpacker.unpack_source(&file, &mut skipped)? {
                Some(files) => files,
                None => return Ok(Self::File(file)),
            }
        };
        files.retain(|file| !is_hidden(file_name(&file.path)));
        sort_by_path(&mut files);
        Ok(Self::Listed(ListedOutputs {
            files,
            is_archive: !is_folder,
            warnings: skipped.warnings,
        }))
    }
}

impl ListedOutputs {
    /// The lengths at which its paths may be cut, from 0 up. An archive is often made of a folder,
    /// and then all its paths start with that folder's own.
    fn cuts(&self) -> Vec<usize> {
        let first = self.files.first().filter(|_| self.is_archive).map_or("", SourceFile::path);
        let ends = first.match_indices('/').map(|(slash, _)| slash + 1);
        let is_shared =
            |&end: &usize| self.files.iter().all(|it| it.path.starts_with(&first[..end]));
        std::iter::once(0).chain(ends.take_while(is_shared)).collect()
    }
}

/// The outputs of two runs, of which only the names are in memory.
pub struct OutputPairs {
    old: Vec<SourceFile>,
    new: Vec<SourceFile>,
    /// The bytes at the start of each old path, and of each new one, that are no part of its name.
    cuts: (usize, usize),
    /// What the user should know.
    pub warnings: Vec<Message>,
}

impl OutputPairs {
    fn of(old: ListedOutputs, new: ListedOutputs) -> Self {
        let new_cuts = new.cuts();
        let with_each_new = |old_cut| new_cuts.iter().map(move |&new_cut| (old_cut, new_cut));
        let all_cuts: Vec<_> = old.cuts().into_iter().flat_map(with_each_new).collect();
        let warnings = [old.warnings, new.warnings].concat();
        let mut pairs = Self { old: old.files, new: new.files, cuts: (0, 0), warnings };
        let shares_a_name = |&cuts: &(usize, usize)| pairs.cut_at(cuts).any(|it| it.is_whole());
        pairs.cuts = all_cuts.into_iter().find(shares_a_name).unwrap_or_default();
        pairs
    }

    /// Two files are a pair whatever they are called, and it takes the new one's name.
    fn of_two(mut old: SourceFile, new: SourceFile) -> Self {
        old.path.clone_from(&new.path);
        Self { old: vec![old], new: vec![new], cuts: (0, 0), warnings: Vec::new() }
    }

    /// Every name that either run has, in natural order.
    pub fn iter(&self) -> impl Iterator<Item = OutputPair<'_>> {
        self.cut_at(self.cuts)
    }

    /// The files of both runs that lie on the disk.
    pub fn on_disk(&self) -> impl Iterator<Item = &Path> {
        self.old.iter().chain(&self.new).filter_map(SourceFile::on_disk)
    }

    fn cut_at(&self, (old_cut, new_cut): (usize, usize)) -> impl Iterator<Item = OutputPair<'_>> {
        let mut old = self.old.iter().map(move |file| (&file.path[old_cut..], file)).peekable();
        let mut new = self.new.iter().map(move |file| (&file.path[new_cut..], file)).peekable();
        std::iter::from_fn(move || {
            let order = match (old.peek(), new.peek()) {
                (Some((old, _)), Some((new, _))) if old == new => Ordering::Equal,
                (Some((old, _)), Some((new, _))) => natural_order(old, new),
                (Some(_), None) => Ordering::Less,
                (None, _) => Ordering::Greater,
            };
            let old = old.next_if(|_| order.is_le());
            let new = new.next_if(|_| order.is_ge());
            let (name, _) = old.or(new)?;
            Some(OutputPair { name, old: old.map(|it| it.1), new: new.map(|it| it.1) })
        })
    }
}

/// The outputs of one name. At least one run has it.
#[derive(Clone, Copy)]
pub struct OutputPair<'a> {
    /// Its path below the folder or in the archive.
    pub name: &'a str,
    old: Option<&'a SourceFile>,
    new: Option<&'a SourceFile>,
}

/// What reading a pair has shown.
pub enum PairReading {
    /// Both runs have it.
    Both(Agreement),
    /// Only this one has, and its first line is this.
    Only(Side, String),
}

impl OutputPair<'_> {
    /// Whether the earlier run has it.
    pub fn is_in_old_run(&self) -> bool {
        self.old.is_some()
    }

    fn is_whole(&self) -> bool {
        self.old.is_some() && self.new.is_some()
    }

    /// Reads the outputs as far as they agree. It fails if one cannot be read.
    pub fn read(&self) -> Result<PairReading, SideFault> {
        let only = |file, side| Ok(PairReading::Only(side, words::first_line(file, side)?));
        match (self.old, self.new) {
            (Some(old), Some(new)) => words::compare(old, new).map(PairReading::Both),
            (Some(old), None) => only(old, Side::Old),
            (None, Some(new)) => only(new, Side::New),
            (None, None) => unreachable!("a pair is made only of a file that is there"),
        }
    }
}
