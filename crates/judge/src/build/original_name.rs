//! Putting the student's file in the place of our copy, in what compilers and runtimes say.

use std::path::{MAIN_SEPARATOR, Path};

use crate::build::helper_copies::HelperCopy;

#[derive(Debug)]
pub(super) struct OriginalName {
    /// Each way in which our copy is spelled, with what stands for it. No earlier one is a part of a
    /// later one.
    spellings: Vec<(String, String)>,
}

impl OriginalName {
    pub(super) fn new(original: &Path, copy: &Path) -> Self {
        let file_name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        let (original_file, copy_file) = (file_name(original), file_name(copy));
        let home =
            original.parent().filter(|home| *home != Path::new("")).unwrap_or(Path::new("."));
        let home = home.display().to_string();
        let original = original.strip_prefix(".").unwrap_or(original).display().to_string();
        let folder = copy.parent().unwrap_or(copy).display().to_string();
        let copy = copy.display().to_string();
        let with_slashes = copy.replace(MAIN_SEPARATOR, "/");
        let spellings = vec![
            (format!("file:///{}", with_slashes.trim_start_matches('/')), original.clone()),
            (copy, original.clone()),
            (with_slashes, original.clone()),
            (folder, home),
            (format!("({copy_file})"), format!("({original_file})")),
            // The JVM's traces have only the file's name, and the compilers of Go and Kotlin start
            // their lines with a relative one.
            (format!("({copy_file}:"), format!("({original_file}:")),
            (format!("\n.{MAIN_SEPARATOR}{copy_file}:"), format!("\n{original}:")),
            (format!("\n{copy_file}:"), format!("\n{original}:")),
        ];
        Self { spellings }
    }

    pub(super) fn with_helpers(mut self, helpers: &[HelperCopy]) -> Self {
        let spelled = |path: &Path| path.strip_prefix(".").unwrap_or(path).display().to_string();
        let names = helpers.iter().map(|it| (spelled(&it.path), spelled(&it.original)));
        self.spellings.splice(1..1, names);
        self
    }

    pub(super) fn put_into(&self, text: &str) -> String {
        let replaced = replace_each(&format!("\n{text}"), &self.spellings);
        replaced.strip_prefix('\n').unwrap_or(&replaced).to_owned()
    }
}

/// What has been put in is not searched again, since the original may be called as the copy is.
fn replace_each(text: &str, spellings: &[(String, String)]) -> String {
    let Some(((old, new), later)) = spellings.split_first() else { return text.into() };
    let pieces: Vec<String> = text.split(old).map(|piece| replace_each(piece, later)).collect();
    pieces.join(new)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_the_copy_becomes_the_original_once() {
        let name = OriginalName::new("kim/main.kt".as_ref(), "/tmp/x/main.kt".as_ref());
        assert_eq!(
            name.put_into(
                "main.kt:1: error\nat /tmp/x/main.kt:2 file:///tmp/x/main.kt domain.kt:3"
            ),
            "kim/main.kt:1: error\nat kim/main.kt:2 kim/main.kt domain.kt:3"
        );
        let name = OriginalName::new("lee/풀이 1.java".as_ref(), "/tmp/x/Main.java".as_ref());
        assert_eq!(name.put_into("\tat Main.main(Main.java:5)"), "\tat Main.main(풀이 1.java:5)");
        assert_eq!(name.put_into("no /tmp/x/input.txt"), "no lee/input.txt");
    }
}
