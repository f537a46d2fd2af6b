//! Giving each row of one run its partner in another.

use std::hash::{BuildHasher, Hash, RandomState};

use hashbrown::HashTable;
use rayon::prelude::*;

/// The place of a row in its run. Several are kept for each row, so it is small.
pub(crate) type RowPlace = u32;

/// Which rows of two runs have the same key. Rows that share one are paired in order.
pub(crate) struct Matching {
    /// For each row of the first run, the place of its partner in the second.
    pub(crate) partners: Vec<Option<RowPlace>>,
    /// The keys that both runs have, and that either has more than once.
    pub(crate) repeats: Vec<RepeatedKey>,
}

/// The rows that share a key, in order. Each run has at least one.
pub(crate) struct RepeatedKey {
    pub(crate) in_first: Vec<RowPlace>,
    pub(crate) in_second: Vec<RowPlace>,
}

/// A row, with the group of rows that have its key.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct GroupedRow {
    /// The place at which the second run first has the key.
    group: RowPlace,
    place: RowPlace,
}

impl Matching {
    /// Matches two runs whose keys are at hand.
    pub(crate) fn of_keys<Key: Hash + Eq + Sync>(first: &[Key], second: &[Key]) -> Self {
        Self::new(first.len(), &|place| &first[place], second.len(), &|place| &second[place])
    }

    /// Matches runs of so many rows, given the key in each place. No key is kept, since they would
    /// outweigh the rows. A row past the last [`RowPlace`] has no partner.
    pub(crate) fn new<Key: Hash + Eq>(
        first_rows: usize,
        first_key: &(dyn Fn(usize) -> Key + Sync),
        second_rows: usize,
        second_key: &(dyn Fn(usize) -> Key + Sync),
    ) -> Self {
        let places = |rows: usize| 0..RowPlace::try_from(rows).unwrap_or(RowPlace::MAX);
        let hasher = RandomState::new();
        let key_at = |&place: &RowPlace| second_key(place as usize);
        let mut groups = HashTable::with_capacity(second_rows);
        let mut in_second = Vec::with_capacity(second_rows);
        for place in places(second_rows) {
            let key = key_at(&place);
            let entry = groups.entry(
                hasher.hash_one(&key),
                |group| key_at(group) == key,
                |group| hasher.hash_one(key_at(group)),
            );
            in_second.push(GroupedRow { group: *entry.or_insert(place).get(), place });
        }
        let grouped = |place: RowPlace| {
            let key = first_key(place as usize);
            let &group = groups.find(hasher.hash_one(&key), |group| key_at(group) == key)?;
            Some(GroupedRow { group, place })
        };
        let in_first = places(first_rows).into_par_iter().filter_map(grouped).collect();
        drop(groups);
        Self::of_groups(first_rows, in_first, in_second)
    }

    fn of_groups(
        first_rows: usize,
        mut first: Vec<GroupedRow>,
        mut second: Vec<GroupedRow>,
    ) -> Self {
        first.par_sort_unstable();
        second.par_sort_unstable();
        let share_a_key = |one: &GroupedRow, other: &GroupedRow| one.group == other.group;
        let places = |rows: &[GroupedRow]| rows.iter().map(|row| row.place).collect();
        let mut matching = Self { partners: vec![None; first_rows], repeats: Vec::new() };
        let mut second_groups = second.chunk_by(share_a_key);
        for in_first in first.chunk_by(share_a_key) {
            let in_second = second_groups.find(|rows| share_a_key(&in_first[0], &rows[0]));
            let in_second = in_second.unwrap_or_default();
            for (row, partner) in in_first.iter().zip(in_second) {
                matching.partners[row.place as usize] = Some(partner.place);
            }
            if in_first.len() > 1 || in_second.len() > 1 {
                let repeat =
                    RepeatedKey { in_first: places(in_first), in_second: places(in_second) };
                matching.repeats.push(repeat);
            }
        }
        matching
    }

    /// The place of the partner of the first run's row in this place.
    pub(crate) fn partner(&self, place: usize) -> Option<usize> {
        self.partners[place].map(|partner| partner as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_that_share_a_key_are_paired_in_order() {
        let matching = Matching::of_keys(&["a", "b", "a", "c", "a"], &["b", "a", "d", "a"]);
        assert_eq!(matching.partners, [Some(1), Some(0), Some(3), None, None]);
        let [repeat] = &matching.repeats[..] else { panic!("only `a` is repeated") };
        assert_eq!(repeat.in_first, [0, 2, 4]);
        assert_eq!(repeat.in_second, [1, 3]);
    }
}
