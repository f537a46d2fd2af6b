//! The inputs of any problem, each with the file of its answer. They are told by their names alone.

use std::path::{Path, PathBuf};

use ladderpipe_messages::Message;

use crate::fault::Fault;
use crate::files::{AnswerFile, SourceFile};
use crate::options::ReadOptions;
use crate::pairing::{Listing, has_input_name, list};

/// One input, whose bytes may be anything.
pub struct BytePair {
    /// The `id` column.
    pub id: String,
    /// Its file.
    pub input: SourceFile,
    /// The file of its stored answer.
    pub answer: Option<SourceFile>,
    /// Where its answer belongs, if the options have asked for that.
    pub answer_file: Option<AnswerFile>,
}

impl BytePair {
    /// Whether it is taken for an input only because its name has a digit.
    pub fn is_a_guess(&self) -> bool {
        self.answer.is_none() && !has_input_name(&self.input.path)
    }
}

/// All the pairs of some sources.
#[derive(Default)]
pub struct BytePairs {
    /// In natural order.
    pub pairs: Vec<BytePair>,
    /// What the user should know about skipped files.
    pub warnings: Vec<Message>,
    /// The number of files that are neither inputs nor answers.
    pub files_skipped: usize,
    /// Their paths, as ids would spell them, in order.
    pub skipped_files: Vec<String>,
    /// The archives that the pairs are in, and the answers that are not used.
    other_paths: Vec<PathBuf>,
}

impl BytePairs {
    /// Lists folders, archives and single files, in every layout that a [`Reader`](crate::Reader)
    /// pairs. Of the options, only those on answers count.
    ///
    /// It fails if a source is not there, or is a table.
    pub fn list(sources: &[&Path], mut options: ReadOptions) -> Result<Self, Fault> {
        options.are_bytes = true;
        let Listing { case_files, outputs, skipped, archives } = list(sources, &options)?;
        let pair = |number| {
            let file = case_files.get(number);
            BytePair {
                id: file.id,
                input: file.input,
                answer: file.answer,
                answer_file: file.answer_file,
            }
        };
        let mut warnings = skipped.warnings;
        warnings.extend(outputs.iter().flat_map(|outputs| outputs.unused()));
        Ok(Self {
            pairs: (0..case_files.len()).map(pair).collect(),
            warnings,
            files_skipped: skipped.files.len(),
            skipped_files: skipped.files,
            other_paths: [archives, skipped.answers].concat(),
        })
    }

    /// The inputs on the disk.
    pub fn input_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.pairs.iter().filter_map(|pair| pair.input.on_disk()).map(PathBuf::from)
    }

    /// Every file that holds a test, none of which an output should replace.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let answers = self.pairs.iter().filter_map(|pair| pair.answer.as_ref()?.on_disk());
        self.input_paths().chain(answers.map(PathBuf::from)).chain(self.other_paths.iter().cloned())
    }
}
