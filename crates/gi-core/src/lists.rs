//! Lists of numbers that are numbered as they occur, and lie side by side in one array.

use std::hash::{Hash, Hasher};

use crate::lookup::Lookup;

/// Distinct pairs of a tag and a list.
#[derive(Debug, Clone)]
pub(crate) struct Lists<Tag> {
    lookup: Lookup,
    /// The tag of each list, and where its items end.
    heads: Vec<(Tag, usize)>,
    items: Vec<u32>,
}

impl<Tag> Default for Lists<Tag> {
    fn default() -> Self {
        Self { lookup: Lookup::default(), heads: Vec::new(), items: Vec::new() }
    }
}

impl<Tag: Copy + Eq + Hash> Lists<Tag> {
    #[inline(always)]
    pub fn find(&self, tag: Tag, list: &[u32]) -> Option<u32> {
        self.lookup.find(Key(tag, list), |number| {
            let (tag, list) = self.get(number);
            Key(tag, list)
        })
    }

    /// The number of that pair, which is added if it is new.
    pub fn intern(&mut self, tag: Tag, list: &[u32]) -> u32 {
        self.find(tag, list).unwrap_or_else(|| self.push_new(tag, list))
    }

    /// Adds a pair that it does not have.
    pub fn push_new(&mut self, tag: Tag, list: &[u32]) -> u32 {
        let number = self.len() as u32;
        self.lookup.insert(Key(tag, list), number);
        self.items.extend_from_slice(list);
        self.heads.push((tag, self.items.len()));
        number
    }

    #[inline(always)]
    pub fn get(&self, number: u32) -> (Tag, &[u32]) {
        let start = number.checked_sub(1).map_or(0, |before| self.heads[before as usize].1);
        let (tag, end) = self.heads[number as usize];
        (tag, &self.items[start..end])
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        self.lookup.bytes() + size_of_val(&self.heads[..]) + size_of_val(&self.items[..])
    }

    pub fn len(&self) -> usize {
        self.heads.len()
    }
}

/// Most lists are short and have just been written. Item by item they are hashed and compared
/// much faster than as bytes.
struct Key<'a, Tag>(Tag, &'a [u32]);

impl<Tag: Hash> Hash for Key<'_, Tag> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.0, self.1.len()).hash(hasher);
        self.1.iter().for_each(|&item| hasher.write_u32(item));
    }
}

impl<Tag: Eq> PartialEq for Key<'_, Tag> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 && self.1.iter().eq(other.1)
    }
}
