//! From the sources that a user names to the files to read, each with its answer file and its id.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use ladderpipe_messages::Message;

use super::answers::{
    Neighbours, ProgramOutputs, add_answers_from_twin, answer_in_twin, lone_file, may_have_twin,
};
use super::case_files::{CaseFiles, make_ids_unique, short_name, source_names};
use super::litter::{keep_only_tests, remove_litter};
use super::new_names::plan_answer_files;
use super::sorting::{byte_files_among, case_files_among, has_table_name, is_named_as_workbook};
use crate::fault::{Fault, FaultKind};
use crate::files::path::name_of;
use crate::files::{Form, Skipped, SourceFile, Unpacker, is_standard_input, walk};
use crate::options::{Answers, ReadOptions};

/// Everything that a [`Reader`](crate::Reader) will read.
#[derive(Default)]
pub(crate) struct Listing {
    pub(crate) case_files: CaseFiles,
    pub(crate) outputs: Option<ProgramOutputs>,
    pub(crate) skipped: Skipped,
    /// The archives that were found in folders.
    pub(crate) archives: Vec<PathBuf>,
}

pub(crate) fn list(sources: &[&Path], options: &ReadOptions) -> Result<Listing, Fault> {
    let mut lister = Lister {
        options,
        has_several_sources: sources.len() > 1,
        neighbours: Neighbours::new(options.are_bytes),
        unpacker: Unpacker::default(),
        listing: Listing::default(),
    };
    for (source, name) in sources.iter().zip(source_names(sources)) {
        lister.add_source(source, &name)?;
    }
    // Otherwise no file is found twice, since the files of one folder are sorted together.
    if sources.len() > 1 || sources.iter().any(|source| may_have_twin(source)) {
        lister.drop_answers_named_as_sources();
    }
    make_ids_unique(&mut lister.listing.case_files);
    if let Answers::From(folder) = &options.answers {
        lister.add_outputs(folder)?;
    }
    Ok(Listing { archives: lister.unpacker.on_disk, ..lister.listing })
}

struct Lister<'a> {
    options: &'a ReadOptions,
    has_several_sources: bool,
    neighbours: Neighbours,
    unpacker: Unpacker,
    listing: Listing,
}

impl Lister<'_> {
    fn add_source(&mut self, source: &Path, name: &str) -> Result<(), Fault> {
        let mut skipped = Skipped::default();
        let prefix = if self.has_several_sources { format!("{name}/") } else { String::new() };
        let mut case_files = match self.files_below(source, &mut skipped)? {
            Some(mut files) => {
                keep_only_tests(&mut files, &mut skipped);
                remove_litter(&mut files, &mut skipped);
                let sort = if self.options.are_bytes { byte_files_among } else { case_files_among };
                let mut case_files = sort(files, prefix.clone(), &mut skipped);
                if may_have_twin(source) {
                    add_answers_from_twin(&mut case_files);
                }
                case_files
            }
            None if self.options.are_bytes && has_table_name(name) => {
                let why = Message::new("source-is-a-table");
                return Err(Fault::new(FaultKind::WrongFormat, why).in_file(name));
            }
            None => self.lone_file(source, name),
        };
        if self.options.plan_answer_files {
            plan_answer_files(&mut case_files);
        }
        if case_files.len() == 0 && self.has_several_sources {
            skipped.warn(".", Message::new("source-has-no-case"));
        }
        self.listing.case_files.append(case_files);
        self.listing.skipped.add(skipped, &prefix);
        Ok(())
    }

    /// Among several sources the answers are found even if they are not read, lest they be taken
    /// for cases.
    fn needs_answers(&self) -> bool {
        self.options.wants_stored() || self.options.plan_answer_files || self.has_several_sources
    }

    fn lone_file(&mut self, source: &Path, name: &str) -> CaseFiles {
        let file = lone_file(source);
        let mut answer = None;
        if self.needs_answers() {
            let beside = self.neighbours.answer_to(&file);
            answer = beside.or_else(|| answer_in_twin(&file));
        }
        let form = if self.has_several_sources { Form::MaybeTable } else { Form::OnlySource };
        // Its name is its path already; only the folders that tell it apart are new.
        let prefix = name.strip_suffix(&short_name(source)).unwrap_or("").to_owned();
        let mut case_files = CaseFiles::lone(file, form, prefix);
        case_files.set_answer(0, answer);
        case_files
    }

    /// `grade tests/*` names the answers along with their inputs.
    fn drop_answers_named_as_sources(&mut self) {
        let case_files = &self.listing.case_files;
        let numbers = 0..case_files.len();
        let answers: HashSet<_> =
            numbers.clone().filter_map(|number| case_files.answer(number)?.on_disk()).collect();
        let is_answer = |number| {
            case_files.input(number).on_disk().is_some_and(|input| answers.contains(input))
        };
        let are_answers = numbers.map(is_answer).collect();
        self.listing.case_files.remove(are_answers);
    }

    /// The files in a folder or an archive. `None` for any other source that exists.
    fn files_below(
        &mut self,
        source: &Path,
        skipped: &mut Skipped,
    ) -> Result<Option<Vec<SourceFile>>, Fault> {
        if is_standard_input(source) {
            return Ok(None);
        }
        let in_source = |fault: Fault| fault.in_file(&name_of(source.as_os_str()));
        if source.metadata().map_err(Fault::unreadable).map_err(in_source)?.is_dir() {
            let files = walk(source, usize::MAX, skipped);
            return Ok(Some(self.unpacker.unpack_among(files, skipped)));
        }
        let file = SourceFile::named(source, short_name(source));
        match self.unpacker.unpack_source(&file, skipped) {
            // The reader of workbooks will say what is wrong with it.
            Err(_) if is_named_as_workbook(&file.path) => Ok(None),
            unpacked => unpacked.map_err(in_source),
        }
    }

    fn add_outputs(&mut self, folder: &Path) -> Result<(), Fault> {
        let Some(mut files) = self.files_below(folder, &mut Skipped::default())? else {
            let fault =
                Fault::new(FaultKind::WrongFormat, Message::new("source-of-answers-is-a-file"));
            return Err(fault.in_file(&name_of(folder.as_os_str())));
        };
        let prefix = format!("{}/", short_name(folder));
        let mut skipped = Skipped::default();
        remove_litter(&mut files, &mut skipped);
        self.listing.skipped.add(skipped, &prefix);
        files.retain(|file| !has_table_name(&file.path));
        for number in 0..self.listing.case_files.len() {
            let stored = self.listing.case_files.answer(number).and_then(SourceFile::on_disk);
            self.listing.skipped.answers.extend(stored.map(PathBuf::from));
            self.listing.case_files.set_answer(number, None);
        }
        self.listing.outputs = Some(ProgramOutputs::new(
            files,
            prefix,
            &mut self.listing.case_files,
            self.options.are_bytes,
        ));
        Ok(())
    }
}
