//! The prefix tree of a sample. It is built from the sorted words, so it does not depend on their
//! order, and each subtree lies in one stretch of memory.

use gi_core::{Budget, Error, Result, Sample, Symbol};

use super::links::{Id, Links, NONE, Node};
use super::{Criterion, Prefix};

/// A distinct word of the sample.
struct Word {
    example: u32,
    length: u32,
    /// How many letters it shares with the word before.
    shared: u32,
    accepted: u64,
    rejected: u64,
}

/// A node on the path of the latest word.
struct Open {
    node: Id,
    first_word: u32,
}

/// The nodes of the tree, the root first.
pub(super) fn prefix_tree<C: Criterion, L: Links>(
    criterion: &C,
    sample: &Sample,
    budget: &Budget,
) -> Result<Vec<Node<C::Tally, L>>> {
    // Half of the indices are kept for red states, which may be copies.
    let limit = NONE as usize / 2;
    if sample.total_length().max(sample.len()) >= limit {
        return Err(Error::TooLarge { what: "letters in a sample", limit });
    }
    let words = distinct_words(sample, budget)?;
    let letters = |word: &Word| sample.get(word.example as usize).word;
    for word in words.iter().filter(|word| word.accepted > 0 && word.rejected > 0) {
        criterion.on_conflict(letters(word), sample)?;
    }
    let (mut ranks, size) = first_ranks(&words);
    let mut positives_before = vec![0_u128];
    let leaf = |letter| Node { tally: C::Tally::default(), links: L::leaf(letter) };
    let mut nodes = Vec::with_capacity(size);
    nodes.push(leaf(0));
    let mut path = vec![Open { node: 0, first_word: 0 }];
    for index in 0..=words.len() {
        budget.check_every(index)?;
        let kept = words.get(index).map_or(0, |word| word.shared as usize + 1);
        for (depth, open) in path.iter().enumerate().skip(kept) {
            let first = open.first_word as usize;
            let own = words.get(first).filter(|word| word.length as usize == depth);
            let positives = positives_before[index] - positives_before[first];
            nodes[open.node as usize].tally = criterion.tally(&Prefix {
                rank: ranks[depth],
                words: (index - first) as u32,
                positives: positives.try_into().unwrap_or(u64::MAX),
                accepted: own.map_or(0, |word| word.accepted),
                rejected: own.map_or(0, |word| word.rejected),
            });
            ranks[depth] += 1;
        }
        path.truncate(kept);
        let Some(word) = words.get(index) else { break };
        positives_before.push(positives_before[index] + u128::from(word.accepted));
        let mut parent = path[kept - 1].node;
        for &letter in &letters(word)[kept - 1..] {
            let (node, (_, slot)) = (nodes.len() as Id, L::find(&nodes, parent, letter));
            nodes[slot.node as usize].links.set(slot.index, node);
            nodes.push(leaf(letter));
            path.push(Open { node, first_word: index as u32 });
            parent = node;
        }
    }
    Ok(nodes)
}

/// The words in the order of a dictionary. Their first letters are packed into one number, so
/// that most comparisons need not fetch them.
fn distinct_words(sample: &Sample, budget: &Budget) -> Result<Vec<Word>> {
    let bits = usize::BITS - sample.alphabet().len().max(1).leading_zeros();
    let packed = (u64::BITS / bits) as usize;
    let pack = |word: &[Symbol]| {
        let start = &word[..word.len().min(packed)];
        let key = start.iter().fold(0, |key, &letter| key << bits | (u64::from(letter) + 1));
        key.unbounded_shl(u64::BITS - bits * start.len() as u32)
    };
    let mut keys: Vec<(u64, u32)> = sample.iter().map(|one| pack(one.word)).zip(0..).collect();
    keys.sort_unstable_by_key(|key| key.0);
    budget.check()?;
    let rest = |example: u32| sample.get(example as usize).word.get(packed..).unwrap_or_default();
    for alike in keys.chunk_by_mut(|a, b| a.0 == b.0) {
        alike.sort_unstable_by_key(|key| rest(key.1));
    }
    let mut words: Vec<Word> = Vec::with_capacity(keys.len());
    for (index, &(key, example)) in keys.iter().enumerate() {
        budget.check_every(index)?;
        let seen = sample.get(example as usize);
        let length = seen.word.len() as u32;
        let shared = match index.checked_sub(1).map(|before| keys[before]) {
            None => 0,
            Some((before, _)) if before != key => (before ^ key).leading_zeros() / bits,
            Some((_, before)) => {
                let further = rest(before).iter().zip(rest(example)).take_while(|(a, b)| a == b);
                length.min((packed + further.count()) as u32)
            }
        };
        if index == 0 || shared < length {
            words.push(Word { example, length, shared, accepted: 0, rejected: 0 });
        }
        if let Some(word) = words.last_mut() {
            let count = if seen.positive { &mut word.accepted } else { &mut word.rejected };
            *count = count.saturating_add(seen.count);
        }
    }
    Ok(words)
}

/// For each length the number of shorter prefixes, and then the number of all.
fn first_ranks(words: &[Word]) -> (Vec<u32>, usize) {
    let longest = words.iter().map(|word| word.length).max().unwrap_or(0);
    // First, how many more prefixes have the next length than this one.
    let mut ranks = vec![0_u32; longest as usize + 1];
    ranks[0] = u32::MAX;
    for word in words {
        ranks[word.shared as usize] = ranks[word.shared as usize].wrapping_add(1);
        ranks[word.length as usize] = ranks[word.length as usize].wrapping_sub(1);
    }
    let (mut shorter, mut width) = (0, 1_u32);
    for rank in &mut ranks {
        let growth = std::mem::replace(rank, shorter);
        (shorter, width) = (shorter + width, width.wrapping_add(growth));
    }
    (ranks, shorter as usize)
}
