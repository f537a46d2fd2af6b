//! Handing out the work of reading, a chunk at a time: a slab of a large file, or a few small files.

use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ladderpipe_messages::Message;

use super::batch::{Batch, Entry};
use super::context::Context;
use super::from_table;
use super::from_text::{self, SMALL_TEXT_BYTES};
use super::text_cutter::TextCutter;
use crate::bytes::{Opened, PendingSlab, Slab, Slabs};
use crate::fault::Fault;
use crate::files::{AnswerFile, CaseFile, Form, Skipped, SourceFile};
use crate::limits::CHUNK_BYTES;
use crate::options::ReadOptions;
use crate::pairing::{self, CaseFiles, Listing};
use crate::tables::{self, TableFile};
use crate::text::vector::VectorParser;

/// What a file turns out to be once it is opened.
enum OpenFile {
    InSlabs(Box<dyn Supply>),
    SmallText(Opened),
}

/// The cases of some sources, in order.
pub struct Reader {
    context: Arc<Context>,
    case_files: Arc<CaseFiles>,
    /// The numbers of the files that have not been begun.
    waiting: Range<usize>,
    /// The file that is being handed out in slabs.
    supply: Option<Box<dyn Supply>>,
    /// The archives in folders, whose members have no path on disk.
    archives: Vec<PathBuf>,
    skipped: Skipped,
}

impl Reader {
    /// Lists the sources: folders, archives, tables, workbooks, JSON, text files, or `-` for standard input.
    ///
    /// It fails only if a source is not there or is no use as a whole. Any other fault becomes an
    /// entry, so that the remaining cases are still read. Folders and archives are listed on the
    /// threads of the current `rayon` pool.
    pub fn open(sources: &[impl AsRef<Path>], options: ReadOptions) -> Result<Self, Fault> {
        let sources: Vec<&Path> = sources.iter().map(AsRef::as_ref).collect();
        let listing = pairing::list(&sources, &options)?;
        Ok(Self::new(listing, options))
    }

    /// Reads a table, a workbook, JSON or a text from memory, as if it were a file called `name`.
    pub fn from_bytes(name: &str, bytes: impl Into<Arc<[u8]>>, options: ReadOptions) -> Self {
        let file = SourceFile::in_memory(name, bytes.into());
        let case_files = CaseFiles::lone(file, Form::OnlySource, String::new());
        Self::new(Listing { case_files, ..Listing::default() }, options)
    }

    fn new(listing: Listing, options: ReadOptions) -> Self {
        Self {
            context: Arc::new(Context::new(options, listing.outputs)),
            waiting: 0..listing.case_files.len(),
            case_files: Arc::new(listing.case_files),
            supply: None,
            archives: listing.archives,
            skipped: listing.skipped,
        }
    }

    /// Puts the next piece of work into `chunk`, whose buffers are used again. `false` at the end.
    pub fn read(&mut self, chunk: &mut Chunk) -> bool {
        chunk.reset(&self.context, &self.case_files);
        loop {
            if let Some(supply) = &mut self.supply {
                if chunk.take_from(&mut **supply) {
                    return true;
                }
                self.supply = None;
            }
            let Some(next) = self.waiting.clone().next() else { return chunk.has_files() };
            let is_small_text = self.is_small_text(next);
            // Any other file gets chunks of its own.
            if chunk.is_full() || !is_small_text && chunk.has_files() {
                return true;
            }
            self.waiting.next();
            if is_small_text { chunk.add_file(next, None) } else { self.begin(next, chunk) }
        }
    }

    /// Whether that is known of the file without opening it.
    fn is_small_text(&self, number: usize) -> bool {
        let input = self.case_files.input(number);
        self.case_files.form(number) == Form::Text
            && input.size.is_some()
            && !input.may_exceed(SMALL_TEXT_BYTES as u64)
    }

    /// Starts to hand the file out in slabs, or adds it to the chunk if it is a small text.
    fn begin(&mut self, number: usize, chunk: &mut Chunk) {
        match self.open_file(self.case_files.get(number)) {
            Ok(OpenFile::InSlabs(supply)) => self.supply = Some(supply),
            Ok(OpenFile::SmallText(text)) => chunk.add_file(number, Some(Ok(text))),
            Err(fault) => chunk.add_file(number, Some(Err(fault))),
        }
    }

