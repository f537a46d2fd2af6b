//! A whole number of any size.

use std::fmt;
use std::hint::select_unpredictable;
use std::str::FromStr;

use ladderpipe_messages::Message;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};

/// What a program should print for a case: a whole number of any size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Answer(Digits);

/// Each value has one spelling, so the derived comparison is the numeric one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Digits {
    Small(i64),
    /// Decimal, without leading zeros, and outside the range of `i64`.
    Large(Box<str>),
}

/// The text is not a whole number in decimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", Message::new("number-expected"))]
pub struct NotAnAnswer;

impl Answer {
    /// -1: the ladder cannot be fixed within the cap.
    pub const IMPOSSIBLE: Self = Self(Digits::Small(-1));

    /// The value, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Digits::Small(value) => Some(value),
            Digits::Large(_) => None,
        }
    }

    /// Appends the decimal digits to `out`; quicker than formatting.
    #[inline(always)]
    pub fn write_to(&self, out: &mut Vec<u8>) {
        if let Some((digits, length)) = self.short_digits() {
            // Copying all eight bytes and cutting back costs less than a copy of unknown length.
            out.extend_from_slice(&digits);
            out.truncate(out.len() - 8 + length);
            return;
        }
        match &self.0 {
            Digits::Small(value) => {
                out.extend_from_slice(itoa::Buffer::new().format(*value).as_bytes())
            }
            Digits::Large(digits) => out.extend_from_slice(digits.as_bytes()),
        }
    }

    /// Eight bytes that start with the digits, and the number of those. `None` unless the value is
    /// at least -1 and below 10⁸.
    #[inline]
    fn short_digits(&self) -> Option<([u8; 8], usize)> {
        let Digits::Small(value @ -1..100_000_000) = self.0 else { return None };
        let impossible = (u64::from_le_bytes(*b"-1\0\0\0\0\0\0"), 2);
        let (text, length) =
            select_unpredictable(value < 0, impossible, decimal(value.unsigned_abs()));
        Some((text.to_le_bytes(), length))
    }

    pub(crate) fn from_count(count: &BigUint) -> Self {
        i64::try_from(count)
            .map_or_else(|_| Self(Digits::Large(count.to_string().into())), Self::from)
    }
}

/// The digits of a value below 10⁸, the first in the lowest byte, and their number. No branch
/// depends on that number, which cannot be predicted: the word is split into two groups of four
/// digits, those into twos, and those into ones, dividing by a multiplication and a shift.
#[inline]
fn decimal(value: u64) -> (u64, usize) {
    let fours = (value / 10_000) | (value % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x0000_007F_0000_007F;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = (twos * 103) >> 10 & 0x000F_000F_000F_000F;
    let digits = tens | (twos - 10 * tens) << 8;
    let leading_zeros = (digits | 1 << 56).trailing_zeros() / 8;
    ((digits | u64::from_le_bytes([b'0'; 8])) >> (8 * leading_zeros), 8 - leading_zeros as usize)
}

impl From<i64> for Answer {
    #[inline]
    fn from(value: i64) -> Self {
        Self(Digits::Small(value))
    }
}

impl FromStr for Answer {
    type Err = NotAnAnswer;

    fn from_str(text: &str) -> Result<Self, NotAnAnswer> {
        if let Ok(value) = text.parse::<i64>() {
            return Ok(value.into());
        }
        let sign = if text.starts_with('-') { "-" } else { "" };
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(NotAnAnswer);
        }
        Ok(Self(Digits::Large(format!("{sign}{}", digits.trim_start_matches('0')).into())))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Digits::Small(value) => value.fmt(f),
            Digits::Large(digits) => digits.fmt(f),
        }
    }
}

/// A string of decimal digits, since many formats round a large number.
impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_value_are_equal() {
        let two_to_the_64 = Answer::from_count(&(BigUint::from(1u8) << 64));
        assert_eq!("+0018446744073709551616".parse(), Ok(two_to_the_64));
        assert_eq!("-01".parse(), Ok(Answer::IMPOSSIBLE));
    }

    #[test]
    fn quick_digits_are_the_formatted_ones() {
        let edges = (0..19).flat_map(|power| [10i64.pow(power) - 1, 10i64.pow(power)]);
        for value in (-3..20_000).chain((0..100_000_000).step_by(9_973)).chain(edges) {
            let mut written = b"x".to_vec();
            Answer::from(value).write_to(&mut written);
            assert_eq!(written, format!("x{value}").as_bytes());
        }
    }

    #[test]
    fn anything_but_digits_is_refused() {
        for text in ["", "-", "1.0", "1 2", "--1", "1e3"] {
            assert_eq!(text.parse::<Answer>(), Err(NotAnAnswer), "{text}");
        }
    }
}
