//! The prefix tree of a sample. It is built from the sorted words, so it does not depend on their
//! order, and each subtree lies in one stretch of memory.

use gi_core::{Budget, Error, Example, Result, Sample, Symbol};

use super::links::{Id, Links, Node};
use super::marks::Marks;
use super::{Criterion, PrefixCounts};

/// A word of the sample, with its first letters packed into one number. Most words fit whole, and
/// are sorted and read without a look at the sample.
struct Word<'a> {
    key: u64,
    letters: &'a [Symbol],
    /// How many letters it shares with the word before.
    shared: u32,
    accepted: u64,
    rejected: u64,
}

/// Puts letters into a number from its top, each as one more than it is.
#[derive(Clone, Copy)]
struct Packing {
    bits: u32,
    letters: usize,
}

impl Packing {
    fn new(alphabet: usize) -> Self {
        let bits = alphabet.max(1).ilog2() + 1;
        Self { bits, letters: (u64::BITS / bits) as usize }
    }

    fn key(self, word: &[Symbol]) -> u64 {
        let start = &word[..word.len().min(self.letters)];
        let key = start.iter().fold(0, |key, &letter| key << self.bits | (u64::from(letter) + 1));
        key.unbounded_shl(u64::BITS - self.bits * start.len() as u32)
    }

    fn letter(self, word: &Word<'_>, at: usize) -> Symbol {
        if at >= self.letters {
            return word.letters[at];
        }
        (word.key << (self.bits * at as u32) >> (u64::BITS - self.bits)) as Symbol - 1
    }

    /// The letters that the key leaves out.
    fn rest<'a>(self, word: &Word<'a>) -> &'a [Symbol] {
        word.letters.get(self.letters..).unwrap_or_default()
    }

    fn shared(self, a: &Word<'_>, b: &Word<'_>) -> u32 {
        if a.key != b.key {
            return (a.key ^ b.key).leading_zeros() / self.bits;
        }
        let further = self.rest(a).iter().zip(self.rest(b)).take_while(|(a, b)| a == b).count();
        a.letters.len().min(self.letters + further) as u32
    }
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
    let limit = Marks::MAX_WEIGHT as usize;
    if sample.total_length() + sample.len() >= limit {
        return Err(Error::TooLarge { what: "letters in a sample", limit });
    }
    let packing = Packing::new(sample.alphabet().len());
    let words = distinct_words(sample, packing);
    for word in words.iter().filter(|word| word.accepted > 0 && word.rejected > 0) {
        criterion.on_conflict(word.letters, sample)?;
    }
    let (mut ranks, size) = first_ranks(&words);
    let mut positives_before = Vec::with_capacity(words.len() + 1);
    positives_before.push(0_u128);
    let leaf = |letter| Node { tally: C::Tally::default(), links: L::leaf(letter) };
    // With room for copies of red states, so that the first does not move the whole tree.
    let mut nodes = Vec::with_capacity(size + size / 8);
    nodes.push(leaf(0));
    let mut path = vec![Open { node: 0, first_word: 0 }];
    for index in 0..=words.len() {
        budget.check_every(index)?;
        let kept = words.get(index).map_or(0, |word| word.shared as usize + 1);
        for (depth, open) in path.iter().enumerate().skip(kept) {
            let first = open.first_word as usize;
            let own = words.get(first).filter(|word| word.letters.len() == depth);
            let positives = positives_before[index] - positives_before[first];
            nodes[open.node as usize].tally = criterion.tally(&PrefixCounts {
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
        for letter in (kept - 1..word.letters.len()).map(|at| packing.letter(word, at)) {
            let (node, (_, slot)) = (nodes.len() as Id, L::find(&nodes, parent, letter));
            slot.set(&mut nodes, node);
            nodes.push(leaf(letter));
            path.push(Open { node, first_word: index as u32 });
            parent = node;
        }
    }
    Ok(nodes)
}

/// The distinct words, in the order of a dictionary.
fn distinct_words(sample: &Sample, packing: Packing) -> Vec<Word<'_>> {
    let mut keys: Vec<_> = sample.iter().map(|one| packing.key(one.word)).zip(0..).collect();
    keys.sort_unstable_by_key(|key| key.0);
    let fetch = |(key, index)| {
        let Example { word: letters, positive, count, .. } = sample.get(index);
        let accepted = count * u64::from(positive);
        Word { key, letters, shared: 0, accepted, rejected: count - accepted }
    };
    let mut words: Vec<_> = keys.into_iter().map(fetch).collect();
    for alike in words.chunk_by_mut(|a, b| a.key == b.key) {
        alike.sort_unstable_by_key(|word| packing.rest(word));
    }
    words.dedup_by(|word, before| {
        word.shared = packing.shared(before, word);
        let repeats = word.shared as usize == word.letters.len();
        if repeats {
            before.accepted = before.accepted.saturating_add(word.accepted);
            before.rejected = before.rejected.saturating_add(word.rejected);
        }
        repeats
    });
    words
}

/// For each length the number of shorter prefixes, and then the number of all.
fn first_ranks(words: &[Word<'_>]) -> (Vec<u32>, usize) {
    let longest = words.iter().map(|word| word.letters.len()).max().unwrap_or(0);
    // First, how many more prefixes have the next length than this one.
    let mut ranks = vec![0_u32; longest + 1];
    ranks[0] = u32::MAX;
    for word in words {
        ranks[word.shared as usize] = ranks[word.shared as usize].wrapping_add(1);
        ranks[word.letters.len()] = ranks[word.letters.len()].wrapping_sub(1);
    }
    let (mut shorter, mut width) = (0, 1_u32);
    for rank in &mut ranks {
        let growth = std::mem::replace(rank, shorter);
        (shorter, width) = (shorter + width, width.wrapping_add(growth));
    }
    (ranks, shorter as usize)
}
