//! The student's own headers, which a confined C or C++ compiler may read.
//!
//! They are the files of C or C++ that the source includes in quotes, and that lie in its folder or
//! below. So `#include "1.out"` cannot fetch an answer, nor `#include "../kim/a.h"` another's work.

use std::path::{Path, PathBuf};

use crate::decode::decode;
use crate::project::source_file::HEADER_EXTENSIONS;
use crate::source::tokens::{Syntax, included_names, tokens};

const SOURCE_EXTENSIONS: &[&str] = &["c", "cc", "cpp", "cxx"];
const MOST_HEADERS: usize = 1000;
const MOST_HEADER_BYTES: u64 = 16 << 20;

/// The headers of a source with this `text` in the folder `home`, and their headers in turn.
pub(crate) fn headers_included_by(text: &str, home: &Path) -> Vec<PathBuf> {
    let Ok(home) = home.canonicalize() else { return Vec::new() };
    let mut headers = Vec::new();
    add_included(text, &home, &home, &mut headers);
    let mut visited = 0;
    while let Some(header) = headers.get(visited).cloned()
        && visited < MOST_HEADERS
    {
        let bytes = std::fs::read(&header).unwrap_or_default();
        let folder = header.parent().unwrap_or(&home);
        add_included(&decode(&bytes), folder, &home, &mut headers);
        visited += 1;
    }
    headers
}

/// A compiler looks beside the including file, in `folder`, and then in `home`.
fn add_included(text: &str, folder: &Path, home: &Path, headers: &mut Vec<PathBuf>) {
    for name in included_names(tokens(text, Syntax::C)) {
        let found = [folder, home].into_iter().find_map(|it| it.join(name).canonicalize().ok());
        if let Some(file) = found
            && file.starts_with(home)
            && is_header(&file)
            && !headers.contains(&file)
        {
            headers.push(file);
        }
    }
}

fn is_header(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    HEADER_EXTENSIONS.iter().chain(SOURCE_EXTENSIONS).any(|known| extension == *known)
        && file.metadata().is_ok_and(|about| about.is_file() && about.len() <= MOST_HEADER_BYTES)
}
