//! Finding known names in a text, as whole words. Problems and a roster's people are found alike.

use std::collections::HashMap;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

/// The runs of digits, of ASCII letters and of other letters: `BOJ`, `15684` and `번`.
pub(super) fn words(text: &str) -> Vec<Range<usize>> {
    let sort = |letter: char| (letter.is_ascii_digit(), letter.is_ascii());
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut last_sort = None;
    for (start, letter) in text.char_indices().filter(|(_, letter)| letter.is_alphanumeric()) {
        let end = start + letter.len_utf8();
        match words.last_mut() {
            Some(word) if word.end == start && last_sort == Some(sort(letter)) => word.end = end,
            _ => words.push(start..end),
        }
        last_sort = Some(sort(letter));
    }
    words
}

/// The text less its gaps and its letter case. Two numbers stay apart, so `10_01` is not `1001`.
pub(super) fn squeezed(text: &str) -> String {
    let text: String = text.nfc().collect();
    let mut key = String::new();
    for word in words(&text) {
        append(&mut key, &text[word]);
    }
    key
}

fn append(key: &mut String, word: &str) {
    let is_digit = |letter: char| letter.is_ascii_digit();
    if key.ends_with(is_digit) && word.starts_with(is_digit) {
        key.push(' ');
    }
    key.extend(word.chars().flat_map(char::to_lowercase));
}

/// Names, each with what it stands for. Letter case and the gaps between words do not count.
#[derive(Clone, Debug, Default)]
pub(super) struct Dictionary<T> {
    meanings: HashMap<String, Vec<T>>,
    longest: usize,
}

/// A name in a text.
pub(super) struct Occurrence<'a, T> {
    pub(super) place: Range<usize>,
    pub(super) meanings: &'a [T],
}

impl<T: PartialEq> Dictionary<T> {
    pub(super) fn add(&mut self, name: &str, meaning: T) {
        let key = squeezed(name);
        if key.is_empty() {
            return;
        }
        self.longest = self.longest.max(key.len());
        let meanings = self.meanings.entry(key).or_default();
        if !meanings.contains(&meaning) {
            meanings.push(meaning);
        }
    }

    pub(super) fn get(&self, name: &str) -> &[T] {
        self.meanings.get(&squeezed(name)).map_or(&[], Vec::as_slice)
    }

    /// The names in a composed text, less those that are a part of a longer one.
    pub(super) fn find(&self, text: &str) -> Vec<Occurrence<'_, T>> {
        let words = words(text);
        let mut found: Vec<Occurrence<'_, T>> = Vec::new();
        for first in 0..words.len() {
            let Some(next) = self.longest_at(text, &words[first..]) else { continue };
            if found.last().is_none_or(|last| last.place.end < next.place.end) {
                found.push(next);
            }
        }
        found
    }

    fn longest_at(&self, text: &str, words: &[Range<usize>]) -> Option<Occurrence<'_, T>> {
        let start = words.first()?.start;
        let mut key = String::new();
        let mut longest = None;
        for word in words {
            // A browser adds `(2)` to a second copy, which is no part of a title that ends in 2.
            let is_copy = word.start > start && text[..word.start].ends_with('(');
            let is_number = text[word.clone()].starts_with(|it: char| it.is_ascii_digit());
            if key.len() >= self.longest || is_copy && is_number {
                break;
            }
            append(&mut key, &text[word.clone()]);
            if let Some(meanings) = self.meanings.get(&key) {
                longest = Some(Occurrence { place: start..word.end, meanings });
            }
        }
        longest
    }
}

/// The text with spaces in these places, so that the rest stays where it was.
pub(super) fn blanked(text: &str, places: impl IntoIterator<Item = Range<usize>>) -> String {
    let mut text = text.to_owned();
    for place in places {
        text.replace_range(place.clone(), &" ".repeat(place.len()));
    }
    text
}
