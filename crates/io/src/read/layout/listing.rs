//! From the sources that a user names to the files to read, each with its answer file and its id.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::case_file::{CaseFile, Form};
use super::litter::without_litter;
use super::lone_file::{Neighbours, answer_in_twin_folder};
use super::outputs::Outputs;
use super::{folder, ids, new_answers};
use crate::fault::{Fault, FaultKind};
use crate::read::options::{Answers, ReadOptions};
use crate::read::source::path::name_of;
use crate::read::source::{self, Skipped, SourceFile, is_standard_input};

/// Everything that a [`Reader`](crate::Reader) will read.
#[derive(Default)]
pub(crate) struct Listing {
    pub(crate) case_files: Vec<CaseFile>,
    pub(crate) outputs: Option<Outputs>,
    pub(crate) skipped: Skipped,
}

pub(crate) fn list(sources: &[&Path], options: &ReadOptions) -> Result<Listing, Fault> {
    let mut lister = Lister {
        options,
        has_several_sources: sources.len() > 1,
        neighbours: Neighbours::default(),
        listing: Listing::default(),
    };
    for (source, name) in sources.iter().zip(ids::source_names(sources)) {
        lister.add_source(source, &name)?;
    }
    lister.drop_answers_named_as_sources();
    ids::make_unique(&mut lister.listing.case_files);
    if let Answers::From(folder) = &options.answers {
        lister.add_outputs(folder)?;
    }
    Ok(lister.listing)
}

struct Lister<'a> {
    options: &'a ReadOptions,
    has_several_sources: bool,
    neighbours: Neighbours,
    listing: Listing,
}

impl Lister<'_> {
    fn add_source(&mut self, source: &Path, name: &str) -> Result<(), Fault> {
        let mut skipped = Skipped::default();
        let prefix = if self.has_several_sources { format!("{name}/") } else { String::new() };
        let mut case_files = match files_below(source, &mut skipped)? {
            Some(files) => {
                let files = without_litter(files, &mut skipped);
                let mut case_files = folder::arrange(files, &mut skipped);
                for case_file in &mut case_files {
                    case_file.prefix.clone_from(&prefix);
                }
                case_files
            }
            None => vec![self.lone_file(source, name)],
        };
        if self.needs_answers() {
            for case_file in case_files.iter_mut().filter(|case_file| case_file.answer.is_none()) {
                case_file.answer = answer_in_twin_folder(&case_file.input);
            }
        }
        if self.options.plan_answer_files {
            new_answers::plan(&mut case_files);
        }
        if case_files.is_empty() && self.has_several_sources {
            skipped.warn(".", "no case found here");
        }
        self.listing.case_files.extend(case_files);
        self.listing.skipped.add(skipped, &prefix);
        Ok(())
    }

    /// Among several sources the answers are found even if they are not read, lest they be taken
    /// for cases.
    fn needs_answers(&self) -> bool {
        self.options.wants_stored() || self.options.plan_answer_files || self.has_several_sources
    }

    fn lone_file(&mut self, source: &Path, name: &str) -> CaseFile {
        let file = SourceFile::named(source, ids::short_name(source));
        let answer = if self.needs_answers() { self.neighbours.answer_to(&file) } else { None };
        let form = if self.has_several_sources { Form::MaybeTable } else { Form::OnlySource };
        // Its name is its path already; only the folders that tell it apart are new.
        let prefix = name.strip_suffix(&file.path).unwrap_or("").to_owned();
        CaseFile { prefix, ..CaseFile::new(file, answer, form) }
    }

    /// `grade tests/*` names the answers along with their inputs.
    fn drop_answers_named_as_sources(&mut self) {
        let case_files = &mut self.listing.case_files;
        let answers = case_files.iter().filter_map(|case_file| case_file.answer.as_ref());
        let answers: HashSet<PathBuf> =
            answers.filter_map(SourceFile::on_disk).map(Path::to_owned).collect();
        case_files.retain(|file| !file.input.on_disk().is_some_and(|path| answers.contains(path)));
    }

    fn add_outputs(&mut self, folder: &Path) -> Result<(), Fault> {
        let Some(files) = files_below(folder, &mut Skipped::default())? else {
            let fault = Fault::new(FaultKind::WrongFormat, "the answers must be a folder or a zip");
            return Err(fault.in_file(&name_of(folder.as_os_str())));
        };
        let files = without_litter(files, &mut self.listing.skipped);
        let prefix = format!("{}/", ids::short_name(folder));
        self.listing.outputs = Some(Outputs::new(files, prefix, &mut self.listing.case_files));
        Ok(())
    }
}

/// The files in a folder or a zip. `None` for any other source that exists.
fn files_below(source: &Path, skipped: &mut Skipped) -> Result<Option<Vec<SourceFile>>, Fault> {
    if is_standard_input(source) {
        return Ok(None);
    }
    let in_source = |fault: Fault| fault.in_file(&name_of(source.as_os_str()));
    let about = source.metadata().map_err(Fault::unreadable).map_err(in_source)?;
    if about.is_dir() {
        Ok(Some(source::walk(source, usize::MAX, skipped)))
    } else if source::is_zip(source) {
        source::members(source).map(Some).map_err(in_source)
    } else {
        Ok(None)
    }
}
