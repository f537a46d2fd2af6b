//! The languages, and their files of words.

use std::borrow::Cow;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use crate::wording::grouped;

type Bundle = FluentBundle<FluentResource>;

/// All the files of one language, as one text.
macro_rules! files_of {
    ($code:literal) => {
        concat!(
            include_str!(concat!("../", $code, "/cases.ftl")),
            include_str!(concat!("../", $code, "/class.ftl")),
            include_str!(concat!("../", $code, "/commands.ftl")),
            include_str!(concat!("../", $code, "/jobs.ftl")),
            include_str!(concat!("../", $code, "/judging.ftl")),
            include_str!(concat!("../", $code, "/pages.ftl")),
            include_str!(concat!("../", $code, "/setting.ftl")),
            include_str!(concat!("../", $code, "/system.ftl")),
            include_str!(concat!("../", $code, "/usage.ftl")),
        )
    };
}

const ENGLISH: &str = files_of!("en");
/// The help is in English beside each flag, so only its translation has a file.
const KOREAN: &str = concat!(files_of!("ko"), include_str!("../ko/help.ftl"));

/// The language in which things are said. Columns, cells and verdicts are always English.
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

    /// The message with this id, which takes no argument, if the language has it.
    pub fn find(self, id: &str) -> Option<Cow<'static, str>> {
        self.format(id, None)
    }

    /// `id` may name an attribute, as in `overflow.advice`.
    pub(crate) fn format(
        self,
        id: &str,
        arguments: Option<&FluentArgs<'_>>,
    ) -> Option<Cow<'static, str>> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_files_are_sound_and_no_id_stands_twice() {
        for source in [ENGLISH, KOREAN] {
            let resource = FluentResource::try_new(source.into()).map_err(|it| it.1).unwrap();
            assert_eq!(Bundle::new_concurrent(Vec::new()).add_resource(resource), Ok(()));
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
