//! The programs to judge, and the problem that their names point to.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use ladderpipe_core::Problem;
use ladderpipe_io::{files_in_order, visible};
use ladderpipe_judge::{Error, Language, Program};

use super::Args;
use crate::terminal::{self, MOST_SHOWN, counted};

pub(super) struct Solution {
    /// The `solution` column: the path as given, or the command.
    pub(super) name: String,
    /// `None` for a command.
    pub(super) source: Option<PathBuf>,
}

pub(super) fn find(args: &Args) -> anyhow::Result<Vec<Solution>> {
    let mut sources = Vec::new();
    for path in &args.solutions {
        if path.metadata().with_context(|| format!("cannot read {}", path.display()))?.is_dir() {
            let (known, others): (Vec<_>, Vec<_>) =
                files_in_order(path).into_iter().partition(|file| Language::of(file).is_some());
            ensure!(!known.is_empty(), "no source file in {}", path.display());
            if !others.is_empty() {
                let names: Vec<_> =
                    others.iter().take(MOST_SHOWN).map(|file| file.to_string_lossy()).collect();
                let (count, more) = (
                    counted(others.len() as u64, "file"),
                    if others.len() > MOST_SHOWN { ", …" } else { "" },
                );
                terminal::warnings(&[format!(
                    "skipped {count} in no known language: {}{more}",
                    names.join(", ")
                )]);
            }
            sources.extend(known);
        } else {
            ensure!(
                Language::of(path).is_some(),
                "{}: {}; give any other program as --run 'CMD'",
                path.display(),
                Error::UnknownLanguage
            );
            sources.push(path.clone());
        }
    }
    let name = |path: &Path| path.strip_prefix(".").unwrap_or(path).to_string_lossy().into_owned();
    let files = sources.into_iter().map(|path| Solution { name: name(&path), source: Some(path) });
    let mut seen = std::collections::HashSet::new();
    let all = files
        .chain(args.run.iter().map(|command| Solution { name: command.clone(), source: None }));
    Ok(all.filter(|solution| seen.insert(solution.name.clone())).collect())
}

impl Solution {
    pub(super) fn build(&self) -> Result<Program, Error> {
        self.source.as_deref().map_or_else(|| Program::from_command(&self.name), Program::build)
    }

    pub(super) fn shown(&self) -> String {
        visible(&self.name).into_owned()
    }

    /// The last problem number in its path, or in its command.
    fn problem(&self) -> Option<Problem> {
        let path = self.source.as_deref().and_then(|source| std::path::absolute(source).ok());
        let text = path.as_deref().map_or(self.name.as_str().into(), Path::to_string_lossy);
        text.rsplit(|letter: char| !letter.is_ascii_digit()).find_map(|digits| digits.parse().ok())
    }
}

/// The problems that the solutions' names point to, each once.
pub(super) fn problems(solutions: &[Solution]) -> Vec<Problem> {
    let named: Vec<Problem> = solutions.iter().filter_map(Solution::problem).collect();
    Problem::ALL.iter().copied().filter(|problem| named.contains(problem)).collect()
}
