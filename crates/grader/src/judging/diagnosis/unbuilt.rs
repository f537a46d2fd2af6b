//! The usual reasons why a program that builds at home does not build here.

use ladderpipe_judge::{Builder, Project};

use super::conclusion::Diagnosis;

/// Microsoft's compiler asks for these in place of the standard functions.
const ONLY_IN_VISUAL_STUDIO: &[&str] = &["scanf_s", "printf_s", "freopen_s", "fopen_s", "gets_s"];

/// The usual reasons why a program that builds at home does not build here. `message` is the
/// compiler's.
pub(in crate::judging) fn of_unbuilt(
    project: &Project,
    message: &str,
    builder: &Builder,
) -> Option<Diagnosis> {
    if builder.builds_as_cpp(project) {
        return Some(Diagnosis::of_plain("cpp-as-c", "extension"));
    }
    // A compiler also quotes lines of the source, in which the name may stand in a comment.
    let is_complaint = |line: &&str| line.contains("error") || line.contains("undefined");
    let names_one = |line: &str| ONLY_IN_VISUAL_STUDIO.iter().any(|name| line.contains(name));
    let is_blamed = message.lines().filter(is_complaint).any(names_one);
    is_blamed.then(|| Diagnosis::of_plain("visual-studio-only", "function"))
}