    /// It fails if the file is no use as a whole.
    fn open_file(&mut self, file: CaseFile) -> Result<OpenFile, Fault> {
        let path = &file.input.path;
        let options = &self.context.options;
        let supply = match file.form {
            Form::Text => return Ok(self.as_text(file.input.open()?, file)),
            Form::MaybeTable | Form::OnlySource => match TableFile::open(&file.input)? {
                TableFile::Workbook(workbook) => {
                    from_table::workbook(&file, *workbook, &mut self.skipped)?
                }
                TableFile::Text(opened) if tables::is_json(path, &opened.head) => {
                    from_table::json(&file, opened, options)?
                }
                TableFile::Text(opened) => match tables::csv::header_of_cases(path, &opened.head) {
                    Some(header) => from_table::csv(&file, opened, header, options)?,
                    None => return Ok(self.as_text(opened, file)),
                },
            },
        };
        Ok(OpenFile::InSlabs(supply))
    }

    fn as_text(&self, opened: Opened, file: CaseFile) -> OpenFile {
        if opened.is_all_read() && opened.head.len() <= self.context.options.slab_bytes() {
            return OpenFile::SmallText(opened);
        }
        OpenFile::InSlabs(from_text::large(file, opened, &self.context))
    }

    /// Reads on this thread alone, and calls `visit` on each entry until it says to stop.
    pub fn for_each(&mut self, mut visit: impl FnMut(Entry<'_>) -> ControlFlow<()>) {
        let mut chunk = Chunk::default();
        let mut batch = Batch::default();
        while self.read(&mut chunk) {
            while chunk.parse(&mut batch) {
                if batch.entries().try_for_each(&mut visit).is_break() {
                    return;
                }
            }
        }
    }

    /// The bytes in the files that have not been begun, if that is known. See [`Chunk::bytes`].
    pub fn bytes(&self) -> Option<u64> {
        self.case_files.bytes_from(self.waiting.start)
    }

    /// The files on disk that have not been begun, their answer files, and any archives.
    pub fn paths(&self) -> Vec<PathBuf> {
        let own = self.waiting.clone().flat_map(|number| self.case_files.files(number));
        let own = own.filter_map(SourceFile::on_disk);
        own.chain(self.other_paths()).map(PathBuf::from).collect()
    }

    /// The files of cases as they are stored, begun or not.
    pub fn listed_files(&self) -> Vec<CaseFile> {
        (0..self.case_files.len()).map(|number| self.case_files.get(number)).collect()
    }

    /// The files of cases, begun or not.
    pub(crate) fn case_files(&self) -> &Arc<CaseFiles> {
        &self.case_files
    }

    /// Those of [`Reader::paths`] that are not among the files of cases and their answers.
    pub(crate) fn other_paths(&self) -> impl Iterator<Item = &Path> {
        let outputs = self.context.outputs.iter().flat_map(|outputs| outputs.files());
        let unread = self.archives.iter().chain(&self.skipped.answers);
        outputs.filter_map(SourceFile::on_disk).chain(unread.map(PathBuf::as_path))
    }

    /// With [`ReadOptions::plan_answer_files`], where the answers to the files that have not been
    /// begun belong.
    pub fn answer_files(&self) -> impl Iterator<Item = &AnswerFile> {
        self.waiting.clone().filter_map(|number| self.case_files.answer_file(number))
    }

    /// The files on disk that have not been begun, without their answer files.
    pub fn case_paths(&self) -> impl Iterator<Item = &Path> {
        let files =
            self.waiting.clone().filter_map(|number| self.case_files.input(number).on_disk());
        files.chain(self.archives.iter().map(PathBuf::as_path))
    }

    /// The number of files that were skipped as holding no cases: READMEs, sources, backups.
    pub fn litter(&self) -> usize {
        self.skipped.files.len()
    }

    /// Their paths, as ids would spell them, in the order of the sources and then in natural order.
    pub fn skipped_files(&self) -> &[String] {
        &self.skipped.files
    }

    /// What the user should know about skipped files and lines. Complete once every chunk is parsed.
    pub fn warnings(&self) -> Vec<Message> {
        let mut warnings = self.skipped.warnings.clone();
        warnings.extend(self.context.warnings());
        warnings
    }
}

/// The most files in a chunk: enough to make a turn worth taking, and few enough to share out.
const MOST_FILES: usize = 64;

/// Work from [`Reader::read`](crate::Reader::read). Keep one for each thread.
#[derive(Default)]
pub struct Chunk {
    context: Arc<Context>,
    case_files: Arc<CaseFiles>,
    /// It has either a slab or files.
    slab: Option<PendingSlab<AnyRecords>>,
    files: VecDeque<WaitingFile>,
    /// The records that are being parsed.
    begun: Option<(Slab, AnyRecords)>,
    /// The memory of the last slab, for the next.
    buffer: Vec<u8>,
    cutter: TextCutter,
    bytes: u64,
}

/// A small text file that waits to be parsed.
struct WaitingFile {
    /// Its number among the files of cases.
    number: usize,
    /// Its text, if the reader has had to open it to see what it is.
    opened: Option<Result<Opened, Fault>>,
}

impl Chunk {
    /// Replaces the contents of `batch` with the next entries. `false` once there are no more.
    ///
    /// Chunks may be parsed on any threads and in any order. One may turn out to have no entries.
    pub fn parse(&mut self, batch: &mut Batch) -> bool {
        batch.clear();
        while !batch.is_full()
            && let Some((slab, mut records)) = self.begun.take().or_else(|| self.cut_next())
        {
            if records.add_entries(&slab, &self.context, &mut self.cutter.parser, batch) {
                self.begun = Some((slab, records));
            } else {
                self.buffer = slab.into_buffer();
            }
        }
        !batch.is_empty()
    }

