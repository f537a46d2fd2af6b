//! Where the helpers of a project go in its build folder.

use std::path::{Path, PathBuf};

use crate::build::java;
use crate::build::language::{CopyRule, Linking};
use crate::build::source_copy::{text_to_write, write_file};
use crate::error::Error;
use crate::project::gather::{HelperFile, Project};
use crate::project::source_file::NoText;

/// The name of each folder that the main file lies in so that a helper can lie above it.
const NESTING_FOLDER: &str = "main-folder";

/// A helper as it was written.
#[derive(Debug)]
pub(super) struct HelperCopy {
    pub(super) original: PathBuf,
    pub(super) path: PathBuf,
    /// Whether the compiler is to be given its path.
    pub(super) is_compiled: bool,
}

/// The folder for the main file: so far below `build_folder` that no helper lies outside that.
pub(super) fn main_folder(project: &Project, build_folder: &Path) -> PathBuf {
    let placed =
        project.helpers.iter().filter(|_| project.main.language.linking != Linking::Classes);
    let steps_up = placed.map(|helper| helper.wanted_at.matches("../").count()).max();
    let mut folder = build_folder.to_owned();
    folder.extend(std::iter::repeat_n(NESTING_FOLDER, steps_up.unwrap_or(0)));
    folder
}

/// Writes each helper that is not too large, and whose path is safe on every system.
pub(super) fn write_helpers(
    project: &Project,
    main_folder: &Path,
) -> Result<Vec<HelperCopy>, Error> {
    let language = project.main.language;
    let mut copies = Vec::new();
    for (number, helper) in project.helpers.iter().enumerate() {
        if helper.source.text == Err(NoText::TooLarge) {
            continue;
        }
        let text = text_to_write(&helper.source)?;
        let path = if language.copy_rule == CopyRule::NamedAfterJavaClass {
            let class = java::public_type(&text).unwrap_or("Helper");
            Some(main_folder.join(format!("helper-{number}")).join(format!("{class}.java")))
        } else {
            place_of(helper, main_folder)
        };
        let Some(path) = path else { continue };
        write_file(&path, &text)?;
        let is_compiled = !helper.is_imported || language.linking == Linking::PythonModules;
        copies.push(HelperCopy { original: helper.source.name.clone(), path, is_compiled });
    }
    Ok(copies)
}

/// `None` if Windows would read a drive or another folder into one of the names.
fn place_of(helper: &HelperFile, main_folder: &Path) -> Option<PathBuf> {
    let mut place = main_folder.to_owned();
    for step in helper.wanted_at.split('/') {
        if step.contains([':', '\\']) {
            return None;
        } else if step == ".." {
            place.pop();
        } else {
            place.push(step);
        }
    }
    Some(place)
}
