//! The two names that Java wants and a student's file name does not give.

/// What a source declares.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Names {
    /// The public class, after which the file must be called.
    pub(crate) file: String,
    /// The class that has `main`, with its package.
    pub(crate) main: String,
}

pub(crate) fn names(source: &str) -> Names {
    let tokens = tokens(source);
    let (mut package, mut public, mut mains) = (String::new(), None, Vec::new());
    // The types that are open, each with the depth of braces outside it.
    let (mut open, mut depth, mut is_public) = (Vec::<(&str, usize)>::new(), 0, false);
    for (at, &token) in tokens.iter().enumerate() {
        let (before, after) = (tokens.get(at.wrapping_sub(1)).copied(), &tokens[at + 1..]);
        match (token, after) {
            ("package", _) if depth == 0 => {
                package =
                    after.iter().take_while(|&&token| token != ";").copied().chain(["."]).collect()
            }
            ("public", _) if depth == 0 => is_public = true,
            ("class" | "interface" | "enum" | "record", [name, next, ..])
                if before != Some(".")
                    && name.starts_with(is_name_letter)
                    && (token != "record" || *next == "(") =>
            {
                public = public.or(std::mem::take(&mut is_public).then_some(*name));
                open.push((name, depth));
            }
            ("main", ["(", ..]) if before == Some("void") => {
                mains.push(open.iter().map(|(name, _)| *name).collect::<Vec<_>>().join("$"))
            }
            ("{", _) => depth += 1,
            ("}", _) => {
                depth = depth.saturating_sub(1);
                open.pop_if(|(_, outside)| *outside == depth);
            }
            _ => {}
        }
    }
    let preferred = ["Main", public.unwrap_or("Main")]
        .into_iter()
        .find(|name| mains.iter().any(|main| main == name));
    let main = preferred
        .or(mains.first().map(String::as_str))
        .filter(|main| !main.is_empty())
        .or(public)
        .unwrap_or("Main");
    Names { file: public.unwrap_or("Main").to_owned(), main: package + main }
}

fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '$')
}

/// Words and single signs, without comments and literals.
fn tokens(mut source: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = source.chars().next() {
        let skipped = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
        if let Some((opening, closing)) =
            skipped.into_iter().find(|(opening, _)| source.starts_with(opening))
        {
            source = &source[opening.len()..];
            while !source.is_empty() && !source.starts_with(closing) {
                let mut letters = source.chars();
                if letters.next() == Some('\\') && !opening.starts_with('/') {
                    letters.next();
                }
                source = letters.as_str();
            }
            source = source.get(closing.len()..).unwrap_or("");
            continue;
        }
        let word = source.find(|letter| !is_name_letter(letter)).unwrap_or(source.len());
        let (token, rest) = source.split_at(word.max(first.len_utf8()));
        tokens.extend(Some(token).filter(|_| !first.is_whitespace()));
        source = rest;
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pair(source: &str) -> (String, String) {
        let Names { file, main } = names(source);
        (file, main)
    }

    #[test]
    fn comments_and_strings_declare_nothing() {
        let source = r#"
            // public class Old {
            package boj.사다리; /* package other; */
            class Pair { char c = '{'; String s = "\" void main( }"; Object k = Pair.class; }
            public final class BOJ_15684 { static class In {} public static void main(String[] a) {} }"#;
        assert_eq!(pair(source), ("BOJ_15684".into(), "boj.사다리.BOJ_15684".into()));
    }

    #[test]
    fn main_need_not_be_in_the_public_class() {
        let source = "public class A {} class B { static class C { public static void main(String... a) {} } }";
        assert_eq!(pair(source), ("A".into(), "B$C".into()));
        assert_eq!(
            pair("class Solution { static void main(String[] a) {} }"),
            ("Main".into(), "Solution".into())
        );
    }
}
