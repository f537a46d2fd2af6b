//! What a problem declares about each of its mistakes and its features.

/// One way of making a mistake.
pub(crate) struct MistakeEntry<Rules> {
    pub(crate) name: &'static str,
    /// Entries that a person would describe in the same words have the same variant.
    pub(crate) variant: &'static str,
    /// Puts the mistake into a solver's rules, which may hold another one already.
    pub(crate) make: fn(&mut Rules),
    /// Whether it shows only on a count of routes past what 17070 allows.
    pub(crate) needs_a_wide_count: bool,
}

pub(crate) const fn on_wide_counts<Rules>(entry: MistakeEntry<Rules>) -> MistakeEntry<Rules> {
    MistakeEntry { needs_a_wide_count: true, ..entry }
}

pub(crate) const fn entry<Rules>(
    name: &'static str,
    variant: &'static str,
    make: fn(&mut Rules),
) -> MistakeEntry<Rules> {
    MistakeEntry { name, variant, make, needs_a_wide_count: false }
}

/// Something that a case has or lacks.
pub(crate) struct FeatureEntry<Input> {
    pub(crate) name: &'static str,
    pub(crate) is_in: fn(&Input) -> bool,
}

pub(crate) const fn feature<Input>(
    name: &'static str,
    is_in: fn(&Input) -> bool,
) -> FeatureEntry<Input> {
    FeatureEntry { name, is_in }
}
