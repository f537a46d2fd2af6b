//! What a file's name says. One rule covers the layouts of all the usual tools: an answer's name
//! is its input's with the "input" marker exchanged for an "answer" marker. So take the markers
//! out of both, and what is left, the *key*, is the same.
//!
//! ```text
//!   1.in   input/input1.txt     1/input.txt    01     I.1
//!   1.ans  output/output1.txt   1/output.txt   01.a   O.1
//! ```

use std::ops::Range;

const INPUTS: &[&str] = &["in", "input", "inputs", "inp", "infile", "stdin", "입력", "i"];
/// The most trusted first: in an ICPC package `.ans` is the answer and `.out` some program's.
const ANSWERS: [&[&str]; 3] = [
    &["ans", "answer", "answers", "expected", "exp", "correct", "ok", "정답", "답", "a"],
    &["out", "output", "outputs", "outp", "outfile", "stdout", "출력", "o"],
    &["sol", "solution", "solutions", "res", "result", "results"],
];
/// Markers that count even inside a word, as in `sampleinput`.
const PLAIN_ENOUGH: &[&str] =
    &["inputs", "input", "outputs", "output", "answers", "answer", "입력", "출력", "정답"];
/// Extensions that say nothing.
const NEUTRAL: &[&str] = &["txt", "dat", "text"];

#[rustfmt::skip]
const LITTER_EXTENSIONS: &[&str] = &[
    "c", "cc", "cpp", "cxx", "h", "hpp", "java", "class", "jar", "kt", "py", "pyc",
    "ipynb", "rs", "go", "js", "ts", "cs", "rb", "swift", "sh", "bat", "ps1", "exe", "md",
    "rst", "tex", "pdf", "doc", "docx", "hwp", "html", "xml", "json", "jsonl", "yaml",
    "yml", "toml", "ini", "cfg", "lock", "log", "desc", "png", "jpg", "jpeg", "gif",
    "svg", "db", "bak", "orig", "old", "rej", "swp", "swo", "tmp",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Input,
    /// With its place in [`ANSWERS`].
    Answer(u8),
    Unmarked,
}

/// Where the deciding marker stands, from the least sure place to the surest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    None,
    Folder,
    /// A single letter, as in `I.1`. It may as well be a name: `case_a.txt`.
    Letter,
    Word,
    Extension,
}

pub(super) struct Name {
    pub(super) role: Role,
    pub(super) evidence: Evidence,
    pub(super) key: String,
    /// With [`Evidence::Letter`], the key if the letter is no marker after all.
    pub(super) literal_key: Option<String>,
}

impl Name {
    pub(super) fn of(path: &str) -> Self {
        let file_start = file_start(path);
        let (mut role, mut evidence) = (Role::Unmarked, Evidence::None);
        let (mut kept, mut letter) = (Vec::new(), None);
        for word in words(path) {
            let text = path[word.clone()].to_lowercase();
            let is_extension = word.end == path.len() && path[..word.start].ends_with('.');
            let found = match marker(&text) {
                Role::Unmarked => Evidence::None,
                _ if is_extension => Evidence::Extension,
                _ if text.len() == 1 && word.start >= file_start => Evidence::Letter,
                _ if text.len() == 1 => Evidence::None,
                _ if word.start >= file_start => Evidence::Word,
                _ => Evidence::Folder,
            };
            if found >= evidence && found != Evidence::None {
                role = match (role, marker(&text)) {
                    (Role::Answer(old), Role::Answer(new)) if evidence == found => {
                        Role::Answer(old.min(new))
                    }
                    (_, new) => new,
                };
                (evidence, letter) = (found, (found == Evidence::Letter).then_some(kept.len()));
            }
            if matches!(found, Evidence::None | Evidence::Letter)
                && !(NEUTRAL.contains(&&*text) && word.start > file_start)
            {
                kept.push(text);
            }
        }
        // `a.txt` is a name, not a marker with nothing to mark.
        if letter.is_some()
            && words(&path[file_start..]).len()
                <= 1 + usize::from(NEUTRAL.contains(&&*extension(path)))
        {
            return Self {
                role: Role::Unmarked,
                evidence: Evidence::None,
                key: kept.join(" "),
                literal_key: None,
            };
        }
        let literal_key = letter.map(|_| kept.join(" "));
        letter.map(|at| kept.remove(at));
        Self { role, evidence, key: kept.join(" "), literal_key }
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = &String> {
        self.literal_key.iter().chain([&self.key])
    }
}

fn marker(word: &str) -> Role {
    match ANSWERS.iter().position(|markers| markers.contains(&word)) {
        Some(rank) => Role::Answer(rank as u8),
        None if INPUTS.contains(&word) => Role::Input,
        None => Role::Unmarked,
    }
}

/// The runs of digits and of letters, cut again around a marker or at a hump, as in `testIn`.
pub(super) fn words(path: &str) -> Vec<Range<usize>> {
    let class = |byte: u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic(), !byte.is_ascii());
    let (mut words, mut start) = (Vec::new(), 0);
    for run in path.as_bytes().chunk_by(|&a, &b| class(a) == class(b)) {
        let end = start + run.len();
        let lower = path[start..end].to_ascii_lowercase();
        let inner = PLAIN_ENOUGH.iter().find_map(|marker| {
            lower
                .as_bytes()
                .windows(marker.len())
                .position(|bytes| bytes == marker.as_bytes())
                .map(|at| vec![at, at + marker.len()])
        });
        let humps = || {
            (1..run.len())
                .filter(|&at| run[at - 1].is_ascii_lowercase() && run[at].is_ascii_uppercase())
                .collect()
        };
        if class(run[0]) != (false, false, false) {
            let cuts = if marker(&lower) == Role::Unmarked {
                inner.unwrap_or_else(humps)
            } else {
                Vec::new()
            };
            let cuts: Vec<usize> = [0].into_iter().chain(cuts).chain([run.len()]).collect();
            words.extend(
                cuts.windows(2)
                    .map(|cut| start + cut[0]..start + cut[1])
                    .filter(|word| !word.is_empty()),
            );
        }
        start = end;
    }
    words
}

