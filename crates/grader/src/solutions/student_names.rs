//! The part of a file's or a folder's name that names a student, and the signs that it is a person's.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::assignment::{is_department, is_month_and_day, is_problem_number};
use super::attempts::FINAL_WORDS;

/// Words about the work, which are no part of anybody's name. Digits may follow them.
#[rustfmt::skip]
const WORK_WORDS: &[&str] = &[
    "main", "solution", "solutions", "solve", "solver", "answer", "code", "src", "source", "util", "utils",
    "helper", "helpers", "common", "include", "lib", "test", "tests", "cases", "docs", "scripts",
    "boj", "baekjoon", "백준", "problem", "problems", "문제", "풀이", "ladder", "pipe",
    "hw", "homework", "assignment", "week", "과제", "주차", "제출", "submission", "submissions",
    "try", "attempt", "번",
];
/// The work starts wherever one of these stands, even in the middle of a word.
const PROBLEM_PARTS: &[&str] = &["15684", "17070", "17069", "사다리", "조작", "파이프", "옮기기"];

/// What a part of a class is called in English. A number or a letter tells which it is.
const SECTION_WORDS: &[&str] = &["section", "sec", "class"];

/// What a name is of. A number after a student's name is theirs in a folder's, but a problem's in a
/// file's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NameOf {
    File,
    Folder,
}

/// Where the student's name stands in a name with no extension. It is the first run of words that
/// are not about the work: `kim_minsu` in `15684_kim_minsu_v2`.
pub(super) fn student_in(stem: &str, named: NameOf) -> Option<Range<usize>> {
    let mut student: Option<Range<usize>> = None;
    let mut follows_work = false;
    for word in words(stem) {
        let text = &stem[word.clone()];
        let is_tier = is_gold_tier(text) && is_person(&stem[word.end..]);
        let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
        let is_works_number = is_number
            && (follows_work && (text.len() <= 2 || is_problem_number(text))
                || student.is_some() && named == NameOf::File && is_problem_number(text));
        follows_work = is_works_number || is_tier || is_about_the_work(text);
        if !follows_work {
            student.get_or_insert(word.clone()).end = word.end;
        } else if student.is_some() {
            break;
        }
    }
    let mut student = student?;
    if stem[student.clone()].contains('(') && stem[student.end..].starts_with(')') {
        student.end += 1;
    }
    Some(student)
}

/// Whether a folder's name is like `1분반`, `오전반`, `Section 02` or `CS101-01`.
pub(super) fn is_section(name: &str) -> bool {
    let letters: String = name.nfc().filter(|letter| letter.is_alphabetic()).collect();
    let letters = letters.to_lowercase();
    let mut rests = SECTION_WORDS
        .iter()
        .flat_map(|word| letters.strip_prefix(word).into_iter().chain(letters.strip_suffix(word)));
    let is_korean = letters.ends_with('반') && !is_person(name);
    is_korean || rests.any(|rest| rest.len() <= 1) || is_course_with_section(name)
}

/// As in `CS101-01` and `MATH2010_B`. A bare `cs101` may be a student's account, and `kim101-2` a try.
fn is_course_with_section(name: &str) -> bool {
    let Some((code, section)) = name.rsplit_once(['-', '_', ' ', '.']) else { return false };
    let before_number = code.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let has_number = (3..=4).contains(&(code.len() - before_number.len()));
    let subject = before_number.trim_end_matches(['-', '_', ' ']);
    let is_in_capitals = subject.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_subject = is_in_capitals && (2..=4).contains(&subject.len()) && !is_person(subject)
        || is_department(&subject.to_lowercase());
    let is_numbered = section.bytes().all(|byte| byte.is_ascii_digit());
    let is_short = section.len() == 1 || is_numbered && (2..=3).contains(&section.len());
    is_subject && has_number && is_short
}

/// solved.ac ranks all three problems Gold, and study groups write that in names, as in `G5`.
fn is_gold_tier(word: &str) -> bool {
    let word = word.to_lowercase();
    ["g", "gold", "골드"].contains(&word.trim_end_matches(['1', '2', '3', '4', '5']))
}

fn is_about_the_work(word: &str) -> bool {
    let letters = word.trim_matches(|letter: char| letter.is_ascii_digit()).to_lowercase();
    let is_a_version = letters == "v" && word.len() > 1;
    let is_listed = WORK_WORDS.contains(&&*letters) || FINAL_WORDS.contains(&&*letters);
    is_a_version || is_listed || problem_part_in(word).is_some()
}

/// Where the first mention of a problem starts, unless its digits are a part of a longer number.
fn problem_part_in(word: &str) -> Option<usize> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let stands_alone = |&(start, part): &(usize, &str)| {
        let runs_on =
            word[..start].ends_with(is_digit) || word[start + part.len()..].starts_with(is_digit);
        !(part.starts_with(is_digit) && runs_on)
    };
    let mentions = PROBLEM_PARTS.iter().flat_map(|part| word.match_indices(part));
    mentions.filter(stands_alone).map(|(start, _)| start).min()
}

/// The runs of letters and digits, with `kim15684` as two. In `P15684` the letter names nobody.
fn words(stem: &str) -> Vec<Range<usize>> {
    let mut words = Vec::new();
    let mut start = 0;
    for piece in stem.split_inclusive(|letter: char| !letter.is_alphanumeric()) {
        let word = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
        let cut = problem_part_in(word).filter(|&cut| cut > 2).unwrap_or(0);
        words.extend([start..start + cut, start + cut..start + word.len()]);
        start += piece.len();
    }
    words.retain(|word| !word.is_empty());
    words
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_student_is_the_first_run_of_words_that_are_not_about_the_work() {
        for (stem, student) in [
            ("kim", "kim"),
            ("kim_minsu_Main", "kim_minsu"),
            ("Kim Minsu - hw3", "Kim Minsu"),
            ("kim15684", "kim"),
            ("15684_kim_v2", "kim"),
            ("kim_2580", "kim"),
            ("BOJ_2580_kim", "kim"),
            ("10312_김철수_사다리조작", "10312_김철수"),
            ("파이프 옮기기 1 홍길동(20156840)", "홍길동(20156840)"),
            ("student-07", "student-07"),
            ("BOJ_G5_17070_파이프옮기기1_김민수", "김민수"),
            ("g5_17070", "g5"),
            ("park_재제출", "park"),
            ("P15684", ""),
            ("15684번", ""),
            ("3주차", ""),
            ("Main", ""),
        ] {
            let found = student_in(stem, NameOf::File).map_or("", |range| &stem[range]);
            assert_eq!(found, student, "{stem}");
        }
    }
}
