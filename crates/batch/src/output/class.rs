//! The flags that mark a class, and the files that they ask for.

use std::io::Write;
use std::path::{Path, PathBuf};

use ladderpipe_grader::{
    FeedbackLayout, Finder, Gradebook, Judgement, Lang, Roster, StudentPattern, Submissions, Upload,
};
use ladderpipe_io::report::{Format, Summary, TableKind};
use ladderpipe_io::{FileSet, Message, OutputKind};

use super::outputs::Outputs;
use super::sink::Sink;
use crate::exit::Exit;
use crate::ui;

#[derive(clap::Args)]
#[command(next_help_heading = "A class")]
pub(crate) struct ClassFlags {
    /// Write a row for each student, with verdicts and scores, to this .xlsx or .csv
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// Write a page for each student into this folder, or into a .zip for Moodle's bulk upload
    #[arg(long, value_name = "DIR|FILE.zip")]
    feedback: Option<PathBuf>,
    /// Where the students stand in the paths, as in '*/{id}_{student}/' or '{student}_v{try}.*'
    /// [default: a course system's names, the roster's, or the top level]
    #[arg(long, value_name = "PATTERN")]
    students: Option<StudentPattern>,
    /// A class list or the course system's exported sheet; everybody on it gets a row
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Write the roster again, with the totals filled in, for the course system to import
    #[arg(long, value_name = "FILE", requires = "roster")]
    upload: Option<PathBuf>,
    /// The column for the totals, which is added if it is not there [default: Moodle's Grade, or
    /// else total]
    #[arg(long, value_name = "NAME", requires = "upload", value_parser = heading)]
    column: Option<String>,
    /// What full marks are in that column [default: 100]
    #[arg(long, value_name = "N", requires = "upload", value_parser = full_marks)]
    out_of: Option<f64>,
}

fn heading(text: &str) -> Result<String, Message> {
    if text.trim().is_empty() { Err(Message::new("upload-needs-heading")) } else { Ok(text.into()) }
}

fn full_marks(text: &str) -> Result<f64, Message> {
    text.parse()
        .ok()
        .filter(|it| (0.01..=1e9).contains(it))
        .ok_or_else(|| Message::new("upload-needs-number"))
}

/// The files of a class, begun.
pub(crate) struct ClassOutputs {
    gradebook: Option<(Format, Sink)>,
    upload: Option<(Upload, Sink)>,
    feedback: Option<Feedback>,
    lang: Lang,
}

enum Feedback {
    Folder { path: PathBuf, is_forced: bool },
    Zip(Sink),
}

impl ClassFlags {
    pub(crate) fn are_given(&self) -> bool {
        self.students.is_some() || self.places().next().is_some()
    }

    fn places(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.gradebook, &self.feedback, &self.roster, &self.upload].into_iter().flatten()
    }

    /// Tells the finder who the students are, and which files are the teacher's own.
    pub(crate) fn set_up(&self, finder: Finder) -> anyhow::Result<Finder> {
        let mut finder = finder.class(self.are_given()).ignore(self.places());
        if let Some(pattern) = &self.students {
            finder = finder.students(pattern.clone());
        }
        if let Some(path) = &self.roster {
            finder = finder.roster(Roster::read(path)?);
        }
        Ok(finder)
    }

    /// Says who the students are, and begins the outputs, so that a bad one is refused before the
    /// judging. It is `None` if there is no class.
    pub(crate) fn begin(
        &self,
        class: &Submissions,
        lang: Lang,
        outputs: &mut Outputs,
    ) -> anyhow::Result<Option<ClassOutputs>> {
        if !self.are_given() {
            return Ok(None);
        }
        ui::note(ui::students_line(class));
        outputs.spare(&self.roster);
        let mut begun = ClassOutputs { gradebook: None, upload: None, feedback: None, lang };
        if let Some(path) = &self.gradebook {
            let format = Format::for_file(path, TableKind::Cases)
                .filter(|format| Gradebook::FORMATS.contains(format))
                .ok_or_else(|| {
                    Message::new("gradebook-unknown-format").with("path", path.display())
                })?;
            begun.gradebook = Some((format, outputs.begin(path, OutputKind::Gradebook)?));
        }
        if let Some(path) = &self.upload {
            let out_of = self.out_of.unwrap_or(100.0);
            let upload = Upload::new(class, path, self.column.as_deref(), out_of)?;
            ui::warnings(&upload.notices);
            begun.upload = Some((upload, outputs.begin(path, OutputKind::Upload)?));
        }
        if let Some(path) = &self.feedback {
            begun.feedback = Some(Feedback::begin(path, class, outputs)?);
        }
        Ok(Some(begun))
    }
}

impl Feedback {
    fn begin(path: &Path, class: &Submissions, outputs: &mut Outputs) -> anyhow::Result<Self> {
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip")) && !path.is_dir() {
            return Ok(Self::Zip(outputs.begin(path, OutputKind::Feedback)?));
        }
        let is_forced = outputs.is_forced();
        let pages = FeedbackLayout::Flat.paths(class);
        FileSet::check_each(path, &pages, &OutputKind::Feedback, is_forced)?;
        Ok(Self::Folder { path: path.into(), is_forced })
    }

    fn write(self, gradebook: &Gradebook<'_>) -> std::io::Result<()> {
        match self {
            Self::Zip(mut sink) => {
                let pages = gradebook.feedback(FeedbackLayout::AsDownloaded)?;
                sink.write_all(&pages.zipped()?)?;
                sink.set_without_times(&pages.without_times());
                sink.commit()
            }
            Self::Folder { path, is_forced } => {
                let pages = gradebook.feedback(FeedbackLayout::Flat)?;
                let mut kept = Vec::new();
                let written = pages.write_each(&path, &OutputKind::Feedback, is_forced, &mut kept);
                ui::kept_copies(&kept);
                written
            }
        }
    }
}

impl ClassOutputs {
    /// Marks the class, and adds the marks to the summary that a page shows.
    pub(crate) fn mark<'a>(
        &self,
        class: &'a Submissions,
        judgement: &'a Judgement,
        summary: &mut Summary,
    ) -> Gradebook<'a> {
        let gradebook = Gradebook::of(class, judgement, self.lang);
        summary.class = Some(gradebook.overview());
        gradebook
    }

    /// Writes the files, says how the class did, and gives the exit code of its marks.
    pub(crate) fn write(self, gradebook: &Gradebook<'_>) -> anyhow::Result<Exit> {
        let table = self.gradebook.map(|(format, sink)| {
            let mut sink = gradebook.write(format, sink)?;
            sink.set_without_times(&gradebook.without_times()?);
            sink.commit()
        });
        let upload = self.upload.map(|(upload, mut sink)| {
            sink.write_all(&upload.filled(gradebook)?)?;
            sink.commit()
        });
        let pages = self.feedback.map(|feedback| feedback.write(gradebook));
        // One that cannot be written does not cost the others.
        [table, upload, pages].into_iter().flatten().collect::<std::io::Result<()>>()?;
        ui::warnings(&gradebook.doubts);
        ui::note(ui::gradebook_line(gradebook));
        Ok(if gradebook.doubts.is_empty() { Exit::of(gradebook.tally()) } else { Exit::Trouble })
    }
}
