//! Handing out the work of reading, a chunk at a time.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ladderpipe_core::Problem;

use crate::Fault;
use crate::chunk::{Chunk, Context};
use crate::encoding::Opened;
use crate::folder::{self, Item, Listed, Notes, Place};
use crate::table::{self, Cutter, SLAB_BYTES, Sniff, Table};

/// Where the answers to compare with come from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answers {
    /// The sources themselves: answer files, an `expected` column, numbers below the cases.
    #[default]
    Stored,
    /// This folder or zip of a program's outputs.
    From(PathBuf),
    /// Nowhere; none are read.
    Ignored,
}

/// How to read. Start from the default and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Refuses cases of the other kind, and names the bounds for `strict`.
    pub problem: Option<Problem>,
    /// Refuses cases that are past the statement's bounds.
    pub strict: bool,
    /// See [`Answers`].
    pub answers: Answers,
    /// Fills in [`Entry::input`](crate::Entry::input).
    pub keep_inputs: bool,
    #[doc(hidden)]
    pub plan_answer_files: bool,
}

impl ReadOptions {
    #[inline]
    pub(crate) fn wants_stored(&self) -> bool {
        matches!(self.answers, Answers::Stored)
    }
}

/// The most files in a chunk: enough to make a turn worth taking, and few enough to share out.
const FILES_IN_CHUNK: usize = 64;

/// The cases of some sources, in order.
pub struct Reader {
    context: Arc<Context>,
    items: VecDeque<Item>,
    table: Option<(Arc<Table>, Cutter)>,
    notes: Notes,
}

impl Reader {
    /// Lists the sources: folders, zips, tables, text files, or `-` for standard input.
    ///
    /// It fails only if a source is not there or is no use as a whole. Any other fault becomes an
    /// entry, so that the remaining cases are still read.
    pub fn open(sources: &[impl AsRef<Path>], options: ReadOptions) -> Result<Self, Fault> {
        let sources: Vec<&Path> = sources.iter().map(AsRef::as_ref).collect();
        let listing = folder::list(&sources, &options)?;
        let context = Arc::new(Context::new(options, listing.outputs));
        Ok(Self { context, items: listing.items.into(), table: None, notes: listing.notes })
    }

    /// Reads a table or a text from memory, as if it were a file called `name`.
    pub fn from_bytes(name: &str, bytes: impl Into<Arc<[u8]>>, options: ReadOptions) -> Self {
        let bytes = bytes.into();
        let file = Listed {
            path: name.into(),
            size: Some(bytes.len() as u64),
            place: Place::Memory(bytes),
        };
        let items = [Item::new(file, None, Some(false))].into();
        Self {
            context: Arc::new(Context::new(options, None)),
            items,
            table: None,
            notes: Notes::default(),
        }
    }

    /// Puts the next piece of work into `chunk`, whose buffers are used again. `false` at the end.
    pub fn read(&mut self, chunk: &mut Chunk) -> bool {
        chunk.reset(&self.context);
        loop {
            if let Some((table, cutter)) = &mut self.table {
                if chunk.cut_from(table, cutter) {
                    return true;
                }
                self.table = None;
            }
            let is_full = chunk.files() == FILES_IN_CHUNK || chunk.bytes() >= SLAB_BYTES as u64;
            let Some(item) = self.items.front() else { return chunk.files() > 0 };
            if is_full || item.table.is_some() && chunk.files() > 0 {
                return true;
            }
            let Some(item) = self.items.pop_front() else { return false };
            match item.table {
                None => chunk.add_file(item, None),
                Some(prefixed) => {
                    if let Some(text) = self.begin_table(&item, prefixed).transpose() {
                        chunk.add_file(item, Some(text));
                    }
                }
            }
        }
    }

    /// Starts to cut the file if it is a table, and otherwise gives it back as a text.
    fn begin_table(&mut self, item: &Item, prefixed: bool) -> Result<Option<Opened>, Fault> {
        let opened = item.file.open()?;
        let (Sniff::Cases(header) | Sniff::Other(Some(header))) =
            table::sniff(&item.file.path, &opened.head)
        else {
            return Ok(Some(opened));
        };
        let prefix = if prefixed { format!("{}/", item.id) } else { String::new() };
        let (table, cutter) = Table::open(header, opened, item.label(), prefix, SLAB_BYTES)?;
        self.table = Some((Arc::new(table), cutter));
        Ok(None)
    }

    /// The bytes in the files that have not been begun, if that is known. See [`Chunk::bytes`].
    pub fn bytes(&self) -> Option<u64> {
        self.items.iter().try_fold(0u64, |sum, item| Some(sum.saturating_add(item.file.size?)))
    }

    /// The files on disk that have not been begun, and their answer files.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let own = self.items.iter().flat_map(|item| item.answer.iter().chain([&item.file]));
        own.chain(self.context.outputs.iter().flat_map(|outputs| outputs.files()))
            .filter_map(Listed::on_disk)
    }

    /// The number of files that were skipped as holding no cases: READMEs, sources, backups.
    pub fn litter(&self) -> usize {
        self.notes.litter
    }

    /// What the user should know about skipped files and lines. Complete once every chunk is parsed.
    pub fn warnings(&self) -> Vec<String> {
        self.notes.warnings.iter().cloned().chain(self.context.warnings()).collect()
    }
}
