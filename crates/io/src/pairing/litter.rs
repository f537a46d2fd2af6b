//! The files that are skipped for their paths alone: programs, documents, backups and hidden files,
//! and the parts of a problem package that are no tests.
//!
//! A package's other inputs are there to test the validator or the checker, and are invalid on
//! purpose, or they are copies of the samples for the statement.

use std::collections::{HashMap, HashSet};

use ladderpipe_messages::Message;
use rayon::prelude::*;

use super::markers::{Name, Role};
use crate::files::path::{ascii_lower_case, extension, file_name, folder, is_hidden};
use crate::files::{Skip, Skipped, SourceFile};

#[rustfmt::skip]
const SOURCE_CODE: &[&str] = &[
    "c", "cc", "cpp", "cxx", "h", "hpp", "java", "kt", "py", "ipynb", "rs", "go", "js", "ts",
    "cs", "rb", "swift", "sh", "bat", "ps1",
];
#[rustfmt::skip]
const OTHER_EXTENSIONS: &[&str] = &[
    "class", "jar", "pyc", "exe", "md",
    "rst", "tex", "pdf", "doc", "docx", "hwp", "html", "xml", "yaml",
    "yml", "toml", "ini", "cfg", "lock", "log", "desc", "png", "jpg", "jpeg", "gif",
    "svg", "db", "bak", "orig", "old", "rej", "swp", "swo", "tmp",
];

const OTHER_ARCHIVES: &[&str] = &["7z", "rar", "xz", "txz", "bz2", "zst", "egg", "alz"];

const DOCUMENTS: &[&str] = &["readme", "license", "makefile"];

/// It stands before the number in the name of a kept copy, as in `grades.earlier-1.xlsx`.
pub(crate) const KEPT_MARK: &str = ".earlier-";

/// Whether it is a program, a document, a hidden file or a backup.
pub(super) fn is_litter(path: &str) -> bool {
    let name = ascii_lower_case(file_name(path));
    let extension = extension(path);
    let is_backup = name.ends_with('~')
        || is_kept_copy(&name)
        || name.starts_with("~$")
        || name.starts_with('#') && name.ends_with('#');
    let is_document = DOCUMENTS.iter().any(|start| name.starts_with(start))
        && Role::of(&extension) == Role::Unmarked;
    let is_by_extension =
        SOURCE_CODE.contains(&&*extension) || OTHER_EXTENSIONS.contains(&&*extension);
    is_backup || is_document || is_by_extension || path.split('/').any(is_hidden)
}

/// Whether it is the earlier version of some output.
fn is_kept_copy(name: &str) -> bool {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    let is_numbered_mark = |(dot, _): (usize, u8)| {
        let rest = name[dot..].strip_prefix(KEPT_MARK);
        rest.and_then(|rest| rest.split('.').next()).is_some_and(is_number)
    };
    name.bytes().enumerate().filter(|&(_, byte)| byte == b'.').any(is_numbered_mark)
}

/// A link to nothing matters only if its name is a case's or an answer's.
fn is_stray_link(file: &SourceFile) -> bool {
    file.is_dead_link() && Name::of(&file.path).role == Role::Unmarked
}

/// Takes out the files that can hold no cases and no answers, and counts them as skipped.
pub(super) fn remove_litter(files: &mut Vec<SourceFile>, skipped: &mut Skipped) {
    skipped.take_out(files, |file| {
        if is_stray_link(file) {
            Some(Skip::WarningOnly(Message::new("skip-dead-link")))
        } else if is_litter(&file.path) {
            Some(Skip::Quietly)
        } else if OTHER_ARCHIVES.contains(&&*extension(&file.path)) {
            Some(Skip::WithWarning(Message::new("skip-other-archive")))
        } else {
            None
        }
    });
}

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
    let is_manifest = |file: &&SourceFile| MANIFESTS.contains(&file_name(&file.path));
    let manifests: Vec<&SourceFile> = files.par_iter().filter(is_manifest).collect();
    let packages = Packages::among(files, &manifests);
    warn_of_absent_tests(&manifests, files, skipped);
    skipped.take_out(files, |file| packages.sets_aside(&file.path).then_some(Skip::Quietly));
}

/// Polygon's standard package leaves out the tests that a generator makes.
fn warn_of_absent_tests(manifests: &[&SourceFile], files: &[SourceFile], skipped: &mut Skipped) {
    let of_polygon = manifests.par_iter().filter(|file| file_name(&file.path) == "problem.xml");
    let listing: Vec<_> = of_polygon.filter_map(|file| Some((file, listed_tests(file)?))).collect();
    if listing.is_empty() {
        return;
    }
    let mut inputs_by_root: HashMap<&str, usize> = HashMap::new();
    for file in files {
        if let Some(root) = folder(&file.path).strip_suffix("tests/")
            && extension(&file.path).is_empty()
        {
            *inputs_by_root.entry(root).or_default() += 1;
        }
    }
    for (manifest, listed) in listing {
        let present = inputs_by_root.get(folder(&manifest.path)).copied().unwrap_or(0);
        if present < listed {
            let what =
                Message::new("skip-absent-tests").with("listed", listed).with("present", present);
            skipped.warn(&manifest.path, what);
        }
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
struct Packages {
    roots: HashSet<String>,
    data_folders: HashSet<String>,
}

impl Packages {
    fn among(files: &[SourceFile], manifests: &[&SourceFile]) -> Self {
        let roots: HashSet<String> =
            manifests.iter().map(|manifest| folder(&manifest.path).to_owned()).collect();
        // The source may be the `data` folder itself, or a package that has lost its manifest.
        let by_folder = files.par_chunk_by(|a, b| folder(&a.path) == folder(&b.path));
        let found = by_folder.flat_map_iter(|files| data_folders_on(&files[0].path));
        let mut data_folders: HashSet<String> = found.map(str::to_owned).collect();
        data_folders.extend(roots.iter().map(|root| format!("{root}data/")));
        Self { roots, data_folders }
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

/// The folders on a path that go on into tests as a package's `data` does.
fn data_folders_on(path: &str) -> impl Iterator<Item = &str> {
    folders_on(path).filter_map(|(parent, name)| {
        let is_data = matches!(parent, "" | "data/") || parent.ends_with("/data/");
        (is_data && TESTS_IN_DATA.contains(&name)).then_some(parent)
    })
}

/// Each folder on a path: the path of the one that it is in, and its own name.
fn folders_on(path: &str) -> impl Iterator<Item = (&str, &str)> {
    path.match_indices('/').map(|(slash, _)| (folder(&path[..slash]), file_name(&path[..slash])))
}
