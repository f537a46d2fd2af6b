//! The first rule for students: a pattern that the user gives.

use std::ops::Range;
use std::str::FromStr;

use ladderpipe_io::Message;
use regex_lite::{Captures, Regex};
use unicode_normalization::UnicodeNormalization;

use super::listing::{is_archive, without_extension};
use super::problems::KnownProblems;
use super::students::{Attempt, Claim};
use super::words::blanked;
use crate::error::Error;

const PARTS: &[&str] = &["student", "id", "try"];

/// Where the students stand in the paths of a class, as in `*/{id}_{student}/`.
///
/// `{student}`, `{id}` and `{try}` capture, each as little as it can. `*` stays within a name, `**`
/// crosses folders, and a last `/` takes a whole folder.
#[derive(Clone, Debug)]
pub struct StudentPattern {
    pub(super) text: String,
    regex: Regex,
}

impl FromStr for StudentPattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refused = |why: Message| Error::Refused(why.with("pattern", text));
        if !text.contains("{student}") && !text.contains("{id}") {
            return Err(refused(Message::new("pattern-lacks-student")));
        }
        let path: String = text.replace('\\', "/").nfc().collect();
        let expression = translated(path.trim_start_matches("./"))
            .ok_or_else(|| refused(Message::new("pattern-unknown-part")))?;
        let regex =
            Regex::new(&expression).map_err(|_| refused(Message::new("pattern-repeated-part")))?;
        Ok(Self { text: text.into(), regex })
    }
}

fn translated(pattern: &str) -> Option<String> {
    let mut expression = String::from("(?is)^");
    let mut rest = pattern;
    while let Some(letter) = rest.chars().next() {
        let starts_a_name = rest == pattern || expression.ends_with('/');
        let (taken, part) = match letter {
            // Only the extension, or else `john.doe.c` and `john.roe.c` would both be John's.
            '.' if rest == ".*" => (".*", r"\.[^./]*(?:\.txt|\.gz)?"),
            '*' if rest.starts_with("**/") => ("**/", "(?:.*/)??"),
            '*' if rest.starts_with("**") => ("**", ".*"),
            '*' => ("*", "[^/]*?"),
            '{' if rest.starts_with("{student}") => ("{student}", "(?<student>[^/]+?)"),
            // After a name, which may have any number of words, an id or a try is one word.
            '{' if rest.starts_with("{id}") && starts_a_name => ("{id}", "(?<id>[^/]+?)"),
            '{' if rest.starts_with("{id}") => ("{id}", "(?<id>[^/_ ]+?)"),
            '{' if rest.starts_with("{try}") => ("{try}", "(?<try>[^/_ -]*?[0-9][^/]*?)"),
            '{' | '}' => return None,
            _ => {
                expression += &regex_lite::escape(&letter.to_string());
                rest = &rest[letter.len_utf8()..];
                continue;
            }
        };
        expression += part;
        rest = &rest[taken.len()..];
    }
    Some(expression + if pattern.ends_with('/') { "" } else { "$" })
}

impl StudentPattern {
    /// `path` is below the source that was given.
    pub(super) fn claim(&self, path: &str, known: &KnownProblems) -> Option<Claim> {
        let captures = self.captures(path)?;
        let places: Vec<Range<usize>> =
            PARTS.iter().filter_map(|part| Some(captures.name(part)?.range())).collect();
        let text_of = |part: &str| {
            let text = captures.name(part)?.as_str().trim();
            Some(if is_archive(text) { without_extension(text) } else { text }.to_owned())
        };
        let id = text_of("id");
        let first = places.iter().map(|place| place.start).min()?;
        let after = &path[places.iter().map(|place| place.end).max()?..];
        let start = path[..first].rfind('/').map_or(0, |slash| slash + 1);
        Some(Claim {
            name: text_of("student").or(id.clone())?,
            id,
            short_name: (!after.contains('/'))
                .then(|| after.trim_start_matches(['_', '-', ' ']).into()),
            naming: known.in_path(&blanked(path, places)).or_else(|| known.chosen_in(path)),
            attempt: Attempt { order: text_of("try").unwrap_or_default(), ..Attempt::default() },
            ..Claim::of_entry(path, start)
        })
    }

    /// An archive is a file to the pattern as well as a folder, so `{student}.zip` takes it whole.
    fn captures<'a>(&self, path: &'a str) -> Option<Captures<'a>> {
        let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        let archives = folders.filter(|folder| is_archive(folder));
        archives.chain([path]).find_map(|whole| self.regex.captures(whole))
    }
}
