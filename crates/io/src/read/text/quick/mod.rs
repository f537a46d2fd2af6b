//! The vector twin of `single_case`, for small cases with single spaces and nothing else.
//!
//! It accepts or declines, and never reports: whatever it declines goes to the plain parser, which
//! takes the other forms and names the faults. A property test holds it to that parser.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod margin;

use std::ops::Range;

use ladderpipe_core::Case;
pub(crate) use margin::MARGIN;

/// Appends the case in `buffer[text]` to `cases`, or returns `false`.
#[inline]
pub(crate) fn parse(buffer: &[u8], text: Range<usize>, cases: &mut Vec<Case>) -> bool {
    #[cfg(target_arch = "x86_64")]
    return avx2::parse(buffer, text, cases);
    #[cfg(not(target_arch = "x86_64"))]
    {
        let _ = (buffer, text, cases);
        false
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use ladderpipe_core::{Family, Problem};
    use proptest::prelude::*;

    use super::*;
    use crate::read::text::single_case;

    fn quickly(text: &[u8], filler: &[u8]) -> Option<Case> {
        let margin: Vec<u8> = filler.iter().copied().cycle().take(MARGIN).collect();
        let mut cases = Vec::new();
        let accepted =
            parse(&[&margin, text, &margin].concat(), MARGIN..MARGIN + text.len(), &mut cases);
        assert_eq!(cases.len(), usize::from(accepted));
        cases.pop()
    }

    fn sample(index: u64, crlf: bool) -> (Case, Vec<u8>) {
        let problem = if index.is_multiple_of(2) { Problem::Ladder } else { Problem::Pipe };
        let case = Family::mixed_sample(problem, 3, index).case;
        let text = case.to_scrambled_string().replace('\n', if crlf { "\r\n" } else { "\n" });
        (case, text.into_bytes())
    }

    #[test]
    fn clean_cases_are_taken_wherever_the_instructions_exist() {
        for index in 0..400 {
            let (case, text) = sample(index, index % 4 >= 2);
            let expected = Some(case).filter(|_| avx2::is_supported());
            assert_eq!(quickly(&text, b"\n1 1"), expected);
            assert_eq!(quickly(text.trim_ascii_end(), b" 0\n1"), expected);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded::config(20_000))]

        #[test]
        fn whatever_is_accepted_the_plain_parser_reads_the_same(
            index in 0..60u64,
            crlf: bool,
            edits in prop::collection::vec((any::<prop::sample::Index>(), 0..3, prop::sample::select(&b"0011239  \n\n\r\t\",:/\x00\xb1"[..])), 1..3),
        ) {
            let mut text = sample(index, crlf).1;
            for (at, edit, byte) in edits {
                let at = at.index(text.len());
                match edit {
                    0 => text[at] = byte,
                    1 => text.insert(at, byte),
                    _ => drop(text.remove(at)),
                }
            }
            if let Some(case) = quickly(&text, b"1 1\n") {
                prop_assert_eq!(single_case(&text, 1), Ok(case));
            }
        }
    }
}
