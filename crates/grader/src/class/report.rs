//! The gradebook as a table, and a page for each student with nothing on it about anyone else.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;

use ladderpipe_io::report::{
    Cell, FeedbackPage, FeedbackPart, Format, Row, Setup, Summary, TableWriter, is_feedback_page,
};
use ladderpipe_io::{FileSet, Message, Verdict};

use super::{Gradebook, StudentMark, StudentRow};
use crate::error::Error;
use crate::judge::{finding, subtitle};

const COLUMNS_OF_A_MARK: &[&str] = &["verdict", "score", "mistake", "time_ms", "solution"];

impl Gradebook<'_> {
    /// The formats that a gradebook is written in.
    pub const FORMATS: &'static [Format] = &[Format::Xlsx, Format::Csv, Format::Tsv];

    /// Writes the table, a CSV with the mark by which Excel knows UTF-8, and gives the writer back.
    /// It fails if the writer does.
    pub fn write<W: Write>(&self, format: Format, out: W) -> io::Result<W> {
        let setup = Setup::new("ladderpipe gradebook", &self.columns());
        let mut table = format.writer(Setup { bom: true, ..setup }, out);
        for row in &self.students {
            write_row(row, &mut table)?;
        }
        table.finish(&Summary::default())
    }

    fn columns(&self) -> Vec<String> {
        let mut columns = vec!["student".to_owned()];
        for problem in self.problems.iter().map(|problem| problem.name()) {
            columns.extend(COLUMNS_OF_A_MARK.iter().map(|column| format!("{problem}_{column}")));
        }
        columns.push("note".into());
        columns
    }
}

fn write_row(row: &StudentRow<'_>, table: &mut TableWriter<impl Write>) -> io::Result<()> {
    let note = [&row.notes[..], &row.private_notes].concat().join("; ");
    let mut cells = vec![Cell::Text(row.student)];
    cells.extend(row.marks.iter().flat_map(cells_of));
    cells.push(Cell::Text(&note));
    let worst = row.marks.iter().map(|mark| mark.verdict).max().unwrap_or(Verdict::Missing);
    table.add(&Row { cells: &cells, status: worst.into(), case: None })
}

fn cells_of<'a>(mark: &StudentMark<'a>) -> [Cell<'a>; COLUMNS_OF_A_MARK.len()] {
    [
        Cell::Word(mark.verdict.word()),
        Cell::Figure(mark.score.map(f64::from), 0),
        Cell::Word(mark.mistake.unwrap_or_default()),
        Cell::Figure(mark.time.map(|time| time.as_secs_f64() * 1e3), 0),
        Cell::Text(mark.solution.unwrap_or_default()),
    ]
}

/// In characters, of which each may take four of the 255 bytes that a name may have.
const MOST_NAME_LETTERS: usize = 56;
const NOT_IN_A_NAME: &str = "<>:\"/\\|?*";
/// Windows takes a file of such a name, whatever its extension, for a device.
const DEVICES: &[&str] = &["con", "prn", "aux", "nul", "com", "lpt"];

impl Gradebook<'_> {
    /// Writes `STUDENT.html` for each student, all of them or none.
    ///
    /// It fails where [`check_feedback_folder`] does, or if the files cannot be written.
    pub fn write_feedback(&self, folder: &Path) -> Result<(), Error> {
        let students: Vec<&str> = self.students.iter().map(|row| row.student).collect();
        check_feedback_folder(folder, &students)?;
        let cannot_write = |source| Error::CannotWrite { path: folder.into(), source };
        let mut pages = FileSet::default();
        for (row, name) in self.students.iter().zip(page_names(&students)) {
            pages.add(name, self.page(row).to_html().map_err(cannot_write)?);
        }
        pages.write_folder(folder, || false).map_err(cannot_write)
    }

    fn page(&self, row: &StudentRow<'_>) -> FeedbackPage {
        FeedbackPage {
            lang: self.lang,
            student: row.student.into(),
            subtitle: subtitle(self.problems),
            parts: row.marks.iter().map(|mark| self.part(mark)).collect(),
            notes: row.notes.clone(),
        }
    }

    fn part(&self, mark: &StudentMark<'_>) -> FeedbackPart {
        let mut lines = Vec::new();
        lines.extend(mark.score.map(|it| Message::new("feedback-score").with("score", it)));
        lines.extend(mark.judged.and_then(|judged| judged.usage()));
        FeedbackPart {
            problem: mark.problem.heading(self.lang),
            verdict: mark.verdict,
            solution: mark.solution.map(String::from),
            lines: lines.iter().map(|line| line.text(self.lang)).collect(),
            finding: mark.judged.and_then(|judged| finding(judged, self.lang)),
        }
    }
}

/// Fails if the pages of these students cannot go into the folder: if it is a file, or if a page
/// would replace a file that is no earlier page. A caller asks this before the long work of judging.
pub fn check_feedback_folder(folder: &Path, students: &[impl AsRef<str>]) -> Result<(), Error> {
    let in_the_way = |path: &Path, what: &str| {
        let source =
            io::Error::other(format!("{} is {what}; choose another folder", path.display()));
        Err(Error::CannotWrite { path: folder.into(), source })
    };
    if let Some(file) = folder.ancestors().find(|above| above.is_file()) {
        return in_the_way(file, "a file");
    }
    let mut pages = page_names(students).into_iter().map(|name| folder.join(name));
    match pages.find(|page| page.exists() && !is_feedback_page(page)) {
        Some(other) => in_the_way(&other, "there already, and is no page of feedback"),
        None => Ok(()),
    }
}

/// Names that every system takes, and that differ even where letter case does not count.
fn page_names(students: &[impl AsRef<str>]) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut names = Vec::new();
    for student in students {
        let stem = safe_stem(student.as_ref());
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
