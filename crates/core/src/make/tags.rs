//! Facts about a case, such as "the second of three rungs is in the last column" or "N is 10 and
//! the answer is 2". A mistake shows on the cases that have some such tag.

/// One fact: a name and the numbers that go with it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Tag {
    name: &'static str,
    values: [i8; 4],
    /// How many of the values are in use.
    count: usize,
}

impl Tag {
    /// The same fact without its first number, which as a rule says when it holds: for which answer,
    /// in which shape, or of which rung. `None` if no number would be left.
    pub(super) fn coarser(self) -> Option<Self> {
        let [_, second, third, fourth] = self.values;
        let values = [second, third, fourth, 0];
        (self.count > 1).then(|| Self { values, count: self.count - 1, ..self })
    }

    /// What it shares with the tags that differ from it only in their numbers.
    pub(super) fn sort(self) -> (&'static str, usize) {
        (self.name, self.count)
    }
}

/// The tags of one case. A tag that is added twice counts twice.
#[derive(Default)]
pub(crate) struct Tags {
    list: Vec<Tag>,
}

impl Tags {
    /// Adds a tag with up to four small numbers.
    pub(crate) fn add<const N: usize>(&mut self, name: &'static str, numbers: [i64; N]) {
        let mut values = [0; 4];
        for (value, number) in values.iter_mut().zip(numbers) {
            *value = number as i8;
        }
        self.list.push(Tag { name, values, count: N });
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Tag> {
        self.list.iter().copied()
    }
}
