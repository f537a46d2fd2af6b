//! Which of a student's tries a file belongs to, and the names that Moodle and Canvas give to uploads.

use crate::problem::named_problem;

/// What may stand before the number of a try, in lower case.
const BEFORE_THE_NUMBER: &[&str] =
    &["-", "(", "_v", " v", "-v", "try", "try_", "try ", "attempt", "attempt_", "attempt "];
pub(super) const FINAL_WORDS: &[&str] = &["final", "최종", "재제출", "수정본"];
/// A `final` outranks any number.
const RANK_OF_FINAL: u32 = 100;

/// Of two tries, the later is the greater.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Attempt {
    pub(crate) is_late: bool,
    /// From the marks on its folders, such as `try2`; it is 0 with none.
    folder_rank: u32,
    /// From the marks on the file's own name, such as `-1` or `(2)`.
    file_rank: u32,
    upload: Option<UploadMark>,
    /// The file's name in lower case, less its marks and its extension.
    file: String,
}

/// Canvas numbers its uploads in the order in which they come.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct UploadMark {
    pub(super) id: u64,
    /// The name that the student gave the file.
    pub(super) file: String,
}

impl Attempt {
    pub(super) fn of_upload(is_late: bool, upload: Option<UploadMark>) -> Self {
        Self { is_late, upload, ..Self::default() }
    }

    /// Takes in the marks on a path, whose names come without their extensions.
    pub(super) fn read_marks(&mut self, folders: &[&str], file: &str) {
        self.folder_rank = folders.iter().map(|folder| without_marks(folder).1).sum();
        (self.file, self.file_rank) = without_marks(file);
    }

    /// Whether this is a later try than the other, and not just another file.
    pub(crate) fn replaces(&self, other: &Self) -> bool {
        let hand_in = |attempt: &Self| (attempt.is_late, attempt.folder_rank);
        if hand_in(self) != hand_in(other) {
            return hand_in(self) > hand_in(other);
        }
        let later_upload = self
            .upload
            .as_ref()
            .zip(other.upload.as_ref())
            .filter(|(own, other)| own.id > other.id);
        if self.file_rank == other.file_rank {
            return later_upload.is_some_and(|(own, other)| own.file == other.file);
        }
        self.file_rank > other.file_rank && (later_upload.is_some() || self.has_name_like(other))
    }

    /// Whether it is a later try under the very same name.
    pub(super) fn is_new_version_of(&self, other: &Self) -> bool {
        self.file == other.file && self.replaces(other)
    }

    /// `main_v2` is like `main` and `main_dfs`, and a bare `final` is like any name.
    fn has_name_like(&self, other: &Self) -> bool {
        let starts = |short: &str, long: &str| {
            let rest = long.strip_prefix(short);
            short.is_empty() || rest.is_some_and(|it| !it.starts_with(char::is_alphanumeric))
        };
        starts(&self.file, &other.file) || starts(&other.file, &self.file)
    }
}

/// A name in lower case less all the marks at its end, and their rank: `a` and 102 for `A_final_v2`.
fn without_marks(stem: &str) -> (String, u32) {
    let lower = stem.to_lowercase();
    let mut name = &*lower;
    let mut rank = 0;
    loop {
        let before_final = FINAL_WORDS.iter().find_map(|word| name.strip_suffix(word));
        let (before, worth) = match before_final {
            Some(before) => (before, RANK_OF_FINAL),
            None => split_try(name),
        };
        if before == name {
            return (name.into(), rank);
        }
        name = before.trim_end_matches(['_', '-', ' ']);
        rank += worth;
    }
}

/// A name with no extension, less the numbered mark of a try at its end, and the number in that.
pub(super) fn split_try(stem: &str) -> (&str, u32) {
    let lower = stem.to_ascii_lowercase();
    let numbered = lower.strip_suffix(')').unwrap_or(&lower);
    let before = numbered.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let marks = BEFORE_THE_NUMBER.iter().filter_map(|mark| before.strip_suffix(mark));
    match (marks.map(str::len).min(), numbered[before.len()..].parse()) {
        (Some(length), Ok(number @ 0..RANK_OF_FINAL)) => (stem[..length].trim_end(), number),
        _ => (stem, 0),
    }
}

/// The name less its extensions, and those, as in `Main` and `.java.txt`.
pub(super) fn split_extensions(name: &str) -> (&str, &str) {
    let lower = name.to_ascii_lowercase();
    let inner =
        [".txt", ".gz"].iter().find_map(|outer| lower.strip_suffix(outer)).unwrap_or(&lower);
    let is_extension = |dot: &usize| {
        let ending = &inner[dot + 1..];
        ending.len() <= 5 && ending.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'+')
    };
    name.split_at(inner.rfind('.').filter(is_extension).unwrap_or(inner.len()))
}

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

#[cfg(test)]
mod tests {
    use super::*;

    fn attempt(path: &str) -> Attempt {
        let mut folders: Vec<&str> = path.split('/').collect();
        let file = folders.pop().unwrap();
        let mut attempt = Attempt::default();
        attempt.read_marks(&folders, file);
        attempt
    }

    #[test]
    fn a_mark_orders_tries_of_one_name_and_not_unrelated_files() {
        for (earlier, later) in [
            ("main", "Main (1)"),
            ("17070_dfs", "17070_v2"),
            ("a_v9", "a_final"),
            ("a_final", "a_final_v2"),
            ("main", "최종"),
            ("try1/a_v3", "try2/b"),
        ] {
            assert!(attempt(later).replaces(&attempt(earlier)), "{later}");
            assert!(!attempt(earlier).replaces(&attempt(later)), "{earlier}");
        }
        for other in ["test (1)", "gen_v2", "mainly_final"] {
            assert!(!attempt(other).replaces(&attempt("main")), "{other}");
        }
    }
}
