//! Giving each row of the old table its partner in the new one.

use std::collections::BTreeMap;

use super::groups::{Groups, Member};
use super::table::{Place, Table};
use crate::error::Error;

pub(super) struct Matching {
    /// For each row of the old table, its place in the new one.
    pub(super) partners: Vec<Option<Place>>,
    /// An old row for each id whose rows were matched by their order alone, sorted by id.
    pub(super) repeated: Vec<Place>,
}

impl Matching {
    /// It fails if one table repeats an id more often than the other does, and names the first such
    /// id of the old table.
    pub(super) fn of(old: &Table, new: &Table) -> Result<Self, Error> {
        let groups = Groups::of(old, new);
        let mut matching = Self { partners: vec![None; old.count()], repeated: Vec::new() };
        let errors = groups.shared().filter_map(|(in_old, in_new)| {
            let old = Group { table: old, members: in_old };
            let new = Group { table: new, members: in_new };
            matching.pair(old, new).err().map(|error| (in_old[0].place, error))
        });
        if let Some((_, error)) = errors.min_by_key(|&(place, _)| place) {
            return Err(error);
        }
        matching.repeated.sort_by_cached_key(|&place| old.row(place).id);
        matching.repeated.dedup_by_key(|&mut place| old.row(place).id);
        Ok(matching)
    }

    fn pair(&mut self, old: Group<'_>, new: Group<'_>) -> Result<(), Error> {
        if old.members.len() == 1 && new.members.len() == 1 {
            return self.pair_in_order(old, new);
        }
        let old_by_id = old.by_exact_id();
        let new_by_id = new.by_exact_id();
        // Saving a table again may have trimmed the ids, and then only the order is left to go by.
        if old.members.len() == new.members.len() && !old_by_id.keys().eq(new_by_id.keys()) {
            return self.pair_in_order(old, new);
        }
        for (id, in_old) in &old_by_id {
            if let Some(in_new) = new_by_id.get(id) {
                self.pair_in_order(
                    Group { members: in_old, ..old },
                    Group { members: in_new, ..new },
                )?;
            }
        }
        Ok(())
    }

    /// It fails unless the groups are of one size.
    fn pair_in_order(&mut self, old: Group<'_>, new: Group<'_>) -> Result<(), Error> {
        if old.members.len() != new.members.len() {
            let longer = if old.members.len() > new.members.len() { old } else { new };
            return Err(longer.repeated_id_error());
        }
        if let [first, _, ..] = old.members {
            self.repeated.push(first.place);
        }
        for (in_old, in_new) in old.members.iter().zip(new.members) {
            self.partners[in_old.place as usize] = Some(in_new.place);
        }
        Ok(())
    }
}

/// The rows of one table that share an id and a solution. There is at least one.
#[derive(Clone, Copy)]
struct Group<'a> {
    table: &'a Table,
    members: &'a [Member],
}

impl<'a> Group<'a> {
    /// Its rows by the id as it is written, which tells `a` from `a `.
    fn by_exact_id(self) -> BTreeMap<&'a str, Vec<Member>> {
        let mut by_id: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &member in self.members {
            let row = self.table.row(member.place);
            by_id.entry(row.exact_id.unwrap_or(row.id)).or_default().push(member);
        }
        by_id
    }

    /// It must have at least two rows.
    fn repeated_id_error(self) -> Error {
        let first = self.table.row(self.members[0].place);
        Error::RepeatedId {
            path: self.table.path.clone(),
            id: first.id.to_owned(),
            first_line: first.line,
            line: self.table.row(self.members[1].place).line,
        }
    }
}
