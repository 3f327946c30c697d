//! Finds things that are too large to be the keys of a map.

use rustc_hash::FxHashMap;

/// The numbers of some things, by a hash that their owner keeps up cheaply.
#[derive(Default)]
pub(crate) struct Fingerprints(FxHashMap<u32, u32>);

impl Fingerprints {
    /// The number of the thing with that `hash` which `is_same` holds of, or else `new`, which is
    /// then its number. Only the upper half of the hash counts.
    pub fn find_or_add(&mut self, hash: u64, new: u32, is_same: impl Fn(u32) -> bool) -> u32 {
        let mut key = (hash >> 32) as u32;
        loop {
            let found = *self.0.entry(key).or_insert(new);
            if found == new || is_same(found) {
                return found;
            }
            key = key.wrapping_add(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn things_with_one_hash_stay_apart() {
        let (things, mut numbers) = (["a", "b", "a", "c", "b"], Fingerprints::default());
        let found = [0, 1, 2, 3, 4].map(|new| {
            numbers.find_or_add(u64::MAX, new, |old| things[old as usize] == things[new as usize])
        });
        assert_eq!(found, [0, 1, 0, 3, 1]);
    }
}
