//! The help in another language than English, which stands in the doc comments of the flags.
//!
//! clap cannot translate its own words, and takes a Korean letter for one column wide. So the help
//! is laid out here, from clap's list of the flags and the words of `help.ftl`.

use clap::builder::styling::Style;
use clap::{Arg, Command};
use ladderpipe_io::Lang;
use textwrap::{Options, WordSplitter};

use crate::ui;

const USUAL_WIDTH: usize = 80;
const MOST_WIDTH: usize = 100;
/// What is said of a flag starts no further right than this part of the width.
const PART_FOR_FLAGS: usize = 3;

/// The same command and subcommands, each with its help in this language.
pub(crate) fn translated(mut command: Command, lang: Lang) -> Command {
    let find = |ids: &[String], english: &str| {
        ids.iter().find_map(|id| lang.find(id)).map_or_else(|| english.into(), String::from)
    };
    let width = ui::output_width().unwrap_or(USUAL_WIDTH);
    command.build();
    Help { find: &find, width: width.min(MOST_WIDTH) }.set_on(command)
}

/// clap's line of usage, under a heading in this language.
pub(crate) fn usage_line(usage: &clap::builder::StyledStr, heading: &str) -> String {
    usage.ansi().to_string().replacen("Usage", heading, 1)
}

struct Help<'a> {
    /// The words of the first id that has any, given the English that they stand for.
    find: &'a dyn Fn(&[String], &str) -> String,
    width: usize,
}

/// A flag or a subcommand, and what is said of it.
type Entry = (String, String);

impl Help<'_> {
    fn set_on(&self, mut command: Command) -> Command {
        let usage = usage_line(&command.render_usage(), &self.word("Usage"));
        let mut parts = vec![self.wrapped(&self.about(&command), "", 0)];
        if let Some(english) = command.get_long_about() {
            parts.push(self.wrapped(&self.part(&command, "more", english), "", 0));
        }
        parts.push(usage);
        for (heading, entries) in self.sections(&command) {
            let style = command.get_styles().get_header();
            parts.push(format!("{style}{}:{style:#}{}", self.word(heading), self.listed(&entries)));
        }
        if let Some(english) = command.get_after_help() {
            let text = self.part(&command, "examples", english);
            let lines: Vec<_> = text.lines().map(|line| self.wrapped(line, "", 4)).collect();
            parts.push(lines.join("\n"));
        }
        command.override_help(parts.join("\n\n")).mut_subcommands(|inner| self.set_on(inner))
    }

    /// The entries under each English heading, in clap's order.
    fn sections<'c>(&self, command: &'c Command) -> Vec<(&'c str, Vec<Entry>)> {
        let of_command = |inner: &Command| (inner.get_name().to_owned(), self.about(inner));
        let commands = command.get_subcommands().map(of_command).collect();
        let mut sections =
            vec![("Commands", commands), ("Arguments", Vec::new()), ("Options", Vec::new())];
        let mut flags: Vec<&Arg> = command.get_arguments().filter(|it| !it.is_hide_set()).collect();
        flags.sort_by_key(|flag| flag.is_global_set());
        for flag in flags {
            let usual = if flag.is_positional() { "Arguments" } else { "Options" };
            let heading = flag.get_help_heading().unwrap_or(usual);
            let entry = (spelled(flag), self.described(command, flag));
            match sections.iter_mut().find(|(other, _)| *other == heading) {
                Some((_, entries)) => entries.push(entry),
                None => sections.push((heading, vec![entry])),
            }
        }
        sections.retain(|(_, entries)| !entries.is_empty());
        sections
    }

    /// What it is for, with its default, its variable and its values.
    fn described(&self, command: &Command, flag: &Arg) -> String {
        let id = flag.get_id().as_str();
        let mut text = self.part(command, id, flag.get_help().unwrap_or_default());
        if !flag.get_action().takes_values() {
            return text;
        }
        if let Some(default) = flag.get_default_values().first() {
            text += &format!(" [{}: {}]", self.word("default"), default.display());
        }
        if let Some(variable) = flag.get_env() {
            text += &format!(" [{}: {}]", self.word("env"), variable.display());
        }
        let mut bare = Vec::new();
        for value in flag.get_possible_values() {
            let name = value.get_name();
            let Some(english) = value.get_help() else {
                bare.push(name.to_owned());
                continue;
            };
            text +=
                &format!("\n- {name}: {}", self.part(command, &format!("{id}-{name}"), english));
        }
        if !bare.is_empty() {
            text += &format!(" [{}: {}]", self.word("possible values"), bare.join(", "));
        }
        text
    }

    /// Two columns, each entry on a new line. A long flag has a line to itself.
    fn listed(&self, entries: &[Entry]) -> String {
        let longest = entries.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        let column = (longest + 4).min(self.width / PART_FOR_FLAGS + 2);
        let bold = Style::new().bold();
        let mut lines = String::new();
        for (name, text) in entries {
            let text = self.wrapped(text, &" ".repeat(column), column);
            let taken = name.len() + 2;
            let rest = match text.get(taken..) {
                Some(rest) if taken + 2 <= column => rest.to_owned(),
                _ => format!("\n{text}"),
            };
            lines += &format!("\n  {bold}{name}{bold:#}{rest}");
        }
        lines
    }

    fn wrapped(&self, text: &str, first_indent: &str, indent: usize) -> String {
        let indent = " ".repeat(indent);
        let options = Options::new(self.width).word_splitter(WordSplitter::NoHyphenation);
        textwrap::fill(text, options.initial_indent(first_indent).subsequent_indent(&indent))
    }

    fn about(&self, command: &Command) -> String {
        let english = command.get_about().unwrap_or_default().to_string();
        (self.find)(&[format!("help-{}", command.get_name())], &english)
    }

    /// The command's own words for it, or else those that commands share.
    fn part(&self, command: &Command, name: &str, english: &impl ToString) -> String {
        let ids = [command.get_name(), "shared"].map(|owner| format!("help-{owner}.{name}"));
        (self.find)(&ids, &english.to_string())
    }

    /// A heading, or one of clap's words.
    fn word(&self, english: &str) -> String {
        (self.find)(&[format!("help-word-{}", english.to_lowercase().replace(' ', "-"))], english)
    }
}

