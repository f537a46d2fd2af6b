//! Stored answers, as people and spreadsheets spell them.

use ladderpipe_core::Answer;

use crate::encoding::decode;
use crate::fault::quoted;
use crate::{Fault, Verdict};

/// What a source says that the answer to a case is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stored {
    /// It does not say.
    #[default]
    Missing,
    /// A whole number.
    Exact(Answer),
    /// A number with all the looks of having been rounded, and the fault to report if it was.
    Round(Answer, Fault),
    /// A program's output that is not a number, which makes it a wrong one.
    Garbled(Fault),
    /// Something that cannot be read as an answer.
    Unusable(Fault),
}

impl Stored {
    /// The number, if there is one.
    #[inline]
    pub fn answer(&self) -> Option<&Answer> {
        match self {
            Self::Exact(answer) | Self::Round(answer, _) => Some(answer),
            _ => None,
        }
    }

    /// How it stands against the true answer, and the fault behind that verdict, if any.
    #[inline]
    pub fn grade(&self, truth: &Answer) -> (Verdict, Option<&Fault>) {
        match self {
            Self::Missing => (Verdict::Missing, None),
            Self::Exact(answer) | Self::Round(answer, _) if answer == truth => {
                (Verdict::Accepted, None)
            }
            Self::Round(answer, fault) if is_rounding_of(answer, truth) => {
                (Verdict::Invalid, Some(fault))
            }
            Self::Exact(_) | Self::Round(..) => (Verdict::WrongAnswer, None),
            Self::Garbled(fault) => (Verdict::WrongAnswer, Some(fault)),
            Self::Unusable(fault) => (Verdict::Invalid, Some(fault)),
        }
    }

    /// Reads a cell or a word. `decimal_comma` says that the file's locale writes 1,5 for 1.5.
    #[inline]
    pub(crate) fn parse(bytes: &[u8], decimal_comma: bool) -> Self {
        // Up to 15 digits no spreadsheet rounds.
        match str::from_utf8(bytes).ok().filter(|text| text.len() <= 15).map(str::parse::<i64>) {
            Some(Ok(value)) => Self::Exact(value.into()),
            _ => spelled(bytes, decimal_comma),
        }
    }

    /// Completes the fault, if there is one.
    #[inline]
    pub(crate) fn placed(self, place: impl FnOnce(Fault) -> Fault) -> Self {
        match self {
            Self::Missing | Self::Exact(_) => self,
            Self::Round(answer, fault) => Self::Round(answer, place(fault)),
            Self::Garbled(fault) => Self::Garbled(place(fault)),
            Self::Unusable(fault) => Self::Unusable(place(fault)),
        }
    }
}

/// Whether `round` is within one unit of `truth` in its last digit that is not 0, or in its 15th.
fn is_rounding_of(round: &Answer, truth: &Answer) -> bool {
    let (round, truth) = (round.to_string(), truth.to_string());
    let significant = round.trim_end_matches('0').len().min(15);
    let cut = |digits: &str| {
        format!("0{}", &digits[..digits.len().saturating_sub(round.len() - significant)])
            .parse::<i64>()
            .ok()
    };
    cut(&round).zip(cut(&truth)).is_some_and(|(round, truth)| round.abs_diff(truth) <= 1)
}

/// No answer has this many digits; the largest has under 700.
const MOST_DIGITS: usize = 4096;

fn spelled(bytes: &[u8], decimal_comma: bool) -> Stored {
    let fault = |why: &str| Fault::new(format_args!("the answer {} {why}", quoted(bytes)));
    let not_a_number = || Stored::Unusable(fault("is not a whole number"));
    if bytes.len() > MOST_DIGITS {
        return not_a_number();
    }
    let text: String = decode(bytes).chars().map(plain).collect();
    let text = text.trim().trim_start_matches(['\'', '=']).trim_matches('"');
    let (sign, text) = match text.strip_prefix('(').and_then(|text| text.strip_suffix(')')) {
        _ if text.is_empty() => return Stored::Missing,
        Some(accounting) => ("-", accounting),
        None if text.starts_with('-') => ("-", &text[1..]),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    };
    let (mantissa, exponent) = match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => {
            (mantissa, exponent.parse().ok().filter(|&power| power <= MOST_DIGITS))
        }
        None => (text, Some(0)),
    };
    let scientific = mantissa.len() < text.len();
    let (thousands, point) = if decimal_comma { ('.', ',') } else { (',', '.') };
    if !scientific
        && mantissa
            .strip_suffix("000")
            .and_then(|rest| rest.strip_suffix(point))
            .is_some_and(is_first_group)
    {
        return Stored::Unusable(
            fault("may have three decimals or be in thousands").hint("write it with digits alone"),
        );
    }
    let grouped =
        |text: &str| [thousands, ' ', '\'', '_'].into_iter().find_map(|mark| ungrouped(text, mark));
    // The other locale's marks leave no doubt when there are several, or both kinds.
    let foreign = || ungrouped(mantissa, point).filter(|_| mantissa.matches(point).count() > 1);
    let (whole, fraction) = match grouped(mantissa).or_else(foreign).filter(|_| !scientific) {
        Some(whole) => (whole, ""),
        None => {
            let (whole, fraction) = mantissa.rsplit_once(['.', ',']).unwrap_or((mantissa, ""));
            (grouped(whole).or_else(|| ungrouped(whole, point)).unwrap_or_default(), fraction)
        }
    };
    let Some(exponent) = exponent.filter(|_| !whole.is_empty() && is_digits(fraction)) else {
        return not_a_number();
    };
    let (shifted, left_over) = fraction.split_at(exponent.min(fraction.len()));
    let digits = format!("{whole}{shifted:0<exponent$}");
    let Ok(answer) = format!("{sign}{digits}").parse() else { return not_a_number() };
    let lost_digits = match digits.get(15..).filter(|rest| !rest.is_empty()) {
        _ if exponent > fraction.len() => true,
        Some(rest) => scientific || !fraction.is_empty() || rest.bytes().all(|digit| digit == b'0'),
        None => false,
    };
    if left_over.bytes().any(|digit| digit != b'0') {
        not_a_number()
    } else if lost_digits {
        Stored::Round(
            answer,
            fault("has been rounded, as a spreadsheet does")
                .hint("format the column as text and enter it again"),
        )
    } else {
        Stored::Exact(answer)
    }
}

