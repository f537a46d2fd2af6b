//! Whether a program could read a file as it is.

use ladderpipe_core::Answer;

/// What is wrong with the bytes of an input file, whose case in the statement's form is `clean`.
///
/// Solutions read either word by word or line by line, and both skip spaces and a carriage return.
/// So a file will do if each of its lines has the words of the same line of the statement's form.
pub(super) fn input_flaw(bytes: &[u8], clean: &str) -> Option<String> {
    if let Some(flaw) = encoding_flaw(bytes) {
        return Some(format!("the input {flaw}"));
    }
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.trim_ascii_end().split('\n');
    for (number, wanted) in (1..).zip(clean.lines()) {
        let line = lines.next().unwrap_or_default();
        if !line.split_ascii_whitespace().eq(wanted.split(' ')) {
            let line = shown(line);
            return Some(format!(
                "line {number} of the input is {line}, and not {}",
                shown(wanted)
            ));
        }
    }
    let more = lines.find(|line| !line.trim_ascii().is_empty())?;
    Some(format!("the input goes on after the case, with {}", shown(more)))
}

/// What is wrong with the bytes of an answer file, which we have read as `stored`.
pub(super) fn answer_flaw(bytes: &[u8], stored: &Answer) -> Option<String> {
    if let Some(flaw) = encoding_flaw(bytes) {
        return Some(format!("the answer file {flaw}"));
    }
    let text = String::from_utf8_lossy(bytes);
    let written = text.trim_ascii();
    let is_plain = written == stored.to_string();
    (!is_plain).then(|| format!("the answer file has {}, and not `{stored}`", shown(written)))
}

fn encoding_flaw(bytes: &[u8]) -> Option<&'static str> {
    if bytes.contains(&0) {
        Some("is in UTF-16")
    } else if bytes.starts_with("\u{FEFF}".as_bytes()) {
        Some("starts with a byte-order mark")
    } else if bytes.trim_ascii().contains(&b'\r') && !bytes.contains(&b'\n') {
        Some("ends its lines with a carriage return alone")
    } else {
        None
    }
}

fn shown(line: &str) -> String {
    match line.trim_ascii() {
        "" => "empty".into(),
        line => ladderpipe_io::quoted(line),
    }
}
