//! The order in which people number files: 2 before 10, whatever the letter case.

use std::cmp::Ordering;

use rayon::prelude::*;

use crate::read::source::SourceFile;

/// Paths are sorted by short keys at most so many times over, and then compared in full.
const ROUNDS_OF_KEYS: usize = 4;

/// Orders two paths as a person would, with `2` before `10`. It is the plain twin of `sort`.
pub fn compare(a: &str, b: &str) -> Ordering {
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
struct Piece<'a> {
    rank: u8,
    digit_count: usize,
    /// Without leading zeros.
    digits: &'a [u8],
}

fn pieces(path: &[u8]) -> impl Iterator<Item = Piece<'_>> {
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
        Piece { rank, digit_count: digits.len(), digits }
    })
}

/// A file's place before the sort, and a key for the part of its path that is being sorted by.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Keyed {
    key: u64,
    place: usize,
}

/// A stable sort, on all threads. It moves no file until the order is known.
pub(in crate::read) fn sort(files: &mut [SourceFile]) {
    let mut order: Vec<Keyed> = (0..files.len()).map(|place| Keyed { key: 0, place }).collect();
    sort_group(&mut order, files, ROUNDS_OF_KEYS);
    // Each cycle of the order is followed once, and a place that has its file points to itself.
    for first in 0..files.len() {
        let mut place = first;
        while order[place].place != first {
            let from = std::mem::replace(&mut order[place].place, place);
            files.swap(place, from);
            place = from;
        }
        order[place].place = place;
    }
}

/// Sorts by what follows the start that all of the group share, and then sorts each tie likewise.
fn sort_group(group: &mut [Keyed], files: &[SourceFile], rounds_left: usize) {
    let path = |item: &Keyed| files[item.place].path.as_str();
    let [first, _, ..] = &*group else { return };
    if rounds_left == 0 {
        return group.par_sort_by(|a, b| compare(path(a), path(b)));
    }
    let first = path(first).as_bytes();
    let shared = group.par_iter().map(|item| shared_start(first, path(item).as_bytes()));
    let start = shared.min().unwrap_or(0);
    group.par_iter_mut().for_each(|item| item.key = key_of(&path(item).as_bytes()[start..]));
    group.par_sort_unstable();
    let ties = group.par_chunk_by_mut(|a, b| a.key == b.key);
    ties.for_each(|tie| sort_group(tie, files, rounds_left - 1));
}

/// The first pieces of a path as a number. Of two paths, the one with the lesser key is the earlier.
fn key_of(path: &[u8]) -> u64 {
    let mut key = [0; 8];
    let mut free = key.iter_mut();
    for Piece { rank, digit_count, digits } in pieces(path) {
        let Some(slot) = free.next() else { break };
        *slot = rank;
        if rank == b'0' {
            let Some(slot) = free.next() else { break };
            *slot = u8::try_from(digit_count).unwrap_or(u8::MAX);
            // The first digits of two numbers say nothing unless their lengths are known to agree.
            if *slot == u8::MAX {
                break;
            }
            for (&digit, slot) in digits.iter().zip(&mut free) {
                *slot = digit;
            }
        }
    }
    u64::from_be_bytes(key)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::read::source::Place;
    use crate::seeded;

    #[test]
    fn numbers_sort_by_value() {
        let mut names = ["w10/1.in", "w2/10.in", "W2/9.in", "w2/2-1.in", "w2/2.in", "w2/01.in"];
        names.sort_by(|a, b| compare(a, b));
        assert_eq!(names, ["w2/01.in", "w2/2.in", "w2/2-1.in", "W2/9.in", "w2/10.in", "w10/1.in"]);
    }

    proptest! {
        #![proptest_config(seeded::config(500))]

        #[test]
        fn sorting_by_keys_is_a_stable_sort_by_whole_paths(
            paths in prop::collection::vec("(problem-|9{255}|1{256}|[019aA./가각]){0,6}", 0..60),
        ) {
            // Each file's size tells it from others of the same path.
            let file = |(size, path)| SourceFile::new(path, Place::StandardInput, Some(size));
            let mut files: Vec<SourceFile> = (0..).zip(paths).map(file).collect();
            let mut plain = files.clone();
            plain.sort_by(|a, b| {
                pieces(a.path.as_bytes()).cmp(pieces(b.path.as_bytes())).then(a.path.cmp(&b.path))
            });
            sort(&mut files);
            prop_assert!(files.iter().map(|file| file.size).eq(plain.iter().map(|file| file.size)));
            prop_assert!(files.is_sorted_by(|a, b| compare(&a.path, &b.path).is_le()));
        }
    }
}
