//! What is said to a person, in each language.
//!
//! The words are in `messages/`, a folder of [Fluent](https://projectfluent.org) files for each language.

use std::borrow::Cow;
use std::fmt::Display;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use crate::wording::grouped;

type Bundle = FluentBundle<FluentResource>;

const ENGLISH: &str =
    concat!(include_str!("../messages/en/judging.ftl"), include_str!("../messages/en/class.ftl"));
const KOREAN: &str =
    concat!(include_str!("../messages/ko/judging.ftl"), include_str!("../messages/ko/class.ftl"));

/// The language of explanations and pictures. Columns, names and verdicts are always English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lang {
    /// `en`.
    #[default]
    English,
    /// `ko`.
    Korean,
}

impl Lang {
    /// Every language, the default first.
    pub const ALL: &[Self] = &[Self::English, Self::Korean];

    /// `en` or `ko`.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Korean => "ko",
        }
    }

    /// The language of a locale such as `ko-KR` or `ko_KR.UTF-8`, or else English.
    pub fn of_locale(locale: &str) -> Self {
        let code = locale.split(['-', '_', '.']).next().unwrap_or_default();
        let has_code = |lang: &Self| lang.code().eq_ignore_ascii_case(code);
        Self::ALL.iter().copied().find(has_code).unwrap_or_default()
    }

    /// A message of one line that takes no argument.
    pub fn word(self, id: &'static str) -> &'static str {
        match self.format(id, None) {
            Some(Cow::Borrowed(word)) => word,
            _ => id,
        }
    }

    /// `id` may name an attribute, as in `overflow.advice`.
    fn format(self, id: &str, arguments: Option<&FluentArgs<'_>>) -> Option<Cow<'static, str>> {
        let bundle = self.bundle();
        let pattern = match id.split_once('.') {
            Some((id, attribute)) => bundle.get_message(id)?.get_attribute(attribute)?.value(),
            None => bundle.get_message(id)?.value()?,
        };
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, arguments, &mut errors);
        debug_assert!(errors.is_empty(), "{id}: {errors:?}");
        Some(text)
    }

    fn bundle(self) -> &'static Bundle {
        static IN_ENGLISH: LazyLock<Bundle> = LazyLock::new(|| load(Lang::English, ENGLISH));
        static IN_KOREAN: LazyLock<Bundle> = LazyLock::new(|| load(Lang::Korean, KOREAN));
        match self {
            Self::English => &IN_ENGLISH,
            Self::Korean => &IN_KOREAN,
        }
    }
}

/// A test shows that the files have no fault, so none is reported here.
fn load(lang: Lang, source: &str) -> Bundle {
    let resource = FluentResource::try_new(source.into()).unwrap_or_else(|(sound, _)| sound);
    let mut bundle = Bundle::new_concurrent(lang.code().parse().into_iter().collect());
    // The marks that isolate an argument show as boxes on a Windows console.
    bundle.set_use_isolating(false);
    bundle.set_formatter(Some(|value, _| match value {
        FluentValue::Number(count) => Some(grouped(count.value as u64)),
        _ => None,
    }));
    bundle.add_resource_overriding(resource);
    bundle
}

/// Something to say, in a language that is chosen later.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Message {
    id: String,
    texts: Vec<(&'static str, String)>,
    counts: Vec<(&'static str, usize)>,
}

impl Message {
    /// The message with this id in the files.
    pub fn new(id: impl Into<String>) -> Self {
        Self { id: id.into(), texts: Vec::new(), counts: Vec::new() }
    }

    /// Gives it an argument that is shown as it is.
    pub fn with(mut self, name: &'static str, value: impl Display) -> Self {
        self.texts.push((name, value.to_string()));
        self
    }

    /// Gives it a number that may choose a plural, and whose digits are grouped.
    pub fn counting(mut self, name: &'static str, count: usize) -> Self {
        self.counts.push((name, count));
        self
    }

    /// Its words, or its id if the language has none for it.
    pub fn text(&self, lang: Lang) -> String {
        let mut arguments = FluentArgs::new();
        for (name, text) in &self.texts {
            arguments.set(*name, text.as_str());
        }
        for &(name, count) in &self.counts {
            arguments.set(name, count);
        }
        let text = lang.format(&self.id, Some(&arguments));
        debug_assert!(text.is_some(), "no message {}", self.id);
        text.map_or_else(|| self.id.clone(), Cow::into_owned)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use ladderpipe_core::{Feature, Mistake, Problem};

    use super::*;

    /// Each id and attribute in a file, with the arguments that it takes.
    fn outline(source: &str) -> BTreeMap<String, BTreeSet<&str>> {
        let mut outline = BTreeMap::<String, BTreeSet<&str>>::new();
        let mut message = "";
        let mut id = String::new();
        for line in source.lines().filter(|line| !line.starts_with('#')) {
            let name = line.split(" =").next().unwrap();
            if line.starts_with(char::is_alphabetic) {
                message = name;
                id = name.to_owned();
            } else if line.starts_with("    .") {
                id = format!("{message}{}", name.trim());
            }
            let arguments = line.split('$').skip(1).map(|rest| rest.split(' ').next().unwrap());
            outline.entry(id.clone()).or_default().extend(arguments);
        }
        outline
    }

    #[test]
    fn both_files_are_sound_and_have_the_same_messages_with_the_same_arguments() {
        for source in [ENGLISH, KOREAN] {
            assert_eq!(FluentResource::try_new(source.into()).err().map(|it| it.1), None);
        }
        let korean = outline(KOREAN);
        for (id, arguments) in outline(ENGLISH) {
            assert_eq!(korean.get(&id), Some(&arguments), "{id}");
        }
        assert_eq!(korean.len(), outline(ENGLISH).len());
    }

    #[test]
    fn every_problem_mistake_and_feature_has_its_words() {
        let known = outline(ENGLISH);
        for problem in Problem::ALL {
            assert!(known.contains_key(&format!("title-{problem}")), "{problem}");
            let kind = problem.kind();
            for mistake in Mistake::all(kind) {
                let id = format!("{}--{}", mistake.name(), mistake.variant());
                assert!(known.contains_key(&format!("{id}.advice")), "{id}");
            }
            for feature in Feature::all(kind) {
                assert!(known.contains_key(&format!("feature-{}", feature.name())), "{feature:?}");
            }
        }
    }

    #[test]
    fn a_locale_chooses_the_language() {
        for locale in ["ko", "ko-KR", "ko_KR.UTF-8", "KO.eucKR"] {
            assert_eq!(Lang::of_locale(locale), Lang::Korean, "{locale}");
        }
        for locale in ["", "C", "en-US", "kok-IN"] {
            assert_eq!(Lang::of_locale(locale), Lang::English, "{locale}");
        }
    }
}
