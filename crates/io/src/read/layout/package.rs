//! Problem packages, in which only some of the inputs are tests.
//!
//! The others are there to test the validator or the checker, and are invalid on purpose, or they
//! are copies of the samples for the statement.

use std::collections::HashSet;

use crate::read::source::path::{extension, file_name, folder};
use crate::read::source::{Skipped, SourceFile};

/// The files that show that a folder is a package's root.
const MANIFESTS: &[&str] = &["problem.yaml", "problem.xml", "domjudge-problem.ini"];

/// The folders of an ICPC or a Polygon package, beside its manifest, that hold no tests.
#[rustfmt::skip]
const NOT_TESTS_IN_ROOT: &[&str] = &[
    "input_validators", "input_format_validators", "output_validators", "output_validator",
    "answer_validators", "static_validator", "input_visualizer", "output_visualizer",
    "submissions", "generators", "graders", "include", "attachments", "solution",
    "statement", "problem_statement",
    "files", "statements", "statement-sections", "solutions", "scripts", "stresses",
];

/// The folders that hold the tests of an ICPC package, in its `data`.
const TESTS_IN_DATA: &[&str] = &["sample", "secret"];

/// The folders beside those that hold none.
#[rustfmt::skip]
const NOT_TESTS_IN_DATA: &[&str] = &[
    "invalid_input", "invalid_inputs", "invalid_output", "invalid_outputs",
    "invalid_answer", "invalid_answers", "valid_output", "valid_outputs", "bad",
];

/// Polygon's names for its other tests, which say so wherever they are.
const NOT_TESTS_ANYWHERE: &[&str] = &["validator-tests", "checker-tests"];

/// Takes out the files that a package keeps for other ends, and counts them as skipped.
pub(super) fn keep_only_tests(files: &mut Vec<SourceFile>, skipped: &mut Skipped) {
    let packages = Packages::among(files);
    for manifest in files.iter().filter(|file| file_name(&file.path) == "problem.xml") {
        warn_of_absent_tests(manifest, files, skipped);
    }
    files.retain(|file| {
        let is_test = !packages.sets_aside(&file.path);
        if !is_test {
            skipped.quietly();
        }
        is_test
    });
}

/// Polygon's standard package leaves out the tests that a generator makes.
fn warn_of_absent_tests(manifest: &SourceFile, files: &[SourceFile], skipped: &mut Skipped) {
    let Some(listed) = listed_tests(manifest) else { return };
    let tests = format!("{}tests/", folder(&manifest.path));
    let is_input = |path: &str| folder(path) == tests && extension(path).is_empty();
    let present = files.iter().filter(|file| is_input(&file.path)).count();
    if present < listed {
        let what =
            format!("it lists {listed} tests, and `tests` has {present}; get the full package");
        skipped.warn(&manifest.path, &what);
    }
}

fn listed_tests(manifest: &SourceFile) -> Option<usize> {
    let head = manifest.head().ok()?;
    let text = String::from_utf8_lossy(&head);
    let (_, test_set) = text.split_once("<testset name=\"tests\"")?;
    let (_, from_count) = test_set.split_once("<test-count>")?;
    from_count.split_once('<')?.0.trim().parse().ok()
}

/// Folders by their paths, each with its last `/`.
#[derive(Default)]
struct Packages {
    roots: HashSet<String>,
    data_folders: HashSet<String>,
}

impl Packages {
    fn among(files: &[SourceFile]) -> Self {
        let mut packages = Self::default();
        for file in files {
            if MANIFESTS.contains(&file_name(&file.path)) {
                let root = folder(&file.path);
                packages.roots.insert(root.to_owned());
                packages.data_folders.insert(format!("{root}data/"));
            }
            // The source may be the `data` folder itself, or a package that has lost its manifest.
            for (parent, name) in folders_on(&file.path) {
                let is_data = matches!(parent, "" | "data/") || parent.ends_with("/data/");
                if is_data
                    && TESTS_IN_DATA.contains(&name)
                    && !packages.data_folders.contains(parent)
                {
                    packages.data_folders.insert(parent.to_owned());
                }
            }
        }
        packages
    }

    fn sets_aside(&self, path: &str) -> bool {
        let is_annotation = || ["hint", "interaction"].contains(&&*extension(path));
        folders_on(path).any(|(parent, name)| {
            NOT_TESTS_ANYWHERE.contains(&name)
                || NOT_TESTS_IN_ROOT.contains(&name) && self.roots.contains(parent)
                || self.data_folders.contains(parent)
                    && (NOT_TESTS_IN_DATA.contains(&name) || is_annotation())
        })
    }
}

/// Each folder on a path: the path of the one that it is in, and its own name.
fn folders_on(path: &str) -> impl Iterator<Item = (&str, &str)> {
    path.match_indices('/').map(|(slash, _)| (folder(&path[..slash]), file_name(&path[..slash])))
}