/// The ASCII for typographic signs and spaces, and for full-width digits.
fn plain(letter: char) -> char {
    match letter {
        '−' | '–' | '－' => '-',
        '’' => '\'',
        '０'..='９' => char::from(b'0' + (u32::from(letter) - u32::from('０')) as u8),
        '\u{FEFF}' | '\u{200B}' => ' ',
        _ if letter.is_whitespace() => ' ',
        _ => letter,
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_first_group(text: &str) -> bool {
    (1..=3).contains(&text.len()) && is_digits(text) && !text.starts_with('0')
}

/// The digits of `3,397,993`, or of a number with no marks.
fn ungrouped(text: &str, mark: char) -> Option<String> {
    let well_grouped = match text.split_once(mark) {
        Some((first, rest)) => {
            is_first_group(first)
                && rest.split(mark).all(|group| group.len() == 3 && is_digits(group))
        }
        None => is_digits(text),
    };
    well_grouped.then(|| text.replace(mark, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(text: &str, decimal_comma: bool, truth: &str) -> (Verdict, String) {
        let stored = Stored::parse(text.as_bytes(), decimal_comma);
        let (verdict, fault) = stored.grade(&truth.parse().unwrap());
        (verdict, fault.map_or("", Fault::cause).to_owned())
    }

    #[test]
    fn spreadsheet_spellings_give_the_same_number() {
        let spellings = [
            "3397993.0",
            "3397993,00",
            "3,397,993",
            "3.397.993",
            "3\u{a0}397\u{a0}993",
            "3'397'993",
            "3,397,993.00",
            "3.397.993,00",
            " +3397993 ",
            "'3397993",
            "=\"3397993\"",
            "3.397993E+06",
            "3,397993e6",
            "３３９７９９３",
        ];
        for (text, decimal_comma) in
            spellings.into_iter().flat_map(|text| [(text, false), (text, true)])
        {
            assert_eq!(verdict(text, decimal_comma, "3397993").0, Verdict::Accepted, "{text}");
        }
        for text in ["−1", "(1)", "-1.0", "'-1", "-1.00E+00"] {
            assert_eq!(verdict(text, false, "-1").0, Verdict::Accepted, "{text}");
        }
        assert_eq!(verdict("1,234", false, "1234").0, Verdict::Accepted);
        assert_eq!(verdict("1.234", true, "1234").0, Verdict::Accepted);
    }

    #[test]
    fn doubtful_numbers_are_never_guessed() {
        for (text, decimal_comma) in [
            ("1.000", false),
            ("1,000", true),
            ("1.5", false),
            ("1,23,4", false),
            ("1 2", false),
            ("1e-1", false),
            ("e", false),
            ("one", false),
            ("1e999999", false),
        ] {
            assert_eq!(verdict(text, decimal_comma, "1").0, Verdict::Invalid, "{text}");
        }
    }

    #[test]
    fn a_rounded_answer_is_named_and_a_wrong_one_is_just_wrong() {
        let truth = "12345678901234567891";
        for text in [
            "1.23457E+19",
            "12345678901234600000",
            "1.2345678901234567e+19",
            "12345678901234567168.0",
        ] {
            let (verdict, cause) = verdict(text, false, truth);
            assert!(verdict == Verdict::Invalid && cause.contains("rounded"), "{text}");
        }
        assert_eq!(verdict("1E+06", false, "999999").0, Verdict::Invalid);
        assert_eq!(verdict("12345678901234567892", false, truth).0, Verdict::WrongAnswer);
        assert_eq!(verdict("2.23457E+19", false, truth).0, Verdict::WrongAnswer);
    }
}
