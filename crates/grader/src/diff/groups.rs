//! Finding the rows of two tables that share an id and a solution.

use std::borrow::Cow;
use std::hash::{BuildHasher, RandomState};

use hashbrown::HashTable;
use ladderpipe_io::{RowView, visible};
use rayon::prelude::*;

use super::table::{Place, Table};

/// Control characters are spelled out, as they are in a table that was drawn for a person.
#[derive(PartialEq, Eq, Hash)]
struct Key<'a> {
    id: Cow<'a, str>,
    solution: Cow<'a, str>,
}

impl<'a> Key<'a> {
    fn of(row: RowView<'a>) -> Self {
        Self { id: visible(row.id), solution: visible(row.solution) }
    }
}

/// A row, with the group that it is in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Member {
    /// The first row of the new table that has the same key.
    leader: Place,
    pub(super) place: Place,
}

/// The rows of each table, sorted by group. Old rows whose key the new table lacks are left out.
pub(super) struct Groups {
    old: Vec<Member>,
    new: Vec<Member>,
}

impl Groups {
    pub(super) fn of(old: &Table, new: &Table) -> Self {
        let hasher = RandomState::new();
        let key_at = |&place: &Place| Key::of(new.row(place));
        // It holds places alone, since a copy of each key would outweigh the table.
        let mut leaders = HashTable::with_capacity(new.count());
        let mut in_new = Vec::with_capacity(new.count());
        for place in new.places() {
            let key = key_at(&place);
            let entry = leaders.entry(
                hasher.hash_one(&key),
                |leader| key_at(leader) == key,
                |leader| hasher.hash_one(key_at(leader)),
            );
            in_new.push(Member { leader: *entry.or_insert(place).get(), place });
        }

        let member_of_old = |place| {
            let key = Key::of(old.row(place));
            let &leader = leaders.find(hasher.hash_one(&key), |leader| key_at(leader) == key)?;
            Some(Member { leader, place })
        };
        let mut in_old: Vec<_> = old.places().into_par_iter().filter_map(member_of_old).collect();

        in_old.par_sort_unstable();
        in_new.par_sort_unstable();
        Self { old: in_old, new: in_new }
    }

    /// For each key that both tables have, its rows in the old one and in the new one, in order.
    pub(super) fn shared(&self) -> impl Iterator<Item = (&[Member], &[Member])> {
        let share_a_key = |one: &Member, other: &Member| one.leader == other.leader;
        let mut new_groups = self.new.chunk_by(share_a_key);
        self.old.chunk_by(share_a_key).filter_map(move |in_old| {
            let in_new = new_groups.find(|in_new| share_a_key(&in_old[0], &in_new[0]))?;
            Some((in_old, in_new))
        })
    }
}
