//! Every message is in every language, and the code and the files agree on the ids.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Default)]
struct Entry {
    text: String,
    arguments: BTreeSet<String>,
}

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
}

/// Each id and attribute of a language. The binary tests the help, whose English is in its source.
fn entries(code: &str) -> BTreeMap<String, Entry> {
    let mut entries = BTreeMap::<String, Entry>::new();
    for file in files_below(Path::new(code)).iter().filter(|file| !file.ends_with("help.ftl")) {
        let source = fs::read_to_string(file).unwrap();
        let (mut message, mut id) = ("", String::new());
        for line in source.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (name, mut text) = line.split_once(" =").unwrap_or((line, ""));
            if line.starts_with(char::is_alphabetic) {
                message = name;
                id = name.to_owned();
            } else if line.starts_with("    .") {
                id = format!("{message}{}", name.trim());
            } else {
                text = line;
            }
            let entry = entries.entry(id.clone()).or_default();
            let argument = |rest: &str| rest.split(' ').next().unwrap().to_owned();
            entry.arguments.extend(text.split('$').skip(1).map(argument));
            entry.text += text;
        }
    }
    entries
}

/// Whether two words stand side by side outside the braces.
fn is_a_sentence(text: &str) -> bool {
    let is_word = |word: &&str| word.len() > 1 && word.bytes().all(|it| it.is_ascii_lowercase());
    let words: Vec<_> = text.split(' ').collect();
    words.windows(2).any(|pair| pair.iter().all(is_word))
}

#[test]
fn every_message_has_a_korean_translation_with_the_same_arguments() {
    let (english, korean) = (entries("en"), entries("ko"));
    for (id, original) in &english {
        let translated = korean.get(id).unwrap_or_else(|| panic!("{id} has no translation"));
        let has_hangul = translated.text.contains(|letter| ('가'..='힣').contains(&letter));
        assert!(has_hangul || !is_a_sentence(&original.text), "{id} is not in Korean");
        // The translation takes the place of what the system has said.
        if original.text.trim() != "{ $said }" {
            assert_eq!(translated.arguments, original.arguments, "{id}");
        }
    }
    for id in korean.keys() {
        assert!(english.contains_key(id), "{id} is only in Korean");
    }
}

#[test]
fn every_id_that_the_code_names_is_in_the_files() {
    let english = entries("en");
    let crates = fs::read_dir("..").unwrap().map(|entry| entry.unwrap().path().join("src"));
    let mut checked = 0;
    for file in crates.flat_map(|folder| files_below(&folder)) {
        let source = fs::read_to_string(&file).unwrap();
        for call in source.split("Message::new(\"").skip(1) {
            let id = call.split('"').next().unwrap();
            assert!(english.contains_key(id), "{} names {id}", file.display());
            checked += 1;
        }
    }
    assert!(checked > 50);
}
