//! Whole numbers as people and spreadsheets spell them: `3,397,993`, `3397993.0`, `3.397993E+06`.

use super::Stored;
use crate::fault::{Fault, FaultKind};
use ladderpipe_messages::{Message, quoted};

/// A spreadsheet keeps this many digits of a number, and rounds away the rest.
pub(crate) const EXACT_DIGITS: usize = 15;

/// No answer has this many digits; the largest has under 700.
const MOST_DIGITS: usize = 4096;

/// The text of a workbook's cell whose formula nothing has worked out, as a script may leave it.
pub(crate) const UNSAVED_FORMULA: &str = "a formula with no saved value";

/// How a file's locale writes one and a half.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    /// Spreadsheets separate cells with semicolons just where the comma is taken.
    #[inline]
    pub(crate) fn beside(separator: u8) -> Self {
        if separator == b';' { Self::Comma } else { Self::Point }
    }

    fn decimal(self) -> char {
        if self == Self::Comma { ',' } else { '.' }
    }

    fn thousands(self) -> char {
        if self == Self::Comma { '.' } else { ',' }
    }
}

/// The answer in a cell or a word.
#[inline]
pub(crate) fn parse(bytes: &[u8], mark: DecimalMark) -> Stored {
    match plain_number(bytes) {
        Some(value) => Stored::Exact(value.into()),
        None => parse_any_spelling(bytes, mark),
    }
}

/// The value of digits, perhaps with a minus, that are too few to have been rounded.
#[inline]
pub(crate) fn plain_number(bytes: &[u8]) -> Option<i64> {
    let (sign, digits) = bytes.strip_prefix(b"-").map_or((1, bytes), |digits| (-1, digits));
    if digits.is_empty() || bytes.len() > EXACT_DIGITS {
        return None;
    }
    let append = |value: i64, digit: &u8| {
        digit.is_ascii_digit().then(|| 10 * value + i64::from(digit - b'0'))
    };
    Some(sign * digits.iter().try_fold(0, append)?)
}

fn parse_any_spelling(bytes: &[u8], mark: DecimalMark) -> Stored {
    let fault =
        |cause: Message| Fault::new(FaultKind::BadAnswer, cause.with("answer", quoted(bytes)));
    let not_whole = || Stored::Unusable(fault(Message::new("stored-not-whole")));
    if bytes == UNSAVED_FORMULA.as_bytes() {
        return Stored::Unusable(Fault::new(
            FaultKind::BadAnswer,
            Message::new("stored-unsaved-formula"),
        ));
    }
    if bytes.len() > MOST_DIGITS {
        return not_whole();
    }
    let text: String = String::from_utf8_lossy(bytes).chars().map(as_ascii).collect();
    let text = text.trim().trim_start_matches(['\'', '=']).trim_matches('"');
    if text.is_empty() {
        return Stored::Missing;
    }
    let (sign, unsigned) = split_sign(text);
    if may_be_one_or_a_thousand(unsigned, mark) {
        let fault = fault(Message::new("stored-ambiguous"));
        return Stored::Unusable(fault.hint(Message::new("stored-ambiguous.hint")));
    }
    let Some(decimal) = Decimal::parse(unsigned, mark) else { return not_whole() };
    let Some(digits) = decimal.whole_digits() else { return not_whole() };
    let Ok(answer) = format!("{sign}{digits}").parse() else { return not_whole() };
    if decimal.looks_rounded(&digits) {
        let fault = fault(Message::new("stored-rounded"));
        return Stored::Round(answer, fault.hint(Message::new("stored-rounded.hint")));
    }
    Stored::Exact(answer)
}

/// `-` or nothing, and the rest. Accountants write a negative number in brackets.
fn split_sign(text: &str) -> (&str, &str) {
    if let Some(inside) = text.strip_prefix('(').and_then(|text| text.strip_suffix(')')) {
        ("-", inside)
    } else if let Some(unsigned) = text.strip_prefix('-') {
        ("-", unsigned)
    } else {
        ("", text.strip_prefix('+').unwrap_or(text))
    }
}

/// Whether it is like `1.000`, which the other locale would read as a thousand.
fn may_be_one_or_a_thousand(text: &str, mark: DecimalMark) -> bool {
    let whole = text.strip_suffix("000").and_then(|rest| rest.strip_suffix(mark.decimal()));
    whole.is_some_and(is_first_group)
}

/// A number with no sign, in its parts: `whole.fraction` × 10 to the `exponent`.
struct Decimal<'a> {
    whole: String,
    fraction: &'a str,
    exponent: Option<usize>,
}

impl<'a> Decimal<'a> {
    fn parse(text: &'a str, mark: DecimalMark) -> Option<Self> {
        if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
            let exponent = exponent.parse().ok().filter(|&power| power <= MOST_DIGITS)?;
            return Some(Self { exponent: Some(exponent), ..Self::with_fraction(mantissa, mark)? });
        }
        let mut whole = without_thousands(text, mark);
        // The other locale's marks leave no doubt when there are several.
        if whole.is_none() && text.matches(mark.decimal()).count() > 1 {
            whole = ungrouped(text, mark.decimal());
        }
        match whole {
            Some(whole) => Some(Self { whole, fraction: "", exponent: None }),
            None => Self::with_fraction(text, mark),
        }
    }

    /// Takes the last mark of either kind for the decimal one.
    fn with_fraction(text: &'a str, mark: DecimalMark) -> Option<Self> {
        let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((text, ""));
        let whole = without_thousands(whole, mark).or_else(|| ungrouped(whole, mark.decimal()))?;
        is_digits(fraction).then_some(Self { whole, fraction, exponent: None })
    }

    /// All its digits, if it is a whole number.
    fn whole_digits(&self) -> Option<String> {
        let exponent = self.exponent.unwrap_or(0);
        let (shifted, left_over) = self.fraction.split_at(exponent.min(self.fraction.len()));
        let is_whole = !self.whole.is_empty() && is_zeros(left_over);
        is_whole.then(|| format!("{}{shifted:0<exponent$}", self.whole))
    }

    /// Whether some of its `digits` were not written, or are more than a spreadsheet keeps.
    fn looks_rounded(&self, digits: &str) -> bool {
        if self.exponent > Some(self.fraction.len()) {
            return true;
        }
        if digits.len() <= EXACT_DIGITS {
            return false;
        }
        self.exponent.is_some() || !self.fraction.is_empty() || is_zeros(&digits[EXACT_DIGITS..])
    }
}

fn without_thousands(text: &str, mark: DecimalMark) -> Option<String> {
    [mark.thousands(), ' ', '\'', '_'].into_iter().find_map(|mark| ungrouped(text, mark))
}

fn is_zeros(digits: &str) -> bool {
    digits.bytes().all(|digit| digit == b'0')
}

/// The ASCII for typographic signs and spaces, and for full-width digits.
fn as_ascii(letter: char) -> char {
    match letter {
        '−' | '–' | '—' | '－' => '-',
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
    use crate::verdict::Verdict;

    fn verdict(text: &str, decimal_comma: bool, truth: &str) -> (Verdict, String) {
        let mark = if decimal_comma { DecimalMark::Comma } else { DecimalMark::Point };
        let stored = parse(text.as_bytes(), mark);
        let (verdict, fault) = stored.grade(&truth.parse().unwrap());
        (verdict, fault.map(|fault| fault.cause().to_string()).unwrap_or_default())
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
