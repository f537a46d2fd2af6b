//! Handing out the work of reading, a chunk at a time.

use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::batch::{Batch, Entry};
use super::chunk::Chunk;
use super::context::Context;
use super::from_table;
use super::from_text::{self, SMALL_TEXT_BYTES};
use super::records::Supply;
use crate::fault::Fault;
use crate::read::bytes::Opened;
use crate::read::layout::{self, CaseFiles, Listing};
use crate::read::options::ReadOptions;
use crate::read::source::{AnswerFile, CaseFile, Form, Skipped, SourceFile};
use crate::read::tables::{self, TableFile};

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
        let listing = layout::list(&sources, &options)?;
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
        self.skipped.count
    }

    /// What the user should know about skipped files and lines. Complete once every chunk is parsed.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.skipped.warnings.clone();
        warnings.extend(self.context.warnings());
        warnings
    }
}