    /// The bytes of input that it stands for, to measure progress by.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    fn cut_next(&mut self) -> Option<(Slab, AnyRecords)> {
        if let Some(slab) = self.slab.take() {
            return slab.cut();
        }
        let WaitingFile { number, opened } = self.files.pop_front()?;
        let file = self.case_files.get(number);
        Some(from_text::small(file, opened, &self.context, &mut self.cutter))
    }

    fn reset(&mut self, context: &Arc<Context>, case_files: &Arc<CaseFiles>) {
        self.context = Arc::clone(context);
        self.case_files = Arc::clone(case_files);
        self.cutter.suit(&context.options);
        self.slab = None;
        self.files.clear();
        self.begun = None;
        self.bytes = 0;
    }

    /// Takes the next slab of a file. `false` once that has ended.
    fn take_from(&mut self, supply: &mut dyn Supply) -> bool {
        self.slab = supply.next_slab(&mut self.buffer);
        self.bytes = self.slab.as_ref().map_or(0, |slab| slab.bytes);
        self.slab.is_some()
    }

    fn add_file(&mut self, number: usize, opened: Option<Result<Opened, Fault>>) {
        let size = self.case_files.input(number).size;
        self.bytes = self.bytes.saturating_add(size.unwrap_or(0));
        self.files.push_back(WaitingFile { number, opened });
    }

    fn has_files(&self) -> bool {
        !self.files.is_empty()
    }

    fn is_full(&self) -> bool {
        self.files.len() == MOST_FILES || self.bytes >= CHUNK_BYTES as u64
    }
}

/// The records that have been cut from one slab, and can be parsed on any thread.
pub(super) trait Records: Send {
    /// Adds the next entries to the batch, until that is full. `false` if there are no more.
    fn add_entries(
        &mut self,
        slab: &Slab,
        context: &Context,
        parser: &mut VectorParser,
        batch: &mut Batch,
    ) -> bool;
}

pub(super) type AnyRecords = Box<dyn Records>;

/// A file that is handed out in slabs.
pub(super) trait Supply: Send {
    /// The next slab, which may take the memory of `buffer`. `None` once the file has ended.
    fn next_slab(&mut self, buffer: &mut Vec<u8>) -> Option<PendingSlab<AnyRecords>>;
}

impl Supply for Slabs<AnyRecords> {
    fn next_slab(&mut self, buffer: &mut Vec<u8>) -> Option<PendingSlab<AnyRecords>> {
        self.next(buffer)
    }
}

impl Supply for std::vec::IntoIter<PendingSlab<AnyRecords>> {
    fn next_slab(&mut self, _: &mut Vec<u8>) -> Option<PendingSlab<AnyRecords>> {
        self.next()
    }
}
