//! Finding items by a key, without keeping any key.

use std::hash::{BuildHasher, Hash, RandomState};

use rayon::prelude::*;

/// The places of some items, by the hashes of their keys. It is built on all threads.
pub(super) struct HashIndex {
    hasher: RandomState,
    sorted: Vec<Hashed>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Hashed {
    hash: u64,
    place: usize,
}

impl HashIndex {
    /// An item may come under several keys.
    pub(super) fn new(keys: impl ParallelIterator<Item = (usize, impl Hash)>) -> Self {
        let hasher = RandomState::new();
        let hashed = keys.map(|(place, key)| Hashed { hash: hasher.hash_one(key), place });
        let mut sorted: Vec<Hashed> = hashed.collect();
        sorted.par_sort_unstable();
        Self { hasher, sorted }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.sorted.is_empty()
    }

    /// The places of the items that have this key, in order. Others may be among them by chance,
    /// so the caller compares the keys.
    pub(super) fn likely_places<Key: Hash>(
        &self,
        key: Key,
    ) -> impl Iterator<Item = usize> + use<'_, Key> {
        let hash = self.hasher.hash_one(key);
        let first = self.sorted.partition_point(|item| item.hash < hash);
        self.sorted[first..].iter().take_while(move |item| item.hash == hash).map(|item| item.place)
    }

    /// `false` if it is sure that no key is there twice.
    pub(super) fn may_have_repeats(&self) -> bool {
        self.sorted.par_windows(2).any(|pair| pair[0].hash == pair[1].hash)
    }
}
