//! A page for each student, with nothing on it of anybody else, and no path of the teacher's.

use std::collections::HashSet;
use std::io;
use std::path::{MAIN_SEPARATOR, Path};

use ladderpipe_io::report::{FeedbackPage, FeedbackPart, Finding};
use ladderpipe_io::{FileSet, Message, OutputKind};

use super::{Gradebook, StudentMark, StudentRow, rounded};
use crate::error::Error;
use crate::judge::finding_for_student;
use crate::solutions::{Student, Submissions};

/// In characters, of which each may take four of the 255 bytes that a name may have.
const MOST_NAME_LETTERS: usize = 56;
const NOT_IN_A_NAME: &str = "<>:\"/\\|?*";
/// Windows takes a file of such a name, whatever its extension, for a device.
const DEVICES: &[&str] = &["con", "prn", "aux", "nul", "com", "lpt"];

/// Where the pages lie among each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FeedbackLayout {
    /// `STUDENT.html`, side by side.
    Flat,
    /// Each in a folder that is named as the student's was in the download, as Moodle's bulk upload
    /// wants.
    AsDownloaded,
}

impl FeedbackLayout {
    /// The path of each student's page.
    pub fn paths(self, class: &Submissions) -> Vec<String> {
        let in_its_folder = |(student, page): (&Student, String)| {
            let folder = student.folder.as_deref().filter(|it| !it.contains(['/', '\\', ':']));
            format!("{}/{page}", folder.unwrap_or(page.trim_end_matches(".html")))
        };
        let pages = page_names(&class.students);
        match self {
            Self::Flat => pages,
            Self::AsDownloaded => class.students.iter().zip(pages).map(in_its_folder).collect(),
        }
    }
}

impl Gradebook<'_> {
    /// Writes `STUDENT.html` for each student. An earlier page that differs is kept under another
    /// name.
    ///
    /// It fails if a page would replace a file that is no earlier page, or cannot be written.
    pub fn write_feedback(&self, folder: &Path) -> Result<(), Error> {
        let pages = self.feedback(FeedbackLayout::Flat)?;
        Ok(pages.write_each(folder, &OutputKind::Feedback, false, &mut Vec::new())?)
    }

    /// The pages, to be written to a folder or zipped. It fails only if their template does.
    pub fn feedback(&self, layout: FeedbackLayout) -> io::Result<FileSet> {
        let mut pages = FileSet::default();
        for (row, path) in self.students.iter().zip(layout.paths(self.class)) {
            let mut page = self.page(row);
            let html = page.to_html()?;
            page.parts.iter_mut().for_each(|part| part.usage = None);
            pages.add_timed(path, html, page.to_html()?);
        }
        Ok(pages)
    }

    fn page(&self, row: &StudentRow<'_>) -> FeedbackPage {
        let total = row.total.filter(|_| row.marks.len() > 1).map(|total| {
            let message = Message::new("feedback-total").with("total", rounded(total));
            message.counting("problems", row.marks.len()).text(self.lang)
        });
        let problems: Vec<String> = self.problems.iter().map(|it| it.name()).collect();
        let unopened = |file| Message::new("feedback-unopened").with("file", file).text(self.lang);
        FeedbackPage {
            lang: self.lang,
            student: row.student.into(),
            subtitle: problems.join(", "),
            total,
            parts: row.marks.iter().map(|mark| self.part(mark)).collect(),
            notes: row.notes.iter().cloned().chain(row.unopened.iter().map(unopened)).collect(),
        }
    }

    fn part(&self, mark: &StudentMark<'_>) -> FeedbackPart {
        let score = match (mark.counted.and_then(|it| it.score), mark.score) {
            (Some(score), _) => score.sentence(),
            (None, Some(_)) => Message::new("score-of-nothing"),
            (None, None) => Message::new("score-to-come"),
        };
        let judged = mark.counted.filter(|it| it.score.is_some()).map(|it| it.judged);
        let finding = judged.and_then(|judged| finding_for_student(judged, self.lang));
        FeedbackPart {
            problem: mark.problem.heading(self.lang),
            verdict: mark.verdict,
            solution: mark.counted.map(|it| it.submission.own_path.clone()),
            score: score.text(self.lang),
            usage: judged.and_then(|judged| judged.usage()).map(|it| it.text(self.lang)),
            finding: finding.map(|finding| {
                let facts =
                    finding.facts.iter().map(|(label, it)| (*label, without_own_folders(it)));
                Finding { facts: facts.collect(), ..finding }
            }),
        }
    }
}

/// A compiler or a traceback may name a tool that is installed among the teacher's files.
fn without_own_folders(text: &str) -> String {
    let folders = [std::env::current_dir().ok(), std::env::home_dir(), Some(std::env::temp_dir())];
    let mut folders: Vec<String> =
        folders.iter().flatten().map(|it| it.display().to_string()).collect();
    folders.sort_by_key(|folder| std::cmp::Reverse(folder.len()));
    folders.iter().fold(text.into(), |text, folder| match folder.trim_end_matches(MAIN_SEPARATOR) {
        "" => text,
        folder => text.replace(&format!("{folder}{MAIN_SEPARATOR}"), &format!("…{MAIN_SEPARATOR}")),
    })
}

/// Names that every system takes, and that differ even where letter case does not count.
fn page_names(students: &[Student]) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut names = Vec::new();
    for student in students {
        let stem = safe_stem(&student.name);
        let mut name = format!("{stem}.html");
        let mut number = 1;
        while !taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{stem} ({number}).html");
        }
        names.push(name);
    }
    names
}

fn safe_stem(student: &str) -> String {
    let safe = |letter: char| {
        if letter.is_control() || NOT_IN_A_NAME.contains(letter) { '_' } else { letter }
    };
    let stem: String = student.chars().take(MOST_NAME_LETTERS).map(safe).collect();
    let first_word = stem.split('.').next().unwrap_or_default().to_lowercase();
    let is_a_device =
        DEVICES.contains(&first_word.trim_end_matches(|it: char| it.is_ascii_digit()));
    if is_a_device || first_word.is_empty() { format!("_{stem}") } else { stem }
}
