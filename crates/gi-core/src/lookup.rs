//! A hash index over things that lie side by side in an array, so that none needs an allocation.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// Finds the number of a key. Whoever owns it keeps the keys.
#[derive(Debug, Clone, Default)]
pub(crate) struct Lookup(HashTable<Entry>);

/// With its own hash, an entry moves to a larger table without a look at its key.
#[derive(Debug, Clone, Copy)]
struct Entry {
    hash: u32,
    number: u32,
}

impl Lookup {
    pub fn with_capacity(keys: usize) -> Self {
        Self(HashTable::with_capacity(keys))
    }

    /// The number for which `key_of` gives `key`.
    #[inline(always)]
    pub fn find<Key: Hash + PartialEq>(
        &self,
        key: Key,
        key_of: impl Fn(u32) -> Key,
    ) -> Option<u32> {
        let hash = short_hash(&key);
        let is_key = |entry: &Entry| entry.hash == hash && key_of(entry.number) == key;
        self.0.find(widen(hash), is_key).map(|entry| entry.number)
    }

    pub fn bytes(&self) -> usize {
        self.0.allocation_size()
    }

    /// Adds a key that it does not have.
    pub fn insert(&mut self, key: impl Hash, number: u32) {
        let hash = short_hash(&key);
        self.0.insert_unique(widen(hash), Entry { hash, number }, |entry| widen(entry.hash));
    }
}

#[inline(always)]
fn short_hash(key: &impl Hash) -> u32 {
    FxBuildHasher.hash_one(key) as u32
}

/// The table reads both ends of a hash.
#[inline(always)]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
