//! Signs that a name is a person's, for where the layout alone cannot tell.

use unicode_normalization::UnicodeNormalization;

use crate::solutions::naming::is_month_and_day;

/// The commonest Korean family names.
const FAMILY_NAMES: &str = "김이박최정강조윤장임한오서신권황안송전홍유류고문양손배백허남심노하곽성차주우구민나진지엄채원천방공현함변염여추";
#[rustfmt::skip]
const IN_LATIN_LETTERS: &[&str] = &[
    "kim", "lee", "park", "choi", "jung", "jeong", "kang", "cho", "yoon", "jang", "lim", "han", "oh",
    "seo", "shin", "kwon", "hwang", "ahn", "song", "jeon", "hong",
];
/// Words that start as a name does, but are about the work.
const NOT_NAMES: &[&str] =
    &["백준", "정답", "오답", "최종", "최적", "이전", "문제", "구현", "정렬", "조합"];
/// A shorter number may be a problem's, a course's or a date.
const FEWEST_DIGITS: usize = 7;

pub(super) fn is_person(name: &str) -> bool {
    personal_name(name).is_some() || student_number(name).is_some()
}

/// The student's number and name, if it has both, whatever their order and whatever else it has.
pub(super) fn identity(name: &str) -> Option<(String, String)> {
    Some((student_number(name)?.into(), personal_name(name)?))
}

fn personal_name(name: &str) -> Option<String> {
    let name = name.nfc().collect::<String>().to_lowercase();
    let is_korean_name = |word: &str| {
        word.chars().count() == 3
            && word.starts_with(|first| FAMILY_NAMES.contains(first))
            && !word.ends_with('반')
            && !NOT_NAMES.iter().any(|other| word.starts_with(other))
    };
    let mut words = name.split(|letter: char| !letter.is_alphabetic());
    words.find(|word| is_korean_name(word) || IN_LATIN_LETTERS.contains(word)).map(Into::into)
}

fn student_number(name: &str) -> Option<&str> {
    let mut numbers = name.split(|letter: char| !letter.is_ascii_digit());
    numbers.find(|digits| digits.len() >= FEWEST_DIGITS && !could_be_date(digits))
}

/// As in `20260301`.
fn could_be_date(digits: &str) -> bool {
    digits.get(4..).is_some_and(is_month_and_day)
}
