//! The way back: the roster again, cell for cell, with the totals in one column.

use std::io;
use std::path::{Path, PathBuf};

use ladderpipe_io::{Message, Spreadsheet};
use unicode_normalization::UnicodeNormalization;

use super::{Gradebook, rounded};
use crate::error::Error;
use crate::solutions::Submissions;

/// Moodle's worksheet has its marks under one of these headings, and its maximum under one of the
/// others.
const MOODLE_MARKS: &[&str] = &["Grade", "성적"];
const MOODLE_MAXIMUM: &[&str] = &["maximum grade", "최고 성적", "최대 성적"];
const NEW_COLUMN: &str = "total";

/// A roster that is ready to take the totals.
#[derive(Clone, Debug)]
pub struct Upload {
    sheet: Spreadsheet,
    path: PathBuf,
    column: usize,
    out_of: f64,
    /// What the user should know before the work starts.
    pub notices: Vec<Message>,
}

impl Upload {
    /// Finds the `column`, or adds it. With none it is Moodle's `Grade`, or else `total`. The
    /// extension of `path` says in which format the sheet is wanted.
    ///
    /// It fails if the class has no roster, if the column says who the students are or could be one
    /// of several, or if the format is unknown.
    pub fn new(
        class: &Submissions,
        path: &Path,
        column: Option<&str>,
        out_of: f64,
    ) -> Result<Self, Error> {
        let no_roster = || Error::Refused(Message::new("upload-needs-roster"));
        let roster = class.roster.as_deref().ok_or_else(no_roster)?;
        let rows = roster.sheet.rows();
        let headings = roster.header.map_or(&[][..], |header| &rows[header]);
        let of_moodle =
            MOODLE_MARKS.iter().copied().find(|name| headings.iter().any(|it| it == name));
        let name = column.or(of_moodle).unwrap_or(NEW_COLUMN);
        let found = column_called(name, headings)?;
        if found.is_some_and(|column| roster.identifying.contains(&column)) {
            return Err(Error::Refused(
                Message::new("upload-column-identifies").with("column", name),
            ));
        }
        let first = roster.header.unwrap_or(0);
        let width = rows[first..].iter().map(Vec::len).max().unwrap_or(0);
        let mut upload = Self {
            sheet: roster.sheet.clone(),
            path: path.into(),
            column: found.unwrap_or(width),
            out_of,
            notices: Vec::new(),
        };
        if found.is_none() {
            upload.notices.push(Message::new("upload-new-column").with("column", name));
            // Every row that reaches the last column reaches the new one too.
            for row in (first..rows.len()).filter(|&row| rows[row].len() == width) {
                upload.sheet.set_text(row, width, "");
            }
            roster.header.inspect(|&header| upload.sheet.set_text(header, width, name));
            roster.points.inspect(|&row| upload.sheet.set_number(row, width, Some(out_of)));
        } else {
            let points = roster.points.and_then(|row| rows[row].get(upload.column));
            let stated = maximum(headings, upload.column, points, &rows[roster.people[0].rows[0]]);
            let other = stated.filter(|&stated| stated != out_of && stated > 0.0);
            let notice = |stated| Message::new("upload-other-maximum").with("stated", stated);
            upload.notices.extend(other.map(|stated| notice(stated).with("used", out_of)));
        }
        upload.sheet.to_bytes(path)?;
        Ok(upload)
    }

    /// The file's bytes. Somebody with an `INVALID` mark is left blank.
    pub fn filled(mut self, gradebook: &Gradebook<'_>) -> io::Result<Vec<u8>> {
        for (student, row) in gradebook.class.students.iter().zip(&gradebook.students) {
            let mark = row.total.map(|total| rounded(total * self.out_of / 100.0));
            for &row in &student.rows {
                self.sheet.set_number(row, self.column, mark);
            }
        }
        self.sheet.to_bytes(&self.path)
    }
}

/// Canvas adds ` (123)` to an assignment's name, and Blackboard ` [Total Pts: 100 Score] |123`.
fn column_called(name: &str, headings: &[String]) -> Result<Option<usize>, Error> {
    let plain = |text: &str| text.trim().nfc().collect::<String>().to_lowercase();
    let wanted = plain(name);
    let has_additions = |heading: &str| {
        let Some(rest) = plain(heading).strip_prefix(&wanted).map(String::from) else {
            return false;
        };
        let number = rest.strip_prefix(" (").and_then(|rest| rest.strip_suffix(')'));
        number.is_some_and(|it| it.parse::<u64>().is_ok()) || rest.starts_with(" [")
    };
    let ways: [&dyn Fn(&str) -> bool; 3] =
        [&|heading| heading == name, &|heading| plain(heading) == wanted, &has_additions];
    for is_meant in ways {
        let found: Vec<usize> = (0..headings.len()).filter(|&it| is_meant(&headings[it])).collect();
        match found[..] {
            [] => {}
            [only] => return Ok(Some(only)),
            [first, second, ..] => {
                let why = Message::new("upload-column-in-doubt")
                    .with("column", name)
                    .with("first", &headings[first])
                    .with("second", &headings[second]);
                return Err(Error::Refused(why));
            }
        }
    }
    Ok(None)
}

/// What the sheet itself says that the column is out of: in Canvas's row of `points`, in Moodle's
/// column beside a `student`, or in Blackboard's heading.
fn maximum(
    headings: &[String],
    column: usize,
    points: Option<&String>,
    student: &[String],
) -> Option<f64> {
    let beside = headings.iter().position(|it| MOODLE_MAXIMUM.contains(&&*it.to_lowercase()));
    let in_heading = || {
        let (_, after) = headings[column].split_once(" [")?.1.split_once(": ")?;
        after.split([' ', ']']).next()
    };
    let stated = points.or(beside.and_then(|it| student.get(it))).map(String::as_str);
    stated.or_else(in_heading)?.trim().replace(',', ".").parse().ok()
}
