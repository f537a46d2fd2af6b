//! The order in which people number files: 2 before 10, whatever the letter case.

use std::cmp::Ordering;

use rayon::prelude::*;

use crate::read::source::SourceFile;

/// Orders two paths as a person would, with `2` before `10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    let start = shared_start(a.as_bytes(), b.as_bytes());
    pieces(&a.as_bytes()[start..]).cmp(pieces(&b.as_bytes()[start..])).then_with(|| a.cmp(b))
}

/// The bytes that two paths start with alike, less any number in which they may part.
fn shared_start(a: &[u8], b: &[u8]) -> usize {
    let shared = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    shared - a[..shared].iter().rev().take_while(|byte| byte.is_ascii_digit()).count()
}

/// A number or one other byte of a path. Pieces compare in natural order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct PathPiece<'a> {
    rank: u8,
    digit_count: usize,
    /// Without leading zeros.
    digits: &'a [u8],
}

fn pieces(path: &[u8]) -> impl Iterator<Item = PathPiece<'_>> {
    path.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|piece| {
        let (rank, digits) = match piece[0] {
            b'0'..=b'9' => {
                let leading_zeros = piece.iter().take_while(|&&digit| digit == b'0').count();
                (b'0', &piece[leading_zeros..])
            }
            // A name comes before the longer names that start with it.
            b'.' => (1, &[][..]),
            b'/' => (2, &[][..]),
            byte => (byte.to_ascii_lowercase(), &[][..]),
        };
        PathPiece { rank, digit_count: digits.len(), digits }
    })
}

/// A stable sort, on all threads.
pub(crate) fn sort_by_path(files: &mut [SourceFile]) {
    files.par_sort_by(|a, b| natural_order(&a.path, &b.path));
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    #[test]
    fn numbers_sort_by_value() {
        let mut names = ["w10/1.in", "w2/10.in", "W2/9.in", "w2/2-1.in", "w2/2.in", "w2/01.in"];
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, ["w2/01.in", "w2/2.in", "w2/2-1.in", "W2/9.in", "w2/10.in", "w10/1.in"]);
    }

    proptest! {
        #![proptest_config(seeded::config(500))]

        #[test]
        fn a_shared_start_does_not_change_the_order(
            start in "[019aA./가각]{0,4}",
            ends in prop::array::uniform2("[019aA./가각]{0,4}"),
        ) {
            let [a, b] = ends.map(|end| format!("{start}{end}"));
            let plain = pieces(a.as_bytes()).cmp(pieces(b.as_bytes())).then(a.cmp(&b));
            prop_assert_eq!(natural_order(&a, &b), plain);
        }
    }
}
