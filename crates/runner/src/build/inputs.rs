//! What a compiler may read besides our copy of the sources, which a cached build must not miss.
//!
//! Only C, C++ and Rust can name a file elsewhere. A source that may do so is never cached, and a
//! doubt counts as a yes. The system's headers are too many to digest, so the compiler lists them,
//! and the cache notes their sizes and times.

use std::path::{Component, Path};

use crate::language::{Language, Linking};

/// Whether a `file` of the copy, which holds this `text`, may make the compiler read a file that is
/// neither in the copy's `folder` nor the system's. The compiler also searches the `home` folder.
pub(super) fn may_reach_outside(
    language: &Language,
    text: &str,
    file: &Path,
    folder: &Path,
    home: &Path,
) -> bool {
    match language.linking {
        Linking::Includes => {
            let beside = file.parent().unwrap_or(folder);
            let mut directives = text.split('#').skip(1);
            text.contains(".incbin")
                || text.contains("%:")
                || directives
                    .any(|directive| includes_from_outside(directive, beside, folder, home))
        }
        Linking::RustModules => text.contains("include") || text.contains("[path"),
        _ => false,
    }
}

/// The `directive` is all that follows a `#`.
fn includes_from_outside(directive: &str, beside: &Path, folder: &Path, home: &Path) -> bool {
    let directive = directive.trim_start_matches([' ', '\t']);
    let after_word = |word: &&str| directive.strip_prefix(*word);
    let Some(rest) = ["include", "import", "embed"].iter().find_map(after_word) else {
        // A comment or a line break may stand before the word.
        return directive.starts_with("/*") || directive.starts_with('\\');
    };
    let rest = rest.trim_start();
    let name_between = |open, close| Some(Path::new(rest.strip_prefix(open)?.split_once(close)?.0));
    let leads_down =
        |name: &Path| name.components().all(|step| matches!(step, Component::Normal(_)));
    if let Some(name) = name_between('"', '"') {
        let found = dunce::canonicalize(beside.join(name));
        let is_in_the_copy = found.is_ok_and(|file| file.starts_with(folder));
        let is_the_systems = leads_down(name) && !home.join(name).exists();
        return !is_in_the_copy && !is_the_systems;
    }
    !name_between('<', '>').is_some_and(leads_down)
}

/// The files outside the copy's `folder` that a compiler lists in a `rule` for `make`.
pub(super) fn system_files_in(rule: &str, folder: &Path) -> Vec<String> {
    const HIDDEN_SPACE: &str = "\0";
    let rule = rule.replace("\\ ", HIDDEN_SPACE);
    let paths = rule.split_ascii_whitespace().map(|word| word.replace(HIDDEN_SPACE, " "));
    paths
        .filter(|path| Path::new(path).is_absolute() && !Path::new(path).starts_with(folder))
        .collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn only_a_source_that_keeps_to_its_copy_and_the_system_is_cached() {
        let place = tempfile::tempdir().unwrap();
        let place = dunce::canonicalize(place.path()).unwrap();
        let (folder, home) = (place.join("copy"), place.join("home"));
        for file in ["copy/own.h", "home/own.h", "home/table.txt", "above.h"] {
            fs::create_dir_all(place.join(file).parent().unwrap()).unwrap();
            fs::write(place.join(file), "").unwrap();
        }
        let reaches = |name: &str, text: &str| {
            let language = Language::of(name.as_ref()).unwrap();
            may_reach_outside(language, text, &folder.join(name), &folder, &home)
        };
        for text in ["#include<bits/stdc++.h>", "# include \"./own.h\"", "#include \"stdio.h\""] {
            assert!(!reaches("a.cpp", text), "{text}");
        }
        for text in [
            "#include \"../above.h\"",
            "#include \"../absent.h\"",
            "#include \"table.txt\"",
            "#include </home/kim/a.h>",
            "#include NAME",
            "#/**/include \"table.txt\"",
            "#embed \"table.txt\"",
            "asm(\".incbin \\\"/a\\\"\");",
        ] {
            assert!(reaches("a.cpp", text), "{text}");
        }
        assert!(reaches("a.rs", "include_str!(\"/a\")"));
        assert!(!reaches("a.py", "# include everything"));
    }

    #[test]
    #[cfg_attr(windows, ignore = "these are paths of Unix")]
    fn a_rule_for_make_gives_the_systems_headers() {
        let rule = "/tmp/b/main: /tmp/b/main.c /usr/a.h \\\n /opt/my\\ lib/b.h include/c.h\n";
        assert_eq!(system_files_in(rule, "/tmp/b".as_ref()), ["/usr/a.h", "/opt/my lib/b.h"]);
    }
}
