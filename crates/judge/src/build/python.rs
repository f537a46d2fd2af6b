//! Python's declaration of a source's encoding, such as `# -*- coding: cp949 -*-`.
//!
//! Our copy is always UTF-8, which is Python's default, so a declaration could only mislead it.
//! By PEP 263 a declaration is `coding:` or `coding=` in a comment that has the first or the second
//! line to itself, with no code before it.

/// The same source with the sign after `coding` blanked, so that every line and column stays put.
pub(super) fn without_coding_declaration(source: &str) -> String {
    let (comments, rest) = source.split_at(opening_comments_length(source));
    // Every declaration has to go, since Python would take the next one in place of the first.
    let blanked = comments.replace("coding:", "coding ").replace("coding=", "coding ");
    blanked + rest
}

/// The length of as many of the first two lines as come before any code.
fn opening_comments_length(source: &str) -> usize {
    let mut length = 0;
    for _ in 0..2 {
        let line = first_line(&source[length..]);
        let content = line.trim_ascii_start();
        if !content.is_empty() && !content.starts_with('#') {
            break;
        }
        length += line.len();
    }
    length
}

/// The first line with its ending, which for Python is `\n`, `\r\n` or `\r` alone.
fn first_line(text: &str) -> &str {
    let Some(end) = text.find(['\n', '\r']) else {
        return text;
    };
    let ending_length = if text[end..].starts_with("\r\n") { 2 } else { 1 };
    &text[..end + ending_length]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_declaration_on_either_of_the_first_two_lines_is_blanked() {
        assert_eq!(
            without_coding_declaration("# -*- coding: cp949 -*-\nprint(0)"),
            "# -*- coding  cp949 -*-\nprint(0)"
        );
        assert_eq!(
            without_coding_declaration("#!/bin/python\r\n\t# vim: fileencoding=euc-kr\r\n"),
            "#!/bin/python\r\n\t# vim: fileencoding euc-kr\r\n"
        );
        assert_eq!(without_coding_declaration("\n#coding=a coding:b"), "\n#coding a coding b");
    }

    #[test]
    fn what_python_takes_for_no_declaration_stays() {
        let sources = [
            "",
            "open(0, encoding='cp949')",
            "text = '''\n# coding: cp949\n'''",
            "# 하나\n# 둘\n# coding: cp949\n",
            "# 하나\ropen(0, encoding='cp949')\r",
        ];
        for source in sources {
            assert_eq!(without_coding_declaration(source), source);
        }
    }
}
