//! The flags that mark a class, and the files that they ask for.

use std::io;
use std::path::PathBuf;

use anyhow::Context;
use ladderpipe_grader::{Finder, Gradebook, Judgement, Lang, Submissions, check_feedback_folder};
use ladderpipe_io::report::{Format, Summary, TableKind};

use super::outputs::Outputs;
use super::sink::{Replacing, Sink};
use crate::exit::Exit;
use crate::ui;

#[derive(clap::Args)]
pub(crate) struct ClassFlags {
    /// Write a row for each student, with verdicts and scores, to this .xlsx or .csv
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// Write a page for each student into this folder
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
}

/// The gradebook's file, begun, and the folder for the pages.
pub(crate) struct ClassOutputs {
    gradebook: Option<(Format, Sink)>,
    feedback: Option<PathBuf>,
}

impl ClassFlags {
    pub(crate) fn are_given(&self) -> bool {
        self.places().next().is_some()
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = &PathBuf> {
        self.gradebook.iter().chain(&self.feedback)
    }

    /// Tells the finder who the students are, and which files are the teacher's own.
    pub(crate) fn set_up(&self, finder: Finder) -> anyhow::Result<Finder> {
        Ok(finder.class(self.are_given()).ignore(self.places()))
    }

    /// Says who the students are, and begins the outputs. It is `None` if there is no class.
    pub(crate) fn begin(
        &self,
        class: &Submissions,
        _lang: Lang,
        outputs: &mut Outputs,
    ) -> anyhow::Result<Option<ClassOutputs>> {
        self.open(class, outputs)
    }

    /// It fails now, and not after the judging, if either cannot be written.
    pub(crate) fn open(
        &self,
        class: &Submissions,
        outputs: &mut Outputs,
    ) -> anyhow::Result<Option<ClassOutputs>> {
        if let Some(folder) = &self.feedback {
            check_feedback_folder(folder, &class.students)?;
        }
        let mut gradebook = None;
        if let Some(path) = &self.gradebook {
            let format = Format::for_file(path, TableKind::Cases)
                .filter(|format| Gradebook::FORMATS.contains(format))
                .with_context(|| {
                    format!("the gradebook {} must end in .xlsx, .csv or .tsv", path.display())
                })?;
            gradebook = Some((format, outputs.open(path)?));
        }
        Ok(self.are_given().then(|| ClassOutputs { gradebook, feedback: self.feedback.clone() }))
    }
}

impl ClassOutputs {
    /// Marks the class, and adds the marks to the summary that a page shows.
    pub(crate) fn mark<'a>(
        &self,
        class: &'a Submissions,
        judgement: &'a Judgement,
        _summary: &mut Summary,
    ) -> Gradebook<'a> {
        Gradebook::of(class, judgement, Lang::English)
    }

    /// Writes the files, says how the class did, and gives the exit code of its marks.
    pub(crate) fn write(self, gradebook: &Gradebook<'_>) -> anyhow::Result<Exit> {
        self.finish(gradebook)?;
        ui::note(ui::gradebook_line(gradebook, Lang::English));
        Ok(Exit::of(gradebook.tally()))
    }

    pub(crate) fn finish(self, gradebook: &Gradebook<'_>) -> anyhow::Result<()> {
        let write_table = |(format, sink)| -> io::Result<()> {
            let sink: Sink = gradebook.write(format, sink)?;
            sink.finish(Replacing::Any)
        };
        // One that cannot be written does not cost the other.
        let table = self.gradebook.map(write_table).transpose();
        let pages = self.feedback.map(|folder| gradebook.write_feedback(&folder)).transpose();
        table?;
        pages?;
        Ok(())
    }
}
