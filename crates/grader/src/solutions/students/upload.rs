//! The names that Moodle and Canvas give to what students upload.

use super::attempt::{split_extensions, split_try};
use crate::problem::named_problem;

const MOODLE_MARK: &str = "_assignsubmission_";
const MOODLE_KINDS: &[&str] = &["file", "onlinetext", "comments"];
/// Canvas saves what was typed into its form under these names, with no number of an upload.
const CANVAS_FORMS: &[&str] = &["text.html", "link.html"];

/// The name that Moodle or Canvas has given to what a student has uploaded.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Upload<'a> {
    pub(super) student: &'a str,
    /// It tells apart two students of one name.
    pub(super) student_id: &'a str,
    pub(super) is_late: bool,
    /// Only Canvas gives one.
    pub(super) id: Option<u64>,
    /// The name that the student gave it. It is empty for a folder of Moodle's.
    pub(super) file: &'a str,
}

impl<'a> Upload<'a> {
    pub(super) fn of(name: &'a str) -> Option<Self> {
        Self::of_moodle(name).or_else(|| Self::of_canvas(name))
    }

    /// `Name_123_assignsubmission_file_`, and perhaps the file's name.
    fn of_moodle(name: &'a str) -> Option<Self> {
        let (who, rest) = name.split_once(MOODLE_MARK)?;
        let (student, student_id) = who.rsplit_once('_').filter(|(_, id)| is_number(id))?;
        let rest = MOODLE_KINDS.iter().find_map(|kind| rest.strip_prefix(kind)).unwrap_or(rest);
        let file = rest.strip_prefix('_').unwrap_or(rest);
        Some(Self { student, student_id, is_late: false, id: None, file })
    }

    /// `name_123_456_Main.java` or `name_LATE_123_456_Main.java`.
    fn of_canvas(name: &'a str) -> Option<Self> {
        name.match_indices('_').find_map(|(end, _)| {
            let (student_id, rest) =
                name[end + 1..].split_once('_').filter(|(id, _)| is_number(id))?;
            let (id, file) = match rest.split_once('_') {
                Some((id, file)) if is_number(id) => (id.parse().ok(), file),
                _ if CANVAS_FORMS.contains(&rest) => (None, rest),
                _ => return None,
            };
            let who = &name[..end];
            let late = ["_LATE", "_late"].iter().find_map(|mark| who.strip_suffix(mark));
            Some(Self {
                student: late.unwrap_or(who),
                student_id,
                is_late: late.is_some(),
                id,
                file,
            })
        })
    }

    /// Whether a student may have chosen the name, as in `kim_15684_2_dfs.py`.
    pub(super) fn is_doubtful(&self) -> bool {
        self.id.is_some_and(|id| named_problem(&format!("{} {id}", self.student_id)).is_some())
    }

    /// The file's name without the `-1` that Canvas adds on a second try.
    pub(super) fn first_name_of_file(&self) -> String {
        let (stem, extensions) = split_extensions(self.file);
        format!("{}{extensions}", split_try(stem).0)
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