pub(super) fn is_input_marker(word: &str) -> bool {
    marker(&word.to_lowercase()) == Role::Input
}

/// The place where the folders end and the file's name begins.
pub(super) fn file_start(path: &str) -> usize {
    path.rfind('/').map_or(0, |slash| slash + 1)
}

pub(super) fn file_name(path: &str) -> &str {
    &path[file_start(path)..]
}

/// In lower case; empty if there is none.
pub(crate) fn extension(path: &str) -> String {
    file_name(path)
        .rsplit_once('.')
        .map_or_else(String::new, |(_, extension)| extension.to_ascii_lowercase())
}

pub(crate) fn is_table(path: &str) -> bool {
    matches!(&*extension(path), "csv" | "tsv")
}

/// A file or folder that is never looked into.
pub(super) fn is_hidden(name: &str) -> bool {
    name.starts_with('.') && name != "." && name != ".."
        || matches!(name, "__MACOSX" | "__pycache__")
}

/// Sources, documents and editors' backups.
pub(super) fn is_litter(path: &str) -> bool {
    let (name, extension) = (file_name(path).to_ascii_lowercase(), extension(path));
    name.ends_with('~')
        || name.starts_with("~$")
        || name.starts_with('#') && name.ends_with('#')
        || ["readme", "license", "makefile"].iter().any(|start| name.starts_with(start))
            && marker(&extension) == Role::Unmarked
        || LITTER_EXTENSIONS.contains(&&*extension)
        || path.split('/').any(is_hidden)
}

/// The path less any `.in` or `.txt`.
pub(super) fn id(path: &str) -> &str {
    let strip = |path: &str, end: &str| {
        let at = path.len().checked_sub(end.len())?;
        (path.get(at..)?.eq_ignore_ascii_case(end) && !file_name(&path[..at]).is_empty())
            .then_some(at)
    };
    &path[..strip(path, ".in").or_else(|| strip(path, ".txt")).unwrap_or(path.len())]
}

/// A key for the order in which people number files: 2 before 10, whatever the letter case.
pub(super) fn natural(path: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(2 * path.len() + 8);
    for piece in path.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        match piece[0] {
            b'0'..=b'9' => {
                let digits = &piece[piece.iter().take_while(|&&digit| digit == b'0').count()..];
                key.extend([b'0', digits.len().min(255) as u8]);
                key.extend(digits);
            }
            // A name comes before the longer names that start with it.
            b'.' => key.push(1),
            b'/' => key.push(2),
            byte => key.push(byte.to_ascii_lowercase()),
        }
    }
    key.push(0);
    key.extend(path.bytes());
    key
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value() {
        let mut names = ["w10/1.in", "w2/10.in", "W2/9.in", "w2/2-1.in", "w2/2.in", "w2/01.in"];
        names.sort_by_key(|name| natural(name));
        assert_eq!(names, ["w2/01.in", "w2/2.in", "w2/2-1.in", "W2/9.in", "w2/10.in", "w10/1.in"]);
    }
}
