//! The two names that Java wants and a student's file name does not give.

use super::tokens::{Syntax, TokenKind, is_in_a_word, tokens};

/// The name that Baekjoon asks for, and so the one to try first and to fall back on.
const USUAL_CLASS: &str = "Main";

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct JavaNames {
    /// The public class, after which the file must be called.
    pub(crate) file_stem: String,
    /// The class that has `main`, with its package.
    pub(crate) main_class: String,
}

pub(crate) fn names(source: &str) -> JavaNames {
    let declarations = Declarations::in_source(source);
    let class = declarations.class_to_run();
    let main_class = match &declarations.package {
        Some(package) => format!("{package}.{class}"),
        None => class.to_owned(),
    };
    JavaNames { file_stem: declarations.public_type.unwrap_or(USUAL_CLASS).to_owned(), main_class }
}

/// The class after which a file must be called, if there is one.
pub(crate) fn public_type(source: &str) -> Option<&str> {
    Declarations::in_source(source).public_type
}

/// What a source declares, as far as it has been read.
#[derive(Default)]
struct Declarations<'a> {
    package: Option<String>,
    public_type: Option<&'a str>,
    /// A nested type is spelled as the JVM spells it: `Outer$Inner`.
    types_with_main: Vec<String>,
    /// The types whose bodies have not ended, outermost first.
    open_types: Vec<OpenType<'a>>,
    brace_depth: usize,
    is_next_type_public: bool,
}

struct OpenType<'a> {
    name: &'a str,
    brace_depth_outside: usize,
}

impl<'a> Declarations<'a> {
    fn in_source(source: &'a str) -> Self {
        let code = tokens(source, Syntax::Other).filter(|it| it.kind != TokenKind::Quoted);
        let tokens: Vec<&str> = code.map(|token| token.text).collect();
        let mut declarations = Self::default();
        let mut previous = "";
        for (index, &token) in tokens.iter().enumerate() {
            declarations.read(previous, token, &tokens[index + 1..]);
            previous = token;
        }
        declarations
    }

    fn read(&mut self, previous: &str, token: &str, following: &[&'a str]) {
        let is_top_level = self.brace_depth == 0;
        match token {
            "package" if is_top_level && self.package.is_none() => {
                let parts = following.iter().copied().take_while(|&part| part != ";");
                self.package = Some(parts.collect());
            }
            "public" if is_top_level => self.is_next_type_public = true,
            // After a dot, as in `Pair.class`, the keyword declares nothing.
            "class" | "interface" | "enum" | "record" if previous != "." => {
                if let Some(name) = declared_name(token, following) {
                    self.open_type(name);
                }
            }
            "main" if previous == "void" && following.starts_with(&["("]) => self.note_main(),
            "{" => self.brace_depth += 1,
            "}" => self.close_brace(),
            _ => {}
        }
    }

    fn open_type(&mut self, name: &'a str) {
        if self.is_next_type_public && self.public_type.is_none() {
            self.public_type = Some(name);
        }
        self.is_next_type_public = false;
        self.open_types.push(OpenType { name, brace_depth_outside: self.brace_depth });
    }

    fn note_main(&mut self) {
        let names: Vec<&str> = self.open_types.iter().map(|open| open.name).collect();
        self.types_with_main.push(names.join("$"));
    }

    fn close_brace(&mut self) {
        self.brace_depth = self.brace_depth.saturating_sub(1);
        if let Some(innermost) = self.open_types.last()
            && innermost.brace_depth_outside == self.brace_depth
        {
            self.open_types.pop();
        }
    }

    fn class_to_run(&self) -> &str {
        let public_type = self.public_type.unwrap_or(USUAL_CLASS);
        for preferred in [USUAL_CLASS, public_type] {
            if self.types_with_main.iter().any(|name| name == preferred) {
                return preferred;
            }
        }
        match self.types_with_main.first() {
            // A `main` outside any type has an empty name, and its class is named after the file.
            Some(name) if !name.is_empty() => name,
            _ => public_type,
        }
    }
}

/// The name of the type that a keyword declares, if it declares one.
fn declared_name<'a>(keyword: &str, following: &[&'a str]) -> Option<&'a str> {
    let &[name, after_name, ..] = following else {
        return None;
    };
    // `record` is also a legal name for a variable, so it counts only before a list of fields
    // or of type parameters.
    let is_keyword = keyword != "record" || matches!(after_name, "(" | "<");
    if is_keyword && name.starts_with(is_in_a_word) { Some(name) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLUTTERED: &str = r#"
        // public class Old {
        package boj.사다리; /* package other; */
        class Pair { char c = '{'; String s = "\" void main( }"; Object k = Pair.class; }
        public final class BOJ_15684 { static class In {} public static void main(String[] a) {} }"#;

    #[test]
    fn comments_and_strings_declare_nothing() {
        let names = names(CLUTTERED);
        assert_eq!(names.file_stem, "BOJ_15684");
        assert_eq!(names.main_class, "boj.사다리.BOJ_15684");
    }

    #[test]
    fn main_need_not_be_in_the_public_class() {
        let nested = names(
            "public class A {} class B { static class C { public static void main(String... a) {} } }",
        );
        assert_eq!(nested.file_stem, "A");
        assert_eq!(nested.main_class, "B$C");

        let none_public = names("class Solution { static void main(String[] a) {} }");
        assert_eq!(none_public.file_stem, "Main");
        assert_eq!(none_public.main_class, "Solution");
    }

    #[test]
    fn a_public_generic_record_names_the_file() {
        let names = names("public record Pair<T>(T a) {} class Main { void main() {} }");
        assert_eq!((&*names.file_stem, &*names.main_class), ("Pair", "Main"));
    }

    #[test]
    fn a_source_cut_short_anywhere_still_has_names() {
        for (end, _) in CLUTTERED.char_indices() {
            assert!(!names(&CLUTTERED[..end]).file_stem.is_empty());
        }
    }
}
