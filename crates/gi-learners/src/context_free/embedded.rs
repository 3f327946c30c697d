//! The forms of `pivot`: words with the start symbol in the place of the words that they embed.

use std::collections::{BTreeMap, BTreeSet};

use gi_core::{Effort, Element, Result, Symbol};
use rustc_hash::FxHashSet;

use crate::production::terminals;

pub(super) const START: Element = Element::Nonterminal(0);

/// Any large odd number serves as the base of the hashes.
const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

/// The nonempty words of a sample, and the letters that are its pivots.
pub(super) struct Embedded<'a> {
    words: FxHashSet<&'a [Symbol]>,
    /// Their hashes, which can be had for every factor of a word at once.
    hashes: FxHashSet<u64>,
    lengths: BTreeSet<usize>,
    pivots: FxHashSet<Symbol>,
}

/// The hash of each prefix of `word`, from the empty one on.
fn prefix_hashes(word: &[Symbol]) -> impl Iterator<Item = u64> {
    let longer = word.iter().scan(0_u64, |hash, &letter| {
        *hash = hash.wrapping_mul(BASE).wrapping_add(u64::from(letter) + 1);
        Some(*hash)
    });
    [0].into_iter().chain(longer)
}

/// The letters, rarest first, that never begin or end a word and never touch a pivot.
fn pivots(words: &[&[Symbol]]) -> FxHashSet<Symbol> {
    let mut letters: BTreeMap<Symbol, (usize, FxHashSet<Option<Symbol>>)> = BTreeMap::new();
    for word in words {
        for (at, &letter) in word.iter().enumerate() {
            let (count, neighbours) = letters.entry(letter).or_default();
            *count += 1;
            neighbours
                .extend([at.checked_sub(1).map(|left| word[left]), word.get(at + 1).copied()]);
        }
    }
    let mut letters: Vec<_> = letters.into_iter().collect();
    letters.sort_by_key(|(_, (count, _))| *count);
    let mut pivots = FxHashSet::default();
    for (letter, (_, neighbours)) in letters {
        if neighbours
            .iter()
            .all(|one| one.is_some_and(|one| one != letter && !pivots.contains(&one)))
        {
            pivots.insert(letter);
        }
    }
    pivots
}

impl<'a> Embedded<'a> {
    pub fn new(words: &[&'a [Symbol]]) -> Self {
        Self {
            words: words.iter().copied().collect(),
            hashes: words.iter().filter_map(|word| prefix_hashes(word).last()).collect(),
            lengths: words.iter().map(|word| word.len()).collect(),
            pivots: pivots(words),
        }
    }

    pub fn is_pivot(&self, element: &Element) -> bool {
        matches!(element, Element::Terminal(letter) if self.pivots.contains(letter))
    }

    /// `word` with the start symbol for proper factors that are words: the longest first, and
    /// each with a pivot between it and the others.
    pub fn form(&self, word: &[Symbol], effort: &mut Effort) -> Result<Vec<Element>> {
        let hashes: Vec<_> = prefix_hashes(word).collect();
        let pivots: Vec<_> =
            (0..word.len()).filter(|&at| self.pivots.contains(&word[at])).collect();
        let are_apart = |end: usize, start: usize| {
            pivots.get(pivots.partition_point(|&at| at < end)).is_some_and(|&at| at < start)
        };
        // The end of each replaced factor, by its start.
        let mut replaced: BTreeMap<usize, usize> = BTreeMap::new();
        for &length in self.lengths.range(..word.len()).rev() {
            effort.spend(word.len() - length)?;
            let shift = BASE.wrapping_pow(length as u32);
            for (start, end) in (length..=word.len()).enumerate() {
                if !self
                    .hashes
                    .contains(&hashes[end].wrapping_sub(hashes[start].wrapping_mul(shift)))
                {
                    continue;
                }
                effort.spend(8)?;
                let (before, after) =
                    (replaced.range(..start).next_back(), replaced.range(start..).next());
                if before.is_none_or(|(_, &earlier)| are_apart(earlier, start))
                    && after.is_none_or(|(&later, _)| are_apart(end, later))
                    && self.words.contains(&word[start..end])
                {
                    replaced.insert(start, end);
                }
            }
        }
        let (mut form, mut read) = (Vec::new(), 0);
        for (start, end) in replaced {
            form.extend(terminals(&word[read..start]).chain([START]));
            read = end;
        }
        form.extend(terminals(&word[read..]));
        Ok(form)
    }
}