/// As in `-o, --output <FILE>`.
fn spelled(flag: &Arg) -> String {
    match flag.get_short() {
        _ if flag.is_positional() => flag.to_string(),
        Some(letter) => format!("-{letter}, {flag}"),
        None => format!("    {flag}"),
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::collections::{BTreeMap, BTreeSet};

    use clap::CommandFactory;

    use super::*;
    use crate::cli::Arguments;

    /// Each id that the help uses, with the English texts that it stands for.
    fn used() -> BTreeMap<String, BTreeSet<String>> {
        let used = RefCell::new(BTreeMap::<String, BTreeSet<String>>::new());
        let find = |ids: &[String], english: &str| {
            let id = ids.iter().find(|id| Lang::Korean.find(id).is_some());
            let id = id.unwrap_or_else(|| panic!("{} has no translation: {english}", ids[0]));
            used.borrow_mut().entry(id.clone()).or_default().insert(english.into());
            String::new()
        };
        let mut command = Arguments::command();
        command.build();
        Help { find: &find, width: USUAL_WIDTH }.set_on(command);
        used.into_inner()
    }

    #[test]
    fn everything_has_a_translation_and_every_translation_is_used() {
        let mut listed = BTreeSet::new();
        let mut message = "";
        for line in include_str!("../../messages/ko/help.ftl").lines() {
            let Some((name, text)) = line.split_once(" =") else { continue };
            if line.starts_with("help-") {
                message = name;
                listed.extend((!text.is_empty()).then(|| name.to_owned()));
            } else if line.starts_with("    .") {
                listed.insert(format!("{message}{}", name.trim()));
            }
        }
        let used = used().into_keys().collect();
        assert_eq!(listed.symmetric_difference(&used).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn flags_share_a_translation_only_if_they_share_their_english() {
        // clap words its own flag in two ways.
        for (id, english) in used().iter().filter(|(id, _)| *id != "help-shared.help") {
            assert_eq!(english.len(), 1, "{id}: {english:?}");
        }
    }

    #[test]
    fn a_translation_names_the_same_flags_examples_and_families() {
        for (id, english) in used().iter().filter(|(id, _)| *id != "help-shared.help") {
            let (english, korean) = (english.first().unwrap(), Lang::Korean.find(id).unwrap());
            let words = english.split(|it: char| !it.is_ascii_alphabetic() && it != '-');
            let flags = words.filter(|word| word.starts_with("--"));
            let indented = english.lines().filter_map(|line| line.strip_prefix("  "));
            let typed = indented.flat_map(|line| line.split("  ").next().unwrap().split("; "));
            for text in flags.chain(typed) {
                assert!(korean.contains(text), "{id} lacks {text}");
            }
        }
    }
}
