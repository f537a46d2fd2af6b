//! Knowing a solution again, however its path was spelled in each run.

use std::collections::HashMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

/// What a run has called a solution, and where that leads.
#[derive(Clone, Debug)]
pub(super) struct SolutionName {
    pub(super) as_written: String,
    /// With `/` between folders and without `.` or `..`. If its file lies below the current folder,
    /// this is the way from there.
    pub(super) plain: String,
    /// Its file with all links followed, if that is still there.
    pub(super) file: Option<PathBuf>,
}

impl SolutionName {
    /// A relative path is tried from the current folder, and then from that of its `table`.
    pub(super) fn of_each<'a>(
        names: impl IntoIterator<Item = &'a str>,
        table: Option<&Path>,
    ) -> Vec<Self> {
        let here = std::env::current_dir().and_then(|here| here.canonicalize()).unwrap_or_default();
        let name_of = |name: &str| {
            let mut plain = plain_path(name);
            let mut file = real_file(Path::new(&name.replace('\\', "/")));
            let is_found_as_written = file.is_some() && Path::new(&plain).is_relative();
            file = file.or_else(|| real_file(&table?.parent()?.join(&plain)));
            let whole = file.as_deref().unwrap_or(Path::new(&plain));
            if !is_found_as_written && let Ok(below) = whole.strip_prefix(&here) {
                plain = plain_path(&below.to_string_lossy());
            }
            Self { as_written: name.into(), plain, file }
        };
        names.into_iter().map(name_of).collect()
    }

    /// Whether one path is the end of the other, as when a run was made on another machine. That
    /// says nothing if both lead to files, since those are then two.
    fn may_be(&self, other: &Self) -> bool {
        let ends_in = |long: &str, short: &str| {
            long.strip_suffix(short).is_some_and(|start| start.ends_with('/'))
        };
        let whole_path_ends_in =
            |name: &Self, short: &str| name.file.as_ref().is_some_and(|file| file.ends_with(short));
        let is_end_of = |short: &Self, long: &Self| {
            ends_in(&long.plain, &short.plain) || whole_path_ends_in(long, &short.plain)
        };
        (self.file.is_none() || other.file.is_none())
            && (is_end_of(self, other) || is_end_of(other, self))
    }
}

/// Format 1 has the path as it was typed, and with the separator of the system that it ran on.
fn plain_path(name: &str) -> String {
    let mut names: Vec<&str> = Vec::new();
    for (place, name) in name.split(['/', '\\']).enumerate() {
        match name {
            "" if place > 0 => {}
            "." => {}
            ".." if names.last().is_some_and(|&last| !matches!(last, "" | "..")) => {
                names.pop();
            }
            _ => names.push(name),
        }
    }
    names.join("/").nfc().collect()
}

/// The path may go on inside an archive.
pub(super) fn real_file(path: &Path) -> Option<PathBuf> {
    let on_disk = path.ancestors().find(|start| start.is_file())?;
    let mut file = on_disk.canonicalize().ok()?;
    file.extend(path.strip_prefix(on_disk).ok()?);
    Some(file)
}

/// For each new name, the place of the old one that stands for the same solution. No old name
/// serves twice, and the surer ways to tell come first.
pub(super) fn old_places(old: &[SolutionName], new: &[SolutionName]) -> Vec<Option<usize>> {
    let mut pairing =
        NamePairing { old, new, places: vec![None; new.len()], is_taken: vec![false; old.len()] };
    pairing.pair_by(|name| Some(&name.as_written));
    pairing.pair_by(|name| name.file.as_ref());
    pairing.pair_by(|name| Some(&name.plain));
    pairing.pair_by_ends();
    pairing.places
}

struct NamePairing<'a> {
    old: &'a [SolutionName],
    new: &'a [SolutionName],
    places: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl NamePairing<'_> {
    fn free_old(&self) -> Vec<usize> {
        (0..self.old.len()).filter(|&place| !self.is_taken[place]).collect()
    }

    fn free_new(&self) -> Vec<usize> {
        (0..self.new.len()).filter(|&place| self.places[place].is_none()).collect()
    }

    fn pair_by<Key: Hash + Eq>(&mut self, key_of: fn(&SolutionName) -> Option<&Key>) {
        let keyed = |place: usize| Some((key_of(&self.old[place])?, place));
        let mut by_key: HashMap<_, _> = self.free_old().into_iter().filter_map(keyed).collect();
        for new in self.free_new() {
            if let Some(old) = key_of(&self.new[new]).and_then(|key| by_key.remove(key)) {
                self.places[new] = Some(old);
                self.is_taken[old] = true;
            }
        }
    }

    /// A name that could be either of two is neither.
    fn pair_by_ends(&mut self) {
        let free_old = self.free_old();
        let free_new = self.free_new();
        let may_pair = |old: usize, new: usize| self.old[old].may_be(&self.new[new]);
        for &new in &free_new {
            let mut candidates = free_old.iter().filter(|&&old| may_pair(old, new));
            if let (Some(&old), None) = (candidates.next(), candidates.next())
                && free_new.iter().filter(|&&other| may_pair(old, other)).count() == 1
            {
                self.places[new] = Some(old);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places(old: &[&str], new: &[&str]) -> Vec<Option<usize>> {
        let names = |names: &[&str]| SolutionName::of_each(names.iter().copied(), None);
        old_places(&names(old), &names(new))
    }

    #[test]
    fn a_path_from_another_machine_is_known_by_its_end() {
        let old = [r"C:\study\kim\a.py", "/home/lee/study/lee/a.py", r".\x\..\park\a.py"];
        assert_eq!(places(&old, &["park//a.py", "lee/a.py", "kim/a.py"]), [2, 1, 0].map(Some));
    }

    #[test]
    fn an_end_that_fits_two_names_or_half_a_name_fits_none() {
        assert_eq!(places(&["kim/a.py", "lee/a.py"], &["a.py"]), [None]);
        assert_eq!(places(&["a.py"], &["kim/a.py", "lee/a.py"]), [None, None]);
        assert_eq!(places(&["a.py"], &["kim/a.py", "a.py"]), [None, Some(0)]);
        assert_eq!(places(&["data.py"], &["a.py"]), [None]);
    }
}
